// A form with data-slow shows that its job has begun. One that fetches a file saves it, or else goes on to the job's page.

import { element } from "./requests.js";

export function say(form, text, kind) {
  const line = form.querySelector(".progress") ?? form.appendChild(element("p"));
  line.setAttribute("role", "status");
  line.className = `progress ${kind}`;
  line.textContent = text;
  return line;
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''(.*)/i);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="(.*)"/)[1];
}

async function refusal(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return (page.querySelector("main :is(.error, .notice)") ?? page.querySelector("main h1"))?.textContent ?? "That did not work. Try again.";
}

async function fetchFile(form, submitter) {
  const address = new URL(submitter?.getAttribute("formaction") ?? form.action, location.href);
  address.search = new URLSearchParams(new FormData(form, submitter));
  const response = await fetch(address);
  const disposition = response.headers.get("Content-Disposition");
  for (const tick of form.querySelectorAll("[data-once]")) tick.checked = false;
  if (/^\/(jobs|accounts\/login)\//.test(new URL(response.url).pathname)) return location.assign(response.url);
  if (!disposition) return say(form, await refusal(response), "error");
  const link = element("a", { href: URL.createObjectURL(await response.blob()), download: fileName(disposition) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const remark = decodeURIComponent(response.headers.get("Afterword-Remark") ?? "");
  say(form, `${link.download} is in your downloads. ${remark}`, remark ? "notice" : "help");
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.slow || event.defaultPrevented) return;
  const isBusy = form.querySelector(".progress.working");
  if (isBusy || form.method === "get") event.preventDefault();
  if (isBusy) return;
  say(form, form.dataset.slow, "working");
  if (form.method === "get") await fetchFile(form, submitter).catch(() => say(form, "Afterword cannot be reached. Try again.", "error"));
});

// On a job's page, the file that the player has waited for.
document.addEventListener("htmx:load", ({ target }) => target.querySelector("a[data-at-once]")?.click());

// Back can bring the page back as it was left.
addEventListener("pageshow", () => {
  for (const tick of document.querySelectorAll("[data-once]")) tick.checked = false;
  for (const line of document.querySelectorAll("form .progress.working")) say(line.parentElement, "", "");
});
