// Where the eye and the focus go on the play screen.

import { desk, pin, reveal, stillToScroll } from "./pinning.js";

const journal = document.getElementById("journal");

export const shown = (selector) => [...desk.querySelectorAll(selector)].find((each) => each.checkVisibility());
// The form's `action` property would be hidden by a field of that name.
const cardAddress = () => desk.querySelector("#move").getAttribute("action");
export const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");

// On a touch screen, a field that takes the focus brings up a keyboard over the card.
const toTypeIn = (selector) => (matchMedia("(pointer: fine)").matches ? shown(selector) : undefined);

export function nextAction() {
  pin();
  return shown("[data-way-down]") ?? shown(".bar .primary") ?? shown("h2");
}

function closeDrawers() {
  for (const drawer of document.querySelectorAll(".drawer:popover-open")) drawer.hidePopover();
}

let before = {};

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== desk && detail.xhr.status !== 409) return;
  before = { card: cardAddress(), pressed: document.activeElement.id, from: detail.requestConfig.elt.id };
  // A repeated roll's button is drawn anew, at the head of the recent ones.
  before.again = document.activeElement.matches("#recent button");
  // The tray is sent again only when it has rolled, and its last roll would outstay every other step.
  document.querySelector(".last-roll")?.remove();
  for (const entry of journal.querySelectorAll(".fresh")) entry.classList.remove("fresh");
  if (detail.serverResponse.includes('class="entry fresh"')) document.dispatchEvent(new Event("afterword:stepping"));
});

// A card with something to fill in is entered from its top; any other is one key away from done.
function wayIn() {
  const field = shown("[data-focus]") ?? toTypeIn("[data-first] input");
  const top = shown(".put-away") ? shown("h2") : shown(".composer [aria-current]");
  return field ?? document.querySelector("#offers form button") ?? top ?? nextAction();
}

function moveOn() {
  // A button that is drawn again keeps the focus, unless it has rolled dice that are further up.
  const again = before.pressed && shown(`#${CSS.escape(before.pressed)}:is(button):not([data-rolls])`);
  // A scene can come with a hero and a scenario above it, and all three would push its prompt out of view.
  const entry = journal.querySelector(".fresh:has([data-lead])") ?? journal.querySelector(".fresh");
  // htmx hands the focus to the new card's field of the same id, wherever that is.
  if (isTyping() && desk.contains(document.activeElement)) document.activeElement.blur();
  if (before.card === cardAddress() && again && again.id !== "undo-button") pin();
  else reveal(entry ?? document.querySelector("#offers form") ?? desk);
  // One roll in the tray is often followed by another.
  if (entry && before.again) document.querySelector("#recent button")?.focus({ preventScroll: true });
  if (entry && document.activeElement.matches("#tray *, #pins *") && document.activeElement.checkVisibility()) return;
  const next = again || wayIn();
  const isBelow = next.getBoundingClientRect().bottom - stillToScroll() > innerHeight;
  (shown("[data-way-down]") ?? (isBelow ? nextAction() : next)).focus({ preventScroll: true });
}

desk.addEventListener("click", (event) => {
  if (!event.target.closest("[data-way-down]")) return;
  event.preventDefault();
  reveal(desk);
  (shown(".ask input") ?? shown("[type=radio]:checked") ?? shown("h2")).focus({ preventScroll: true });
});

desk.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== desk) return;
  // The tray shows its own roll, and stays open for the next.
  if (before.from !== "tray" || !document.querySelector(".last-roll") || !desk.querySelector(".fresh")) closeDrawers();
  const typingIn = document.activeElement.matches("#oracle-question, #tray [type=text]") && document.activeElement.form;
  if ((typingIn && typingIn.id !== before.from) || document.activeElement.matches("textarea")) return;
  const fault = shown("[aria-invalid=true]:not([type=checkbox]), .error[tabindex]");
  if (!fault) return moveOn();
  fault.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
});

document.addEventListener("afterword:written", ({ detail: note }) => {
  const last = [...journal.querySelectorAll(".entry:not(.note)")].at(-1);
  const isNewest = !last || last.compareDocumentPosition(note) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!isNewest) return;
  queueMicrotask(() => {
    const next = nextAction();
    ((next.matches(".odds *") && toTypeIn(".ask input")) || next).focus({ preventScroll: true });
  });
});

export function write(entry) {
  const last = (selector) => [...journal.querySelectorAll(selector)].at(-1);
  const writer = entry ?? last(".writer[open]") ?? last(".writer") ?? document.getElementById("composer");
  writer.open = true;
  writer.querySelector("textarea").focus();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-write]")) return;
  event.preventDefault();
  write(document.getElementById("composer"));
});

// An entry that is on the page already needs no request.
document.addEventListener("click", (event) => {
  const number = event.target.closest("a[data-entry]")?.dataset.entry;
  const entry = number && document.getElementById(`entry-${number}`);
  if (!entry) return;
  event.preventDefault();
  closeDrawers();
  const writer = document.getElementById(`tell-${number}`);
  if (writer) write(writer);
  entry.scrollIntoView();
});

if (!location.hash || location.hash === "#desk") {
  const settle = () => reveal(desk, "instant");
  history.scrollRestoration = "manual";
  settle();
  desk.querySelector("h2").focus({ preventScroll: true });
  document.addEventListener("afterword:restored", settle);
  // The fonts change every line's height, and the browser's own jump to #desk comes late.
  window.addEventListener("load", () => document.fonts.ready.then(settle));
}
