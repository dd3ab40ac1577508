// A list of things to pick that opens beside a text box, while the box keeps the focus.

export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", role: "listbox" });
let box = null;
let picks = [];

// Only the list of that name, if one is given.
export function close(label = list.ariaLabel) {
  if (label !== list.ariaLabel) return;
  list.remove();
  for (const name of ["aria-controls", "aria-activedescendant"]) box?.removeAttribute(name);
  box = null;
}

function select(option) {
  for (const each of list.children) each.ariaSelected = String(each === option);
  box.setAttribute("aria-activedescendant", option.id);
}

function pick(option) {
  const chosen = picks[[...list.children].indexOf(option)];
  close();
  chosen.pick();
}

function option({ words, hint }, index) {
  const item = Object.assign(document.createElement("li"), { id: `completion-${index}`, role: "option" });
  item.append(words, Object.assign(document.createElement("small"), { textContent: hint ?? "" }));
  return item;
}

// Each choice has its words, perhaps a hint, and what to do when it is picked.
export function offer(field, label, choices) {
  if (!choices.length) return close(label);
  [box, picks, list.ariaLabel] = [field, choices, label];
  list.replaceChildren(...choices.map(option));
  box.closest("prose-field").after(list);
  box.setAttribute("aria-controls", list.id);
  select(list.firstChild);
}

function steer(event) {
  if (event.target !== box || event.ctrlKey || event.metaKey) return;
  if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return close();
  const chosen = list.querySelector("[aria-selected=true]");
  const action = {
    ArrowDown: () => select(chosen.nextSibling ?? list.firstChild),
    ArrowUp: () => select(chosen.previousSibling ?? list.lastChild),
    Enter: () => pick(chosen),
    Tab: () => pick(chosen),
    Escape: () => close(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

document.addEventListener("keydown", steer, true);
document.addEventListener("focusout", ({ target }) => target === box && close());
document.addEventListener("click", ({ target }) => target === box && close());
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("li") && pick(target.closest("li")));
