// Signing out hands this browser's drafts to the server, warns of any that it cannot, and then leaves none behind.

import { inBrowser, inTab } from "./storage.js";

const PREFIX = "afterword:";
const names = () => inBrowser.names(`${PREFIX}/`);

function eraseAll() {
  for (const shelf of [inBrowser, inTab]) for (const name of shelf.names(PREFIX)) shelf.drop(name);
}

async function handOver(name, token) {
  const { body, sent } = inBrowser.read(name);
  const options = { method: "POST", body: new URLSearchParams(body), headers: { "HX-Request": "true", "X-CSRFToken": token } };
  const taken = sent || (await fetch(`${name.slice(PREFIX.length)}/`, options).then(({ ok }) => ok, () => false));
  return { taken, words: taken && body.set_aside ? "" : body.markdown.trim() };
}

function warning(drafts) {
  const lost = drafts.filter((draft) => !draft.taken);
  const { words } = lost[0] ?? drafts[0];
  const fate = lost.length ? "It could not be sent, and signing out erases it." : "It will be kept as a draft in your account.";
  return `Some writing is not saved:\n\n“${words.slice(0, 120)}”\n\n${fate} Sign out?`;
}

if (document.querySelector("[data-account-deleted]")) eraseAll();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.getAttribute("action")?.endsWith("/logout/") && !location.pathname.endsWith("/logout/")) return;
  if (form.matches(".themes")) return;
  // htmx notes the last campaign's address, even with its history switched off.
  inTab.drop("htmx-current-path-for-history");
  if (!names().length) return eraseAll();
  event.preventDefault();
  const token = form.elements.csrfmiddlewaretoken.value;
  const drafts = (await Promise.all(names().map((name) => handOver(name, token)))).filter((draft) => draft.words);
  if (drafts.length && !confirm(warning(drafts))) return;
  eraseAll();
  form.submit();
});
