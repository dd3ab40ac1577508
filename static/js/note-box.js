// <note-box> saves a note without leaving the page. A link with data-box opens one under its entry.

import "./prose-field.js";
import { aids, REFUSALS, RETRY, waiting } from "./drafts.js";
import { KeptDraft } from "./kept-draft.js";
import { parsed, request, swap } from "./requests.js";

const PREVIEW_PAUSE = 400;

export class NoteBox extends KeptDraft {
  #saving = Promise.resolve();
  #retry = null;
  #previewDue = null;

  constructor() {
    super();
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submitted(event.submitter);
    });
    this.addEventListener("click", ({ target }) => target.matches("[data-preview]") && this.#togglePreview());
  }

  get #preview() {
    return this.querySelector(".preview");
  }

  submitted(button) {
    this.save({ keepBoth: button?.name === "keep_both" });
  }

  typed() {
    // The player is writing on, so a save that is still waiting would take the text away in mid-sentence.
    this.#stopRetrying();
    super.typed();
    clearTimeout(this.#previewDue);
    if (this.hasAttribute("previewing")) this.#previewDue = setTimeout(() => this.#showPreview(), PREVIEW_PAUSE);
  }

  drafted(isLive) {
    if (!this.#retry) super.drafted(isLive);
  }

  #stopRetrying() {
    clearTimeout(this.#retry);
    this.#retry = null;
  }

  fill(draft) {
    // Under the same code, a note whose save was never answered is not made twice.
    if (draft.code) this.form.elements.code.value = draft.code;
    super.fill(draft);
  }

  cancel(event) {
    event.preventDefault();
    super.cancel();
    const opener = document.querySelector(`[data-box="${this.id}"]`);
    this.remove();
    opener?.closest(".entry").focus();
    opener?.focus();
  }

  // Resolves to whether the server answered. One save waits for another, so a double press makes one note.
  save(options = {}) {
    const isPrivate = options.isPrivate || this.form.elements.private.checked;
    this.#saving = this.#saving.then(() => this.isConnected && this.#save({ ...options, isPrivate }));
    return this.#saving;
  }

  // What a save sends, or null if there is nothing to save.
  unsaved() {
    return this.box.value;
  }

  send(address, fields) {
    return request(address, fields);
  }

  async #save(options) {
    const text = this.unsaved(options);
    if (text === null) return true;
    const fields = new FormData(this.form);
    fields.set("markdown", text);
    if (options.isPrivate) fields.set("private", "on");
    if (options.keepBoth) fields.set("keep_both", "1");
    // The rest is still a draft.
    if (text !== this.box.value) for (const name of ["draft", "parent"]) fields.delete(name);
    this.#stopRetrying();
    const address = `${aids.campaign}notes/${fields.get("code")}/`;
    this.ariaBusy = "true";
    const answer = await this.send(address, fields);
    this.ariaBusy = null;
    if (answer.status === 200) {
      if (this.hasAttribute("previewing")) this.#togglePreview();
      this.saved(text, answer);
      if (options.keepBoth) htmx.ajax("GET", address, { target: `#${this.id.replace("edit", "entry")}`, swap: "outerHTML" });
    } else if (answer.isAnswered) {
      this.refused(parsed(answer.text));
      this.say("Not saved.", true);
    } else {
      this.sayUnsaved(answer.status);
      if (!REFUSALS.includes(answer.status)) this.#retry = setTimeout(() => this.save(options), RETRY);
    }
    return answer.isAnswered;
  }

  saved(text, answer) {
    if (this.box.value !== text) {
      // More was typed while the answer was on its way. The box stays, and the next save is an edit.
      this.form.elements.version.value = answer.headers.get("Note-Version");
      return this.changed();
    }
    this.end();
    const onward = answer.headers.get("Note-Onward");
    if (onward) return location.assign(onward);
    this.place(answer.text, this, "outerHTML").focus({ preventScroll: true });
  }

  place(html, target, how) {
    const { id } = parsed(html).querySelector(".note");
    document.getElementById(id)?.remove();
    swap(target, html, how);
    return document.getElementById(id);
  }

  refused(answer) {
    const text = this.box.value;
    this.form.replaceWith(answer.querySelector("form"));
    this.box.value = text;
    this.box.dispatchEvent(new Event("afterword:filled", { bubbles: true }));
    this.box.focus();
    // A conflict has been shown, so the draft now builds on the newer version.
    this.changed();
  }

  #togglePreview() {
    const isOpen = this.toggleAttribute("previewing");
    this.querySelector("[data-preview]").textContent = isOpen ? "Hide preview" : "Preview";
    if (isOpen) this.#showPreview();
    else this.#preview.replaceChildren();
  }

  async #showPreview() {
    const markdown = this.box.value;
    const answer = await request(`${aids.campaign}notes/preview/`, { markdown });
    if (this.hasAttribute("previewing") && markdown === this.box.value) swap(this.#preview, answer.isAnswered ? answer.text : "");
  }
}

customElements.define("note-box", NoteBox);

async function open(link) {
  const box = () => document.getElementById(link.dataset.box);
  const answer = box() ? null : await request(link.href);
  if (!box() && answer.isAnswered && link.isConnected) swap(link.closest(".entry"), answer.text, "afterend");
  await box()?.restored;
  return box();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-box]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const field = (await open(link))?.box;
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
  field?.form.scrollIntoView({ block: "nearest" });
});

// A draft opens where it was typed. One with no such place on this page is pointed to.
export async function reopenDrafts() {
  const drafts = await waiting;
  const links = [...drafts].map(({ slot }) => document.querySelector(`a[data-box="${CSS.escape(slot)}"]`));
  await Promise.all(links.filter(Boolean).map(open));
  await new Promise(setTimeout);
  document.getElementById("other-drafts")?.toggleAttribute("hidden", !drafts.size);
}

reopenDrafts();

document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const each of document.querySelectorAll("[data-told], [data-untold]")) {
    const { told, untold } = each.dataset;
    document.getElementById(`untold-${told ?? untold}`)?.toggleAttribute("hidden", !untold);
    for (const name of ["told", "untold"]) delete each.dataset[name];
  }
  // The link that was pressed has gone with its note.
  if (document.activeElement === document.body && target.matches(".entry")) (target.querySelector("[data-focus]") ?? target).focus({ preventScroll: true });
});
