// <dock-box> is the play screen's one text box. It asks and rolls from inside the text, and is never replaced:
// what has been saved or asked leaves its front, so the player can type on meanwhile.

import "./move-menu.js";
import { offer } from "./completions.js";
import { mint } from "./drafts.js";
import { NoteBox } from "./note-box.js";
import { keepMode } from "./private-mode.js";

const MOST_MOVES = 8;
// No question is longer, so a sentence's beginning is looked for no further back.
const REACH = 600;
const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|St))[.!?…]["”’'*)]*(?:%%|\|\|)?\s+(?=\S)|\n(?:> (?!\[!))?/g;
// A command that is left at the end of the text is no prose.
const UNUSED_COMMAND = /(?<=^|\n)\/\w*\s*$|(?<=^|\s)\/(?:ask|r|roll|table) .*\n*$/i;
const MENTION = /\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g;

const isOffline = () => "offline" in document.body.dataset;

class DockBox extends NoteBox {
  #isActing = false;

  constructor() {
    super();
    // A copy is opened many times.
    if (this.closest("[copy]")) this.form.elements.code.value = mint();
    keepMode(this.form.elements.private);
    this.odds = this.querySelector(".asking");
    this.addEventListener("keydown", (event) => this.#steer(event));
    this.addEventListener("afterword:filled", () => this.refresh());
    // A press must not take the cursor, nor a phone's keyboard, away.
    this.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
    this.odds.addEventListener("click", ({ target }) => target.closest("button") && this.#ask(target.closest("button")));
  }

  connectedCallback() {
    this.refresh();
  }

  get isPrivate() {
    return this.form.elements.private.checked;
  }

  get isInSecret() {
    return Boolean(this.form.elements.secret);
  }

  get #menu() {
    return document.getElementById("more");
  }

  // The cursor's line if it begins with a slash, or the end of it from /ask or /roll on.
  get #command() {
    const { value, selectionEnd } = this.box;
    const from = selectionEnd && value.lastIndexOf("\n", selectionEnd - 1) + 1;
    const end = `${value}\n`.indexOf("\n", from);
    const at = value.slice(from, end).search(/^\/|(?<= )\/(?:ask|r|roll) /i);
    if (at < 0) return null;
    const [, name, rest] = value.slice(from + at, end).match(/^\/(\S*)(.*)$/s);
    return { start: from + at, end, name: name.toLowerCase(), rest: rest.trim() };
  }

  // What follows /ask, or else the last sentence if it ends in a question mark.
  get #question() {
    if (!this.#menu?.querySelector("[data-command=ask]")) return null;
    const command = this.#command;
    if (command) return command.name === "ask" && command.rest ? command : null;
    const text = this.box.value.trimEnd();
    if (!/[?？]$/.test(text.slice(-1))) return null;
    const from = Math.max(0, text.length - REACH);
    const before = [...text.slice(from).matchAll(SENTENCE_END)].at(-1);
    const start = this.#pastSecretEdge(text, from + (before ? before.index + before[0].length : 0));
    return { start, end: text.length, rest: text.slice(start) };
  }

  // A question lies on one side of a secret's edge: it begins with a mark that opens one, or after one that closes.
  #pastSecretEdge(text, start) {
    const mark = ["%%", "||"].find((each) => text.slice(start).split(each).length % 2 === 0);
    if (!mark) return start;
    const isOpen = (text.slice(0, start).split(mark).length % 2 === 0) !== (this.form.elements.secret?.value === mark);
    return isOpen ? text.indexOf(mark, start) + mark.length : text.lastIndexOf(mark);
  }

  // Follows the text, and what the box is about since the last step.
  refresh() {
    const { elements } = this.form;
    const question = this.#question;
    this.box.placeholder = elements.prompt.value || "Write on. End with ? to ask; / lists moves.";
    document.getElementById("way-out").textContent = elements.secret?.dataset.secret ?? "";
    this.toggleAttribute("written", this.box.value !== "");
    this.odds.hidden = !question;
    this.querySelector("prose-field").mirror(question?.start, question?.end);
    for (const link of document.querySelectorAll(".tell")) link.classList.toggle("at-hand", link.id === `untold-${elements.tells.value}`);
  }

  typed() {
    super.typed();
    this.querySelector(".error").hidden = true;
    this.refresh();
    offer(this.box, "Moves", this.#isActing ? [] : this.#choices(this.#command));
  }

  #choices(command) {
    if (!command || !this.#menu || this.#question) return [];
    const { name, rest } = command;
    const choice = (item, words, pick) => ({ words, hint: item.dataset.command && `/${item.dataset.command}`, pick });
    const [, sought, amount] = `${name} ${rest}`.trim().match(/^(.*?)(?:\s*([+-]\d+))?$/s);
    // A move that takes an amount is made at once, as in /health -2.
    const choices = this.#menu.find(sought).flatMap((item) => {
      const words = item.textContent.trim();
      if (!amount) return choice(item, words, () => this.#press(item, command));
      const make = () => this.#act(command, item.href ?? item.formAction, { [item.dataset.amount]: amount });
      return item.dataset.amount ? choice(item, `${words} ${amount}`, make) : [];
    });
    if (/^r(oll)?$/.test(name) && rest && !choices.length) {
      const [, notation, label = ""] = rest.match(/^(.*?)(?: for (.*))?$/is);
      choices.push({ words: `Roll ${rest}`, pick: () => this.#act(command, this.getAttribute("dice"), { notation, label }) });
    }
    // What follows a command can fill in a field of its card.
    const taker = rest && this.#menu.find(name).find((item) => item.dataset.command === name && item.dataset.fills);
    if (taker) {
      const pick = () => this.#press(taker, command, { [taker.dataset.fills]: rest });
      choices.push({ words: `${taker.dataset.filled} “${rest}”`, pick });
    }
    return choices.slice(0, MOST_MOVES);
  }

  #press(item, { start, end }, query) {
    this.#remove(start, end);
    if (query) this.closest("play-screen").open(`${item.href}${item.search ? "&" : "?"}${new URLSearchParams(query)}`);
    else item.click();
  }

  #ask(button) {
    const question = this.#question;
    this.box.focus();
    if (question) this.#act(question, this.getAttribute("ask"), { question: question.rest.replace(MENTION, "$1"), odds: button.value }, button);
  }

  // Saves what stands before the command, and then makes its move.
  async #act({ start, end }, address, fields, button) {
    if (this.#isActing) return;
    this.#isActing = true;
    const [before, command] = [this.box.value.slice(0, start), this.box.value.slice(start, end)];
    const screen = this.closest("play-screen");
    const isTaken = await screen.step(address, fields, { button, before });
    // A move that is refused or waits for real dice has these words on its card.
    const at = this.box.value.indexOf(command);
    if (isTaken && at >= 0) this.#remove(this.box.value.slice(0, at).trim() ? at : 0, at + command.length);
    if (!this.box.value.trim()) this.#remove(0, this.box.value.length);
    this.#isActing = false;
  }

  #remove(start, end) {
    const used = this.box.value.slice(start, end);
    this.box.setRangeText("", start, end, "preserve");
    this.changed(used);
    this.refresh();
    offer(this.box, "Moves", []);
  }

  #steer(event) {
    if (event.defaultPrevented || event.isComposing || this.odds.hidden || event.ctrlKey || event.metaKey) return;
    const buttons = [...this.odds.querySelectorAll("button")];
    const even = this.odds.querySelector("[value=even]");
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.target === this.box && event.key === "Tab" && !event.shiftKey) even.focus();
    else if (event.target === this.box && event.key === "Enter" && this.#command) this.#ask(even);
    else if (by && buttons.includes(event.target)) buttons.at((buttons.indexOf(event.target) + by) % buttons.length).focus();
    else return;
    event.preventDefault();
  }

  submitted(button) {
    const command = !button && this.#command;
    const [choice] = this.#choices(command);
    if (choice) choice.pick();
    else if (command && this.#question) this.#ask(this.odds.querySelector("[value=even]"));
    else if (this.box.value.trim()) this.save();
    else document.querySelector("#desk .primary")?.click();
  }

  // A move saves what was written first, as turning a page would: all of it, or what stood `before` its command.
  unsaved({ before, byMove }) {
    const { value } = this.box;
    const text = before ?? value.replace(UNUSED_COMMAND, "");
    const isLeftAlone = byMove && before === undefined && this.isBorrowed;
    return text.trim() && value.startsWith(text) && !isLeftAlone ? text : null;
  }

  send(address, fields) {
    return this.closest("play-screen").request(address, fields);
  }

  // The dock already says that it is offline.
  sayUnsaved(status) {
    if (isOffline() && this.isStored) this.say(this.box.value ? "Draft kept" : "");
    else super.sayUnsaved(status);
  }

  saved(text, answer) {
    this.place(answer.text, document.getElementById("journal"), "beforeend");
    this.form.elements.code.value = mint();
    this.say("");
    this.#remove(0, this.box.value.startsWith(text) ? text.length : 0);
    this.closest("play-screen").showEnd();
  }

  refused(answer) {
    Object.assign(this.querySelector(".error"), { textContent: answer.querySelector(".error").textContent, hidden: false });
  }
}

customElements.define("dock-box", DockBox);
