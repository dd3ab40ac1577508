// <play-screen> sends the moves one after another, shows each answer, and guides the eye and the focus.

import "./dock-box.js";
import { isShown, remember, setOpen } from "./controls.js";
import { aids } from "./drafts.js";
import { nextAction } from "./keys.js";
import { released, shieldLastPress, tumble } from "./presses.js";
import { request, swap } from "./requests.js";
import { isKept } from "./storage.js";

// On a touch screen, a field that takes the focus brings up a keyboard over the story.
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
const here = () => location.pathname + location.search;

class PlayScreen extends HTMLElement {
  #queue = Promise.resolve();
  #waiting = 0;
  // Rises when a request comes to nothing, which drops the presses that were waiting behind it.
  #round = 0;
  // The player left the text box to make this move, and goes back there after it.
  #wasWriting = false;
  // For a campaign that this device keeps, what answers when the server does not.
  #offline = null;

  connectedCallback() {
    [this.box, this.desk, this.story, this.journal] = ["composer", "desk", "story", "journal"].map((id) => document.getElementById(id));
    this.addEventListener("submit", (event) => event.target.matches("[data-steps]") && this.#submitted(event));
    this.addEventListener("click", (event) => this.#clicked(event));
    addEventListener("popstate", () => here() !== this.#address && this.open(here()));
    visualViewport.addEventListener("resize", () => this.#fitKeyboard());
    document.querySelector("[data-fold]").addEventListener("click", () => {
      remember("sides", document.body.classList.toggle("folded") ? "folded" : "shown");
    });
    if (isKept(aids.campaign)) this.#offline = import("./offline-play.js").then(({ standBetween }) => standBetween(this), () => null);
    if (!location.hash) this.#focus({ isFirst: true });
  }

  get #quick() {
    return document.getElementById("quick");
  }

  get #address() {
    return this.#quick.dataset.address;
  }

  #shown(selector) {
    return [...this.desk.querySelectorAll(selector)].find(isShown);
  }

  #clicked(event) {
    const link = event.target.closest("a[data-opens]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!(this.#waiting && this.desk.contains(link))) this.open(link.href);
  }

  #submitted(event) {
    event.preventDefault();
    const { target: form, submitter: button } = event;
    // The desk is about to be replaced, and a second press would act on what is gone.
    if (this.#waiting && !button?.matches("[data-repeats], .side *")) return;
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const fields = new FormData(form, button);
    const isMove = address.includes("/moves/") && !fields.has("redraw");
    this.step(address, fields, { button, kept: form.querySelector("kept-fields"), saves: isMove });
  }

  async request(address, fields) {
    return (await this.#offline)?.request(address, fields) ?? request(address, fields);
  }

  open(address) {
    return this.inTurn(() => this.request(address));
  }

  // Resolves to whether the move was made, or has its fields on its card.
  async step(address, given, { button, kept, before, saves = true }) {
    const stopTumbling = tumble(button);
    // As the box looked at the press, though the move may have to wait its turn.
    const { isPrivate } = this.box;
    const answer = await this.inTurn(async () => {
      if (saves && !(await this.box.save({ before, byMove: true, isPrivate }))) return { status: 0 };
      const fields = new URLSearchParams(given);
      // A press that waited its turn builds on the step before it.
      fields.set("revision", this.#quick.elements.revision.value);
      fields.set("privately", isPrivate || this.box.isPrivate || this.box.isInSecret ? "on" : "off");
      if (!fields.has("dice")) fields.set("dice", this.#quick.elements.dice.value);
      const answer = await this.request(address, fields);
      if (answer.headers?.has("Afterword-Step")) kept?.forget();
      return answer;
    }, button);
    stopTumbling();
    return Boolean(answer?.isAnswered && (answer.headers.has("Afterword-Step") || this.#shown(".opened")));
  }

  // Shows what `ask` resolves to, once all that was asked before has been shown.
  inTurn(ask, button) {
    const round = this.#round;
    if (!this.#shown(".opened")) this.#wasWriting = this.box.contains(document.activeElement);
    this.#waiting += 1;
    this.ariaBusy = "true";
    const turn = this.#queue.then(async () => {
      if (round !== this.#round) return null;
      const answer = await ask();
      await released;
      if (answer.isAnswered) this.#show(answer, button);
      if (answer.status !== 200 || this.#shown("#faces")) this.#round += 1;
      return answer;
    });
    this.#queue = turn.catch(reportError).finally(() => {
      this.#waiting -= 1;
      this.ariaBusy = this.#waiting ? "true" : null;
    });
    return turn;
  }

  #show({ text, headers }, button) {
    const stepped = headers.has("Afterword-Step");
    const focus = document.activeElement;
    const boxes = [...this.journal.querySelectorAll("note-box")].map((box) => [box, box.previousElementSibling?.id]);
    const [address, scrolled] = [this.#address, this.desk.firstElementChild.scrollTop];
    const pressed = !this.box.contains(button) && button?.id;
    if (stepped) for (const entry of this.journal.querySelectorAll(".fresh")) entry.classList.remove("fresh");
    const unfolded = [...this.querySelectorAll("details[data-stays][open]")].map(({ id }) => id);
    swap(this.desk, text);
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    // A redrawn journal gets back each box that was open: in its place, or else at the end.
    for (const [box, after] of boxes.filter(([each]) => !each.isConnected)) (document.getElementById(after) ?? this.journal.lastChild).after(box);
    if (!(stepped && button?.matches("[data-stays]"))) setOpen(document.getElementById("sides"), false);
    this.box.refresh();
    this.#remember();
    if (stepped) this.showEnd();
    shieldLastPress();
    if (address === this.#address && (!stepped || pressed)) this.desk.firstElementChild.scrollTop = scrolled;
    // The player may have begun to write meanwhile, and their next space must not press a button.
    if (focus.closest("note-box") || (focus === this.box.box && this.#shown(".docked"))) focus.focus();
    else this.#focus({ again: pressed && [...this.querySelectorAll(`#${CSS.escape(pressed)}:enabled`)].find(isShown) });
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
