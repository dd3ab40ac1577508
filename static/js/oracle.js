// Asking from the margin, without disturbing the card that lies on the desk.

const desk = document.getElementById("desk");
const question = document.getElementById("oracle-question");
const ownDice = () => document.querySelectorAll(".own-dice input");

const isOracles = (form) => form.matches("#oracle, #offers form");

// The desk is redrawn after every step, so it tells the server what it holds.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const card = desk.querySelector("#move");
  if (!isOracles(detail.elt) || card.querySelector("#faces, .ask")) return;
  const filled = new URLSearchParams(new FormData(card));
  filled.delete("csrfmiddlewaretoken");
  filled.set("draft", "1");
  detail.parameters.resume = `${card.dataset.name}?${filled}`;
});

// By now the question is in the journal, or on the desk with what is wrong with it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const sent = detail.requestConfig;
  if (sent.elt.id === "oracle" && detail.successful && sent.parameters.question === question.value) question.value = "";
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".own-dice input")) for (const each of ownDice()) each.checked = target.checked;
});

desk.addEventListener("htmx:afterSettle", () => {
  const onCard = desk.querySelector(".own-dice input");
  if (onCard) for (const each of ownDice()) each.checked = onCard.checked;
});
