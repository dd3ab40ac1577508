// The one seam between htmx and offline play. While a kept campaign has no server, it answers the play screen's
// requests in the server's place, with desks from the copy, and puts what the player does into the outbox.

import { OPEN } from "./controls.js";
import * as copies from "./copies.js";
import { aids, mint, RETRY } from "./drafts.js";
import { reopenDrafts } from "./note-box.js";
import { drawEntry, earlierEntries, fromTemplate, idOf, updatePreviously } from "./offline-entries.js";
import { checkLength, MOVES, Refusal } from "./offline-rolls.js";
import * as outbox from "./outbox.js";
import { byId, element } from "./requests.js";
import { isKept } from "./storage.js";

const UNREACHABLE = [0, 502, 503, 504];
// Whatever may still arrive after this is found again, and not done twice.
const PATIENCE = 6000;
// Further up than this, the player is reading.
const AT_END = 200;
const MAX_REMARKS = 2;
const WAITS = "That waits for the server: do it once you are back online.";
const UNANSWERED = "No answer came, so that move waits for the server. Once you are back online, see whether it was made. What you filled in is kept.";
const MOVED_ON = "The game had already moved on in another tab. This is where it stands.";
const NO_ROOM = "This browser has no room to keep that. Copy it elsewhere, or wait for the connection.";

const { campaign } = aids;
const notice = (textContent) => element("p", { className: "notice", role: "alert", textContent });

let screen;
// The copy's HTML is at hand beforehand, since htmx sends the next request as soon as one has failed.
let copy = await copies.read(campaign);
// Its offline parts and its tables of results, while the screen is offline.
let parts = null;
let lookups;
// The card that is open, if one is.
let card = "";
let due;

export function begin(playScreen) {
  screen = playScreen;
  const onRequest = (name, handle) => screen.addEventListener(name, (event) => {
    const { target, elt } = event.detail.requestConfig ?? event.detail;
    if (isKept(campaign) && (target === screen.desk || elt === screen.box.form)) handle(event, event.detail);
  }, true);
  // By this key the outbox can tell the server which request it has stood in for.
  screen.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post" && /\/moves\/(ask|dice|choose)\//.test(detail.path)) detail.parameters.key ??= mint();
  });
  onRequest("htmx:beforeRequest", (event, request) => {
    request.xhr.timeout = PATIENCE;
    // What another tab has left in the outbox comes first.
    if (!parts && !(outbox.unsent(campaign).length && goOffline())) return;
    event.preventDefault();
    standIn(request);
  });
  onRequest("htmx:afterRequest", (event, request) => {
    if (!UNREACHABLE.includes(request.xhr.status) || !goOffline()) return;
    event.stopPropagation();
    standIn(request, true);
  });
  screen.addEventListener("click", ({ target }) => target.matches("[data-edits]") && edit(target.closest(".entry")));
  screen.addEventListener("click", ({ target }) => target.matches("[data-goes-on]") && goOnline());
  addEventListener("copied", async () => (copy = await copies.read(campaign)));
  addEventListener("offline", () => !screen.desk.querySelector(".opened") && goOffline() && screen.open(campaign));
  addEventListener("online", reconnect);
  addEventListener("storage", () => parts && (isKept(campaign) ? drawJournal() : location.reload()));
  const isCopy = screen.hasAttribute("copy");
  if ((isCopy || outbox.unsent(campaign).length) && goOffline()) screen.open(isCopy ? location.pathname : campaign);
}

// Does with an answer of its own what htmx does with the server's. `wasSent`, the request may have arrived.
function standIn({ requestConfig }, wasSent = false) {
  const { elt } = requestConfig;
  const { status = 200, html = "", target = requestConfig.target, swapStyle = "innerHTML", event } = answer(requestConfig, wasSent);
  const detail = () => ({ requestConfig, target, xhr: { status } });
  if (event) htmx.trigger(elt, ...event);
  htmx.trigger(target, "htmx:beforeSwap", detail());
  htmx.swap(target, html, { swapStyle, settleDelay: 0 });
  htmx.trigger(elt.isConnected ? elt : screen, "htmx:afterRequest", detail());
  // The game's own moves are still on the desk.
  if (wasSent && elt === screen.box.form && !screen.presses.size) screen.open(campaign);
}

