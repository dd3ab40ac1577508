// <dock-box> is the play screen's one text box, which asks and rolls from inside the text. It is never replaced.
// A stretch of its text that is being saved or asked is a part, and leaves the box only once that has succeeded.

import "./move-menu.js";
import { offer } from "./completions.js";
import { mint } from "./drafts.js";
import { NoteBox } from "./note-box.js";
import { keepMode } from "./private-mode.js";
import { questionIn } from "./questions.js";
import { byId } from "./requests.js";

const MAX_MOVES = 8;
// A line that begins with a slash, or the end of one from its last /ask, /roll or /table on.
const COMMAND = /(?:^|(?<= )(?=\/(?:ask|r|roll|table) ))\/(?!.* \/(?:ask|r|roll|table) )(\S*)(.*)$/i;
// Neither dice nor a table's name ends a sentence, so this is prose.
const PROSE = /^\/(?:r|roll|table) (?:(?! for ).)*[.!…](?:\s|$)/i;
// Half a link would show its brackets, and the name behind its words.
const IN_A_LINK = /\[\[[^[\]]*$/;
const CLOSES_SECRET = /%%|\|\||-->|!</;
const ALL_SECRET = /^(%%|\|\|)(?:(?!\1).)+\1?$/s;
const TOLD = ["tells", "told_as", "caption", "prompt"];

class DockBox extends NoteBox {
  // In the order of the text. Each has a start, an end and a key, and `isOver` once it has failed.
  #parts = [];
  // The text as those were last fitted to it, and where the selection began before it changed.
  #text = "";
  #selected = 0;
  // What the box was about when its words were begun. An undo must not make them the telling of something else.
  #told = null;
  #question = null;
  // The command that the list of moves is for. It is fitted to the text too, since an answer may land before the pick.
  #offered = null;
  // The words that the last undo gave back.
  #givenBack = "";
  // A command's card is open, and the words after that command belong after its move.
  #holdsRest = false;
  // While it presses a button for a command: that part, with the `fields` that it fills in.
  command = null;

  constructor() {
    super();
    // A copy is opened many times.
    if (this.closest("[copy]")) this.form.elements.code.value = mint();
    keepMode(this.form.elements.private);
    this.odds = this.querySelector(".asking");
    this.addEventListener("keydown", (event) => this.#steer(event));
    this.addEventListener("beforeinput", () => (this.#selected = this.box.selectionStart));
    this.addEventListener("formdata", ({ formData }) => {
      for (const [name, value] of Object.entries(this.#told ?? {})) formData.set(name, value);
      if (this.#waiting.some((part) => part.isPrivate)) formData.set("private", "on");
    });
    this.addEventListener("htmx:oobBeforeSwap", (event) => {
      const revision = event.detail.fragment.dataset?.editedAt;
      if (revision === undefined) return;
      // An edit elsewhere changes what the box is about, but not under words that are in it, nor after a later move.
      if (this.box.value.trim() || revision !== byId("revision").value) event.preventDefault();
      setTimeout(() => this.refresh());
    });
    // A press must not take the cursor, nor a phone's keyboard, away.
    this.addEventListener("mousedown", (event) => event.target.closest("button, .reach") && event.preventDefault());
    this.odds.addEventListener("click", (event) => {
      const { target } = event;
      if (!this.#question) return event.preventDefault();
      if (target.dataset.reach) this.#question.at += Number(target.dataset.reach);
      if (target.closest("[name=odds]")) this.#ask();
      else this.refresh();
    });
  }

  connectedCallback() {
    this.refresh();
  }

  get isPrivate() {
    return this.form.elements.private.checked;
  }

  #turnPrivate() {
    if (!this.isPrivate) this.form.elements.private.click();
  }

  get isInSecret() {
    return Boolean(this.form.elements.secret);
  }

  get #waiting() {
    return this.#parts.filter((part) => !part.isOver);
  }

  get isSaving() {
    return this.#waiting.length > 0;
  }

  // Where the words begin that are not on their way yet.
  get #free() {
    return this.#waiting.at(-1)?.end ?? 0;
  }

  get underWay() {
    return JSON.stringify(this.#parts.filter((part) => part.isNote || this.#isAsSent(part)).map(({ key, start, end }) => [key, start, end]));
  }

  #isAsSent({ start, end, text }) {
    return this.box.value.slice(start, end) === text;
  }

  #commandUpTo(end) {
    const from = Math.max(this.#free, end && this.box.value.lastIndexOf("\n", end - 1) + 1);
    const found = this.box.value.slice(from, end).match(COMMAND);
    const isProse = !found || PROSE.test(found[0]) || IN_A_LINK.test(found.input.slice(0, found.index));
    return isProse ? null : { start: from + found.index, end, name: found[1].toLowerCase(), rest: found[2].trim() };
  }

  // A command ends at the cursor. One that has just failed ends at the line break before it.
  get #command() {
    const cursor = this.box.selectionEnd;
    return this.#commandUpTo(this.#parts.some((part) => part.isOver && !part.isNote && part.end + 1 === cursor) ? cursor - 1 : cursor);
  }

  // What follows /ask, or else the question that ends at the cursor or with the text.
  #findQuestion() {
    for (const [at, end] of [this.box.selectionEnd, this.box.value.trimEnd().length].entries()) {
      const command = at ? this.#commandUpTo(end) : this.#command;
      if (command) return command.name === "ask" && command.rest ? { ...command, starts: [command.start], at: 0 } : null;
      const found = questionIn(this.box.value.slice(this.#free, end), this.form.elements.secret?.value);
      if (found) return { end, starts: found.starts.map((start) => start + this.#free), at: found.at };
    }
    return null;
  }

  // Follows the text, and what the box is about since the last step.
  refresh() {
    const { elements } = this.form;
    const question = byId("move")?.dataset.name === "choose" ? null : this.#question;
    const about = Object.fromEntries(TOLD.map((name) => [name, elements[name].value]));
    this.#told = this.box.value.trim() ? (this.#told ?? about) : null;
    const { prompt, tells } = this.#told ?? about;
    this.box.placeholder = prompt || "Write on. End with ? to ask; / lists moves.";
    byId("prompt").textContent = prompt;
    byId("way-out").textContent = elements.secret?.dataset.secret ?? "";
    const isLast = !elements.then || elements.then.dataset.last === tells;
    if (byId("tell-next")) Object.assign(byId("tell-next"), { hidden: isLast, textContent: elements.then?.dataset.next ?? "" });
    this.toggleAttribute("written", this.box.value !== "");
    // They stay while one of them tumbles.
    this.odds.hidden = !question && !this.odds.querySelector(".stand-in");
    for (const button of this.odds.querySelectorAll("[data-reach]")) button.disabled = question?.starts[question.at + Number(button.dataset.reach)] === undefined;
    this.odds.querySelector(".reach").hidden = !question || Boolean(question.rest);
    this.querySelector("prose-field").mirror(question?.starts[question.at], question?.end);
    for (const link of document.querySelectorAll(".tell")) link.classList.toggle("at-hand", link.id === `untold-${tells}`);
  }

  typed() {
    const [old, text] = [this.#text, this.box.value];
    let [from, after] = [0, 0];
    while (after < Math.min(old.length, text.length - this.box.selectionEnd) && old.at(-1 - after) === text.at(-1 - after)) after += 1;
    while (from < Math.min(this.#selected, old.length - after, text.length - after) && old[from] === text[from]) from += 1;
    this.#selected = Infinity;
    this.#fit(from, old.length - after, text.length - old.length);
    const isExtended = ({ text: sent, end }) => sent.trimStart().startsWith("/") && (text[end] ?? "\n") !== "\n";
    // A command that failed may have arrived, which only its key can tell.
    this.#parts = this.#parts.filter((part) => !part.isOver || (!part.isNote && this.#isAsSent(part) && !isExtended(part)));
    byId("box-error").replaceChildren();
    super.typed();
    this.#offerMoves();
  }

  fill(draft) {
    super.fill(draft);
    this.#told = Object.fromEntries(TOLD.map((name) => [name, String(draft[name] ?? "")]));
    this.#fit(0, 0, 0);
  }

  // Fits the parts to a text that has grown so much between these two places.
  #fit(from, to, grown) {
    for (const part of [...this.#parts, this.#offered].filter(Boolean)) {
      // What is typed just before a note belongs to it, and what is typed just after it does not.
      if (part.start > from || (part.start === from && !part.isNote)) part.start = Math.max(part.start, to) + grown;
      if (part.end > from) part.end = part.end < to || (part.end === to && from <= part.start) ? from : part.end + grown;
      part.end = Math.max(part.start, part.end);
    }
    this.#text = this.box.value;
    this.#question = this.#findQuestion();
    this.refresh();
  }

  #replace(start, end, words = "") {
    const gone = this.box.value.slice(start, end);
    this.box.setRangeText(words, start, end, this.box.value ? "preserve" : "end");
    this.#fit(start, end, words.length - gone.length);
    this.changed(gone);
  }

  #take(part) {
    const { value } = this.box;
    this.#parts = this.#parts.filter((each) => each !== part);
    this.#told = null;
    if (!this.#parts.length && !(value.slice(0, part.start) + value.slice(part.end)).trim()) this.#replace(0, value.length);
    // A command takes its own line break along.
    else this.#replace(part.start, part.end + Number(!part.isNote && value[part.end] === "\n" && this.#parts[0]?.start !== part.end));
  }

  #offerMoves() {
    this.#offered = this.#command;
    offer(this.box, "Moves", this.#choices(this.#offered));
  }

  #choices(command) {
    if (!command || (command.name === "ask" && command.rest)) return [];
    const { name, rest } = command;
    const choice = (item, words, fields) => ({ words, hint: item.dataset.command && `/${item.dataset.command}`, pick: () => this.#press(item, command, fields) });
    const [, what, purpose] = `${name} ${rest}`.trim().match(/^(.*?)(?: for (.*))?$/is);
    const [, sought, amount] = what.match(/^(.*?)(?:\s*([+-]\d+))?$/s);
    // A move can take an amount, as in /health -2, and what it is for.
    const fitting = byId("more").find(sought, Boolean(amount)).filter(({ dataset }) => (!amount || dataset.amount) && (!purpose || dataset.for));
    const choices = fitting.map((item) => {
      const fields = { ...(amount && { [item.dataset.amount]: amount }), ...(purpose && { [item.dataset.for]: purpose }) };
      return choice(item, [item.textContent.trim(), amount, purpose && `for ${purpose}`].filter(Boolean).join(" "), fields);
    });
    if (/^r(oll)?$/.test(name) && rest && !choices.length) {
      choices.push(choice(this.querySelector("[data-dice]"), `Roll ${rest}`, { notation: what.slice(name.length).trim(), label: purpose ?? "" }));
    }
    const taker = rest && byId("more").querySelector(`[data-command="${CSS.escape(name)}"][data-fills]`);
    if (taker) choices.unshift(choice(taker, `${taker.dataset.filled} “${rest}”`, { [taker.dataset.fills]: rest }));
    return choices.slice(0, MAX_MOVES);
  }

  #press(item, { start, end }, fields) {
    const isRequest = item.matches("[hx-get], [form]:not([data-private])");
    if (isRequest) this.#prepare(start, end, fields);
    else this.#replace(start, end);
    item.click();
    this.command = null;
  }

  #prepare(start, end, fields) {
    // Under the same key, a move whose answer was lost is not made twice.
    const tried = this.#parts.find((part) => part.isOver && !part.isNote && part.end === end);
    const key = tried?.key ?? mint();
    this.command = { start, end, key, isPrivate: this.isPrivate, fields: { ...fields, key, command: tried ? "again" : "new" } };
  }

  // It is called while an odds button is clicked, just before that sends its form.
  #ask() {
    this.box.focus();
    const { starts, at, end, rest } = this.#question;
    const text = this.box.value.slice(starts[at], end);
    const isKept = !rest && this.odds.querySelector("[data-keeps]").checked;
    const question = rest ?? text.replace(/^([*_]+)(.*)\1$/s, "$2");
    this.#prepare(isKept ? end : starts[at], end, { question, ...(!isKept && { from_text: text }) });
    setTimeout(() => (this.command = null));
  }

  // A move saves what was written first, as turning a page would: what stands before its command, or else all.
  saveBefore(command) {
    if (command && !this.box.value.slice(this.#free, command.start).trim()) command.start = this.#free;
    if (command || !(this.isBorrowed || this.#holdsRest)) this.#send(this.#notesUpTo(command?.start), command);
  }

  // The stretches of prose. A command that was left among them is none, and stays in the box.
  #notesUpTo(end = this.box.value.length) {
    const { box: { value }, isPrivate } = this;
    const stretches = [{ start: this.#free, end }];
    for (const line of value.slice(this.#free, end).matchAll(/(?<=^|\s)\/.*/g)) {
      const command = this.#commandUpTo(this.#free + line.index + line[0].length);
      if (!command || !(command.name === "ask" || this.#choices(command).length)) continue;
      stretches.at(-1).end = command.start;
      stretches.push({ start: command.end + 1, end, followsCommand: true });
    }
    const firstKey = this.#waiting.some((part) => part.isNote) ? mint() : this.form.elements.code.value;
    return stretches.filter((each) => value.slice(each.start, each.end).trim()).map((each, at) => ({ ...each, key: at ? mint() : firstKey, isNote: true, isPrivate }));
  }

  #send(notes, command) {
    if (!notes.length && !command) return;
    if (command) command.text = this.box.value.slice(command.start, command.end);
    byId("box-error").replaceChildren();
    this.#parts = [...this.#waiting, ...notes, ...(command ? [command] : [])];
    this.#fit(0, 0, 0);
    // From here on the draft says what is under way, in case this page never hears the answer.
    this.changed();
    offer(this.box, "Moves", []);
    for (const note of notes) this.save(note);
  }

  sending(part, request) {
    if (part.isOver) return false;
    const { value } = this.box;
    part.text = value.slice(part.start, part.end);
    part.version ??= this.form.elements.code.value === part.key ? this.form.elements.version.value : 0;
    Object.assign(request.parameters, { markdown: part.text, code: part.key, version: part.version });
    request.parameters.private = part.isPrivate || this.isPrivate ? "on" : "";
    if (part.text !== value) request.parameters.partly = "1";
    // The command that stays behind loses the marks of the secret that it was typed in.
    if (part.followsCommand && (this.isInSecret || CLOSES_SECRET.test(part.text))) this.#turnPrivate();
    return true;
  }

  saved(part, { number, version, after }, swap) {
    const [shown, earlier] = [byId(`entry-${number}`), byId(`entry-${after}`)];
    if (shown) Object.assign(swap, { target: shown, swapOverride: "outerHTML" });
    else if (earlier?.matches("#journal > *")) Object.assign(swap, { target: earlier, swapOverride: "afterend" });
    if (this.form.elements.code.value === part.key) [this.form.elements.code.value, this.form.elements.version.value] = [mint(), 0];
    this.say("");
    const text = this.box.value.slice(part.start, part.end);
    // The player has changed these very words meanwhile, so the note is saved again as an edit.
    if (text.trim() && text !== part.text) this.save(Object.assign(part, { version }));
    else this.#take(part);
  }

  ended(part, status) {
    if (status === 200) {
      this.#told = null;
      this.closest("play-screen").showEnd();
      return this.refresh();
    }
    [this.form.elements.code.value, this.form.elements.version.value] = [part.key, part.version];
    this.dispatchEvent(new Event("unsaved", { bubbles: true }));
    super.ended(part, status);
  }

  saveAgain(part) {
    this.#send(this.#notesUpTo(part.end));
  }

  // All that is under way stays in the box, as private as it was. Each command gets the line break that ran it.
  giveUp() {
    if (this.#waiting.some((part) => part.isPrivate)) this.#turnPrivate();
    for (const part of this.#waiting) {
      part.isOver = true;
      if (part.isNote || !part.text.trimStart().startsWith("/")) continue;
      const hasCursor = this.box.selectionEnd === part.end;
      if (this.box.value[part.end] !== "\n") this.#replace(part.end, part.end, "\n");
      if (hasCursor) this.box.setSelectionRange(part.end + 1, part.end + 1);
    }
    this.#fit(0, 0, 0);
    if (document.activeElement === this.box) this.#offerMoves();
  }

  // After the answer to any press on the play screen.
  moved({ command, taken }, status) {
    const isOpened = Boolean(document.querySelector("#desk .opened"));
    this.#holdsRest = isOpened && (this.#holdsRest || Boolean(command));
    // A move that waits for real dice has these words on its card.
    if (command && status === 200 && this.#isAsSent(command)) this.#take(command);
    this.#parts = this.#parts.filter((part) => part !== command || status !== 200);
    if (taken?.how === "made" && !this.isBorrowed) this.#told = null;
    else if (["undone", "redone"].includes(taken?.how)) this.#giveBack(taken);
    this.refresh();
  }

  #giveBack({ how, words, isPrivate }) {
    // Left there, the words of one undo after another would be saved as prose. After a reload, only Redo can name them.
    const stale = this.#givenBack || (how === "redone" && words);
    if (stale && this.box.value.startsWith(stale) && !this.isSaving) {
      if (how !== "redone") this.setAside(stale);
      this.#replace(0, stale.length + Number(/\s/.test(this.box.value[stale.length] ?? "")));
    }
    this.#givenBack = how === "undone" ? words : "";
    if (!this.#givenBack) return;
    if (isPrivate && !this.isInSecret && !ALL_SECRET.test(words)) this.#turnPrivate();
    const rest = this.box.value.slice(this.#free);
    // A command needs its line to itself.
    const gap = /^\s*\//.test(words) ? /^[^\n]/.test(rest) && "\n" : /^\S/.test(rest) && " ";
    this.#replace(this.#free, this.#free, words + (gap || ""));
  }

  #steer(event) {
    if (event.defaultPrevented || this.odds.hidden || !this.#question || event.ctrlKey || event.metaKey) return;
    const buttons = [...this.odds.querySelectorAll("[name=odds]")];
    const usual = this.odds.querySelector("[data-usual]");
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.target === this.box && event.key === "Tab" && !event.shiftKey) usual.focus();
    else if (event.target === this.box && event.key === "Enter" && this.#command) usual.click();
    else if (by && buttons.includes(event.target)) buttons.at((buttons.indexOf(event.target) + by) % buttons.length).focus();
    else return;
    event.preventDefault();
  }

  submitted(button) {
    const command = !button && this.#command;
    const [choice] = this.#choices(command);
    if (choice) choice.pick();
    else if (command && this.#question) this.odds.querySelector("[data-usual]").click();
    else if (!this.box.value.trim()) document.querySelector("#desk .primary")?.click();
    else if (this.#notesUpTo().length) this.#send(this.#notesUpTo());
    else if (!this.isSaving) byId("box-error").textContent = "That is a command. Press Enter after it, or take its slash away.";
  }

  // The dock already says that it is offline.
  sayUnsaved(status) {
    if ("offline" in document.body.dataset && this.isStored) this.say(this.box.value ? "Draft kept" : "");
    else super.sayUnsaved(status);
  }
}

customElements.define("dock-box", DockBox);
