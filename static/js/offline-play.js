// Stands between a kept campaign's play screen and the server. While there is no server it answers the screen's
// requests itself, with desks from the copy, and puts what the player does into the outbox.

import { OPEN } from "./controls.js";
import * as copies from "./copies.js";
import { aids, mint, RETRY } from "./drafts.js";
import { reopenDrafts } from "./note-box.js";
import { drawEntry, earlierEntries, fromTemplate, idOf } from "./offline-entries.js";
import { checkLength, MOVES, Refusal } from "./offline-rolls.js";
import * as outbox from "./outbox.js";
import { element, request, showTrouble } from "./requests.js";
import { isKept } from "./storage.js";

const UNREACHABLE = [0, 502, 503, 504];
// Whatever may still arrive after this is found again, and not done twice.
const PATIENCE = 6000;
// Further up than this, the player is reading.
const AT_END = 200;
const MOST_REMARKS = 2;
const WAITS = "That waits for the server: do it once you are back online.";
const UNANSWERED = "No answer came, so that move waits for the server. Once you are back online, see whether it was made. What you filled in is kept.";
const MOVED_ON = "The game had already moved on in another tab. This is where it stands.";
const NO_ROOM = "This browser has no room to keep that. Copy it elsewhere, or wait for the connection.";
const NOTHING = { status: 200, isAnswered: false };

const { campaign } = aids;
const byId = (id) => document.getElementById(id);
const notice = (textContent) => element("p", { className: "notice", role: "alert", textContent });
const isNote = (item) => item?.fields.kind === "note";

export class OfflinePlay {
  #screen;
  // The copy's offline parts, while the screen is offline.
  #parts = null;
  #lookups;
  // The card that is open, if one is.
  #card = "";
  #due;

