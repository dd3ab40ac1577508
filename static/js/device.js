// On every page of an account: installs the service worker, and looks after what this device keeps, if anything.

import { inBrowser, inTab, KEPT, OUTBOX, signingOut } from "./storage.js";

signingOut.addEventListener("message", () => {
  document.body.replaceChildren();
  for (const name of inTab.names("afterword:")) inTab.drop(name);
  location.replace("/");
});

// It is missing over plain HTTP, and a browser may refuse it. All else works without.
// Left to itself, it may take its time to look for a new release.
navigator.serviceWorker?.register("/service-worker.js").then((worker) => worker?.active && worker.update()).catch(() => {});

if ([KEPT, OUTBOX].some((prefix) => inBrowser.names(prefix).length)) import("./copies.js").then(({ tend }) => tend());
