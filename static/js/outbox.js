// What was done offline, in order. Each item is the fields that the server is posted, and stays until a copy has it.
// An account's items are under its own name, so that they wait for it while another is signed in.

import { call } from "./requests.js";
import { account, inBrowser, OUTBOX } from "./storage.js";

const PREFIX = `${OUTBOX}${account}:`;
const ADDRESS = `/outbox/?account=${account}`;
// The kind of item that takes back a note or a roll whose own request may have reached the server.
export const UNDO = "undo";

// Of one campaign, by its address, or of all.
export function items(campaign) {
  const all = inBrowser.names(PREFIX).map(inBrowser.read).filter(Boolean);
  return all.filter((item) => !campaign || campaign.includes(item.fields.campaign)).sort((one, other) => one.at - other.at);
}

export const unsent = (campaign) => items(campaign).filter((item) => !item.isSent);
export const unsentTexts = (campaign) => unsent(campaign).flatMap(({ fields }) => (fields.kind === UNDO ? [] : fields.text));
export const drop = (item) => inBrowser.drop(PREFIX + item.fields.key);

// Returns the item, or null if the browser has no room. `shown` is what the screen needs to draw it again.
export function add(fields, shown = {}) {
  // The clock may be set back meanwhile.
  const item = { fields, shown, at: Math.max(Date.now(), (items().at(-1)?.at ?? 0) + 1) };
  return inBrowser.write(PREFIX + fields.key, item) ? item : null;
}

// Returns whether it is still there. Another tab may have sent it, or the player taken it back.
function mark({ fields }, marks) {
  const item = inBrowser.read(PREFIX + fields.key);
  if (item) inBrowser.write(PREFIX + fields.key, { ...item, ...marks });
  return Boolean(item);
}

// Sends this account's drafts, of any campaign. Resolves to the words of each, and whether the server has `taken` them.
export function sendDrafts() {
  const own = inBrowser.names("afterword:/").filter((name) => (inBrowser.read(name)?.account ?? account) === account);
  return Promise.all(own.map(async (name) => {
    const { body, sent } = inBrowser.read(name);
    const taken = sent || (await call(`${name.slice("afterword:".length)}/`, body)).status === 200;
    return { taken, words: taken && body.set_aside ? "" : body.markdown.trim() };
  }));
}

async function sendAll(report) {
  // Nothing is marked as tried, and so beyond Undo, until there is a server that would take it.
  const { status } = await call(ADDRESS);
  // They say which words have left their boxes for the outbox, so that no other device is offered those again.
  if (status === 200 && unsent().length) await sendDrafts();
  for (let waiting = unsent(); status === 200 && waiting.length; waiting = unsent()) {
    // The oldest of each campaign, from which on the server knows the journal to be this device's.
    const since = new Map(items().reverse().map(({ fields }) => [fields.campaign, fields.key]));
    for (const item of waiting) {
      if (!mark(item, { isTried: true })) continue;
      report(item);
      const answer = await call(ADDRESS, { ...item.fields, since: since.get(item.fields.campaign) ?? "", age: Date.now() - item.at });
      if (answer.status !== 200) return answer.status;
      mark(item, { isSent: true, remark: answer.remark });
      // Full storage may have no room for the mark.
      if (!inBrowser.read(PREFIX + item.fields.key)?.isSent) drop(item);
    }
  }
  return status;
}

let sending = null;

// Resolves to 200 once the server has all, or else to the status that stopped it. The server takes none twice.
export function send(report = () => {}) {
  sending ??= sendAll(report).catch(() => 0).finally(() => (sending = null));
  return sending;
}

// For a question to the player, before any of these texts is erased.
export const quoted = ([first, ...others]) => `“${first.trim().slice(0, 120)}”${others.length ? `, and ${others.length} more` : ""}`;
