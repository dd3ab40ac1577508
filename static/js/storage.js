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
