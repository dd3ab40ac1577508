// The Import page sends large files ahead in pieces, and goes on where a dropped connection or a reload left off.

import { csrfToken, element } from "./requests.js";
import { say } from "./slow.js";

const form = document.getElementById("import-form");
const field = form.elements.file;
const [PIECE, MOST, MOST_FILES] = ["piece", "most", "mostFiles"].map((name) => Number(form.dataset[name]));
const RETRY_AFTER = 2000;
// For one piece, on the slowest connection that could finish at all.
const PATIENCE = 300_000;
// No connection, or no server behind the proxy just now.
const PASSING = [0, 502, 503, 504];
const REFUSALS = { 401: "You are signed out. Sign in again in another tab, and press Import to go on." };

let upload = null;

async function sendPiece(file, start, signal) {
  const body = new FormData();
  const fields = { key: `${file.lastModified} ${file.name}`, name: file.name, size: file.size, start };
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // Read first: a file that has changed on the disk would otherwise look like a dropped connection.
  const bytes = await file.slice(start, start + PIECE).arrayBuffer().catch(() => null);
  if (!bytes) return { error: `“${file.name}” has changed or cannot be read. Choose it again.` };
  body.set("piece", new Blob([bytes]), "piece");
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), PATIENCE);
  signal.onabort = () => attempt.abort();
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  const response = await fetch(form.dataset.pieces, { method: "POST", body, headers, signal: attempt.signal }).catch(() => null);
  clearTimeout(timer);
  const answer = await response?.json().catch(() => null);
  const status = response?.status ?? 0;
  return answer ?? (status === 200 || PASSING.includes(status) ? null : { error: REFUSALS[status] ?? "The server did not take it." });
}

// Resolves to the server's number for the file.
async function sendFile(file, signal, show) {
  for (let start = 0; !signal.aborted; ) {
    const answer = await sendPiece(file, start, signal);
    if (answer?.error) throw new Error(answer.error);
    if (answer?.received === file.size) return answer.upload;
    start = answer?.received ?? start;
    show(start, !answer);
    if (!answer && !signal.aborted) await new Promise((wake) => setTimeout(wake, RETRY_AFTER));
  }
  throw new Error("It was stopped. Press Import to go on where it left off.");
}

async function sendAhead(files, total) {
  upload = new AbortController();
  const words = element("span", { textContent: "Sending…" });
  const bar = element("progress", { max: total, value: 0, ariaLabel: "Progress" });
  const stop = element("button", { type: "button", className: "link", textContent: "Stop", onclick: () => upload.abort() });
  say(form, "", "working").append(words, bar, stop);
  const numbers = [];
  let before = 0;
  for (const file of files) {
    const show = (sent, isWaiting) => {
      bar.value = before + sent;
      words.textContent = isWaiting ? "Afterword cannot be reached, or has no room. It goes on when it can…" : "Sending…";
    };
    numbers.push(await sendFile(file, upload.signal, show));
    before += file.size;
  }
  return numbers;
}

form.addEventListener("submit", async (event) => {
  const files = [...field.files];
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total <= Math.min(PIECE, MOST) && files.length <= MOST_FILES) return;
  event.preventDefault();
  if (form.querySelector(".progress.working")) return;
  if (total > MOST) return say(form, `That is more than ${(MOST / 2 ** 20).toLocaleString("en")} MB, the limit of this server.`, "error");
  if (files.length > MOST_FILES) return say(form, `That is more than ${MOST_FILES} files. Choose a zip of them.`, "error");
  const numbers = await sendAhead(files, total).catch(({ message }) => void say(form, message, "error"));
  upload = null;
  if (!numbers) return;
  say(form, form.dataset.slow, "working");
  const added = numbers.map((value) => element("input", { type: "hidden", name: "uploaded", value }));
  form.append(...added);
  field.disabled = true;
  form.submit();
  // Back may bring the page back as it was left.
  field.disabled = false;
  for (const input of added) input.remove();
});

addEventListener("beforeunload", (event) => upload && event.preventDefault());
