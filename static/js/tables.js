// The page that adds or edits a table: a chosen file is previewed at once.

const form = document.getElementById("table-form");

form.elements.file.addEventListener("change", () => document.getElementById("preview-button").click());

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of form.querySelectorAll("[name=keep]")) box.checked = target.dataset.tick === "all";
});
