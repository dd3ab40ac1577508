// A picture over the whole page. A press shows it at its full size, around that spot.

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

export function enlarge(link) {
  if (document.querySelector("dialog.enlarged")) return;
  const image = element("img", { src: link.href, alt: link.querySelector("img").alt, onclick: (event) => zoom(event.offsetX / image.width, event.offsetY / image.height) });
  const frame = element("div", { tabIndex: 0 }, image);
  const switcher = element("button", { onclick: () => zoom(0.5, 0.5) }, "Full size");
  const close = element("button", { onclick: () => dialog.close(), autofocus: true }, "Close");
  const dialog = element("dialog", { className: "enlarged", onclose: () => dialog.remove() }, frame, element("p", {}, switcher, close));

  function zoom(across, down) {
    switcher.textContent = dialog.classList.toggle("zoomed") ? "Fit the screen" : "Full size";
    frame.scrollTo(across * image.width - frame.clientWidth / 2, down * image.height - frame.clientHeight / 2);
  }

  dialog.setAttribute("aria-label", "The picture, large");
  // The page's own keys rest meanwhile.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
}
