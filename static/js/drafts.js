// Keeps each text box in the browser at every keystroke and on the server soon after, and brings drafts back.
// A box has a key of its own and counts its changes, so no two boxes, tabs or devices overwrite each other.

import { csrfToken } from "./requests.js";

const aids = JSON.parse(document.getElementById("writing-aids").textContent);
const PREFIX = `afterword:${aids.campaign}drafts/`;
const PAUSE = 700;
const RETRY = 3000;
// The most that a request may carry and still outlive its page.
const KEEPALIVE = 60_000;
const FIELDS = ["code", "slot", "version", "tells", "after", "told_as", "caption", "prompt"];

// By text box: its key and count, the count that the server has, the draft that it came from, and whether a save failed.
const states = new Map();

const formOf = (writer) => writer.querySelector("form");
const boxOf = (writer) => writer.querySelector("textarea");
const noteOf = (code) => document.querySelector(`.note:has(.note-tools [href$="/notes/${code}/edit/"])`);

// crypto.randomUUID() is missing over plain HTTP.
function mint() {
  const hex = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function stateOf(writer) {
  if (!states.has(writer)) states.set(writer, { key: mint(), count: 0, confirmed: 0, inBrowser: true });
  return states.get(writer);
}

function say(writer, words, unsaved = false) {
  const line = writer.querySelector(".state");
  if (line.textContent !== words) line.textContent = words;
  writer.toggleAttribute("data-unsaved", unsaved);
}

function sayUnsaved(writer) {
  const kept = stateOf(writer).inBrowser ? "It is kept in this browser, and" : "Keep this page open: it";
  say(writer, `Not saved yet. ${kept} saves by itself as soon as it can.`, true);
}

function draftOf(writer) {
  const { key, count, parent } = stateOf(writer);
  const { elements } = formOf(writer);
  const form = Object.fromEntries(FIELDS.map((name) => [name, elements[name].value]));
  return { key, count, parent, markdown: boxOf(writer).value, form: { ...form, private: elements.private.checked } };
}

// Storage may be full or switched off, and the server's copy has to work all the same.
function inStorage(action) {
  try {
    return action(localStorage) ?? true;
  } catch {
    return false;
  }
}

const counts = ({ key, count, parent }) => ({
  draft: key,
  draft_count: count,
  parent: parent?.key ?? "",
  parent_count: parent?.count ?? "",
});

const fields = (draft) => ({ ...draft.form, ...counts(draft), markdown: draft.markdown });

// `body` is what signing out posts, without knowing more of drafts than that.
const store = (draft, sent = false) =>
  inStorage((storage) => storage.setItem(PREFIX + draft.key, JSON.stringify({ body: fields(draft), sent })));

const isStored = (key) => inStorage((storage) => PREFIX + key in storage);
const unstore = (key) => inStorage((storage) => storage.removeItem(PREFIX + key));

// Resolves to the server's answer, or to null if it has not taken the draft.
async function post(key, values) {
  const body = new URLSearchParams(values);
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const keepalive = document.hidden && String(body).length < KEEPALIVE;
  try {
    const options = { method: "POST", body, headers, keepalive, signal: AbortSignal.timeout(15_000) };
    const response = await fetch(`${aids.campaign}drafts/${key}/`, options);
    document.dispatchEvent(new CustomEvent("afterword:drafted", { detail: response }));
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

async function send(writer) {
  const state = stateOf(writer);
  clearTimeout(state.timer);
  if (state.confirmed >= state.count) return;
  const draft = draftOf(writer);
  const answer = await post(draft.key, fields(draft));
  if (states.get(writer) !== state || (answer && state.count !== draft.count)) return;
  if (!answer) {
    clearTimeout(state.timer);
    sayUnsaved(writer);
    state.timer = setTimeout(() => send(writer), RETRY);
    return;
  }
  state.confirmed = draft.count;
  // If it has left the browser meanwhile, as on signing out, it stays out.
  if (answer.live && isStored(draft.key)) store(draft, true);
  else unstore(draft.key);
  if (!state.wanted) say(writer, answer.live ? "Draft saved" : "");
}

function changed(writer) {
  const state = stateOf(writer);
  state.count += 1;
  state.inBrowser = store(draftOf(writer));
  if (state.parent) unstore(state.parent.key);
  // At most a pause after the first change, however long the typing goes on.
  if (state.due) return;
  state.due = setTimeout(() => {
    state.due = null;
    if (states.has(writer)) send(writer);
  }, PAUSE);
}

document.addEventListener("input", ({ target }) => {
  const writer = target.closest(".writer");
  if (!writer) return;
  delete writer.dataset.restored;
  // The player is writing on, so a save that is still waiting would take the box away in mid-sentence.
  stateOf(writer).wanted = false;
  changed(writer);
  if (!("unsaved" in writer.dataset)) say(writer, "Writing…");
});

const savedBy = ({ requestConfig, elt }) => {
  const form = requestConfig?.elt ?? elt;
  return form.matches(".writer > form") ? form.parentElement : null;
};

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const writer = savedBy(detail);
  if (!writer) return;
  Object.entries(counts(stateOf(writer))).forEach(([name, value]) => (detail.parameters[name] = value));
});

function forget(writer) {
  const state = states.get(writer);
  clearTimeout(state.timer);
  unstore(state.key);
  if (state.parent) unstore(state.parent.key);
  states.delete(writer);
}

function saveLater(writer) {
  const state = stateOf(writer);
  state.wanted = true;
  sayUnsaved(writer);
  clearTimeout(state.retry);
  state.retry = setTimeout(() => state.wanted && writer.isConnected && formOf(writer).requestSubmit(), RETRY);
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const writer = savedBy(detail);
    if (!writer) return;
    // The campaign is gone, or the text is too large to send: asking again would change nothing.
    if ([400, 404, 413].includes(detail.xhr.status)) say(writer, "Not saved: the server will not take it. Copy it elsewhere.", true);
    else saveLater(writer);
  });
}

