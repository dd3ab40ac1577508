// The play screen's keyboard shortcuts.

import { isTyping, nextAction, shown, write } from "./desk.js";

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
    if (event.key === "Escape") nextAction().focus({ preventScroll: true });
    // With Alt, these keys type other letters on some keyboards. And Z must never seem to undo typing.
    if (!event.altKey || !/^[a-y]$/i.test(event.key)) return;
  }
  let action = event.altKey && !event.ctrlKey && ALT_KEYS[event.code];
  if (event.key === "?") action = () => document.getElementById("shortcuts").togglePopover();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) action = () => nextAction().click();
  if (!action) return;
  event.preventDefault();
  action();
});
