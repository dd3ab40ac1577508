// The campaigns that this device keeps. Each has a cache of its own, named by its address, with the page and all that
// the page needs, so a copy is whole whichever release made it.

import * as outbox from "./outbox.js";
import { element } from "./requests.js";
import { account, inBrowser, isKept, KEPT } from "./storage.js";

const PATIENCE = 30_000;
const PAUSE = 400;
const RETRY = 15_000;

export const kept = () => inBrowser.names(KEPT).map((name) => name.slice(KEPT.length));
const storedPage = (campaign) => caches.match(campaign, { ignoreVary: true });

export const parsed = (html) => element("template", { innerHTML: html }).content;
// The HTML of the copy's page, or nothing if the browser has erased it.
export const read = (campaign) => storedPage(campaign).then((page) => page?.text(), () => null);

export async function erase(campaign) {
  inBrowser.drop(KEPT + campaign);
  await globalThis.caches?.delete(campaign);
}

async function store(campaign, response) {
  const page = parsed(await response.clone().text());
  const cache = await caches.open(campaign);
  const files = JSON.parse(page.getElementById("offline").content.getElementById("files").textContent);
  // One size of a picture answers for all.
  const pictures = new Map([...page.querySelectorAll("img")].map((each) => each.getAttribute("src")).map((src) => [src.replace(/\d+\/$/, ""), src]));
  const had = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  // The old page keeps its files until the new one has all of its own.
  await cache.addAll(files.filter((each) => !had.includes(each)));
  await cache.put(campaign, response);
  const wanted = new Set([campaign, ...files, ...pictures.keys()]);
  await Promise.all(had.filter((each) => !wanted.has(each)).map((each) => cache.delete(each, { ignoreVary: true })));
  for (const [name, src] of pictures) {
    const picture = !had.includes(name) && (await fetch(src).catch(() => null));
    if (picture?.ok) await cache.put(name, picture).catch(() => {});
  }
  return page.getElementById("title").textContent.trim();
}

async function fetchCopy(campaign) {
  const delivered = outbox.items(campaign).filter((item) => item.isSent);
  const tag = (await storedPage(campaign))?.headers.get("ETag");
  const headers = tag && { "If-None-Match": tag };
  // A redirect would lead to the page for signing in.
  const response = await fetch(`${campaign}offline/`, { headers, redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
  if (![200, 304, 404].includes(response.status)) return false;
  const title = response.status === 200 && (await store(campaign, response));
  // It is deleted, or it was switched off while the copy was on its way.
  if (response.status === 404 || !isKept(campaign)) await erase(campaign);
  else if (title) inBrowser.write(KEPT + campaign, { account, title });
  if (title) dispatchEvent(new Event("copied"));
  for (const item of delivered) outbox.drop(item);
  return isKept(campaign);
}

// Resolves to whether the copy is now up to date. Tabs take turns, so that an older page never replaces a newer.
export const refresh = (campaign) => navigator.locks.request(campaign, () => isKept(campaign) && fetchCopy(campaign)).catch(() => false);

export async function keep(campaign) {
  inBrowser.write(KEPT + campaign, { account, title: "A campaign" });
  const isStored = await refresh(campaign);
  if (!isStored) await erase(campaign);
  return isStored;
}

// Keeps the copy up with what is done on this page.
function follow(campaign) {
  const shown = () => [document.getElementById("revision")?.value, ...[...document.querySelectorAll(".entry")].map((each) => each.textContent)].join();
  let [due, last] = [null, shown()];
  document.addEventListener("htmx:afterSwap", () => {
    clearTimeout(due);
    due = setTimeout(async () => {
      const now = shown();
      if (now !== last && !document.body.matches("[data-offline]") && (await refresh(campaign))) last = now;
    }, PAUSE);
  });
}

export async function tend() {
  await Promise.all(kept().filter((each) => !isKept(each)).map(erase));
  const here = kept().find((each) => location.pathname.startsWith(each));
  if (here) follow(here);
  // A play screen sends its own outbox, and shows how that goes.
  if (here && document.querySelector("play-screen") && (outbox.unsent(here).length || document.querySelector("[copy]"))) return;
  while (outbox.unsent().length && (await outbox.send()) !== 200) await new Promise((settle) => setTimeout(settle, RETRY));
  const isShelf = location.pathname === "/campaigns/";
  for (const each of kept()) if (each === here || isShelf || outbox.items(each).length) await refresh(each);
  for (const item of outbox.items()) if (item.isSent && !kept().some((each) => each.includes(item.fields.campaign))) outbox.drop(item);
}
