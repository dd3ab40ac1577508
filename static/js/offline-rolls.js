// Throws dice, and looks up what they say in the server's `lookups`. Each of MOVES takes a move's fields, and returns
// those to send and what to show; or it throws a Refusal, whose message is for the player.

export class Refusal extends Error {}

const TERM = /([+-]?)(?:(\d{0,3})d(f|%|[1-9]\d*)|(\d{1,9}))/gy;
const counted = (number) => number.toLocaleString("en");

export function checkLength(text, most) {
  const { length } = [...text];
  if (length > most) throw new Refusal(`Use at most ${counted(most)} characters; that is ${counted(length)}.`);
}

function below(bound) {
  // What lies past the last whole round would favour the low faces.
  const fair = 2 ** 32 - (2 ** 32 % bound);
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return random < fair ? random % bound : below(bound);
}

const thrown = ({ count, sides }) => Array.from({ length: count }, () => (sides === "F" ? below(3) - 1 : below(sides) + 1));
const line = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const marks = ({ sides, faces }) => faces.map((face) => (sides === "F" ? "−0+"[face + 1] : face)).join(" ");

function ask(lookups, given) {
  const [question, odds] = [line(given.question), given.odds || lookups.usual];
  checkLength(question, lookups.most.question);
  if (!Object.hasOwn(lookups.odds, odds)) throw new Refusal("This device’s copy is from before the oracle was changed. Ask at one of its odds.");
  const { throws, falls, readings } = lookups.odds[odds];
  const dice = throws.map((each) => ({ sides: each.sides, faces: thrown(each) }));
  const faces = dice.flatMap((each) => each.faces);
  const { row, doubles, ...reading } = readings[falls[faces]];
  // Only an oracle that the player chose has rows. By them the server tells whether it still gives this answer.
  const isChosen = row !== undefined;
  const answer = isChosen ? [reading.shown, reading.rider].filter(Boolean).join(", ") : (reading.shown ?? "four blanks");
  const text = `${question || "The oracle is asked."} At ${odds} odds, ${dice.map(marks).join(" ")}: ${answer}`;
  const shown = { ...reading, question, odds, dice, isChosen, waits: reading.shown === undefined };
  return [{ question, odds, follows: given.follows ?? "", faces: String(faces), text, ...(isChosen && { row }), ...(doubles && { doubles }) }, shown];
}

function choose(lookups, { answer }, question) {
  const choice = lookups.choices[answer];
  return [{ question, answer, text: `${question || "The oracle is asked."} You chose ${choice.shown}` }, { ...choice, question }];
}

function readTerms(lookups, notation) {
  const written = notation.toLowerCase().replaceAll("−", "-").replace(/ ?([+-]) ?/g, "$1");
  const found = [...written.matchAll(TERM)];
  const terms = found.map(([, sign, count, sides, number]) => {
    const dice = sides && ((!count && lookups.named[`d${sides}`]) || { count: Number(count || 1), sides: sides === "f" ? "F" : Number(sides) });
    return { sign, ...(dice || { number: Number(number) }) };
  });
  const isPlain = ({ sign, count, sides, number }, at) => (sign || !at) && (number >= 0 || (count && sides));
  if (!found.length || found.map(([text]) => text).join("") !== written || !terms.every(isPlain)) {
    throw new Refusal("Offline, dice and numbers can only be added and taken away, as in 2d6+1. Anything else waits for the server.");
  }
  const { dice, sides } = lookups.most;
  if (terms.reduce((sum, { count = 1 }) => sum + count, 0) > dice || terms.some((term) => term.sides > sides)) {
    throw new Refusal(`Offline, a roll has at most ${dice} dice, of at most ${counted(sides)} sides.`);
  }
  return terms;
}

function dice(lookups, given) {
  const [notation, label] = [line(given.quick || given.notation), line(given.label)];
  checkLength(label, lookups.most.label);
  const terms = readTerms(lookups, notation).map(({ sign, number, totals, ...dice }) => {
    const faces = dice.count ? thrown(dice) : [];
    return { sign, sides: dice.sides, faces, value: number ?? totals?.[faces] ?? faces.reduce((sum, face) => sum + face) };
  });
  const total = terms.reduce((sum, { sign, value }) => (sign === "-" ? sum - value : sum + value), 0);
  const faces = terms.flatMap((term) => term.faces);
  const text = `${label && `${label}: `}${notation} (${faces.join(", ")}) = ${total}`;
  return [{ notation, label, faces: String(faces), total, text }, { notation, label, terms, total }];
}

export const MOVES = { ask, choose, dice };
