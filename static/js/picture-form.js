// <picture-form>, around the form that adds one picture: takes a pasted file too, and shows how far it is sent.

import { send } from "./sending.js";

class PictureForm extends HTMLElement {
  connectedCallback() {
    const form = this.querySelector("form");
    form.addEventListener("submit", (event) => this.#submit(event));
    document.addEventListener("paste", ({ clipboardData: { files } }) => files.length && Object.assign(form.elements.file, { files }));
  }

  async #submit(event) {
    const form = event.target;
    const [bar, refusal] = [this.querySelector("progress"), this.querySelector("[data-refusal]")];
    if (!form.elements.file.files.length) return;
    event.preventDefault();
    if (!bar.hidden) return;
    Object.assign(bar, { hidden: false, value: 0 });
    refusal.hidden = true;
    const { key, error } = await send(new FormData(form), bar);
    bar.hidden = true;
    if (error) return Object.assign(refusal, { textContent: error, hidden: false });
    // The page's own form goes on, with the picture in the file's place.
    form.elements.file.disabled = true;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "key", value: key }));
    form.submit();
  }
}

customElements.define("picture-form", PictureForm);
