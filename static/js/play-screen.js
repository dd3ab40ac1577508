// <play-screen> adds to htmx what a game needs: a move saves the text first, a press that waits its turn keeps its
// fields, and each answer guides the eye and the focus.

import "./dock-box.js";
import { hasTypedSince, isShown, remember, setOpen } from "./controls.js";
import { aids } from "./drafts.js";
import { nextAction } from "./keys.js";
import { shieldLastPress, tumble } from "./presses.js";
import { ajax, byId, isAnswer } from "./requests.js";
import { isKept } from "./storage.js";
import { saveTitles } from "./titles.js";

// On a touch screen, a field that takes the focus brings up a keyboard over the story.
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
const here = () => location.pathname + location.search;

class PlayScreen extends HTMLElement {
  // The presses that have no answer yet, by their events.
  presses = new Map();
  // The player left the text box to make this move, and goes back there after it.
  #wasWriting = false;

  connectedCallback() {
    [this.box, this.desk, this.story, this.journal] = ["composer", "desk", "story", "journal"].map(byId);
    const onPress = (name, handle) => this.addEventListener(name, (event) => {
      const { triggeringEvent } = event.detail.requestConfig ?? event.detail;
      if (this.presses.has(triggeringEvent)) handle(this.presses.get(triggeringEvent), event);
    });
    this.addEventListener("htmx:confirm", (event) => event.detail.target === this.desk && this.#pressed(event));
    onPress("htmx:configRequest", (press, event) => this.#sending(press, event));
    onPress("htmx:beforeSwap", (press) => this.#noteScreen(press));
    onPress("htmx:afterRequest", (press, { detail }) => this.#answered(press, detail.xhr.status));
    this.addEventListener("taken", ({ detail }) => Object.assign(this.#underWay, { taken: detail }));
    this.addEventListener("click", ({ target }) => target.id === "tell-next" && this.#tellNext(target));
    saveTitles(this);
    this.addEventListener("unsaved", () => this.#dropWaiting());
    addEventListener("popstate", () => here() !== this.#address && this.open(here()));
    visualViewport.addEventListener("resize", () => this.#fitKeyboard());
    document.querySelector("[data-fold]").addEventListener("click", () => {
      remember("sides", document.body.classList.toggle("folded") ? "folded" : "shown");
    });
    if (isKept(aids.campaign)) this.#joinOffline();
    if (!location.hash) this.#focus({ isFirst: true });
  }

  // Requests wait until offline play has joined them.
  async #joinOffline() {
    const joined = import("./offline-play.js").then(({ begin }) => begin(this), reportError);
    const hold = (event) => {
      if (!event.defaultPrevented) joined.then(() => event.detail.issueRequest());
      event.preventDefault();
    };
    this.addEventListener("htmx:confirm", hold);
    await joined;
    this.removeEventListener("htmx:confirm", hold);
  }

  get #address() {
    return byId("revision").dataset.address;
  }

  get #underWay() {
    return this.presses.values().next().value;
  }

  #shown(selector) {
    return [...this.desk.querySelectorAll(selector)].find(isShown);
  }

  // `onAnswer` is given the answer's status.
  open(address, onAnswer) {
    this.#relay("get", { address, fields: new FormData(), onAnswer });
  }

  // Saves what is written, which moves the box on to the next event, or else skips this one.
  #tellNext(button) {
    if (this.box.box.value.trim()) this.box.submitted(button);
    else this.open(`${aids.campaign}?tell=${this.box.form.elements.then.value}`);
    shieldLastPress();
    this.box.box.focus();
  }

  // Sends a press from the one form that no answer replaces. htmx's queue stalls at a request whose element has gone.
  #relay(verb, press) {
    ajax(verb, press.address, { source: byId("quick"), event: new CustomEvent("relay", { detail: press }) });
  }

  // htmx asks this at a press, and again when the turn of one that has waited comes.
  #pressed(event) {
    const { elt, verb, triggeringEvent: cause } = event.detail;
    if (this.presses.has(cause)) return;
    const press = cause.type === "relay" ? cause.detail : this.#read(elt, verb, cause.submitter);
    const { address, button, command } = press;
    // The desk is about to be replaced, and a second press there would act on what is gone.
    const mayWait = verb === "get" ? !this.desk.contains(elt) : button?.matches("[data-repeats], .side *") || (command && elt.id === "quick");
    if (this.presses.size && !mayWait) return event.preventDefault();
    if ((this.presses.size || this.box.isSaving) && elt.id !== "quick") {
      event.preventDefault();
      return this.#relay(verb, press);
    }
    if (!this.#shown(".opened")) this.#wasWriting = this.box.contains(document.activeElement);
    // As the box looked at the press, though the move may have to wait its turn.
    this.presses.set(cause, Object.assign(press, { cause, isPrivate: this.box.isPrivate, stopTumbling: tumble(button) }));
    this.ariaBusy = "true";
    if (command || (verb === "post" && /\/(moves\/[^/]+|reopen)\/(\?|$)/.test(address))) this.box.saveBefore(command);
  }

  // htmx would read the fields and the button only when the press's turn comes.
  #read(elt, verb, button) {
    const { command } = this.box;
    const fields = verb === "get" ? new FormData() : new FormData(elt, button);
    for (const [name, value] of Object.entries(command?.fields ?? {})) fields.set(name, value);
    return { address: button?.getAttribute("formaction") ?? elt.getAttribute(`hx-${verb}`), fields, button, command, kept: elt.querySelector("kept-fields") };
  }

  #sending(press, event) {
    if (press.isDropped) {
      event.preventDefault();
      return this.#end(press);
    }
    const { fields } = press;
    if (event.detail.verb === "post") {
      // A press that waited its turn builds on the step before it.
      fields.set("revision", byId("revision").value);
      fields.set("privately", press.isPrivate || this.box.isPrivate || this.box.isInSecret ? "on" : "off");
      event.detail.headers.Telling = this.box.form.elements.tells?.value ?? "";
      if (!fields.has("dice")) fields.set("dice", byId("quick").elements.dice.value);
    }
    Object.assign(event.detail, { path: press.address, parameters: fields });
  }

  #noteScreen(press) {
    press.before = {
      focus: document.activeElement,
      boxes: [...this.journal.querySelectorAll("note-box")].map((box) => [box, box.previousElementSibling?.id]),
      unfolded: [...this.querySelectorAll("details[data-stays][open]")].map(({ id }) => id),
      address: this.#address,
      scrolled: this.desk.firstElementChild.scrollTop,
    };
    if (!press.taken) return;
    press.kept?.forget();
    for (const entry of this.journal.querySelectorAll(".fresh")) entry.classList.remove("fresh");
    for (const notice of this.desk.querySelectorAll(":scope > .notice")) notice.remove();
  }

  #answered(press, status) {
    this.#end(press);
    this.box.moved(press, status);
    if (status !== 200 || byId("faces")) this.#dropWaiting();
    // An answer that leads to another page swaps nothing.
    if (press.before && isAnswer(status) && !(press.command && status === 422)) this.#show(press);
    press.onAnswer?.(status);
  }

