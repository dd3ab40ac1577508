// Finds the question that a text ends in.

import { aids } from "./drafts.js";

// No question is longer.
const REACH = 300;
const ENDS_IN_QUESTION = /[?？؟]!?["”’'»)*_]*(?:%%|\|\|| ?-->|!<)?$/;
const PAIRS = [["%%", "%%"], ["||", "||"], ["<!--", "-->"], [">!", "!<"]];
const ABBREVIATED = new RegExp(aids.abbreviation);
// Wherever a sentence or a clause can begin.
const BREAK = /([.!?…])["”’'»*_)]*(?:%%|\|\|| ?-->|!<)?\s+(?!-->)(?=\S)|([。！？])(?=[^」』\s])|[,;:—]["”’]?\s+(?=\S)|(\n)(?:> (?!\[!))?/g;

const count = (text, mark) => text.split(mark).length - 1;
// It takes no half of a quotation, a bracket, a link or an emphasis.
const isWhole = (text) => ['"', "*"].every((mark) => count(text, mark) % 2 === 0) && ["“”", "«»", "()", "[]"].every(([open, close]) => count(text, open) >= count(text, close));

// A question lies on one side of a secret's edge: it begins with a mark that opens one, or after one that closes.
// Only a secret that ends with the question is closed by it.
function pastSecretEdge(text, start, openSecret) {
  const asked = text.slice(start);
  const [opener, closer] = PAIRS.find(([one, other]) => (one === other ? count(asked, one) % 2 : count(asked, one) !== count(asked, other))) ?? [];
  if (!opener || text.endsWith(closer)) return start;
  const last = Math.max(text.lastIndexOf(opener), text.lastIndexOf(closer));
  const [isAfterWord, isBeforeWord] = [text[last - 1], text[last + closer.length]].map((each) => /\S/.test(each ?? ""));
  // Secrets can nest, so a mark's spacing says more than its turn.
  const looksClosing = isAfterWord === isBeforeWord ? count((openSecret ?? "") + text.slice(0, start), opener) % 2 : isAfterWord;
  return (opener === closer ? looksClosing : text.startsWith(closer, last)) ? last + closer.length : last;
}

// Returns every place at which it could begin, and the index of the likeliest; or null if there is no question.
export function questionIn(text, openSecret) {
  if (!ENDS_IN_QUESTION.test(text.slice(-8))) return null;
  const from = Math.max(0, text.length - REACH);
  const breaks = [...text.slice(from).matchAll(BREAK)].map(({ 0: words, 1: stop, 2: wideStop, 3: line, index }) => {
    const start = from + index + words.length;
    const isAmid = ABBREVIATED.test(text.slice(Math.max(0, from + index - 10), from + index + 1)) || /^\p{Ll}/u.test(text.slice(start, start + 1)) && words[0] !== ".";
    return { start, isLine: Boolean(line) || words.includes("\n"), isSentence: Boolean(wideStop) || (Boolean(stop) && !isAmid) };
  });
  if (!from || !breaks.length) breaks.unshift({ start: from, isLine: true });
  const likeliest = breaks.findLast(({ start, isLine, isSentence }) => isLine || (isSentence && isWhole(text.slice(start)))) ?? breaks[0];
  const starts = [...new Set(breaks.map(({ start }) => pastSecretEdge(text, start, openSecret)))];
  return { starts, at: starts.indexOf(pastSecretEdge(text, likeliest.start, openSecret)) };
}
