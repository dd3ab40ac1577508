// Small comforts for forms that work without them: steppers, suggestions, copying and the theme.

document.documentElement.dataset.scripted = "";

const secure = location.protocol === "https:" ? "; secure" : "";

export function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax${secure}`;
}

// Safari has checkVisibility() only from 17.4. What is folded away has a box in newer browsers.
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");

if (!document.body.togglePopover) import("./popovers.js");
export const OPEN = ":is(:popover-open, [data-open])";
// Not every browser's togglePopover() takes an argument.
export const setOpen = (popover, isOpen) => popover.matches(OPEN) === isOpen || popover.togglePopover();

let lastInput = null;
document.addEventListener("input", (event) => (lastInput = event), true);
// Whether the player has gone on to type in the field since that event.
export const hasTypedSince = (event, field = document.activeElement) => lastInput?.target === field && lastInput.timeStamp > event.timeStamp;

// These keys belong to an input method. Safari sends the Enter that confirms a word after the composition, as key 229.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(), true);

remember("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(button) {
  const field = button.parentElement.querySelector("input");
  const next = (Math.trunc(field.valueAsNumber) || 0) + Number(button.dataset.step);
  const value = Math.min(Number(field.max), Math.max(Number(field.min), next));
  fill(field, value || field.required ? value : "");
}

function append(button) {
  const field = document.getElementById(button.getAttribute("aria-controls"));
  fill(field, field.value + button.dataset.append);
}

// The field that has a chip's words, and the one with room for them. A lone field gathers words; of several, each has its own.
function placesOf(chip) {
  const fields = chip.getAttribute("aria-controls").split(" ").map((id) => document.getElementById(id));
  const holder = fields.find(({ value }) => `, ${value}, `.includes(`, ${chip.dataset.add}, `));
  return { holder, free: fields.find(({ value }) => fields.length === 1 || !value.trim()) };
}

function toggleWords(chip) {
  const [{ holder, free }, words] = [placesOf(chip), chip.dataset.add];
  if (holder) fill(holder, `, ${holder.value}, `.replace(`, ${words}, `, ", ").slice(2, -2));
  else if (free) fill(free, [free.value.trim(), words].filter(Boolean).join(", "));
}

function markChips() {
  for (const chip of document.querySelectorAll("[data-add]")) {
    const { holder, free } = placesOf(chip);
    chip.setAttribute("aria-pressed", Boolean(holder));
    chip.disabled = !holder && !free;
  }
}

for (const name of ["input", "htmx:load"]) document.addEventListener(name, markChips);

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // Over plain HTTP there is no clipboard to write to.
    button.textContent = "Selected: now copy it";
  }
}

function switchTheme(button) {
  remember("theme", button.value);
  document.documentElement.dataset.theme = button.value;
  for (const each of button.form.querySelectorAll("button")) each.ariaPressed = String(each === button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-step]")) step(button);
  else if (button?.matches("[data-fill]")) fill(document.getElementById(button.dataset.fill), button.textContent);
  else if (button?.matches("[data-append]")) append(button);
  else if (button?.matches("[data-add]")) toggleWords(button);
  else if (button?.matches("[data-copy]")) copy(button);
  else if (button?.matches(".themes button")) {
    event.preventDefault();
    switchTheme(button);
  }
});

document.addEventListener("keydown", (event) => {
  const form = event.target.form;
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !form || event.target.matches("button")) return;
  event.preventDefault();
  const shown = [...form.querySelectorAll("button.primary")].find((button) => button.form === form && isShown(button));
  form.requestSubmit(shown ?? form.querySelector("[data-default]"));
});

// A double click on a plain form's button would make two campaigns, or two links.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button:not([type=button], [data-repeats])")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-large], a.covered");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.matches(".covered")) import("./private-name.js").then(({ offerChoice }) => offerChoice(link));
  else import("./enlarged.js").then(({ enlarge }) => enlarge(link));
});

// The server hangs up on a body past its limit, and the browser would show no reason.
document.addEventListener("change", (event) => {
  const { target: field } = event;
  if (!field.matches("[type=file][data-most]")) return;
  field.parentElement.querySelector(".error")?.remove();
  const [file] = field.files;
  if (!file || file.size <= field.dataset.most) return;
  event.stopPropagation();
  const textContent = `“${file.name}” is larger than ${field.dataset.most / 2 ** 20} MB, the limit for this file.`;
  field.after(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent }));
  field.value = "";
}, true);
