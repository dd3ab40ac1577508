// Offers a returning reader the place where they stopped, and what is new. It is kept in their browser alone.

const story = document.querySelector("[data-log]");
const news = document.querySelector("[data-news]");
const key = `reading:${story?.dataset.log ?? news?.dataset.news}`;
const PAUSE = 300;

// Without storage, the page is as it was.
function update(change) {
  try {
    const kept = JSON.parse(localStorage.getItem(key)) ?? {};
    localStorage.setItem(key, JSON.stringify(Object.assign(kept, change(kept))));
    return kept;
  } catch {
    return {};
  }
}

function offer(id, prepare) {
  const link = document.getElementById(id);
  if (!link) return;
  prepare(link);
  link.hidden = link.parentElement.hidden = false;
}

function keepPlace() {
  const entries = [...story.children].filter((entry) => entry.querySelector(".anchor"));
  const at = entries.findIndex((entry) => entry.getBoundingClientRect().bottom > 40);
  // Looking at the cover is not reading on.
  if (at < 0 || (document.getElementById("returning") && story.getBoundingClientRect().top > 0)) return;
  const heading = entries.slice(0, at + 1).flatMap((entry) => [...entry.querySelectorAll(".chapter h2, .plate h3")]).at(-1);
  update(() => ({ address: entries[at].querySelector(".anchor").href, heading: heading?.textContent ?? document.title }));
}

if (news) update(() => ({ since: null }));

if (story) {
  const newest = Number(story.dataset.newest);
  // `since` stays until the reader has looked at what is new.
  const { address, heading, since } = update((kept) => ({
    since: kept.since ?? (newest > kept.newest ? kept.newest : null),
    newest: Math.max(newest, kept.newest ?? 0),
  }));
  if (address) {
    offer("stopped", (link) => {
      link.href = address;
      link.querySelector("bdi").textContent = heading;
    });
  }
  if (Number.isInteger(since) && since < newest) offer("news", (link) => Object.assign(link, { search: `${link.search}${link.search && "&"}since=${since}` }));
  let due = setTimeout(keepPlace, PAUSE);
  addEventListener("scroll", () => {
    clearTimeout(due);
    due = setTimeout(keepPlace, PAUSE);
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-large]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  import("./enlarged.js").then(({ enlarge }) => enlarge(link));
});
