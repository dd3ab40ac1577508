"""What a player has before their eyes, without scrolling."""

# A point is in view if nothing hides it, neither the window's edge nor a scroller's nor anything on top.
SEES = """
const sees = (element, { left, top, width, height }) => {
  const there = document.elementsFromPoint(left + width / 2, top + height / 2).find((each) => !each.matches(".shield"));
  return width > 1 && height > 1 && element.contains(there ?? null);
};
"""

WORDS = """() => {
  let count = 0;
  for (const prose of document.querySelectorAll("#journal .prose")) {
    const texts = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { index, 0: word } of texts.currentNode.data.matchAll(/[\\p{L}\\p{N}]\\S*/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        count += sees(prose, range.getBoundingClientRect());
      }
    }
  }
  return count;
}"""

CONTROLS = """() => [...document.querySelectorAll("main :is(a[href], button, input, select, textarea, summary)")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .filter((each) => [...each.getClientRects()].some((box) => sees(each, box)))
  .map((each) => (each.ariaLabel ?? each.textContent).trim().replace(/\\s+/g, " "))"""

# Every run of digits that the window or a clipping box cuts at the side. A row that scrolls sideways cuts nothing.
CUT_FIGURES = """() => {
  const cut = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: holder } = texts.currentNode;
    const isExempt = holder.closest(".unseen, .gauge .standing, bdi, option, h1, .mirror, .one-row, .run > summary");
    if (isExempt || !holder.checkVisibility({ visibilityProperty: true })) continue;
    for (const { index, 0: digits } of data.matchAll(/\\d+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + digits.length);
      const { left, right, width } = range.getBoundingClientRect();
      let isCut = width > 0 && (left < 0 || right > innerWidth);
      for (let box = holder; box && width; box = box.parentElement) {
        const [{ overflowX, display }, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
        if (display === "contents") continue;
        if (overflowX !== "visible" && (left < edges.left - 1 || right > edges.right + 1)) isCut = true;
      }
      if (isCut) cut.push(holder.parentElement.textContent.trim().replace(/\\s+/g, " ").slice(-80));
    }
  }
  return [...new Set(cut)];
}"""

WHOLLY = """(element) => {
  const { left, top, bottom, width } = element.getBoundingClientRect();
  return [top + 2, bottom - 6].every((y) => sees(element, { left, top: y, width, height: 4 }));
}"""


def _seeing(function):
    return f"(argument) => {{ {SEES} return ({function})(argument); }}"


def words(page):
    """How many words of the player's prose."""
    return page.evaluate(_seeing(WORDS))


def controls(page):
    """The name of everything in the middle that can be pressed or typed in, also if only a hover would show it."""
    return page.evaluate(_seeing(CONTROLS))


def cut_figures(page):
    return page.evaluate(CUT_FIGURES)


def is_whole(locator):
    return locator.evaluate(_seeing(WHOLLY))


def share(page, selector):
    """How much of the window's height it takes."""
    return page.locator(selector).bounding_box()["height"] / page.viewport_size["height"]
