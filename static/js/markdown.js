// The usual shortcuts in a text box, its preview, and its growing where CSS cannot make it grow.

const WRAPS = { b: ["**", "**"], i: ["*", "*"], k: ["[", "](https://)"] };

function wrap(box, [open, close]) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  const chosen = value.slice(start, end);
  const stars = value.slice(0, start).match(/\**$/)[0].length;
  // Two stars around it are bold, which italic adds to and does not take away.
  const isWrapped = value.slice(0, start).endsWith(open) && value.startsWith(close, end) && (open !== "*" || stars % 2);
  if (isWrapped) box.setSelectionRange(start - open.length, end + close.length);
  // Unlike setting the value, this can be undone, and counts as input.
  const text = isWrapped ? chosen : open + chosen + close;
  document.execCommand(text ? "insertText" : "delete", false, text);
  const from = start + (isWrapped ? -open.length : open.length);
  box.setSelectionRange(from, from + chosen.length);
}

document.addEventListener("keydown", (event) => {
  const marks = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && WRAPS[event.key];
  if (!marks || !event.target.matches("textarea")) return;
  event.preventDefault();
  wrap(event.target, marks);
});

let pause;

document.addEventListener("input", ({ target: box }) => {
  if (!box.matches("textarea")) return;
  if (!CSS.supports("field-sizing", "content") && box.scrollHeight > box.clientHeight) {
    box.style.height = `${box.scrollHeight + 2}px`;
  }
  // An open preview follows the text.
  const button = box.form.querySelector(".preview:not(:empty) + * [data-preview]");
  clearTimeout(pause);
  if (button) pause = setTimeout(() => htmx.trigger(button, "refresh"), 400);
});

document.addEventListener("click", ({ target: button }) => {
  if (!button.matches("[data-preview]")) return;
  const preview = button.form.querySelector(".preview");
  const isOpen = preview.hasChildNodes();
  button.textContent = isOpen ? "Preview" : "Hide preview";
  // A refresh that is due, or on its way, would open it again.
  clearTimeout(pause);
  htmx.trigger(button, isOpen ? "htmx:abort" : "refresh");
  if (isOpen) preview.replaceChildren();
});

// A form that keeps no draft asks before its typing is left behind.
const guarded = document.querySelector("[data-guarded]");
const ask = (event) => event.preventDefault();
guarded?.addEventListener("input", () => window.addEventListener("beforeunload", ask));
guarded?.addEventListener("submit", () => window.removeEventListener("beforeunload", ask));
