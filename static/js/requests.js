// What every HTMX request needs: a current CSRF token on the way out, and a banner if it fails.

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

function showTrouble(kind) {
  const lines = [...document.querySelectorAll("#banner [data-trouble]")];
  const known = lines.some((line) => line.dataset.trouble === kind);
  const shown = kind && (known ? kind : "other");
  for (const line of lines) line.hidden = line.dataset.trouble !== shown;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in again in another tab changes the token, and the form's field would beat a header.
  const token = csrfToken();
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
  const revision = document.getElementById("revision");
  if (revision) detail.headers.Revision = revision.value;
});

// What loads by itself, such as a forecast, neither raises the banner nor takes it down.
const isUnhurried = ({ requestConfig, elt }) => (requestConfig?.elt ?? elt).matches("[data-unhurried]");

function report(name, kind) {
  document.addEventListener(name, ({ detail }) => {
    if (!isUnhurried(detail)) showTrouble(kind(detail));
  });
}

report("htmx:beforeSwap", ({ isError, xhr }) => (isError ? String(xhr.status) : ""));
report("htmx:sendError", () => "offline");
report("htmx:timeout", () => "offline");

// A draft cannot save by itself until the player signs in, so they must be told. One that arrives ends the trouble.
document.addEventListener("afterword:drafted", ({ detail: response }) => {
  const isMended = response.ok && document.querySelector("#banner :is([data-trouble='401'], [data-trouble=offline]):not([hidden])");
  if (response.status === 401) showTrouble("401");
  else if (isMended) showTrouble("");
});

// Its answer may come after play has moved on, and is then of no use.
document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (!target.matches("[data-unhurried]")) return;
  target.addEventListener("htmx:beforeOnLoad", (event) => target.isConnected || event.preventDefault(), { once: true });
});
