// Fate Solo's skill rolls, whose buttons can be in view while the choices above them are not.

import { desk } from "./pinning.js";

const field = (name) => desk.querySelector(`#move select[name=${name}]`);
const chosen = (name) => field(name).selectedOptions[0].textContent;
// A conflict stays with the foe last chosen, so that the next blow does not land on the first in the list.
const foe = () => (desk.querySelector("[data-name=fight]") ? field("against") : null);
let lastFoe = null;
// A contest stays with its skill in the same way.
let lastSkill = null;

function echo() {
  const line = desk.querySelector("[data-echo]");
  if (!line) return;
  const skill = desk.querySelector("[name=skill]:checked")?.parentElement.textContent;
  const against = chosen(field("rating")?.checkVisibility() ? "rating" : "against");
  line.textContent = `${skill ?? "Choose a skill, to roll"} against ${against}`;
}

desk.addEventListener("change", ({ target }) => {
  if (target === foe()) lastFoe = target.value;
  if (target.matches("[data-name=exchange] [name=skill]")) lastSkill = target.value;
  echo();
});

desk.addEventListener("htmx:afterSwap", () => {
  if ([...(foe()?.options ?? [])].some((option) => option.value === lastFoe)) foe().value = lastFoe;
  const skill = desk.querySelector(`[data-name=exchange]:not(:has([name=skill]:checked)) [name=skill][value="${lastSkill}"]`);
  if (skill) skill.checked = true;
  echo();
});

echo();
