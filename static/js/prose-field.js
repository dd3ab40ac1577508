// <prose-field>, around a text box: the usual shortcuts, the cast's names after [[, pictures, and growing with its text.

import { fold, offer } from "./completions.js";
import { aids } from "./drafts.js";
import { call, element, showTrouble } from "./requests.js";

const WRAPS = { b: ["**", "**"], i: ["*", "*"], k: ["[", "](https://)"] };
const MAX_NAMES = 6;
const LONGEST_NAME = 120;
let names = [];

class ProseField extends HTMLElement {
  #isLinking = false;
  #pictures;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => {
      const marks = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && WRAPS[event.key];
      if (!marks) return;
      event.preventDefault();
      this.#wrap(marks);
    });
    this.addEventListener("input", () => {
      this.mirror();
      this.#offerNames();
    });
    this.addEventListener("paste", (event) => {
      // A word processor sends a picture of the text along with it.
      const { types, files } = event.clipboardData;
      if (!(types.includes("text/html") && types.includes("text/plain"))) this.#take(event, files);
    });
    this.addEventListener("drop", (event) => this.#take(event, event.dataTransfer.files));
    for (const name of ["dragover", "dragleave", "drop"]) {
      this.addEventListener(name, (event) => {
        if (this.toggleAttribute("dropping", name === "dragover" && event.dataTransfer.types.includes("Files"))) event.preventDefault();
      });
    }
  }

  connectedCallback() {
    this.mirror();
  }

  get box() {
    return this.querySelector("textarea");
  }

  // An unseen copy of the text lies under the box. It gives the box its height, and can mark a part.
  mirror(start = 0, end = 0) {
    const text = this.box.value || this.box.placeholder;
    const mark = element("mark", { textContent: text.slice(start, end) });
    this.querySelector(".mirror")?.replaceChildren(text.slice(0, start), mark, `${text.slice(end)} `);
    if (this.#pictures || text.includes("](picture:")) this.#withPictures((list) => list.follow());
  }

  // Nothing of this is loaded until there is a picture.
  async #withPictures(action) {
    const loaded = await import("./picture-list.js").catch(() => showTrouble(0));
    this.#pictures ??= loaded?.listFor(this);
    if (this.#pictures) action(this.#pictures);
  }

  #take(event, [...files]) {
    if (!files.length) return;
    event.preventDefault();
    const before = this.box.value.slice(0, this.box.selectionEnd);
    this.#withPictures((list) => list.add(files, before));
  }

  choosePictures() {
    // Safari forgets a field that nothing holds while its dialogue is open.
    this.chooser = element("input", { type: "file", accept: "image/*,.heic,.heif,.avif", multiple: true });
    this.chooser.onchange = (event) => this.#take(event, event.target.files);
    this.chooser.click();
  }

  #wrap([open, close]) {
    const { selectionStart: start, selectionEnd: end, value } = this.box;
    const chosen = value.slice(start, end);
    const stars = value.slice(Math.max(0, start - 3), start).match(/\**$/)[0].length;
    // Two stars around it are bold, which italic adds to and does not take away.
    const isWrapped = value.slice(0, start).endsWith(open) && value.startsWith(close, end) && (open !== "*" || stars % 2);
    if (isWrapped) this.box.setSelectionRange(start - open.length, end + close.length);
    // Unlike setting the value, this can be undone, and counts as input.
    const text = isWrapped ? chosen : open + chosen + close;
    document.execCommand(text ? "insertText" : "delete", false, text);
    const from = start + (isWrapped ? -open.length : open.length);
    this.box.setSelectionRange(from, from + chosen.length);
  }

  #offerNames() {
    const { box } = this;
    const end = box.selectionStart;
    const begun = box.value.slice(Math.max(0, end - LONGEST_NAME - 2), end).match(/\[\[([^[\]|\n]*)$/)?.[1];
    if (begun !== undefined && !this.#isLinking) this.#fetchNames();
    this.#isLinking = begun !== undefined;
    // The name's own beginning comes first, then that of a later word, then anywhere.
    const rank = (name) => [name.startsWith(fold(begun)), name.includes(` ${fold(begun)}`), name.includes(fold(begun))].indexOf(true);
    const found = this.#isLinking ? names.map((each) => ({ ...each, rank: rank(fold(each.name)) })).filter((each) => each.rank >= 0) : [];
    const complete = (name) => {
      // An answer may have shifted the text since the list was drawn, and the cursor with it.
      const at = box.selectionStart;
      box.setSelectionRange(at - begun.length, at + (box.value.startsWith("]]", at) ? 2 : 0));
      document.execCommand("insertText", false, `${name}]]`);
    };
    const best = found.sort((one, other) => one.rank - other.rank).slice(0, MAX_NAMES);
    offer(box, "The cast", best.map(({ name, hint }) => ({ words: name, hint, pick: () => complete(name) })));
  }

  // For each link anew, since any move or note may have added one.
  async #fetchNames() {
    const answer = await call(`${aids.campaign}cast/names/`);
    // Drawing the same list again would lose the player's place in it.
    if (!answer.names || JSON.stringify(answer.names) === JSON.stringify(names)) return;
    names = answer.names;
    if (document.activeElement === this.box) this.#offerNames();
  }
}

customElements.define("prose-field", ProseField);

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-picture]");
  if (!button) return;
  event.preventDefault();
  (button.closest("form")?.querySelector("prose-field") ?? document.querySelector("dock-box prose-field")).choosePictures();
});
