// <live-part> is a part of a page that htmx loads by itself. Figures that no longer hold never stay: if the new ones
// cannot be had, it says so and offers to try again. With `kept`, it sends what the browser has of that other form.

import { keptValues } from "./kept-fields.js";
import { ajax, element, isAnswer } from "./requests.js";

class LivePart extends HTMLElement {
  constructor() {
    super();
    const onOwn = (name, handle) => this.addEventListener(name, ({ detail }) => detail.target === this && handle(detail));
    onOwn("htmx:configRequest", ({ elt, formData }) => {
      for (const [name, values] of Object.entries(elt === this ? keptValues(this.getAttribute("kept")) : {})) {
        formData.append("kept", name);
        for (const value of values) formData.append(name, value);
      }
    });
    onOwn("htmx:beforeRequest", () => {
      this.ariaBusy = "true";
      this.querySelector(".failure button")?.remove();
    });
    // Its card has gone, and the figures that come out of band are not those of the next.
    onOwn("htmx:beforeSwap", (swap) => (swap.shouldSwap &&= this.isConnected));
    onOwn("htmx:afterOnLoad", (request) => this.#ended(request));
    for (const name of ["htmx:sendError", "htmx:timeout"]) onOwn(name, (request) => this.#ended(request));
  }

  #ended({ xhr, requestConfig: { verb, path } }) {
    this.ariaBusy = null;
    if (!this.toggleAttribute("failed", !isAnswer(xhr.status))) return;
    const line = element("span", { className: "help failure", role: "status" });
    const onclick = () => ajax(verb, path, { source: this });
    line.append(`${this.getAttribute("what") ?? "The figures"} could not be worked out. `, element("button", { type: "button", className: "link", textContent: "Try again", onclick }));
    // The fields in it are the player's, and stay.
    this.replaceChildren(line, ...this.querySelectorAll(":scope > fieldset"));
  }
}

customElements.define("live-part", LivePart);
