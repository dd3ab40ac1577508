// The play screen's keyboard shortcuts.

import { isShown, OPEN } from "./controls.js";

const shown = (selector) => [...document.querySelectorAll(selector)].find(isShown);
const isTyping = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");

export const nextAction = () => shown("#desk .bar .primary") ?? shown("#desk .bar :is(a, button)");

function press(move, command) {
  const field = shown(`#move[data-name=${move}] [type=text]`);
  if (field) field.focus();
  else document.querySelector(`#more [data-command=${command}]`).click();
}

const ALT_KEYS = {
  KeyW: () => (shown("#box") ? shown("#box").focus() : shown(".put-away").click()),
  KeyO: () => press("ask", "ask"),
  KeyR: () => press("dice", "roll"),
  KeyM: () => shown("#more-button")?.click(),
  KeyN: () => nextAction().focus(),
  KeyZ: (event) => shown(event.shiftKey ? "#redo" : "#undo")?.click(),
};

function actionFor(event) {
  if (event.key === "Escape") {
    if (document.querySelector(`${OPEN}:not(.shield), dialog[open]`) || event.target.closest("note-box")) return null;
    return () => (shown(".put-away") ? shown(".put-away").click() : isTyping() && nextAction().focus());
  }
  // With Alt, these keys type other letters on some keyboards.
  if (isTyping() && !(event.altKey && /^[a-z]$/i.test(event.key))) return null;
  // Z must never seem to undo typing.
  if (event.code === "KeyZ" && isTyping() && event.target.value) return null;
  if (event.key === "?") return () => document.getElementById("shortcuts").togglePopover();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return () => shown("#desk .primary")?.click();
  return event.altKey && !event.ctrlKey && (!event.shiftKey || event.code === "KeyZ") && ALT_KEYS[event.code];
}

document.addEventListener("keydown", (event) => {
  const action = !event.defaultPrevented && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action(event);
});

// A key that is held down makes one step.
function stopRepeats(event) {
  const isNewLine = event.target.matches("textarea") && !event.ctrlKey && !event.metaKey;
  const steps = event.key === "Enter" ? !isNewLine : event.altKey && event.code === "KeyZ";
  if (!steps || !event.repeat) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("keydown", stopRepeats, true);