  constructor(screen) {
    this.#screen = screen;
    screen.addEventListener("click", ({ target }) => target.matches("[data-edits]") && this.#edit(target.closest(".entry")));
    screen.addEventListener("click", ({ target }) => target.matches("[data-goes-on]") && this.#goOn());
    addEventListener("offline", () => !screen.desk.querySelector(".opened") && this.start(campaign));
    addEventListener("online", () => this.#reconnect());
    addEventListener("storage", () => this.isOffline && (isKept(campaign) ? this.#drawJournal() : location.reload()));
  }

  get isOffline() {
    return this.#parts !== null;
  }

  // Goes offline without waiting for a request to fail.
  start(address) {
    return this.#screen.inTurn(async () => (!this.isOffline && (await this.#goOffline()) ? this.#answer(address) : NOTHING));
  }

  async request(address, fields) {
    if (this.isOffline) return this.#answer(address, fields);
    // What another tab has left in the outbox comes first.
    if (outbox.unsent(campaign).length && (await this.#goOffline())) return this.#answer(address, fields, { isFirst: true });
    if (!isKept(campaign)) return request(address, fields);
    const key = mint();
    if (/\/moves\/(ask|dice|choose)\//.test(address)) fields?.set("key", key);
    const answer = await request(address, fields, { signal: AbortSignal.timeout(PATIENCE), quiet: true });
    if (UNREACHABLE.includes(answer.status) && (await this.#goOffline())) return this.#answer(address, fields, { isFirst: true, lost: key });
    showTrouble(answer.status);
    return answer;
  }

  async #goOffline() {
    const copy = isKept(campaign) && (await copies.read(campaign));
    if (!copy || this.isOffline) return this.isOffline;
    this.#parts = copy.getElementById("offline").content;
    if (!document.querySelector('link[href*="/offline."]')) document.head.append(fromTemplate(this.#parts, "styles"));
    this.#lookups = JSON.parse(this.#parts.getElementById("lookups").textContent);
    this.#card = "";
    document.body.dataset.offline = "";
    this.#screen.journal.prepend(...earlierEntries(copy, this.#screen.journal));
    byId("dock").prepend(fromTemplate(this.#parts, "line"));
    this.#say("unreachable");
    this.#drawJournal();
    this.#reconnect();
    return true;
  }

  // As the server would, to a request that it knows.
  #answer(address, fields, { isFirst, lost = "" } = {}) {
    const url = new URL(address, location.href);
    const [place, name = place] = url.pathname.slice(campaign.length).split("/").filter(Boolean);
    const given = Object.fromEntries([...url.searchParams, ...(fields ?? [])]);
    try {
      if (place === "notes") return this.#write(given, isFirst, lost);
      if (!fields) return this.#open(name);
      if (name === "undo" && !lost) return this.#undo();
      if (name === "previously" && given.reminder === given.shown) return this.#open();
      // Real dice that have fallen are not thrown again.
      if (!(name in MOVES) || given.frame || given.again || "faces" in given) throw new Refusal(lost ? UNANSWERED : WAITS);
      return this.#roll(name, given, lost);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (place === "notes") return { status: 422, isAnswered: true, text: element("p", { className: "error", textContent: error.message }).outerHTML };
      return { ...this.#desk({ refusal: error.message, given }), status: 422 };
    }
  }

  #open(name = "") {
    if (!["", "ask", "dice", "sheet"].includes(name)) throw new Refusal(WAITS);
    this.#card = name === "ask" && this.#blanks !== null ? "" : name;
    return this.#desk();
  }

  #add(kind, fields, shown) {
    const numbers = [...this.#screen.journal.querySelectorAll("[id^=entry-]")].map(({ id }) => Number(id.slice("entry-".length)));
    const about = { key: mint(), campaign: campaign.split("/")[2], title: byId("title").textContent.trim(), seen: Math.max(0, ...numbers) };
    const item = outbox.add({ ...fields, ...about, kind }, shown);
    if (!item) throw new Refusal(NO_ROOM);
    this.#drawJournal();
    return byId(idOf(item));
  }

  #write({ markdown: text, code, tells, caption, private: isPrivate = "" }, isFirst, lost) {
    checkLength(text, this.#lookups.most.note);
    const entry = this.#add("note", { text, code, tells, caption, private: isPrivate, instead_of: lost });
    // The game's own moves are still on the desk.
    if (isFirst) this.#screen.open(campaign);
    else this.#screen.desk.querySelector(":scope > .notice")?.remove();
    byId("announcer").textContent = "Kept on this device.";
    return { status: 200, isAnswered: true, text: entry.outerHTML };
  }

  #roll(name, given, lost) {
    // Another tab has asked or chosen meanwhile.
    if (name !== "dice" && (name === "choose") !== (this.#blanks !== null)) throw new Refusal(MOVED_ON);
    const [fields, shown] = MOVES[name](this.#lookups, given, this.#blanks);
    const entry = this.#add(name, { ...fields, privately: given.privately, instead_of: lost }, shown);
    for (const each of this.#screen.journal.querySelectorAll(".fresh")) each.classList.remove("fresh");
    byId("announcer").textContent = fields.text;
    // After the screen has taken this mark from the entries before.
    setTimeout(() => entry.classList.add("fresh"));
    this.#card = given.tray ? "dice" : "";
    return this.#desk({ step: "made" });
  }

  // The newest roll, as long as the server cannot have heard of it.
  get #undoable() {
    return outbox.unsent(campaign).findLast((item) => item.fields.kind in MOVES && !item.isTried);
  }

  #undo() {
    const item = this.#undoable;
    if (!item) throw new Refusal(WAITS);
    this.#takeBack(item);
    byId("announcer").textContent = "Undone.";
    return this.#desk({ step: "undone" });
  }

  // The last note goes back into the text box.
  #edit(entry) {
    const item = outbox.unsent(campaign).find((each) => idOf(each) === entry.id && !each.isTried);
    if (!item) return this.#drawJournal();
    const { box, form } = this.#screen.box;
    const { text, tells, caption } = item.fields;
    box.value = [text, box.value].filter(Boolean).join("\n\n");
    for (const [name, value] of Object.entries({ tells, caption })) form.elements[name].value = value;
    if (item.fields.private && !form.elements.private.checked) form.elements.private.click();
    box.dispatchEvent(new Event("input", { bubbles: true }));
    this.#takeBack(item);
    box.focus();
  }

  #takeBack(item) {
    outbox.drop(item);
    if (item.fields.instead_of) outbox.add({ ...item.fields, kind: outbox.UNDO, key: mint() });
    this.#drawJournal();
  }

  // The question whose four blanks wait for a choice, or null.
  get #blanks() {
    const last = outbox.items(campaign).findLast(({ fields }) => ["ask", "choose"].includes(fields.kind));
    if (last) return last.shown.waits ? last.shown.question : null;
    return byId("waiting").querySelector("[data-blanks]")?.dataset.blanks ?? null;
  }

  #desk({ refusal, given = {}, step } = {}) {
    const desk = document.createElement("div");
    desk.append(fromTemplate(this.#parts, `desk-${this.#card || (this.#blanks === null ? "rest" : "choose")}`));
    // With no revision, the server draws the whole screen again.
    desk.querySelector("#revision").value = "";
    desk.querySelector("#undo")?.toggleAttribute("disabled", !this.#undoable);
    for (const field of desk.querySelectorAll("input[type=text]")) if (field.name in given) field.defaultValue = given[field.name];
    if (refusal) desk.prepend(notice(refusal));
    return { status: 200, isAnswered: true, text: desk.innerHTML, headers: new Headers(step ? { "Afterword-Step": step } : {}) };
  }

  #drawJournal() {
    const { journal, box } = this.#screen;
    const items = outbox.items(campaign).filter(({ fields }) => fields.kind !== outbox.UNDO);
    // What has left the outbox untried was taken back, here or in another tab.
    const ids = new Set(items.map(idOf));
    for (const entry of journal.querySelectorAll(".unsent:not(.tried)")) if (!ids.has(entry.id)) entry.remove();
    for (const item of items) {
      const entry = byId(idOf(item)) ?? journal.appendChild(drawEntry(this.#parts, item));
      entry.classList.toggle("tried", Boolean(item.isTried));
      entry.classList.toggle("editable", item === items.at(-1));
    }
    const asked = byId("waiting").querySelector(".event:has([data-blanks])");
    if (asked) asked.hidden = items.some(({ fields }) => fields.kind === "choose");
    const { elements } = box.form;
    // The server works out what the later notes tell and continue.
    if (items.some(isNote)) for (const name of ["tells", "continues", "caption", "prompt"]) elements[name].value = "";
    elements.prompt.value = items.at(-1)?.shown.prompt || elements.prompt.value;
    box.refresh();
    const count = items.filter((item) => !item.isSent).length;
    byId("offline-line").querySelector("small").textContent = count ? `${count} to send` : "";
  }

  #say(state) {
    const lines = [...byId("offline-line").querySelectorAll("[data-if]")];
    const shown = lines.find((line) => line.dataset.if === state) ?? lines.at(-1);
    for (const line of lines) if (line.hidden === (line === shown)) line.hidden = line !== shown;
  }

  // Sends the outbox, and gives the screen back to the server once that would disturb nothing.
  async #reconnect() {
    if (!this.isOffline || this.#due === null) return;
    clearTimeout(this.#due);
    this.#due = null;
    const status = await outbox.send((item) => {
      this.#say("sending");
      byId(idOf(item))?.classList.add("tried");
    });
    this.#say(status === 200 ? "sent" : UNREACHABLE.includes(status) ? "unreachable" : String(status));
    this.#drawJournal();
    if (status === 200 && this.#isAtRest) await this.#goOnline();
    this.#due = setTimeout(() => this.#reconnect(), RETRY);
  }

  async #goOn() {
    await this.#screen.open(campaign);
    this.#screen.showEnd();
    this.#reconnect();
  }

  get #isAtRest() {
    return !this.#card && !outbox.unsent(campaign).length && !document.querySelector(`${OPEN}:not(.shield)`) && this.#screen.story.scrollTop > -AT_END;
  }

  async #goOnline() {
    const answer = await request(campaign, null, { quiet: true, headers: { "HX-Request": "true" } });
    // The campaign is deleted, and the shelf has what was sent for it.
    if (answer.status === 404) return location.assign("/campaigns/");
    await this.#screen.inTurn(() => {
      if (answer.status !== 200 || !this.#isAtRest) return NOTHING;
      this.#parts = null;
      delete document.body.dataset.offline;
      byId("offline-line").remove();
      showTrouble(answer.status);
      byId("announcer").textContent = "Back online. All of it is in the journal.";
      const remarks = outbox.items(campaign).map(({ remark }) => remark).filter(Boolean);
      const more = remarks.length > MOST_REMARKS ? [`And ${remarks.length - MOST_REMARKS} more, above.`] : [];
      return { ...answer, text: [...remarks.slice(0, MOST_REMARKS), ...more].map((each) => notice(each).outerHTML).join("") + answer.text };
    });
    if (this.isOffline) return;
    reopenDrafts();
    await copies.refresh(campaign);
  }
}

export function standBetween(screen) {
  const offline = new OfflinePlay(screen);
  if (screen.hasAttribute("copy")) offline.start(location.pathname);
  else if (outbox.unsent(campaign).length) offline.start(campaign);
  return offline;
}