function answer({ verb, path, parameters }, wasSent) {
  const url = new URL(path, location.href);
  const [place, name = place] = url.pathname.slice(campaign.length).split("/").filter(Boolean);
  const given = Object.fromEntries([...url.searchParams, ...parameters]);
  try {
    if (place === "notes") return write(given, wasSent);
    if (verb === "get") return open(name);
    if (name === "undo" && !wasSent) return undo();
    if (name === "previously" && given.reminder === given.shown) return open();
    // Real dice that have fallen are not thrown again.
    if (!(name in MOVES) || given.frame || given.again || "faces" in given) throw new Refusal(wasSent ? UNANSWERED : WAITS);
    return roll(name, given, wasSent);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (place === "notes" || given.command) return { status: 422, target: byId("box-error"), swapStyle: "textContent", html: error.message };
    return { status: 422, html: desk(error.message, given) };
  }
}

function goOffline() {
  if (parts || !copy) return Boolean(parts);
  const page = copies.parsed(copy);
  parts = page.getElementById("offline").content;
  lookups = JSON.parse(parts.getElementById("lookups").textContent);
  card = "";
  if (!document.querySelector('link[href*="/offline."]')) document.head.append(fromTemplate(parts, "styles"));
  document.body.dataset.offline = "";
  screen.journal.prepend(...earlierEntries(page, screen.journal));
  byId("dock").prepend(fromTemplate(parts, "line"));
  htmx.swap(byId("more").querySelector(".moves"), page.querySelector(".moves").innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
  // The copy answers from here on, and may be from before the oracle was changed.
  const oddsIn = (within) => [...within.querySelectorAll("#odds > *")];
  const [shown, kept] = [document, page].map((each) => String(oddsIn(each).map(({ value, title }) => [value, title])));
  if (shown !== kept) byId("odds").replaceChildren(...oddsIn(page));
  say("unreachable");
  drawJournal();
  reconnect();
  return true;
}

function open(name = "") {
  if (!["", "ask", "dice", "sheet", "previously"].includes(name)) throw new Refusal(WAITS);
  card = name === "ask" && blanks() !== null ? "" : name;
  return { html: desk() };
}

function add(kind, fields, shown) {
  const numbers = [...screen.journal.querySelectorAll("[id^=entry-]")].map(({ id }) => Number(id.slice("entry-".length)));
  const about = { key: mint(), campaign: campaign.split("/")[2], title: byId("title").textContent.trim(), seen: Math.max(0, ...numbers) };
  const item = outbox.add({ ...fields, ...about, kind }, shown);
  if (!item) throw new Refusal(NO_ROOM);
  drawJournal();
  return byId(idOf(item));
}

function write({ markdown: text, code, tells, caption, secret = "", private: isPrivate = "" }, wasSent) {
  checkLength(text, lookups.most.note);
  // The box cannot tell whether what waits in the outbox has closed its secret. The server can.
  const isFirst = !outbox.unsent(campaign).length;
  add("note", { text, code, tells, caption, secret: isFirst ? secret : "", private: isPrivate, instead_of: wasSent ? code : "" });
  screen.desk.querySelector(":scope > .notice")?.remove();
  byId("announcer").textContent = "Kept on this device.";
  return { swapStyle: "none", event: ["saved", {}] };
}

function roll(name, given, wasSent) {
  // Another tab has asked or chosen meanwhile.
  if (name !== "dice" && (name === "choose") !== (blanks() !== null)) throw new Refusal(MOVED_ON);
  const [fields, shown] = MOVES[name](lookups, given, blanks());
  const { privately, from_text = "" } = given;
  const entry = add(name, { ...fields, privately, from_text, instead_of: wasSent || given.command === "again" ? given.key : "" }, shown);
  byId("announcer").textContent = fields.text;
  // After the screen has taken this mark from the entries before.
  queueMicrotask(() => entry.classList.add("fresh"));
  card = given.tray ? "dice" : "";
  return { html: desk(), event: ["taken", { how: "made" }] };
}

// The newest roll, as long as the server cannot have heard of it.
const undoable = () => outbox.unsent(campaign).findLast((item) => item.fields.kind in MOVES && !item.isTried);

function undo() {
  const item = undoable();
  if (!item) throw new Refusal(WAITS);
  takeBack(item);
  byId("announcer").textContent = "Undone.";
  return { html: desk(), event: ["taken", { how: "undone", words: item.fields.from_text, isPrivate: item.fields.privately === "on" }] };
}

// The last note goes back into the text box.
function edit(entry) {
  const item = outbox.unsent(campaign).find((each) => idOf(each) === entry.id && !each.isTried);
  if (!item) return drawJournal();
  const { box, form } = screen.box;
  const { text, tells, caption, private: isPrivate } = item.fields;
  if (isPrivate && !form.elements.private.checked) form.elements.private.click();
  screen.box.fill({ markdown: [text, box.value].filter(Boolean).join("\n\n"), tells, caption });
  screen.box.typed();
  takeBack(item);
  box.focus();
}

function takeBack(item) {
  outbox.drop(item);
  if (item.fields.instead_of) outbox.add({ ...item.fields, kind: outbox.UNDO, key: mint() });
  drawJournal();
}

// The question whose four blanks wait for a choice, or null.
function blanks() {
  const last = outbox.items(campaign).findLast(({ fields }) => ["ask", "choose"].includes(fields.kind));
  if (last) return last.shown.waits ? last.shown.question : null;
  return byId("waiting").querySelector("[data-blanks]")?.dataset.blanks ?? null;
}

function desk(refusal, given = {}) {
  const drawn = element("div");
  drawn.append(refusal ? notice(refusal) : "", fromTemplate(parts, `desk-${card || (blanks() === null ? "rest" : "choose")}`));
  // With no revision, the server draws the whole screen again.
  drawn.querySelector("#revision").value = "";
  drawn.querySelector("#undo")?.toggleAttribute("disabled", !undoable());
  for (const field of drawn.querySelectorAll("input[type=text]")) if (field.name in given) field.defaultValue = given[field.name];
  if (card === "previously") updatePreviously(drawn, outbox.items(campaign));
  return drawn.innerHTML;
}

function drawJournal() {
  const { journal, box } = screen;
  const items = outbox.items(campaign).filter(({ fields }) => fields.kind !== outbox.UNDO);
  // What has left the outbox untried was taken back, here or in another tab.
  const ids = new Set(items.map(idOf));
  for (const entry of journal.querySelectorAll(".unsent:not(.tried)")) if (!ids.has(entry.id)) entry.remove();
  for (const item of items) {
    const entry = byId(idOf(item)) ?? journal.appendChild(drawEntry(parts, item));
    entry.classList.toggle("tried", Boolean(item.isTried));
    entry.classList.toggle("editable", item === items.at(-1));
  }
  const asked = byId("waiting").querySelector(".event:has([data-blanks])");
  if (asked) asked.hidden = items.some(({ fields }) => fields.kind === "choose");
  const { elements } = box.form;
  // The server works out what the later notes tell and continue.
  if (items.some(({ fields }) => fields.kind === "note")) for (const name of ["tells", "continues", "caption", "prompt"]) elements[name].value = "";
  elements.prompt.value = items.at(-1)?.shown.prompt || elements.prompt.value;
  box.refresh();
  const count = items.filter((item) => !item.isSent).length;
  byId("offline-line").querySelector("small").textContent = count ? `${count} to send` : "";
}

function say(state) {
  const lines = [...byId("offline-line").querySelectorAll("[data-if]")];
  const shown = lines.find((line) => line.dataset.if === state) ?? lines.at(-1);
  for (const line of lines) if (line.hidden === (line === shown)) line.hidden = line !== shown;
}

// Sends the outbox, and gives the screen back to the server once that would disturb nothing.
async function reconnect() {
  if (!parts || due === null) return;
  clearTimeout(due);
  due = null;
  const status = await outbox.send((item) => {
    if (parts) say("sending");
    byId(idOf(item))?.classList.add("tried");
  });
  due = setTimeout(reconnect, RETRY);
  if (!parts) return;
  say(status === 200 ? "sent" : UNREACHABLE.includes(status) ? "unreachable" : String(status));
  drawJournal();
  if (status === 200 && !card && !document.querySelector(`${OPEN}:not(.shield)`) && screen.story.scrollTop > -AT_END) goOnline();
}

// If the server fails again, the request for the screen takes it back offline, as any other would.
function goOnline() {
  if (outbox.unsent(campaign).length) return;
  parts = null;
  delete document.body.dataset.offline;
  byId("offline-line").remove();
  byId("revision").value = "";
  screen.open(campaign, (status) => {
    // The campaign is deleted, and the shelf has what was sent for it.
    if (status === 404) location.assign("/campaigns/");
    if (status !== 200 || parts) return;
    const remarks = outbox.items(campaign).map(({ remark }) => remark).filter(Boolean);
    const more = remarks.length > MAX_REMARKS ? [`And ${remarks.length - MAX_REMARKS} more, above.`] : [];
    screen.desk.prepend(...[...remarks.slice(0, MAX_REMARKS), ...more].map(notice));
    byId("announcer").textContent = "Back online. All of it is in the journal.";
    screen.showEnd();
    reopenDrafts();
    copies.refresh(campaign);
  });
}
