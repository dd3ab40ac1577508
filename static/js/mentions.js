// Offers the cast's names after [[ in a text box.

const { names } = JSON.parse(document.getElementById("writing-aids").textContent);
const MOST = 6;

const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", role: "listbox" });
list.ariaLabel = "The cast";
let box = null;

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const begun = (field) => field.value.slice(0, field.selectionStart).match(/\[\[([^[\]|\n]{0,120})$/)?.[1];

function close() {
  list.remove();
  for (const name of ["aria-controls", "aria-activedescendant"]) box?.removeAttribute(name);
  box = null;
}

function select(option) {
  for (const each of list.children) each.ariaSelected = String(each === option);
  box.setAttribute("aria-activedescendant", option.id);
}

function option({ name, kind }, index) {
  const item = Object.assign(document.createElement("li"), { id: `completion-${index}`, role: "option" });
  item.dataset.name = name;
  item.append(name, Object.assign(document.createElement("small"), { textContent: kind }));
  return item;
}

function complete(name) {
  const field = box;
  const end = field.selectionStart;
  field.setSelectionRange(end - begun(field).length, end + (field.value.startsWith("]]", end) ? 2 : 0));
  document.execCommand("insertText", false, `${name}]]`);
}

document.addEventListener("input", ({ target }) => {
  close();
  const typed = target.matches("textarea") ? begun(target) : undefined;
  const offered = typed === undefined ? [] : names.filter(({ name }) => fold(name).includes(fold(typed)));
  if (!offered.length) return;
  box = target;
  list.replaceChildren(...offered.slice(0, MOST).map(option));
  box.after(list);
  box.setAttribute("aria-controls", list.id);
  select(list.firstChild);
});

document.addEventListener(
  "keydown",
  (event) => {
    if (event.target !== box || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (begun(box) === undefined) return close();
    const chosen = list.querySelector("[aria-selected=true]");
    const actions = {
      ArrowDown: () => select(chosen.nextSibling ?? list.firstChild),
      ArrowUp: () => select(chosen.previousSibling ?? list.lastChild),
      Enter: () => complete(chosen.dataset.name),
      Tab: () => complete(chosen.dataset.name),
      Escape: close,
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  },
  true,
);

// On mousedown, so that the box keeps its focus and its cursor.
list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  const name = event.target.closest("li")?.dataset.name;
  if (name && begun(box) !== undefined) complete(name);
});

document.addEventListener("focusout", ({ target }) => target === box && close());
