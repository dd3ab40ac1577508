// The play screen: where the eye and the focus go after a step, the dice's tumble, and the keyboard.

const desk = document.getElementById("desk");
const journal = document.getElementById("journal");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const shown = (selector) => [...desk.querySelectorAll(selector)].find((each) => each.checkVisibility());
const nextAction = () => shown(".bar .primary") ?? shown("h2");
// The form's `action` property would be hidden by a field of that name.
const cardAddress = () => desk.querySelector("#move").getAttribute("action");
const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");

function closeDrawers() {
  for (const drawer of document.querySelectorAll(".drawer:popover-open")) drawer.hidePopover();
}

// Shows as much as fits from `first` down to the foot of the desk.
function reveal(first, behavior = calm.matches ? "instant" : "smooth") {
  const top = first.getBoundingClientRect().top - parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const bottom = desk.getBoundingClientRect().bottom - innerHeight + 16;
  scrollBy({ top: Math.min(top, bottom), behavior });
}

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

desk.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== desk) return;
  // The tray shows its own roll, and stays open for the next.
  if (before.from !== "tray" || !document.querySelector(".last-roll") || !desk.querySelector(".fresh")) closeDrawers();
  const typingIn = document.activeElement.matches("#oracle-question, #tray [type=text]") && document.activeElement.form;
  if (typingIn && typingIn.id !== before.from) return;
  if (document.activeElement.matches("textarea")) return;
  const fault = shown("[aria-invalid=true]:not([type=checkbox]), .error[tabindex]");
  if (fault) {
    fault.focus({ preventScroll: true });
    fault.scrollIntoView({ block: "center" });
    return;
  }
  const sameCard = before.card === cardAddress();
  const again = before.pressed && shown(`#${CSS.escape(before.pressed)}:is(button)`);
  // A scene can come with a hero and a scenario above it, and all three would push its prompt out of view.
  const entry = journal.querySelector(".fresh:has([data-lead])") ?? journal.querySelector(".fresh");
  // A card with something to fill in is entered from its top; any other is one key away from done.
  const blanks = document.querySelector("#offers form button");
  const top = shown(".put-away") ? shown("h2") : shown(".composer [aria-current]");
  const start = shown("[data-focus]") ?? blanks ?? top ?? nextAction();
  // One roll in the tray is often followed by another.
  if (entry && before.again) document.querySelector("#recent button")?.focus({ preventScroll: true });
  const staysInTray = entry && document.activeElement.matches("#tray *, #pins *") && document.activeElement.checkVisibility();
  if (!staysInTray) (again || start).focus({ preventScroll: true });
  if (!(sameCard && again && again.id !== "undo-button")) reveal(entry ?? blanks?.form ?? desk);
});

document.addEventListener("afterword:written", ({ detail: note }) => {
  const last = [...journal.querySelectorAll(".entry:not(.note)")].at(-1);
  const isNewest = !last || last.compareDocumentPosition(note) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (isNewest) queueMicrotask(() => nextAction().focus({ preventScroll: true }));
});

function write(entry) {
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

function enter(field) {
  if (!field.checkVisibility()) field.closest(".drawer").showPopover();
  field.focus();
}

const ALT_KEYS = {
  KeyW: () => write(),
  KeyO: () => enter(shown(".ask input") ?? document.getElementById("oracle-question")),
  KeyR: () => enter(document.getElementById("tray-notation")),
  KeyN: () => nextAction().focus(),
  KeyZ: () => document.getElementById("undo-button")?.click(),
};

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing) return;
  if (isTyping()) {
    // With Alt, these keys type letters on some keyboards.
    if (event.key === "Escape") nextAction().focus({ preventScroll: true });
    return;
  }
  let action = event.altKey && !event.ctrlKey && ALT_KEYS[event.code];
  if (event.key === "?") action = () => document.getElementById("shortcuts").togglePopover();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) action = () => nextAction().click();
  if (!action) return;
  event.preventDefault();
  action();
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
