// Opens the choice about a private name over the page.

import { element, request } from "./requests.js";

export async function offerChoice(link) {
  const { isAnswered, text } = await request(link.href);
  if (!isAnswered) return;
  const dialog = element("dialog", { className: "private-name", innerHTML: text, ariaLabel: "A private name" });
  // A name that another tab has revealed has no choice any more.
  if (!dialog.querySelector("[name=reveal]")) return location.reload();
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => {
    if (event.target !== dialog && !event.target.matches("[data-closes]")) return;
    event.preventDefault();
    dialog.close();
  });
  document.body.appendChild(dialog).showModal();
}
