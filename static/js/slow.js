// A form with data-slow says that it is working. One that fetches a file also says when it is done.

function say(form, text, kind) {
  let line = form.querySelector(".progress");
  if (!line) {
    line = form.appendChild(document.createElement("p"));
    line.role = "status";
  }
  line.className = `progress ${kind}`;
  line.textContent = text;
}

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''(.*)/i);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="(.*)"/)[1];
}

async function fetchFile(form, address) {
  const response = await fetch(address);
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const said = page.querySelector("main .error") ?? page.querySelector("main h1");
    const cause = response.redirected ? "You are signed out. Reload the page to sign in." : said?.textContent;
    return say(form, cause ?? "That did not work. Try again.", "error");
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = fileName(disposition);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const remark = decodeURIComponent(response.headers.get("Afterword-Remark") ?? "");
  say(form, `${link.download} is in your downloads. ${remark}`, remark ? "notice" : "help");
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.slow) return;
  const isBusy = form.querySelector(".progress.working");
  if (isBusy || form.method === "get") event.preventDefault();
  if (isBusy) return;
  say(form, form.dataset.slow, "working");
  if (form.method !== "get") return;
  const address = new URL(submitter?.getAttribute("formaction") ?? form.action, location.href);
  address.search = new URLSearchParams(new FormData(form, submitter));
  await fetchFile(form, address).catch(() => say(form, "Afterword cannot be reached. Try again.", "error"));
});

// Back can bring the page back as it was left.
window.addEventListener("pageshow", () => {
  for (const line of document.querySelectorAll(".progress.working")) say(line.parentElement, "", "");
});
