// Asking and rolling from the margin, without disturbing the card that lies on the desk.

const desk = document.getElementById("desk");
const question = document.getElementById("oracle-question");
const ownDice = () => document.querySelectorAll(".own-dice input");

const isAside = (form) => form.matches("#oracle, #tray, #pinned, #offers form");

// The desk is redrawn after every step, so it tells the server what it holds.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const card = desk.querySelector("#move");
  if (detail.elt.id === "pinned") detail.parameters.dice = ownDice()[0].checked ? "own" : "system";
  const isAsked = card.querySelector(".ask") && detail.elt.matches("#oracle, #offers form");
  if (!isAside(detail.elt) || isAsked || card.querySelector("#faces")) return;
  const filled = new URLSearchParams(new FormData(card));
  filled.delete("csrfmiddlewaretoken");
  filled.set("draft", "1");
  detail.parameters.resume = `${card.dataset.name}?${filled}`;
});

// By now the question is in the journal, or on the desk with what is wrong with it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const sent = detail.requestConfig;
  if (sent.elt.id === "oracle" && detail.successful && sent.parameters.question === question.value) question.value = "";
  if (sent.elt.id !== "tray" || !detail.successful || sent.parameters.again) return;
  // What was rolled is among the recent rolls now.
  for (const field of sent.elt.querySelectorAll(sent.parameters.quick ? "[name=label]" : "[type=text]")) {
    if (sent.parameters[field.name] === field.value) field.value = "";
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".own-dice input")) for (const each of ownDice()) each.checked = target.checked;
});

desk.addEventListener("htmx:afterSettle", () => {
  const onCard = desk.querySelector(".own-dice input");
  if (onCard) for (const each of ownDice()) each.checked = onCard.checked;
});
