// As much of popovers as Afterword uses. It is loaded only where they are missing: Safari 16, and Firefox before 125.

// By popover: what had the focus before it opened.
const openers = new WeakMap();
const open = () => [...document.querySelectorAll("[data-open]:not([popover=manual])")];

function toggle(popover, isOpen = !popover.hasAttribute("data-open")) {
  const tell = (name) => popover.dispatchEvent(Object.assign(new Event(name), { newState: isOpen ? "open" : "closed" }));
  tell("beforetoggle");
  if (isOpen) openers.set(popover, document.activeElement);
  else if (popover.contains(document.activeElement)) openers.get(popover).focus();
  popover.toggleAttribute("data-open", isOpen);
  tell("toggle");
}

HTMLElement.prototype.togglePopover = function () {
  toggle(this);
};

const targetOf = (element) => document.getElementById(element.closest("[popovertarget]")?.getAttribute("popovertarget"));

document.addEventListener("click", ({ target }) => {
  const popover = targetOf(target);
  if (!popover) return;
  for (const other of open()) if (other !== popover) toggle(other, false);
  toggle(popover);
});

// Not on a click, which iOS sends only from what it takes for a control.
document.addEventListener("pointerup", ({ target }) => {
  for (const popover of open()) if (!popover.contains(target) && popover !== targetOf(target)) toggle(popover, false);
});

// After the page's own keys, which leave Escape alone while one is open.
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented) for (const popover of open()) toggle(popover, false);
});
