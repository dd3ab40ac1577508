// A heading's title saves itself as it is typed, and stays in its <kept-fields> until the server has all of it.

const RETRY_AFTER = 5000;

export function saveTitles(screen) {
  const on = (name, handle) => screen.addEventListener(name, (event) => {
    const form = event.target.closest(".titling");
    if (form) handle(form, event);
  });
  let retry;

  on("submit", () => screen.box.box.focus());
  on("input", (form, { target }) => {
    // A heading that has its title shows the field only when unsaved words come back.
    form.hidden = false;
    const { title, privately } = form.elements;
    if (target !== title) return;
    // Words that were typed in private stay so, whatever the mode is when they are sent.
    if (screen.box.isPrivate || screen.box.isInSecret || !title.value) privately.value = title.value && "on";
    privately.dispatchEvent(new Event("input", { bubbles: true }));
  });
  // Kept words may come back before htmx listens for them.
  addEventListener("load", () => {
    for (const form of screen.querySelectorAll(".titling")) {
      const { value, defaultValue } = form.elements.title;
      if (value !== defaultValue) form.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  on("htmx:afterRequest", (form, { detail: { xhr, requestConfig } }) => {
    clearTimeout(retry);
    if (xhr.status === 0 || xhr.status >= 500) retry = setTimeout(() => htmx.trigger(form, "change"), RETRY_AFTER);
    else if (xhr.status === 200 && requestConfig.formData.get("title") === form.elements.title.value) form.querySelector("kept-fields").forget();
  });
}
