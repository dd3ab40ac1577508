// Between a press and its answer: the dice tumble, and no second tap lands on whatever comes next.

import { setOpen } from "./controls.js";

// An impatient second tap is slower than a double click.
const SECOND_TAP = 600;
const STAND_IN = '<svg class="icon stand-in" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-die"/></svg>';

const shield = Object.assign(document.createElement("div"), { className: "shield" });
shield.setAttribute("popover", "manual");
shield.addEventListener("mousedown", (event) => event.preventDefault());
document.body.append(shield);

let lastPress = null;
let lifted;

function notePress(event) {
  if (event.target !== shield) lastPress = event;
}

document.addEventListener("click", notePress, true);

// A button that an answer draws again while the mouse is down on it gets no click, so its successor is given one.
let held = null;
document.addEventListener("mousedown", ({ target }) => (held = target.closest("a, button")));
document.addEventListener("mouseup", ({ target }) => {
  const released = target.closest("a, button");
  if (held?.isConnected === false && released && (held.id || held.textContent) === (released.id || released.textContent)) released.click();
});

// Covers the spot that was pressed for a moment, unless its button is meant to be pressed again and again.
export function shieldLastPress() {
  const press = lastPress;
  lastPress = null;
  if (!press?.detail || !press.target.closest("a, button") || press.target.closest("[data-repeats]")) return;
  Object.assign(shield.style, { left: `${press.x}px`, top: `${press.y}px` });
  setOpen(shield, true);
  clearTimeout(lifted);
  lifted = setTimeout(() => setOpen(shield, false), SECOND_TAP);
}

// The button turns into a die. Returns what ends that.
export function tumble(button) {
  if (!button?.matches("[data-rolls]")) return () => {};
  button.insertAdjacentHTML("beforeend", STAND_IN);
  const die = button.lastElementChild;
  return () => die.remove();
}
