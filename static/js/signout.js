// Signing out hands this browser's drafts to the server, warns of any that it cannot, and then leaves none behind.

const PREFIX = "afterword:";
const names = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));

async function handOver(name, token) {
  const { body, sent } = JSON.parse(localStorage.getItem(name));
  const options = { method: "POST", body: new URLSearchParams(body), headers: { "HX-Request": "true", "X-CSRFToken": token } };
  const taken = sent || (await fetch(`${name.slice(PREFIX.length)}/`, options).then(({ ok }) => ok, () => false));
  return { taken, words: body.markdown.trim() };
}

function warning(drafts) {
  const lost = drafts.filter((draft) => !draft.taken);
  const { words } = lost[0] ?? drafts[0];
  const fate = lost.length ? "It could not be sent, and signing out erases it." : "It will be kept as a draft in your account.";
  return `Some writing is not saved:\n\n“${words.slice(0, 120)}”\n\n${fate} Sign out?`;
}

if (document.querySelector("[data-account-deleted]")) for (const name of names()) localStorage.removeItem(name);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.getAttribute("action")?.endsWith("/logout/") && !location.pathname.endsWith("/logout/")) return;
  if (form.matches(".themes")) return;
  // htmx notes the last campaign's address, even with its history switched off.
  sessionStorage.removeItem("htmx-current-path-for-history");
  if (!names().length) return;
  event.preventDefault();
  const token = form.elements.csrfmiddlewaretoken.value;
  const drafts = (await Promise.all(names().map((name) => handOver(name, token)))).filter((draft) => draft.words);
  if (drafts.length && !confirm(warning(drafts))) return;
  for (const name of names()) localStorage.removeItem(name);
  form.submit();
});
