// Where the eye and the focus go on the play screen.

export const desk = document.getElementById("desk");
const journal = document.getElementById("journal");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const shown = (selector) => [...desk.querySelectorAll(selector)].find((each) => each.checkVisibility());
export const nextAction = () => shown(".bar .primary") ?? shown("h2");
// The form's `action` property would be hidden by a field of that name.
const cardAddress = () => desk.querySelector("#move").getAttribute("action");
export const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");

function closeDrawers() {
  for (const drawer of document.querySelectorAll(".drawer:popover-open")) drawer.hidePopover();
}

// Shows as much as fits from `first` down to the foot of the desk, and returns how far it has still to scroll.
function reveal(first, behavior = calm.matches ? "instant" : "smooth") {
  const top = first.getBoundingClientRect().top - parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const bottom = desk.getBoundingClientRect().bottom - innerHeight + 16;
  scrollBy({ top: Math.min(top, bottom), behavior });
  return behavior === "smooth" ? Math.min(top, bottom) : 0;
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
  // On a touch screen, a field that takes the focus brings up a keyboard over the card.
  const field = shown("[data-focus]") ?? (matchMedia("(pointer: fine)").matches ? shown("[data-first] input") : null);
  const top = shown(".put-away") ? shown("h2") : shown(".composer [aria-current]");
  return field ?? document.querySelector("#offers form button") ?? top ?? nextAction();
}

function moveOn() {
  const again = before.pressed && shown(`#${CSS.escape(before.pressed)}:is(button)`);
  // A scene can come with a hero and a scenario above it, and all three would push its prompt out of view.
  const entry = journal.querySelector(".fresh:has([data-lead])") ?? journal.querySelector(".fresh");
  const staysPut = before.card === cardAddress() && again && again.id !== "undo-button";
  const toScroll = staysPut ? 0 : reveal(entry ?? document.querySelector("#offers form") ?? desk);
  // One roll in the tray is often followed by another.
  if (entry && before.again) document.querySelector("#recent button")?.focus({ preventScroll: true });
  if (entry && document.activeElement.matches("#tray *, #pins *") && document.activeElement.checkVisibility()) return;
  const next = again || wayIn();
  // Where a long entry leaves the card below the fold, Tab goes on from the entry. A bar is pinned in view.
  const isBelow = next.getBoundingClientRect().bottom - toScroll > innerHeight && !next.closest(".bar");
  (entry && isBelow ? Object.assign(entry, { tabIndex: -1 }) : next).focus({ preventScroll: true });
}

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
  if (isNewest) queueMicrotask(() => nextAction().focus({ preventScroll: true }));
});

export function write(entry) {
  const writer = entry ?? [...journal.querySelectorAll(".writer")].at(-1) ?? document.getElementById("composer");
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
  document.addEventListener("afterword:restored", settle);
  // The fonts change every line's height, and the browser's own jump to #desk comes late.
  window.addEventListener("load", () => document.fonts.ready.then(settle));
}

// The card's bar sticks only within the card, so it is pinned while the card is out of sight.
const watcher = new IntersectionObserver(
  (sightings) => desk.classList.toggle("out-of-sight", !sightings.at(-1).isIntersecting),
  { rootMargin: "100% 0px -190px" },
);
watcher.observe(desk);
