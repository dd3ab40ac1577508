// <picture-list>, under a text box: sends pictures, and has a caption and an alternative text for each one in the text.
// The text is the only record, so drafts and versions keep all of it.

import { aids } from "./drafts.js";
import { element } from "./requests.js";
import { send } from "./sending.js";

const PICTURE = /!\[((?:[^[\]\\]|\\.)*)\]\(picture:([0-9a-f]{12})(?: "((?:[^"\\]|\\.)*)")?\)/g;
const escaped = (text) => text.replace(/[\\[\]"*_`~&<|]/g, "\\$&");
const unescaped = (text = "") => text.replace(/\\([!-/:-@[-`{-~])/g, "$1");

class PictureList extends HTMLElement {
  #described = [];
  #underWay = 0;
  #heldSubmit = null;

  connectedCallback() {
    // These fields are no part of the form around them.
    this.addEventListener("input", (event) => event.stopPropagation());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !event.target.matches("input")) return;
      event.preventDefault();
      this.box.focus();
    });
    this.box.form.addEventListener("submit", (event) => this.#hold(event));
  }

  // A save waits for the pictures that belong in it.
  #hold(event) {
    if (!this.#underWay) return;
    event.preventDefault();
    event.stopPropagation();
    this.#heldSubmit = () => this.box.form?.requestSubmit(event.submitter);
  }

  get #inText() {
    return [...this.box.value.matchAll(PICTURE)];
  }

  follow() {
    const found = this.#inText;
    for (const row of this.#described.splice(found.length)) row.remove();
    found.forEach(([, alt, key, caption], at) => {
      this.#described[at] ??= this.#describing(at);
      const [image, ...fields] = this.#described[at].children;
      const address = `${aids.campaign}pictures/${key}/320/`;
      if (image.getAttribute("src") !== address) image.src = address;
      [caption, alt].forEach((words, index) => {
        if (fields[index] !== document.activeElement) fields[index].value = unescaped(words);
      });
    });
  }

  #describing(at) {
    const [caption, alt] = ["Caption", "Alternative text"].map((placeholder) => {
      const field = element("input", { type: "text", placeholder, dir: "auto" });
      field.setAttribute("aria-label", `${placeholder} of picture ${at + 1}`);
      field.oninput = () => {
        const found = this.#inText[at];
        const title = caption.value && ` "${escaped(caption.value)}"`;
        this.#write(`![${escaped(alt.value)}](picture:${found[2]}${title})`, found.index, found.index + found[0].length);
      };
      return field;
    });
    const row = this.appendChild(element("div"));
    row.append(element("img", { alt: "" }), caption, alt);
    return row;
  }

  #write(text, start, end = start) {
    const isAtEnd = this.box.selectionStart === end;
    this.box.setRangeText(text, start, end, isAtEnd ? "end" : "preserve");
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // They go after the text `before`, or to the end if that has changed by then.
  add(files, before) {
    const place = { before };
    for (const row of this.querySelectorAll("[data-final]")) row.remove();
    for (const file of files) this.#queue(file, place);
  }

  async #queue(file, place) {
    const [stopping, body] = [new AbortController(), new FormData()];
    const row = element("div");
    const bar = element("progress", { value: 0 });
    bar.setAttribute("aria-label", `Sending ${file.name}`);
    row.append(element("span", { textContent: `Sending ${file.name}…` }), bar, this.#button("Stop", () => stopping.abort()));
    this.append(row);
    body.set("file", file);
    this.#underWay += 1;
    const answer = await send(body, bar, stopping.signal);
    this.#underWay -= 1;
    if (stopping.signal.aborted) row.remove();
    else if (answer.markdown) this.#insert(answer.markdown, place, row);
    else this.#refuse(file, place, row, answer);
    if (this.#underWay) return;
    this.#heldSubmit?.();
    this.#heldSubmit = null;
  }

  #insert(markdown, place, row) {
    const { value } = this.box;
    const at = value.startsWith(place.before) ? place.before.length : value.length;
    const gap = at ? "\n\n".slice(value.slice(0, at).match(/\n{0,2}$/)[0].length) : "";
    const quote = this.#quoteAt(at);
    const quoted = `${gap.slice(1)}${[quote, quote + markdown, quote, quote].join("\n")}`;
    const text = quote ? quoted : `${gap}${markdown}${"\n\n".slice(value.slice(at).match(/^\n{0,2}/)[0].length)}`;
    row.remove();
    this.#write(text, at);
    place.before = value.slice(0, at) + text;
  }

  // An empty line would end a secret callout, so a picture stays within the quotation that it is added to.
  #quoteAt(at) {
    const paragraphs = this.box.value.slice(0, at).split(/\n\s*\n/);
    const goesOn = paragraphs.length === 1 && this.box.form.elements.secret?.value.includes("[!");
    const marks = paragraphs.at(-1).match(/^[^\p{L}\n]*?>[> ]*/gmu)?.at(-1) ?? (goesOn ? ">" : "");
    return marks && `${marks.replace(/[^>\t]/g, " ").trimEnd()} `;
  }

  #refuse(file, place, row, { error, isFinal }) {
    const words = element("span", { textContent: error });
    words.setAttribute("role", "alert");
    const again = () => {
      row.remove();
      this.#queue(file, place);
    };
    row.toggleAttribute("data-final", isFinal);
    row.replaceChildren(words, ...(isFinal ? [] : [this.#button("Try again", again)]), this.#button("Dismiss", () => row.remove()));
    // The player decides whether to save without it.
    this.#heldSubmit = null;
  }

  #button(textContent, onclick) {
    return element("button", { type: "button", className: "link", textContent, onclick });
  }
}

customElements.define("picture-list", PictureList);
if (!document.querySelector(`link[href="${aids.pictureStyles}"]`)) document.head.append(element("link", { rel: "stylesheet", href: aids.pictureStyles }));

export function listFor(field) {
  const list = element("picture-list", { box: field.box });
  list.dataset.unkept = "";
  field.after(list);
  return list;
}
