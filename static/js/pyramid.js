// Tapping a skill puts it in the pyramid's highest empty place, and tapping it again takes it out.

const places = () => [...document.querySelectorAll(".places select")];

function markPlaced() {
  const placed = places().map((place) => place.value);
  for (const chip of document.querySelectorAll("[data-place]")) chip.ariaPressed = String(placed.includes(chip.dataset.place));
}

document.addEventListener("click", ({ target }) => {
  const skill = target.closest("[data-place]")?.dataset.place;
  if (!skill) return;
  const held = places().find((place) => place.value === skill);
  const place = held ?? places().find((each) => !each.value);
  if (place) place.value = held ? "" : skill;
  markPlaced();
});

document.addEventListener("change", markPlaced);
document.addEventListener("htmx:afterSettle", markPlaced);
markPlaced();
