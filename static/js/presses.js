// Between a press and its answer: the dice tumble, and no second press lands on the next card.

import { isTyping } from "./desk.js";
import { desk } from "./pinning.js";

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The second click of a double click would land on the next card's button.
function isDoubleClick({ target, detail }) {
  const pressed = target.closest(":is(#desk, [data-step]) :is(button:not([type=button]), a)");
  if (!pressed || pressed.matches("[data-repeats]")) return false;
  // Someone who goes on clicking Undo means it.
  return pressed.matches(".undo") ? detail === 2 : detail > 1;
}

// The way down gives its place to the card's own buttons, and an impatient second tap is slower than a double click.
let wentDown = null;

function isSecondTap({ target, detail, timeStamp, x, y }) {
  if (!detail || !wentDown || !target.closest(".bar")) return false;
  return timeStamp - wentDown.timeStamp < 800 && Math.hypot(x - wentDown.x, y - wentDown.y) < 30;
}

document.addEventListener(
  "click",
  (event) => {
    if (isDoubleClick(event) || isSecondTap(event)) swallow(event);
    if (event.detail && event.target.closest("[data-way-down]")) wentDown = event;
  },
  true,
);

// A key that is held down makes one step.
document.addEventListener(
  "keydown",
  (event) => {
    const isNewLine = event.target.matches("textarea") && !event.ctrlKey && !event.metaKey;
    const steps = event.key === "Enter" ? !isNewLine : event.altKey && event.code === "KeyZ" && !isTyping();
    if (steps && event.repeat) swallow(event);
  },
  true,
);

// A preview that a step has overtaken is answered as stale, which would be a false alarm.
desk.addEventListener("htmx:beforeSend", ({ target: preview }) => {
  if (preview.id !== "preview") return;
  const dropIfOvertaken = (event) => {
    if (!preview.isConnected || desk.querySelector("form.htmx-request")) event.preventDefault();
  };
  // Once its card has gone, its events no longer reach the desk.
  preview.addEventListener("htmx:beforeOnLoad", dropIfOvertaken, { once: true });
});

const STAND_IN = '<svg class="icon stand-in" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-die"/></svg>';

document.addEventListener("submit", ({ submitter, target }) => {
  if (!submitter?.matches("[data-rolls]")) return;
  // A button with no die of its own turns into one until the answer is here.
  if (!submitter.querySelector("svg")) submitter.insertAdjacentHTML("beforeend", STAND_IN);
  submitter.dataset.rolling = "";
  target.classList.add("tumbling");
}, true);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.target !== desk) return;
  // A roll that was dropped because this one was on its way has been tumbling too.
  for (const form of document.querySelectorAll(".tumbling")) form.classList.remove("tumbling");
  for (const button of document.querySelectorAll("[data-rolling]")) delete button.dataset.rolling;
  for (const die of document.querySelectorAll(".stand-in")) die.remove();
});