// A refusal swaps in a new box with the same text, which carries the draft on.
let refused = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const writer = savedBy(detail);
  if (!writer || detail.isError) return;
  const state = stateOf(writer);
  state.wanted = false;
  if (detail.xhr.status !== 200) refused = detail.shouldSwap ? writer : null;
  else if (detail.shouldSwap) {
    forget(writer);
    // An edit that was brought back stands beside its note, and now takes its place.
    noteOf(formOf(writer).elements.code.value)?.remove();
  }
  // More was typed meanwhile, and is a draft of the note's next version.
  else changed(writer);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!refused || !target.matches(".writer")) return;
  const state = stateOf(refused);
  clearTimeout(state.timer);
  states.delete(refused);
  refused = null;
  // The conflict has been shown, so the draft now builds on the newer version.
  states.set(target, { ...state, due: null, timer: null });
  changed(target);
  say(target, "Not saved.", true);
});

// Only once the box really goes: a Cancel that fails leaves the text, and so its draft.
document.addEventListener("htmx:beforeSwap", async ({ detail }) => {
  const writer = detail.requestConfig.elt.closest("[data-discard]")?.closest(".writer");
  if (!states.has(writer) || !detail.shouldSwap) return;
  const emptied = { ...draftOf(writer), markdown: "", count: stateOf(writer).count + 1 };
  forget(writer);
  // Should the server not hear of it now, the next page tells it.
  store(emptied);
  if (await post(emptied.key, fields(emptied))) unstore(emptied.key);
});

const sendAll = () => [...states.keys()].forEach(send);
window.addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden && sendAll());

window.addEventListener("beforeunload", (event) => {
  if ([...states.values()].some((state) => !state.inBrowser && state.confirmed < state.count)) event.preventDefault();
});

// The draft's own box if that is on the page and free, and else a new one as near its place as can be.
function boxFor({ code, slot, tells, after }, journal) {
  const own = noteOf(code) ?? document.getElementById(slot);
  if (own?.matches(".writer") && !boxOf(own).value) return own;
  const near = own ?? document.getElementById(`entry-${Number(tells) || after}`);
  if (!near && !document.getElementById("desk")) return null;
  const writer = document.getElementById("blank-writer").content.querySelector(".writer").cloneNode(true);
  const label = writer.querySelector("label");
  writer.id = `draft-${mint()}`;
  boxOf(writer).id = label.htmlFor = `text-${writer.id}`;
  writer.querySelector("summary").lastChild.textContent = "An unsaved draft";
  if (own?.matches(".note")) own.before(writer);
  else if (near && journal.contains(near)) near.after(writer);
  else journal.append(writer);
  return writer;
}

function restore({ key, count, markdown, form }, journal) {
  const writer = boxFor(form, journal);
  if (!writer) return;
  const { elements } = formOf(writer);
  for (const name of FIELDS) if (name !== "slot") elements[name].value = form[name];
  elements.slot.value = writer.id;
  elements.private.checked = form.private === true;
  const address = `${aids.campaign}notes/${form.code}/`;
  for (const name of ["action", "hx-post"]) formOf(writer).setAttribute(name, address);
  if (writer.id.startsWith("draft-") && form.caption) {
    Object.assign(writer.querySelector("label"), { className: "prompt", textContent: form.caption });
  }
  boxOf(writer).value = markdown;
  writer.open = true;
  writer.dataset.restored = "";
  stateOf(writer).parent = { key, count };
  htmx.process(writer);
  return writer;
}

async function restoreAll(journal) {
  const drafts = new Map(aids.drafts.map((draft) => [draft.key, draft]));
  const names = inStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(PREFIX))) || [];
  for (const name of names) {
    const { body } = JSON.parse(localStorage.getItem(name)) ?? {};
    if (!body) continue;
    const { draft: key, draft_count: count, markdown, parent, parent_count: parentCount } = body;
    if (drafts.get(key)?.count >= count) {
      unstore(key);
      continue;
    }
    // Only the server knows whether it has been saved from another device since.
    const answer = await post(key, body);
    if (drafts.get(parent)?.count <= parentCount) drafts.delete(parent);
    drafts.delete(key);
    if (answer?.live !== false && markdown.trim()) drafts.set(key, { key, count, markdown, form: body, unsent: !answer });
    if (answer) unstore(key);
  }
  for (const draft of drafts.values()) {
    const writer = restore(draft, journal);
    if (writer) say(writer, "A draft, brought back");
    if (writer && draft.unsent) changed(writer);
  }
  if (drafts.size) document.dispatchEvent(new Event("afterword:restored"));
}

const journal = document.getElementById("journal");
if (journal) restoreAll(journal);
