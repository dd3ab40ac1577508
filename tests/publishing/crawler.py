"""A reader who follows every link."""

from urllib.parse import urldefrag, urljoin, urlsplit

from django.test import Client

from tests.helpers.tab import Page

PARTS = ("", "who/", "cast/", "chronicle/", "feed/", "new/")


def crawl(link, guessing=True):
    """Every response by address. While `guessing`, it also tries the addresses of what is not shown."""
    root, client, found = link.get_absolute_url(), Client(), {}
    campaign = link.campaign
    numbers = {*campaign.entries.values_list("number", flat=True), *campaign.notes.values_list("number", flat=True)}
    numbers = numbers if guessing else ()
    headings = campaign.entries.exclude(chapter="", scene="") if guessing else ()
    paths = [
        *PARTS,
        *(f"entries/{number}/" for number in numbers),
        *(f"chapters/{each.number}/" for each in headings),
    ]
    waiting = [root + path + query for path in paths for query in ("", "?dice=on")]
    # The switch on each page of the story leads to every other detail that the link offers.
    waiting += [
        f"{root}{path}={each.place}" for path in ("?from", "?contents", "chronicle/?before") for each in headings
    ]
    while waiting:
        address = urldefrag(waiting.pop()).url
        if address in found or not address.startswith(root):
            continue
        found[address] = page = Page(None, address, client.get(address))
        if page.status == 302:
            waiting.append(page.response["Location"])
        elif "html" in page.response["Content-Type"]:
            links = page.soup.select("a[href], link[href]")
            for each in (
                links
                if guessing
                else [each for each in links if "anchor" not in each.get("class", ())] + page.soup.select(".anchor")[:1]
            ):
                waiting.append(urlsplit(urljoin(address, each["href"]))._replace(scheme="", netloc="").geturl())
    return found


def source(pages):
    """With the headers."""
    return "\n".join(page.response.serialize().decode(errors="replace") for page in pages.values())
