// The campaign's drafts: each goes into this browser at once and to the server soon after, and waits for its box.
// A draft is the fields that the server is posted, among them its key and the count of its changes.

import { call, showTrouble } from "./requests.js";
import { account, inBrowser, inTab, isKept } from "./storage.js";

export const aids = JSON.parse(document.getElementById("writing-aids").textContent);
export const RETRY = 3000;
// Asking again would change nothing: the campaign is gone, the text is too large to send, or the account is full.
export const REFUSALS = [400, 404, 413, 422];

const PREFIX = `afterword:${aids.campaign}drafts/`;
const LEFT = "afterword:left:";
const PAUSE = 700;
const PATIENCE = 2000;
// The most that a request may carry and still outlive its page.
const KEEPALIVE = 60_000;

// By key: the newest draft that the server does not have, and whom to tell how it went.
const outbox = new Map();
let due = null;
let hasWaited = false;

// crypto.randomUUID() is missing over plain HTTP.
export function mint() {
  const hex = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

// Returns whether the browser has it. It is sent at most a pause after the first change, however long the typing goes on.
export function keep(body, report = () => {}) {
  const isStored = inBrowser.write(PREFIX + body.draft, { body, account, at: Date.now(), sent: false });
  outbox.set(body.draft, { body, report, isStored });
  due ??= setTimeout(sendAll, PAUSE);
  return isStored;
}

// For a draft that the server has ended itself, by saving its note.
export function discard(key) {
  outbox.delete(key);
  inBrowser.drop(PREFIX + key);
}

async function send({ body, report }) {
  const key = body.draft;
  const keepalive = document.hidden && String(new URLSearchParams(body)).length < KEEPALIVE;
  const { status, live: isLive = true, rest } = await call(`${aids.campaign}drafts/${key}/`, body, { keepalive });
  const isTaken = status === 200;
  // A draft cannot save by itself until the player signs in, so they must be told. One that arrives ends that trouble,
  // and an outage that it has waited for; but not the word that a move was dropped.
  const isShown = (trouble) => document.querySelector(`#banner [data-trouble="${trouble}"]:not([hidden])`);
  if (status === 401 || (isTaken && (isShown(401) || (hasWaited && isShown("offline"))))) showTrouble(status);
  hasWaited = !isTaken;
  if (!isTaken && !REFUSALS.includes(status)) due ??= setTimeout(sendAll, RETRY);
  else if (outbox.get(key)?.body === body) outbox.delete(key);
  // If it has left the browser meanwhile, as on signing out, it stays out.
  if (isTaken && inBrowser.read(PREFIX + key)?.body.draft_count === body.draft_count) {
    if (isLive) inBrowser.write(PREFIX + key, { ...inBrowser.read(PREFIX + key), sent: true });
    else inBrowser.drop(PREFIX + key);
  }
  report(body, status, isLive);
  // The `rest` lacks those of its parts under way that have arrived. It is another note's beginning if any has.
  return isLive && (rest === undefined || rest === body.markdown ? body : { ...body, markdown: rest, code: "", tells: "", caption: "", prompt: "" });
}

function sendAll() {
  clearTimeout(due);
  due = null;
  for (const each of outbox.values()) send(each);
}

addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden && sendAll());
addEventListener("beforeunload", (event) => [...outbox.values()].some((each) => !each.isStored) && event.preventDefault());
// A page that Back has revived would count on from where its boxes were, under what later pages have sent.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Oldest first. This browser may hold newer ones than the page came with.
async function gather() {
  const drafts = new Map(aids.drafts.map(({ key, count, markdown, form }) => [key, { ...form, markdown, draft: key, draft_count: count }]));
  const newer = [];
  for (const name of inBrowser.names(PREFIX)) {
    const stored = inBrowser.read(name);
    const ahead = stored?.body && stored.body.draft_count - (drafts.get(stored.body.draft)?.draft_count ?? -1);
    if (ahead > 0) newer.push(stored);
    // One that the server has too is still wanted by an offline copy.
    else if (ahead !== 0 || !isKept(aids.campaign)) inBrowser.drop(name);
  }
  const bodies = newer.sort((one, other) => (one.at ?? 0) - (other.at ?? 0)).map(({ body }) => body);
  for (const body of bodies) outbox.set(body.draft, { body, report() {}, isStored: true });
  // Only the server knows whether one has been saved since, but a connection that hangs must not keep it from its box.
  const unanswered = new Promise((settle) => setTimeout(settle, PATIENCE));
  const live = await Promise.all(bodies.map((body) => Promise.race([send(outbox.get(body.draft)), unanswered.then(() => body)])));
  for (const [at, body] of bodies.entries()) {
    drafts.delete(body.draft);
    if (live[at] && body.markdown.trim() && !body.set_aside) drafts.set(body.draft, live[at]);
  }
  for (const body of bodies) if (drafts.get(body.parent)?.draft_count <= body.parent_count) drafts.delete(body.parent);
  return new Set(drafts.values());
}

export const waiting = gather();

// Marks a draft as this tab's own. It is done only on leaving, so that a duplicate of an open tab owns nothing.
export const leave = (key) => inTab.write(LEFT + key, true);

// Whether this browser has not been told of all these drafts yet.
export function isNews(drafts) {
  const [name, keys] = [`afterword:told:${aids.campaign}`, [...drafts].map(({ draft }) => draft)];
  const told = inBrowser.read(name)?.keys ?? [];
  if (keys.length) inBrowser.write(name, { account, keys });
  return keys.some((key) => !told.includes(key));
}

// The draft for a box: this tab's own, or else the newest.
export function claim(drafts, slot) {
  const fitting = [...drafts].filter((each) => each.slot === slot);
  const own = fitting.findLast((each) => inTab.read(LEFT + each.draft));
  const draft = own ?? fitting.at(-1);
  drafts.delete(draft);
  if (own) inTab.drop(LEFT + own.draft);
  return draft && { ...draft, isOwn: draft === own };
}
