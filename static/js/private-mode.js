// Private is a mode of the play screen's box. The server remembers it, and this browser too, for when that is out of reach.

import { aids } from "./drafts.js";
import { ajax } from "./requests.js";
import { account, inBrowser } from "./storage.js";

const NAME = `afterword:private:${aids.campaign}`;

export function keepMode(tick) {
  const store = (isSent) => inBrowser.write(NAME, { account, isOn: tick.checked, isSent });
  const stored = inBrowser.read(NAME);
  const isOurs = stored?.account === account;
  // A copy is older than what this browser knows.
  if (isOurs && (!stored.isSent || tick.closest("[copy]"))) tick.checked = stored.isOn;
  if (isOurs && !stored.isSent) ajax("POST", tick.getAttribute("hx-post"), { source: tick });
  else if (isOurs || tick.checked) store(true);

  tick.addEventListener("change", () => store(false));
  tick.addEventListener("htmx:afterRequest", ({ detail }) => store(detail.xhr.status === 200 && detail.requestConfig.formData.has("private") === tick.checked));
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-private]")) return;
    event.preventDefault();
    tick.click();
    tick.form.elements.markdown.focus();
  });
  // Another tab can turn it on here too, but never off behind the player's back.
  addEventListener("storage", ({ key }) => {
    if (key === NAME && inBrowser.read(NAME)?.isOn) tick.checked = true;
  });
}
