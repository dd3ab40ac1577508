// <move-menu> is More: the usual moves, and every other that is open now, found by typing.

import { fold } from "./completions.js";
import { setOpen } from "./controls.js";

const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

class MoveMenu extends HTMLElement {
  connectedCallback() {
    this.search = this.querySelector("[type=search]");
    Object.assign(this.querySelector(".moves"), { role: "menu", ariaLabel: "Moves" });
    this.addEventListener("beforetoggle", () => {
      for (const item of this.items) item.role = "menuitem";
      this.search.value = "";
      this.#show("");
    });
    // On a touch screen, the keyboard would come up over the list.
    this.addEventListener("toggle", ({ newState }) => {
      if (newState === "open" && matchMedia("(pointer: fine)").matches) this.search.focus();
    });
    this.addEventListener("input", ({ target }) => target === this.search && this.#show(target.value));
    this.querySelector("[data-all]").addEventListener("click", () => {
      this.#show("", true);
      this.items.find((item) => !item.hidden).focus();
    });
    this.addEventListener("keydown", (event) => this.#steer(event));
    this.addEventListener("click", ({ target }) => target.closest("[role=menuitem]:not([popovertarget])") && setOpen(this, false));
  }

  get items() {
    return [...this.querySelectorAll(".moves :is(a, button)")];
  }

  // Those in which each typed word begins a word. A command that begins so comes first.
  find(typed, isFilledIn = false) {
    const wanted = wordsOf(typed);
    const found = this.items.filter((item) => {
      const words = wordsOf(`${item.dataset.command ?? ""} ${item.textContent}`);
      if ("typed" in item.dataset && !isFilledIn) return false;
      return wanted.length ? wanted.every((each) => words.some((word) => word.startsWith(each))) : !("sought" in item.dataset);
    });
    const isCommand = (item) => Number(item.dataset.command?.startsWith(fold(typed)) ?? false);
    return found.sort((one, other) => isCommand(other) - isCommand(one));
  }

  #show(typed, showsAll = false) {
    const found = showsAll ? this.items.filter(({ dataset }) => !("typed" in dataset)) : this.find(typed);
    this.querySelector("[data-all]").hidden = showsAll || typed !== "";
    for (const item of this.items) item.hidden = !found.includes(item);
    for (const group of this.querySelectorAll("[role=group]")) group.hidden = !group.querySelector("[role=menuitem]:not([hidden])");
    this.querySelector(".moves").hidden = !found.length;
    this.querySelector(":scope > .help").hidden = found.length > 0;
  }

  #steer(event) {
    const shown = this.items.filter((item) => !item.hidden);
    const stops = [this.search, ...shown];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) stops.at((stops.indexOf(event.target) + by) % stops.length).focus();
    else if (event.key === "Enter" && event.target === this.search) shown[0]?.click();
    // Safari's search field would keep it for itself.
    else if (event.key === "Escape") setOpen(this, false);
    else if (/^\S$/.test(event.key) && !event.altKey && !event.ctrlKey && !event.metaKey) return this.search.focus();
    else return;
    event.preventDefault();
  }
}

customElements.define("move-menu", MoveMenu);
