// What is pinned at the foot of the screen while the desk's card is further down, and scrolling to that card.

export const desk = document.getElementById("desk");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// A keyboard on the screen leaves no room for a bar beside the text box.
const cramped = matchMedia("(pointer: coarse), (width < 40rem), (height < 34rem)");
// Less of a card than this is no room for its bar.
const SLIVER = 190;

const headroom = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

// Where a smooth scroll will end. What is pinned goes by that, so that nothing flickers on the way.
let destination = null;
let arrival;
// A bar that came back between a press and its release would take the click.
let isPressed = false;

export const stillToScroll = () => (destination === null ? 0 : destination - scrollY);

export function pin() {
  if (isPressed) return;
  const top = desk.getBoundingClientRect().top - stillToScroll();
  const crux = [...desk.querySelectorAll("[data-crux]")].findLast((each) => each.checkVisibility()) ?? desk.querySelector("h2");
  const bar = desk.querySelector(".bar");
  const isCovered = crux.getBoundingClientRect().bottom - stillToScroll() + bar.offsetHeight > innerHeight;
  const focus = document.activeElement;
  const isBegun = bar.contains(focus) && focus.matches("input[type=text]");
  const states = {
    ahead: isCovered && !isBegun && top > headroom() + 8 && desk.querySelector(".way-down") !== null,
    "out-of-sight": top > innerHeight - SLIVER,
    writing: cramped.matches && focus.matches(".writer *"),
    typing: focus.matches("textarea, input[type=text], input[type=number]") && !isBegun,
  };
  for (const [name, holds] of Object.entries(states)) desk.classList.toggle(name, holds);
}

// Shows as much as fits from `first` down to the foot of the desk.
export function reveal(first, behavior = calm.matches ? "instant" : "smooth") {
  const top = first.getBoundingClientRect().top - headroom();
  const bottom = desk.getBoundingClientRect().bottom - innerHeight + 16;
  const end = Math.max(0, scrollY + Math.min(top, bottom));
  destination = behavior === "smooth" ? end : null;
  scrollTo({ top: end, behavior });
  clearTimeout(arrival);
  arrival = setTimeout(() => {
    destination = null;
    pin();
  }, 800);
  pin();
}

function release() {
  if (!isPressed) return;
  isPressed = false;
  setTimeout(pin);
}

addEventListener("mousedown", ({ target }) => (isPressed = !target.closest("select")), true);
// A menu or a drag can swallow the release.
for (const name of ["mouseup", "dragend", "contextmenu", "keydown", "wheel"]) {
  addEventListener(name, release, { capture: true, passive: true });
}
for (const name of ["scroll", "resize", "focusin"]) addEventListener(name, pin);
addEventListener("focusout", () => setTimeout(pin));
new ResizeObserver(() => requestAnimationFrame(pin)).observe(desk.parentElement);
