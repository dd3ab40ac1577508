// <kept-draft>, around a form, keeps its prose as a draft and brings it back. Its id says which box it is.
// A box has a key of its own and counts its changes, so no two boxes, tabs or devices overwrite each other.

import "./prose-field.js";
import { claim, discard, keep, leave, mint, REFUSALS, waiting } from "./drafts.js";

const ABOUT = ["code", "version", "tells", "after", "told_as", "caption", "prompt", "private"];
// Taking out fewer words than this is correcting a text.
const CUT = 3;
// Offline, a whole journey's writing leaves the box unheard. The server has only seen its beginning.
const MAX_USED = 20_000;

const wordsOf = (text) => text.match(/\S+/g) ?? [];

export class KeptDraft extends HTMLElement {
  #key = mint();
  #count = 0;
  // Another tab's or device's draft, which this box was filled from.
  #parent = null;
  // What has left the box for the journal, and the fullest text, as long as the server has heard of neither.
  #used = "";
  #unheard = "";
  #heardText = "";
  isStored = true;

  constructor() {
    super();
    this.addEventListener("input", ({ target }) => target === this.box || (target.name === "private" && !this.isBorrowed) ? this.typed() : null);
    this.addEventListener("click", (event) => event.target.closest("[data-cancel]") && this.cancel(event));
    this.addEventListener("formdata", ({ formData }) => {
      for (const [name, value] of Object.entries(this.#counts)) formData.set(name, value);
    });
    addEventListener("pagehide", () => this.isConnected && this.#count && leave(this.#key));
    this.restored = waiting.then((drafts) => this.#count || this.#bringBack(claim(drafts, this.id)));
  }

  get form() {
    return this.querySelector("form");
  }

  get box() {
    return this.querySelector("textarea");
  }

  // It shows a draft that may still be open elsewhere, and the player has not touched it here.
  get isBorrowed() {
    return this.#parent !== null && this.#count === 0;
  }

  get #counts() {
    return { draft: this.#key, draft_count: this.#count, used: this.#used, ...this.#parent };
  }

  get #body() {
    const about = [...new FormData(this.form)].filter(([name]) => ABOUT.includes(name));
    // The secret that these words are typed in may be closed before they come back.
    if (this.form.elements.secret) about.push(["private", "on"]);
    return { ...Object.fromEntries(about), ...this.#counts, slot: this.id, under_way: this.underWay ?? "", markdown: this.box.value };
  }

  say(words, isUnsaved = false) {
    const line = this.querySelector(".state");
    if (line.textContent !== words) line.textContent = words;
    this.toggleAttribute("unsaved", isUnsaved);
  }

  sayUnsaved(status) {
    const kept = this.isStored ? "It is kept in this browser, and" : "Keep this page open: it";
    if (status === 422) this.say(`Not saved: your account is full. ${this.isStored ? "It is kept in this browser." : "Copy it elsewhere."}`, true);
    else if (REFUSALS.includes(status)) this.say("Not saved: the server will not take it. Copy it elsewhere.", true);
    else this.say(`Not saved yet. ${kept} saves by itself as soon as it can.`, true);
  }

  typed() {
    if (!this.hasAttribute("unsaved")) this.say("Writing…");
    this.changed();
  }

  // `used` has just left the box for the journal.
  changed(used = "") {
    if (this.#used.length < MAX_USED) this.#used += ` ${used}`.trimEnd();
    this.#keepWhatWasCut(used);
    this.#count += 1;
    this.isStored = keep(this.#body, (...outcome) => this.#heard(...outcome));
  }

  // The server keeps what is cut from a draft, but only from one that it has seen.
  #keepWhatWasCut(used) {
    const left = new Set(wordsOf(`${used} ${this.box.value}`));
    const had = wordsOf(this.#unheard);
    const gone = had.filter((word) => !left.has(word)).length;
    const isCut = gone >= CUT || (gone > 1 && gone === had.length);
    if (isCut && !this.#heardText.includes(this.#unheard)) this.setAside(this.#unheard);
    if (isCut || used || this.box.value.length >= this.#unheard.length) this.#unheard = this.box.value;
  }

  // Sends a text to Recover.
  setAside(markdown) {
    keep({ ...this.#body, draft: mint(), parent: "", used: "", under_way: "", markdown, set_aside: "1" });
  }

  #heard(body, status, isLive) {
    if (status !== 200) return this.sayUnsaved(status);
    this.#heardText = body.markdown;
    if (body.draft_count !== this.#count) return;
    this.#used = this.#unheard = "";
    this.#parent = null;
    this.drafted(isLive);
  }

  drafted(isLive) {
    this.say(isLive ? "Draft saved" : "");
  }

  // The box goes, since its text is in the journal.
  end() {
    discard(this.#key);
    this.#count = 0;
  }

  // The box goes, and its text to Recover.
  cancel() {
    if (!this.#count && !this.#parent) return;
    this.#count += 1;
    keep({ ...this.#body, set_aside: "1" });
  }

  #bringBack(draft) {
    if (!draft) return;
    if (draft.isOwn) [this.#key, this.#count] = [draft.draft, Number(draft.draft_count)];
    else this.#parent = { parent: draft.draft, parent_count: draft.draft_count };
    // A form that was refused has come back with its text.
    if (this.hasAttribute("refused")) return;
    this.fill(draft);
    this.say("A draft, brought back");
  }

  fill(draft) {
    this.box.value = draft.markdown;
    if (Number(draft.version)) this.form.elements.version.value = draft.version;
    if (draft.private && draft.private !== "false" && !this.form.elements.secret) this.form.elements.private.checked = true;
    this.querySelector("prose-field").mirror();
  }
}

customElements.define("kept-draft", KeptDraft);
