// Opens the choice about a private name over the page.

import { ajax, element } from "./requests.js";

export async function offerChoice(link) {
  const dialog = document.body.appendChild(element("dialog", { className: "private-name", ariaLabel: "A private name" }));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => {
    if (event.target !== dialog && !event.target.matches("[data-closes]")) return;
    event.preventDefault();
    dialog.close();
  });
  const isAnswered = await ajax("GET", link.href, { source: dialog, target: dialog, select: "#choice" });
  if (dialog.firstElementChild) dialog.showModal();
  // A name that another tab has revealed has no choice any more.
  else if (isAnswered && !document.querySelector("#banner > :not([hidden])")) location.reload();
  else dialog.remove();
}