  #end(press) {
    press.stopTumbling();
    this.presses.delete(press.cause);
    this.ariaBusy = this.presses.size ? "true" : null;
  }

  // They were meant to follow something that has come to nothing.
  #dropWaiting() {
    for (const press of this.presses.values()) press.isDropped = true;
    this.box.giveUp();
  }

  #show({ before: { focus, boxes, unfolded, address, scrolled }, button, cause, taken }) {
    const pressed = !this.box.contains(button) && button?.id;
    for (const id of unfolded) byId(id)?.setAttribute("open", "");
    // A redrawn journal gets back each box that was open: in its place, or else at the end.
    for (const [box, after] of boxes.filter(([each]) => !each.isConnected)) {
      (byId(after) ?? this.journal.lastChild).after(box);
      htmx.process(box);
    }
    if (!(taken && button?.matches("[data-stays]"))) setOpen(byId("sides"), false);
    this.#remember();
    if (taken) this.#showResult();
    shieldLastPress();
    if (address === this.#address && (!taken || pressed)) this.desk.firstElementChild.scrollTop = scrolled;
    const isTyping = hasTypedSince(cause, focus);
    const field = focus.isConnected ? focus : byId(focus.id);
    // A field that was drawn again gets what the player has typed into it meanwhile.
    if (isTyping && field && field !== focus) field.value = focus.value;
    if (field && (isTyping || focus.closest("note-box") || (focus === this.box.box && this.#shown(".docked")))) field.focus();
    else this.#focus({ again: pressed && [...this.querySelectorAll(`#${CSS.escape(pressed)}:enabled`)].find(isShown) });
  }

  // A result is read from its beginning, even if the story's end is then out of view.
  #showResult() {
    this.showEnd();
    const [first] = this.story.querySelectorAll(".fresh");
    const hidden = first && this.story.getBoundingClientRect().top - first.getBoundingClientRect().top;
    if (hidden > 0) this.story.scrollTop = -hidden - 8;
  }

  showEnd() {
    this.story.scrollTop = 0;
  }

  // A reload finds the card again, and Back closes it.
  #remember() {
    if (here() === this.#address) return;
    const isNew = this.#shown(".opened") && !history.state?.opened;
    history[isNew ? "pushState" : "replaceState"](isNew ? { opened: true } : history.state, "", this.#address);
  }

  #focus({ again, isFirst }) {
    const fault = this.#shown("[aria-invalid=true]:not([type=checkbox]), .error[tabindex]");
    if (fault) return fault.focus();
    if (again && !(this.#wasWriting && this.#shown(".docked"))) return again.focus();
    if (this.#shown(".opened")) {
      const field = this.#shown(":is(input, button)[data-focus], [data-focus] :is(input, textarea)") ?? (hasKeyboard() && this.#shown("input[data-first], [data-first] input"));
      return (field || this.#shown("h2")).focus({ preventScroll: true });
    }
    const writes = this.#wasWriting || (hasKeyboard() && (isFirst || this.#shown(".resting")));
    if (writes || !isFirst) (writes ? this.box.box : nextAction()).focus({ preventScroll: true });
  }

  // Safari lays its keyboard over the page, where other browsers make the page shorter.
  #fitKeyboard() {
    const isCovered = visualViewport.scale === 1 && innerHeight - visualViewport.height > 1;
    document.body.style.height = isCovered ? `${visualViewport.height}px` : "";
    if (isCovered) scrollTo(0, 0);
  }
}

customElements.define("play-screen", PlayScreen);
