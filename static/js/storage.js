// Storage may be full or switched off, and everything else has to work all the same.

function shelf(open) {
  const attempt = (action, otherwise) => {
    try {
      return action(open());
    } catch {
      return otherwise;
    }
  };
  return {
    read: (name) => attempt((storage) => JSON.parse(storage.getItem(name)), null),
    write: (name, value) => attempt((storage) => storage.setItem(name, JSON.stringify(value)) ?? true, false),
    drop: (name) => attempt((storage) => storage.removeItem(name)),
    names: (prefix) => attempt((storage) => Object.keys(storage).filter((name) => name.startsWith(prefix)), []),
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);

// The names of what is stored for offline play: each kept campaign, and each thing that waits to be sent.
export const KEPT = "afterword:kept:";
export const OUTBOX = "afterword:outbox:";
// A tab tells the others here that the player has signed out. It has one channel, and so does not hear itself.
export const signingOut = new BroadcastChannel("afterword:signed-out");

// Whoever the page was made for.
export const account = document.querySelector("meta[name=account]")?.content;
export const isKept = (campaign) => inBrowser.read(KEPT + campaign)?.account === account;
