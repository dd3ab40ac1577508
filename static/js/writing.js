// Keeps what is typed into a text box of the journal, whatever is swapped around it.

const box = (writer) => writer.querySelector("textarea");
const writers = () => [...document.querySelectorAll(".writer")];

function isUnsaved(writer) {
  const { value, defaultValue } = box(writer);
  return value.trim() !== "" && (value !== defaultValue || "refused" in writer.dataset);
}

// Saves under way, by their text box.
const saving = new Map();

function save(writer) {
  if (!saving.has(writer)) writer.querySelector("form").requestSubmit();
  return saving.get(writer);
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const writer = detail.elt.closest(".writer");
  if (!writer || !detail.elt.matches("form")) return;
  detail.requestConfig.sentText = box(writer).value;
  const ended = new Promise((resolve) => detail.xhr.addEventListener("loadend", resolve));
  saving.set(writer, ended.then(() => saving.delete(writer)));
});

// Moving on with the game saves what was written first, as turning a page would.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.detail.elt.matches("form[data-step]")) return;
  const left = writers().filter(
    // A draft that was brought back is left alone until the player has touched it: it may be another tab's.
    (writer) => isUnsaved(writer) && !writer.matches("[data-refused], [data-restored]") && document.activeElement !== box(writer),
  );
  if (!left.length) return;
  event.preventDefault();
  Promise.all(left.map(save)).then(() => event.detail.issueRequest(true));
});

let held = [];
let typing = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, xhr, requestConfig } = detail;
  if (requestConfig.sentText !== undefined && box(target).value !== requestConfig.sentText) {
    // More was typed while the answer was on its way. The box stays, and the next save is an edit.
    detail.shouldSwap = false;
    const version = xhr.getResponseHeader("Note-Version");
    if (version) target.querySelector("[name=version]").value = version;
  }
  const active = document.activeElement;
  held = writers().filter((writer) => writer !== target && (isUnsaved(writer) || box(writer) === active));
  typing = held.some((writer) => box(writer) === active) ? active : null;
});

// A redrawn journal gets back each box that was in use: in its place, or else at the end.
document.addEventListener("htmx:afterSwap", () => {
  for (const writer of held.splice(0).filter((each) => !each.isConnected)) {
    const twin = document.getElementById(writer.id);
    if (twin) twin.replaceWith(writer);
    else document.getElementById("journal").append(writer);
    htmx.process(writer);
    if (box(writer) === typing) typing.focus({ preventScroll: true });
  }
});

document.addEventListener("htmx:afterSettle", ({ target: settled, detail }) => {
  if (!detail.target?.matches(".writer, .note, .entry") || settled.parentElement === null) return;
  // An added box comes after its entry, and it is the entry that htmx reports.
  const target = detail.requestConfig.elt.matches("[data-adds]") ? settled.nextElementSibling : settled;
  if (document.activeElement !== document.body && !document.activeElement.matches("[data-adds]")) return;
  const field = target.matches(".writer[open]") ? box(target) : target.querySelector("[data-focus]");
  if (field) field.focus();
  else if (target.matches(".note, .writer")) document.dispatchEvent(new CustomEvent("afterword:written", { detail: target }));
  if (field?.matches("textarea")) field.selectionStart = field.value.length;
});

document.addEventListener("afterword:written", ({ detail: note }) => {
  (note.querySelector("summary") ?? note).focus({ preventScroll: true });
});

document.addEventListener("click", (event) => {
  const writer = event.target.closest(".writer > summary")?.parentElement;
  if (!writer || writer.open) return;
  event.preventDefault();
  writer.open = true;
  box(writer).focus();
});

// Text boxes that were left empty fold away when the game moves on.
document.addEventListener("afterword:stepping", () => {
  for (const writer of writers()) {
    if (!box(writer).value && document.activeElement !== box(writer)) writer.open = false;
  }
});

// In the catch-up view, a save turns the page, unless more was typed meanwhile.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const onward = detail.xhr.getResponseHeader("Note-Onward");
  if (onward && detail.shouldSwap) location.assign(onward);
});
