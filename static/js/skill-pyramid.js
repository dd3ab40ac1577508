// <skill-pyramid>: tapping a skill puts it in the highest empty place, and tapping it again takes it out.

class SkillPyramid extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", ({ target }) => this.#place(target.closest("[data-place]")?.dataset.place));
    this.closest("form").addEventListener("input", () => this.#markPlaced());
    this.#markPlaced();
  }

  get #places() {
    return [...this.querySelectorAll(".places select")];
  }

  #place(skill) {
    const held = this.#places.find((place) => place.value === skill);
    const place = held ?? this.#places.find((each) => !each.value);
    this.querySelector("[data-full]").hidden = !skill || Boolean(place);
    if (!skill || !place) return;
    place.value = held ? "" : skill;
    place.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #markPlaced() {
    const placed = this.#places.map((place) => place.value);
    for (const chip of this.querySelectorAll("[data-place]")) chip.ariaPressed = String(placed.includes(chip.dataset.place));
  }
}

customElements.define("skill-pyramid", SkillPyramid);
