// The page that adds or edits a table: a chosen file, or another way to read it, is previewed at once.

const form = document.getElementById("table-form");

form.addEventListener("change", ({ target, isTrusted }) => {
  if (target.name === "file" || (target.name === "other" && isTrusted)) document.getElementById("preview-button").click();
});

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of form.querySelectorAll("[name=keep]")) box.checked = target.dataset.tick === "all";
});
