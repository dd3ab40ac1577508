// <kept-fields>, inside a form, keeps whatever is typed or chosen there until the server has taken it.
// Only what the player touched is kept, so a default that has changed meanwhile still shows.

import { inBrowser, inTab } from "./storage.js";

const PREFIX = "afterword:fields:";
const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
const UNKEPT = "[type=password], [type=file], button, [data-unkept], [data-unkept] *";

// htmx begins to listen only once all of a page's scripts have run.
const pageReady = new Promise((resolve) => {
  if (document.readyState === "complete") resolve();
  for (const name of ["DOMContentLoaded", "load"]) addEventListener(name, resolve);
});

function forget(name) {
  inTab.drop(name);
  inBrowser.drop(name);
}

// A plain form's answer is a redirect, which says by a cookie that the form was taken.
const taken = document.cookie.match(/(?:^|; )taken="?([^;"]+)/)?.[1];
if (taken) {
  forget(PREFIX + taken);
  document.cookie = "taken=; path=/; max-age=0";
}
for (const name of inBrowser.names(PREFIX)) {
  if (!(Date.now() - inBrowser.read(name)?.at < KEPT_FOR)) forget(name);
}

// This tab's own typing comes before another's.
const read = (key) => inTab.read(PREFIX + key) ?? inBrowser.read(PREFIX + key);
export const keptValues = (key) => read(key)?.values ?? {};

// Returns whether they are safe. The `sticky` ones outlast their form's being taken.
function store(key, values, sticky, shown) {
  forget(PREFIX + key);
  const record = { at: Date.now(), values, sticky, ...shown };
  return !Object.keys(values).length || [inTab, inBrowser].map((shelf) => shelf.write(PREFIX + key, record)).includes(true);
}

const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
const valuesOf = (fields) => fields.filter((each) => !isTicked(each) || each.checked).map((each) => each.value);

function fill(fields, values) {
  // An option that has gone since leaves the default in place.
  const offers = (choices) => [...choices].some((choice) => values.includes(choice.value));
  for (const [at, field] of fields.entries()) {
    if (field.type === "checkbox" || (field.type === "radio" && offers(fields))) field.checked = values.includes(field.value);
    else if (!isTicked(field) && at in values && (!field.options || offers(field.options))) field.value = values[at];
  }
}

class KeptFields extends HTMLElement {
  #values = {};
  // What each number was before the player changed it.
  #was = {};
  #isSafe = true;

  connectedCallback() {
    if (this.form) return;
    this.form = this.closest("form");
    const given = this.getAttribute("given")?.split(" ") ?? [];
    if (this.hasAttribute("whole")) this.#keep(given);
    else this.#bringBack(read(this.getAttribute("key")) ?? {}, given);
    this.form.addEventListener("input", ({ target }) => target.name && !target.matches(UNKEPT) && this.#keep([target.name]));
    this.form.addEventListener("formdata", ({ formData }) => {
      if (this.form.getAttribute("method") === "post") formData.set("kept", this.getAttribute("key"));
    });
    this.form.addEventListener("submit", () => (this.#isSafe = true));
    addEventListener("beforeunload", (event) => this.isConnected && !this.#isSafe && event.preventDefault());
  }

  // The server has taken the form, and with it any that it stands in for.
  forget() {
    this.#values = {};
    for (const key of [this.getAttribute("key"), this.getAttribute("hands-over")].filter(Boolean)) {
      const { values, sticky = [] } = read(key) ?? {};
      store(key, Object.fromEntries(sticky.map((name) => [name, values[name]])), sticky);
    }
  }

  #fields(name) {
    return [...this.form.elements].filter((field) => field.name === name && !field.matches(UNKEPT));
  }

  #keep(names) {
    // An edit stays an edit of the version that it began with, and words stay with the thing that they were typed for.
    for (const name of names.length ? [...names, "version", this.form.querySelector("[data-about]")?.name] : []) {
      const fields = this.#fields(name);
      if (fields.length) this.#values[name] = valuesOf(fields);
      if (fields[0]?.type === "number" && !this.hasAttribute("whole")) this.#was[name] = fields[0].defaultValue;
    }
    this.#store();
  }

  #store() {
    const sticky = Object.keys(this.#values).filter((name) => this.#fields(name)[0]?.closest("[data-sticky]"));
    this.#isSafe = store(this.getAttribute("key"), this.#values, sticky, { was: this.#was, occasion: this.getAttribute("occasion") });
    // iOS never asks before a page is left.
    if (!this.#isSafe) this.textContent = "This browser cannot keep what you fill in, so finish before you leave.";
  }

  #bringBack({ values: kept = {}, was = {}, sticky = [], occasion = null }, given) {
    const defaults = {};
    // A correction of a number that play has changed since would take that change back.
    const isCurrent = (name) => !(name in was) || was[name] === this.#fields(name)[0]?.defaultValue;
    const outlasts = (name) => sticky.includes(name) || this.#fields(name)[0]?.matches("textarea, [type=text]");
    const holds = ([name]) => isCurrent(name) && (occasion === this.getAttribute("occasion") || outlasts(name));
    [this.#values, this.#was] = [Object.fromEntries(Object.entries(kept).filter(holds)), was];
    for (const [name, values] of Object.entries(this.#values)) {
      const before = valuesOf(this.#fields(name));
      if (!given.includes(name)) fill(this.#fields(name), values);
      if (String(before) !== String(valuesOf(this.#fields(name)))) defaults[name] = before;
    }
    if (!Object.keys(defaults).length) return;
    for (const name of Object.keys(defaults)) this.#unfold(this.#fields(name)[0]);
    this.#announce();
    if (!this.hasAttribute("quiet")) this.#offerAfresh(defaults);
  }

  #unfold(field) {
    const fold = field.closest("details");
    if (fold && !this.hasAttribute("quiet")) fold.open = true;
  }

  // Whatever follows the fields may not be listening yet.
  #announce() {
    pageReady.then(() => setTimeout(() => this.form.dispatchEvent(new Event("input", { bubbles: true }))));
  }

  #offerAfresh(defaults) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Start afresh" });
    button.addEventListener("click", () => {
      for (const [name, values] of Object.entries(defaults)) {
        for (const field of this.#fields(name)) field.checked = false;
        fill(this.#fields(name), values);
      }
      this.#values = {};
      this.#store();
      this.replaceChildren();
      this.#announce();
      this.form.querySelector("h2")?.focus();
    });
    this.replaceChildren("As you left it. ", button);
  }
}

customElements.define("kept-fields", KeptFields);
