// The page that adds or edits a table: a chosen file is previewed at once, and unsaved rows are not left by mistake.

const form = document.getElementById("table-form");
const typed = () => [...form.querySelectorAll("textarea, [type=text]")];
let leaving = false;

form.addEventListener("submit", () => (leaving = true));

form.elements.file.addEventListener("change", () => document.getElementById("preview-button").click());

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of form.querySelectorAll("[name=keep]")) box.checked = target.dataset.tick === "all";
});

window.addEventListener("beforeunload", (event) => {
  const isUnsaved = "unsaved" in form.dataset || typed().some((field) => field.value !== field.defaultValue);
  if (isUnsaved && !leaving) event.preventDefault();
});
