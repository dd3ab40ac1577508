// Sends one picture to the campaign, with a bar that shows how far it is.

import { aids } from "./drafts.js";
import { csrfToken, showTrouble } from "./requests.js";

const MAX_BYTES = 25 * 2 ** 20;
let underWay = 0;
// One at a time, so that the first is soon there.
let queue = Promise.resolve();

function post(body, bar, signal) {
  const request = new XMLHttpRequest();
  body.set("csrfmiddlewaretoken", csrfToken());
  signal?.addEventListener("abort", () => request.abort());
  return new Promise((resolve) => {
    request.open("POST", `${aids.campaign}pictures/`);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => (loaded < total ? Object.assign(bar, { value: loaded / total }) : bar.removeAttribute("value"));
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

// Resolves to the picture's `key` and `markdown`; or to an `error`, and whether that `isFinal`.
export async function send(body, bar, signal) {
  const { name, size } = body.get("file");
  underWay += 1;
  queue = queue.then(() => (size > MAX_BYTES || signal?.aborted ? { status: 413 } : post(body, bar, signal)));
  const { status, response } = await queue;
  underWay -= 1;
  if (status === 401) showTrouble(status);
  const cause = { 0: "Afterword cannot be reached.", 413: "It is larger than 25 MB." }[status] ?? "The server did not take it.";
  return { isFinal: [413, 422].includes(status), ...(response ?? { error: `“${name}” was not added. ${cause}` }) };
}

addEventListener("beforeunload", (event) => underWay && event.preventDefault());
