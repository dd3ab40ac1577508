// Signing out hands this browser's unsent writing to the server, warns of any that it cannot, and leaves none behind.

import * as copies from "./copies.js";
import * as outbox from "./outbox.js";
import { call } from "./requests.js";
import { account, inBrowser, inTab, OUTBOX, signingOut } from "./storage.js";

const PREFIX = "afterword:";
const DOWN = [0, 502, 504];
// An account whose login has ended gets its unsent writing back when it signs in again.
const isAnothers = (name) => (name.startsWith(OUTBOX) ? !name.startsWith(`${OUTBOX}${account}:`) : (inBrowser.read(name)?.account ?? account) !== account);

async function eraseAll() {
  await Promise.allSettled(copies.kept().map(copies.erase));
  for (const shelf of [inBrowser, inTab]) for (const name of shelf.names(PREFIX)) if (!isAnothers(name)) shelf.drop(name);
  // htmx notes the last campaign's address, even with its history switched off.
  inTab.drop("htmx-current-path-for-history");
}

// What to ask the player, if anything.
async function warning() {
  if (outbox.unsent().length) await outbox.send();
  const drafts = (await outbox.sendDrafts()).filter((draft) => draft.words);
  const lost = [...outbox.unsentTexts(), ...drafts.filter((draft) => !draft.taken).map(({ words }) => words)];
  if (!lost.length && !drafts.length) return "";
  const fate = lost.length ? "It could not be sent, and signing out erases it." : "It will be kept as a draft in your account.";
  return `Some writing is not saved:\n\n${outbox.quoted(lost.length ? lost : [drafts[0].words])}\n\n${fate} Sign out?`;
}

const tellOtherTabs = () => signingOut.postMessage("");

if (document.querySelector("[data-account-deleted]")) eraseAll().then(tellOtherTabs);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.getAttribute("action")?.endsWith("/logout/") && !location.pathname.endsWith("/logout/")) return;
  if (form.matches(".themes")) return;
  event.preventDefault();
  // Erasing all and staying signed in would be the worst of both.
  const { status } = await call("/health/");
  if (DOWN.includes(status)) return alert("Afterword cannot be reached, so you are still signed in. Try again once it can.");
  const question = await warning();
  if (question && !confirm(question)) return;
  await eraseAll();
  // Only once it is done, or they would find themselves still signed in.
  const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => null);
  if (!answer?.ok) return form.submit();
  tellOtherTabs();
  location.assign(answer.url);
});
