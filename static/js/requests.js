// What every HTMX request needs: a current CSRF token on the way out, and a banner if it fails.

function showTrouble(kind) {
  const lines = [...document.querySelectorAll("#banner [data-trouble]")];
  const known = lines.some((line) => line.dataset.trouble === kind);
  const shown = kind && (known ? kind : "other");
  for (const line of lines) line.hidden = line.dataset.trouble !== shown;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in again in another tab changes the token, and the form's field would beat a header.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
  const revision = document.getElementById("revision");
  if (revision) detail.headers.Revision = revision.value;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) showTrouble("");
});
document.addEventListener("htmx:responseError", ({ detail }) => showTrouble(String(detail.xhr.status)));
document.addEventListener("htmx:sendError", () => showTrouble("offline"));
document.addEventListener("htmx:timeout", () => showTrouble("offline"));
