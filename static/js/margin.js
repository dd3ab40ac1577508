// Asking and rolling from the margin, without disturbing the card that lies on the desk.

import { desk } from "./pinning.js";

const question = document.getElementById("oracle-question");
const ownDice = () => document.querySelectorAll(".own-dice input");
const usesOwnDice = () => document.getElementById("own-dice").checked;

const ASIDE = "#oracle, .oracle-panel header a, #tray, #pinned, #pins a, #offers form, #undo";
const folds = () => [...desk.querySelectorAll("#move details:not(#forecast *)")];
let displaced = null;

// The card for real dice stands for the move that asked for them, and carries that move's fields.
function filledIn(card) {
  const filled = new URLSearchParams(new FormData(card));
  for (const name of ["csrfmiddlewaretoken", "dice", "rolled", "faces"]) filled.delete(name);
  filled.set("draft", "1");
  return `${card.dataset.name}?${filled}`;
}

// The desk is redrawn after every step, so it tells the server what it holds.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const card = desk.querySelector("#move");
  if (detail.elt.id === "pinned") detail.parameters.dice = usesOwnDice() ? "own" : "system";
  if (!detail.elt.matches(ASIDE)) return;
  const waiting = card.querySelector("[name=resume]")?.value;
  const isAsked = card.querySelector(".ask") && detail.elt.matches("#oracle, #offers form");
  if (!waiting && isAsked) return;
  detail.parameters.resume = waiting ?? filledIn(card);
  if (!waiting) displaced = { name: card.dataset.name, open: folds().map((fold) => fold.open) };
});

// Only the browser knows which folds were open.
desk.addEventListener("htmx:afterSwap", ({ target }) => {
  const card = desk.querySelector("#move");
  if (target !== desk || !displaced || card.querySelector("[name=resume]")) return;
  const isBack = card.dataset.name === displaced.name && folds().length === displaced.open.length;
  if (isBack) for (const [at, fold] of folds().entries()) fold.open = displaced.open[at];
  displaced = null;
});

// A step needs the revision that the one before it leaves, so taps that come meanwhile wait their turn.
const taps = [];

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-repeats]");
  if (!button || !document.querySelector(":is(#tray, #pinned).htmx-request")) return;
  event.preventDefault();
  if (!usesOwnDice()) taps.push(button.value);
});

desk.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== desk || !taps.length) return;
  setTimeout(() => {
    const value = taps.shift();
    [...document.querySelectorAll("[data-repeats]")].find((button) => button.value === value)?.click();
  });
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.target === desk && detail.xhr.status !== 200) taps.length = 0;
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

// The margin's oracle gives way to the desk's, but never under the pointer: the tray would jump between two taps.
const margin = document.getElementById("margin-drawer");
margin.addEventListener("pointerenter", () => margin.classList.toggle("steady", question.checkVisibility()));
margin.addEventListener("pointerleave", () => margin.classList.remove("steady"));

document.addEventListener("change", ({ target }) => {
  if (target.matches(".own-dice input")) for (const each of ownDice()) each.checked = target.checked;
});

// The server hears of the choice only with the next roll, so a card that it draws before then may be behind.
desk.addEventListener("htmx:afterSwap", () => {
  for (const each of ownDice()) each.checked = usesOwnDice();
});
