// What every request needs: a current CSRF token on the way out, and a banner if it fails.

const PATIENCE = 30_000;
// These come with a page's part: what was asked for, or the form again with what is wrong.
const ANSWERS = [200, 409, 422, 429];

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

export function showTrouble(status) {
  const lines = [...document.querySelectorAll("#banner [data-trouble]")];
  const kind = status === 0 ? "offline" : String(status);
  const shown = lines.find((line) => line.dataset.trouble === kind) ?? lines.at(-1);
  for (const line of lines) line.hidden = ANSWERS.includes(status) || line !== shown;
}

function headers() {
  const revision = document.getElementById("revision");
  return { "HX-Request": "true", ...(revision && { Revision: revision.value }) };
}

// Posts the fields if there are any. It never throws: the status is 0 when nothing came back.
export async function request(address, fields, { quiet, target, ...options } = {}) {
  const body = fields && new URLSearchParams(fields);
  // Signing in again in another tab changes the token.
  if (csrfToken()) body?.set("csrfmiddlewaretoken", csrfToken());
  let answer = { status: 0 };
  try {
    const response = await fetch(address, {
      method: body ? "POST" : "GET",
      body,
      headers: { ...headers(), ...(target && { "HX-Target": target }) },
      signal: AbortSignal.timeout(PATIENCE),
      ...options,
    });
    answer = { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    // The status says so.
  }
  if (!quiet) showTrouble(answer.status);
  return { ...answer, isAnswered: ANSWERS.includes(answer.status) };
}

export const swap = (target, html, swapStyle = "innerHTML") => htmx.swap(target, html, { swapStyle, settleDelay: 0 });

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const parsed = (html) => element("template", { innerHTML: html }).content;

document.addEventListener("formdata", ({ formData }) => {
  if (csrfToken() && formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", csrfToken());
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (csrfToken() && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = csrfToken();
  Object.assign(detail.headers, headers());
});

for (const name of ["htmx:beforeSwap", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => showTrouble(detail.xhr.status));
}
