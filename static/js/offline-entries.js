// Draws what waits in the outbox as the journal's entries, from the templates in a campaign's copy.

import { element } from "./requests.js";

// As many characters as the server shows of the story's end.
const ENDING = 650;

export const fromTemplate = (parts, id) => document.importNode(parts.getElementById(id).content, true);
export const idOf = (item) => `unsent-${item.fields.key}`;
const asRead = (line) => line.replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1");

function drawDice(parts, sides, faces, marked) {
  const spoken = faces.map((face) => (sides === "F" ? ["minus", "blank", "plus"][face + 1] : face));
  const dice = element("span", { className: "dice" });
  dice.setAttribute("role", "img");
  dice.setAttribute("aria-label", `${faces.length}d${sides}: ${spoken.join(", ")}`);
  for (const [at, face] of faces.entries()) {
    const hasShape = parts.getElementById(`die-${sides}:${face}`);
    const die = fromTemplate(parts, hasShape?.id ?? `die-${String(face).length}`).querySelector(".die");
    if (!hasShape) (die.querySelector("text") ?? die).textContent = face;
    die.classList.toggle("marked", at === marked);
    dice.append(die);
  }
  return dice;
}

// Markdown is the server's to read, so a note shows as it was typed.
function note(entry, { fields }) {
  entry.querySelector(".prose").append(...fields.text.trim().split(/\n\s*\n/).map((textContent) => element("p", { textContent })));
}

function answer(entry, { shown }, parts) {
  if (shown.question) entry.querySelector("bdi").textContent = asRead(shown.question);
  entry.querySelector("[data-odds]").textContent = shown.odds ? `${shown.odds[0].toUpperCase()}${shown.odds.slice(1)}${shown.isChosen ? "" : " odds"}` : "You chose";
  // An item of release 1.1 has only the faces of its Fate dice.
  const dice = shown.dice ?? (shown.faces ? [{ sides: "F", faces: shown.faces }] : []);
  entry.querySelector("[data-dice]").append(...dice.map(({ sides, faces }) => drawDice(parts, sides, faces, shown.deciding)));
  entry.querySelector(".upshot").textContent = shown.shown ?? "";
  entry.querySelector("[data-rider]").textContent = shown.rider ?? "four blanks";
  entry.querySelector("[data-surprises]").hidden = !shown.surprises;
  entry.querySelector("[data-further]").hidden = !shown.rolls;
}

function roll(entry, { shown }, parts) {
  entry.querySelector("[data-label]").textContent = asRead(shown.label);
  entry.querySelector("[data-notation]").textContent = shown.notation;
  for (const { sign, sides, faces, value } of shown.terms) {
    entry.querySelector("[data-dice]").append(` ${sign.replace("-", "−")} `, sides ? drawDice(parts, sides, faces) : value);
  }
  entry.querySelector(".upshot").textContent = shown.total;
}

const KINDS = { note: ["note", note], ask: ["answer", answer], choose: ["answer", answer], dice: ["roll", roll] };

export function drawEntry(parts, item) {
  const [template, fill] = KINDS[item.fields.kind];
  const entry = fromTemplate(parts, template).firstElementChild;
  entry.id = idOf(item);
  const isPrivate = Boolean(item.fields.private) || item.fields.privately === "on";
  entry.classList.toggle("private", isPrivate);
  entry.querySelector(".eyebrow").hidden = !isPrivate;
  fill(entry, item, parts);
  return entry;
}

// The copy's entries that are older than any in the journal on the screen.
export function earlierEntries(copy, journal) {
  const first = journal.querySelector("[id^=entry-]");
  const entries = [...copy.querySelectorAll("#journal > .entry")];
  const at = entries.findIndex((each) => first && each.contains(copy.getElementById(first.id)));
  return entries.slice(0, Math.max(0, at));
}

// Previously is as old as the copy, but for what has been written and asked since.
export function updatePreviously(desk, items) {
  const written = items.filter(({ fields }) => fields.kind === "note").map(({ fields }) => fields.text.trimEnd());
  const ending = written.join(" ").split(/\n\s*\n/).at(-1);
  if (ending) desk.querySelector("[data-ending]")?.replaceChildren(element("p", { textContent: ending.length > ENDING ? `…${ending.slice(-ENDING)}` : ending }));
  const asked = items.findLast(({ shown }) => shown.shown !== undefined)?.shown;
  if (!asked) return;
  desk.querySelector("[data-answer]").hidden = false;
  for (const [tag, words] of Object.entries({ bdi: asRead(asked.question), b: asked.shown, span: asked.rider })) desk.querySelector(`[data-answer] ${tag}`).textContent = words;
}
