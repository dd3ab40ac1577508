// <note-box> is a form that htmx saves as a note. It keeps whatever is typed while the answer is on its way.

import { hasTypedSince } from "./controls.js";
import { aids, isNews, REFUSALS, RETRY, waiting } from "./drafts.js";
import { KeptDraft } from "./kept-draft.js";
import { ajax, byId, isAnswer } from "./requests.js";

export class NoteBox extends KeptDraft {
  #retry = null;
  // What the server has said of the note that it saved last.
  #saved = null;

  constructor() {
    super();
    const onSave = (name, handle) => this.addEventListener(name, (event) => {
      const cause = (event.detail.requestConfig ?? event.detail).triggeringEvent;
      if (cause?.type === "save") handle(cause.detail.part, event);
    });
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submitted(event.submitter);
    });
    onSave("htmx:configRequest", (part, event) => {
      if (!this.sending(part, event.detail)) return event.preventDefault();
      event.detail.path = `${aids.campaign}notes/${event.detail.parameters.code}/`;
      this.#stopRetrying();
    });
    onSave("htmx:afterRequest", (part, { detail }) => this.ended(part, detail.xhr.status));
    this.addEventListener("saved", ({ detail }) => (this.#saved = detail));
    this.addEventListener("click", ({ target }) => target.matches("[data-preview]") && this.#togglePreview());
  }

  get #preview() {
    return this.querySelector(".preview");
  }

  submitted(button) {
    this.save({ keepsBoth: button?.name === "keep_both" });
  }

  save(part) {
    htmx.trigger(this.form, "save", { part });
  }

  saveAgain(part) {
    this.save(part);
  }

  // Returns whether to send it.
  sending(part, { parameters }) {
    part.text = this.box.value;
    if (part.keepsBoth) parameters.keep_both = "1";
    else delete parameters.keep_both;
    return true;
  }

  // Just before its answer is shown. It can change the `swap`.
  answered(part, swap) {
    part.hadFocus = this.contains(document.activeElement);
    if (swap.xhr.status === 200 && !this.#preview.hidden) this.#togglePreview();
    if (swap.xhr.status === 200) this.saved(part, this.#saved, swap);
    else if (swap.target === this) {
      // Only the form is drawn again, so the draft goes on.
      Object.assign(swap, { target: this.form, selectOverride: "form" });
      part.typed = [this.box.value, this.box.selectionStart, this.box.selectionEnd];
    }
  }

  saved(part, { number, version, onward }, swap) {
    if (this.box.value !== part.text && !part.keepsBoth) {
      // More was typed while the answer was on its way. The box stays, and the next save is an edit.
      swap.shouldSwap = false;
      this.form.elements.version.value = version;
      return this.changed();
    }
    this.end();
    if (onward) location.assign(onward);
    byId(`entry-${number}`)?.remove();
    // The box is about to go, and the cursor with it only if it is here.
    if (part.hadFocus) queueMicrotask(() => byId(`entry-${number}`)?.focus({ preventScroll: true }));
  }

  ended(part, status) {
    if (status === 200) return;
    if (isAnswer(status) && part.typed) {
      this.box.value = part.typed[0];
      this.box.setSelectionRange(...part.typed.slice(1));
      this.querySelector("prose-field").mirror();
      if (part.hadFocus) this.box.focus();
      // A conflict has been shown, so the draft now builds on the newer version.
      this.changed();
    }
    if (isAnswer(status)) return this.say("Not saved.", true);
    this.sayUnsaved(status);
    if (!REFUSALS.includes(status)) this.#retry = setTimeout(() => this.saveAgain(part), RETRY);
  }

  typed() {
    // The player is writing on, so a save that is still waiting would take the text away in mid-sentence.
    this.#stopRetrying();
    super.typed();
    if (!this.#preview.hidden) htmx.trigger(this.#preview, "typed");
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

  #togglePreview() {
    this.#preview.replaceChildren();
    const isClosed = this.#preview.toggleAttribute("hidden");
    this.querySelector("[data-preview]").textContent = isClosed ? "Preview" : "Hide preview";
    if (!isClosed) htmx.trigger(this.#preview, "open");
  }
}

customElements.define("note-box", NoteBox);

// This event goes to the answer's target, which need not be inside the box.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt, triggeringEvent: cause } = detail.requestConfig;
  if (cause?.type === "save") elt.closest(".writer").answered(cause.detail.part, detail);
});

async function enter({ dataset }, click) {
  await byId(dataset.box)?.restored;
  const field = byId(dataset.box)?.box;
  if (!field || !click || hasTypedSince(click)) return;
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  field.form.scrollIntoView({ block: "nearest" });
}

// A link with data-box opens a box under its entry, unless that is open already.
document.addEventListener("htmx:confirm", (event) => {
  if (!byId(event.target.dataset.box)) return;
  event.preventDefault();
  enter(event.target, event.detail.triggeringEvent);
});
document.addEventListener("htmx:afterRequest", ({ target, detail }) => target.dataset.box && enter(target, detail.requestConfig.triggeringEvent));

// A draft opens where it was typed. One with no such place on this page is pointed to, once.
export async function reopenDrafts() {
  const drafts = await waiting;
  const links = [...drafts].map(({ slot }) => document.querySelector(`a[data-box="${CSS.escape(slot)}"]`));
  await Promise.all(links.filter(Boolean).map((source) => ajax("GET", source.href, { source })));
  await customElements.whenDefined(byId("composer") ? "dock-box" : "note-box");
  await new Promise(setTimeout);
  if (byId("other-drafts") && isNews(drafts)) byId("other-drafts").hidden = false;
}

reopenDrafts();

document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const each of document.querySelectorAll("[data-told], [data-untold]")) {
    const { told, untold } = each.dataset;
    byId(`untold-${told ?? untold}`)?.toggleAttribute("hidden", !untold);
    for (const name of ["told", "untold"]) delete each.dataset[name];
  }
  // The link that was pressed has gone with its note.
  if (document.activeElement === document.body && target.matches(".entry")) (target.querySelector("[data-focus]") ?? target).focus({ preventScroll: true });
});
