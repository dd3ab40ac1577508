// A form with data-slow says how far its work is, and can stop it. One that fetches a file also says when it is done.

import { call, element } from "./requests.js";

const WORK = "/accounts/work/";
const LOOK_EVERY = 700;

function say(form, text, kind) {
  const line = form.querySelector(".progress") ?? form.appendChild(element("p"));
  line.setAttribute("role", "status");
  line.className = `progress ${kind}`;
  line.textContent = text;
  return line;
}

const stop = () => call(WORK, {}, { keepalive: true });

function showProgress(form) {
  const line = say(form, "", "working");
  const words = element("span", { textContent: form.dataset.slow });
  const bar = element("progress", { hidden: true });
  bar.setAttribute("aria-label", "Progress");
  line.append(words, bar, element("button", { type: "button", className: "link", textContent: "Stop", onclick: stop }));
  const look = async () => {
    const { doing, done, total } = await call(WORK);
    if (!bar.isConnected) return;
    if (doing && words.textContent !== `${doing}…`) words.textContent = `${doing}…`;
    Object.assign(bar, { hidden: !total, max: total || 1, value: done ?? 0 });
    setTimeout(look, LOOK_EVERY);
  };
  setTimeout(look, LOOK_EVERY);
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''(.*)/i);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="(.*)"/)[1];
}

async function refusal(response) {
  if (response.redirected) return "You are signed out. Reload the page to sign in.";
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return (page.querySelector("main .error") ?? page.querySelector("main h1"))?.textContent ?? "That did not work. Try again.";
}

async function fetchFile(form, submitter) {
  const address = new URL(submitter?.getAttribute("formaction") ?? form.action, location.href);
  address.search = new URLSearchParams(new FormData(form, submitter));
  const response = await fetch(address);
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) return say(form, await refusal(response), "error");
  const link = element("a", { href: URL.createObjectURL(await response.blob()), download: fileName(disposition) });
  link.click();
  for (const tick of form.querySelectorAll("[data-once]")) tick.checked = false;
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const remark = decodeURIComponent(response.headers.get("Afterword-Remark") ?? "");
  say(form, `${link.download} is in your downloads. ${remark}`, remark ? "notice" : "help");
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.slow) return;
  const isBusy = form.querySelector(".progress.working");
  if (isBusy || form.method === "get") event.preventDefault();
  if (isBusy) return;
  showProgress(form);
  if (form.method === "get") await fetchFile(form, submitter).catch(() => say(form, "Afterword cannot be reached. Try again.", "error"));
});

// Nobody waits for the file any more, and not every server can tell.
addEventListener("pagehide", () => document.querySelector("form:not([method]) .progress.working") && stop());

// Back can bring the page back as it was left.
addEventListener("pageshow", () => {
  for (const tick of document.querySelectorAll("[data-once]")) tick.checked = false;
  for (const line of document.querySelectorAll(".progress.working")) say(line.parentElement, "", "");
});
