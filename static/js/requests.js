// What every request needs: a current CSRF token on the way out, and a banner if it fails.

const PATIENCE = 30_000;
// These come with a page's part: what was asked for, or the form again with what is wrong.
const ANSWERS = [200, 409, 422, 429];

export const isAnswer = (status) => ANSWERS.includes(status);
// Signing in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
export const byId = (id) => document.getElementById(id);
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Resolves to whether the server was reached. htmx's events have told of a failure already.
export const ajax = (...request) => htmx.ajax(...request).then(() => true, () => false);
// A request that has waited its turn gets a second promise, which nobody holds. htmx rejects it without a reason.
addEventListener("unhandledrejection", (event) => event.reason === undefined && event.preventDefault());

export function showTrouble(status) {
  const lines = [...document.querySelectorAll("#banner [data-trouble]")];
  const kind = status === 0 ? "offline" : String(status);
  const shown = lines.find((line) => line.dataset.trouble === kind) ?? lines.at(-1);
  for (const line of lines) line.hidden = isAnswer(status) || line !== shown;
}

// For work in the background, whose answer is data. Posts the fields if there are any.
// It never throws: the status is 0 when nothing came back.
export async function call(address, fields, options) {
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  const posted = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(PATIENCE), ...posted, ...options }).catch(() => null);
  return { ...(await response?.json().catch(() => null)), status: response?.status ?? 0 };
}

document.addEventListener("formdata", ({ formData }) => {
  if (csrfToken() && formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", csrfToken());
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (csrfToken() && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = csrfToken();
  if (byId("revision")) detail.headers.Revision = byId("revision").value;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (!requestConfig.elt.closest("live-part, .preview, [data-quiet]")) showTrouble(xhr.status);
});

// htmx would keep such a link from opening in a new tab.
document.addEventListener("click", (event) => (event.ctrlKey || event.metaKey || event.shiftKey) && event.target.closest("a[hx-get]") && event.stopPropagation(), true);
