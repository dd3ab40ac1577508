// Between a press and its answer: the dice tumble, and no second press lands on the next card.

import { isTyping } from "./desk.js";
import { desk } from "./pinning.js";

// The second click of a double click would land on the next card's button.
document.addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest(":is(#desk, [data-step]) :is(button:not([type=button]), a)");
    if (!pressed || pressed.matches("[data-repeats]")) return;
    // Someone who goes on clicking Undo means it.
    if (pressed.matches(".undo") ? event.detail === 2 : event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// So would the repeats of a key that is held down.
document.addEventListener(
  "keydown",
  (event) => {
    const isNewLine = event.target.matches("textarea") && !event.ctrlKey && !event.metaKey;
    const steps = event.key === "Enter" ? !isNewLine : event.altKey && event.code === "KeyZ" && !isTyping();
    if (steps && event.repeat) {
      event.preventDefault();
      event.stopPropagation();
    }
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
