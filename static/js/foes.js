// A conflict stays with the foe last chosen, so that the next blow does not land on the first in the list.

import { desk } from "./desk.js";

const against = () => desk.querySelector("[data-name=fight] select[name=against]");
let chosen = null;

desk.addEventListener("change", ({ target }) => {
  if (target === against()) chosen = target.value;
});

desk.addEventListener("htmx:afterSwap", () => {
  const field = against();
  if (field && [...field.options].some((option) => option.value === chosen)) field.value = chosen;
});
