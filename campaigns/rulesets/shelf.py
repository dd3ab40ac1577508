"""An account's packages, and the campaigns that play by them."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.common.wording import counted
from campaigns.common.wording import listed as in_words
from campaigns.journal import quota
from campaigns.journal.models import Campaign
from campaigns.rulesets import cache
from campaigns.rulesets.models import SHORT, PackageUse, StoredPackage
from campaigns.rulesets.rules.contents import Article, Asset, Move, Package, Site, Table, Truth
from campaigns.rulesets.rules.limits import MAX_PACKAGES, MAX_TOGETHER, BadPackage
from campaigns.rulesets.rules.merging import merged
from campaigns.rulesets.rules.reading import read_package
from campaigns.rulesets.rules.ruleset import Ruleset

_COUNTED = {Move: "move", Asset: "asset", Table: "table", Truth: "truth", Site: "site", Article: "article"}


class Missing(Exception):
    def __init__(self) -> None:
        super().__init__("A package that this campaign plays by is not in your library. Add the same file again.")


def packages(owner: int) -> QuerySet[StoredPackage]:
    """Listed or not, without their content."""
    return StoredPackage.objects.filter(owner=owner).defer("content").order_by("pk")


def listed(owner: int) -> list[StoredPackage]:
    """The library's rulesets, each with its `expansions`."""
    rows = list(packages(owner).filter(is_listed=True))
    for row in rows:
        row.expansions = [each for each in rows if each.ruleset_key == row.key]
    return sorted((row for row in rows if not row.ruleset_key), key=lambda row: row.title.casefold())


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content(stored: StoredPackage) -> bytes:
    return zlib.decompress(stored.content)


def prepared(owner: int, data: bytes) -> StoredPackage:
    """Read a file into an unsaved row, or raise `BadPackage`. This is slow, so call it outside a transaction."""
    package = read_package(data)
    return StoredPackage(
        owner_id=owner,
        digest=digest_of(data),
        key=package.id,
        ruleset_key=package.ruleset,
        title=package.title,
        credit=package.credit,
        summary=_summary(package),
        content=zlib.compress(data),
    )


def _summary(package: Package) -> str:
    counts = Counter(type(each) for each in package.entries)
    return in_words(counted(counts[kind], word) for kind, word in _COUNTED.items() if counts[kind])


def add(owner: int, data: bytes) -> StoredPackage:
    """List a package, in the place of any with the same id. Raises `BadPackage` or `quota.Full`."""
    row = prepared(owner, data)
    with transaction.atomic():
        _lock(owner)
        others = packages(owner).filter(is_listed=True).exclude(digest=row.digest)
        if refusal := _refusal(row, list(others)):
            raise BadPackage(refusal)
        others.filter(key=row.key).update(is_listed=False)
        sweep(owner)
        return _stored(row)


@transaction.atomic
def bring(row: StoredPackage, *, is_listed: bool) -> StoredPackage:
    """Store a package from an archive. It displaces none, and stays off the list where it would have to."""
    _lock(row.owner_id)
    others = list(packages(row.owner_id).filter(is_listed=True))
    row.is_listed = is_listed and all(each.key != row.key for each in others) and not _refusal(row, others)
    return _stored(row)


def _refusal(row: StoredPackage, others: list[StoredPackage]) -> str:
    same = next((each for each in others if each.key == row.key), None)
    if same and same.ruleset_key != row.ruleset_key:
        return f"“{same.title}” in your library has the same id, “{row.key}”, and is another kind of package."
    if row.ruleset_key and not any(each.key == row.ruleset_key and not each.ruleset_key for each in others):
        return (
            f"“{row.title}” is an expansion for the ruleset “{row.ruleset_key}”, which is not in your library. "
            "Add that ruleset first."
        )
    if not same and len(others) >= MAX_PACKAGES:
        return f"A library holds at most {MAX_PACKAGES} packages. Delete one first."
    if not same and row.ruleset_key and sum(e.ruleset_key == row.ruleset_key for e in others) >= MAX_TOGETHER - 1:
        return f"A ruleset has at most {MAX_TOGETHER - 1} expansions. Delete one first."
    return ""


def _stored(row: StoredPackage) -> StoredPackage:
    if present := packages(row.owner_id).filter(digest=row.digest).first():
        if row.is_listed and not present.is_listed:
            present.is_listed = True
            present.save(update_fields=["is_listed"])
        return present
    quota.charge(row.owner_id, quota.weight([row]))
    row.save()
    return row


@transaction.atomic
def remove(stored: StoredPackage) -> None:
    """Take it off the list, and a ruleset's expansions with it."""
    _lock(stored.owner_id)
    shown = packages(stored.owner_id).filter(is_listed=True)
    if shown.filter(pk=stored.pk).exists():
        shown.filter(Q(pk=stored.pk) | Q(ruleset_key=stored.key)).update(is_listed=False)
    sweep(stored.owner_id)


def sweep(owner: int) -> None:
    """Delete the packages that are neither listed nor used."""
    uses = PackageUse.objects.filter(campaign__owner=owner, digest=OuterRef("digest"))
    unused = packages(owner).filter(~Exists(uses), is_listed=False)
    if weight := quota.stored_weight(unused):
        quota.add(owner, -weight)
        unused.delete()
        cache.forget(owner)


def _lock(owner: int) -> None:
    list(User.objects.select_for_update(no_key=True).filter(pk=owner).values_list("pk"))


def load(owner: int, digests: tuple[str, ...]) -> Ruleset:
    """The ruleset's digest comes first."""
    if ruleset := cache.get((owner, digests)):
        return ruleset
    rows = {row.digest: row for row in StoredPackage.objects.filter(owner=owner, digest__in=digests[:MAX_TOGETHER])}
    if not digests or not rows.keys() >= set(digests):
        raise Missing
    files = [content(rows[digest]) for digest in dict.fromkeys(digests)]
    ruleset = merged([read_package(each) for each in files])
    cache.keep((owner, digests), ruleset, sum(map(len, files)))
    return ruleset


def use(campaign: Campaign, digests: Sequence[str]) -> None:
    """Record the campaign's present packages. Its earlier ones stay in use."""
    wanted = {digest: place for place, digest in enumerate(dict.fromkeys(digests))}
    uses = PackageUse.objects.filter(campaign=campaign)
    if dict(uses.exclude(place=None).values_list("digest", "place")) != wanted:
        uses.update(place=None)
        PackageUse.objects.bulk_create(
            [PackageUse(campaign=campaign, digest=digest, place=place) for digest, place in wanted.items()],
            update_conflicts=True,
            update_fields=["place"],
            unique_fields=["campaign", "digest"],
        )


def keep_for(campaign: Campaign, digests: Iterable[str]) -> None:
    """Keep packages for a campaign's past, without making them its present ones."""
    PackageUse.objects.bulk_create((PackageUse(campaign=campaign, digest=e) for e in digests), ignore_conflicts=True)


def used_by(campaign: Campaign) -> tuple[str, ...]:
    uses = PackageUse.objects.filter(campaign=campaign).exclude(place=None)
    return tuple(uses.order_by("place").values_list("digest", flat=True))


def ever_used_by(campaign: Campaign) -> list[str]:
    return list(PackageUse.objects.filter(campaign=campaign).order_by("pk").values_list("digest", flat=True))


def address(owner: int, digests: Sequence[str], id: str = "") -> str:
    """An entry's page, or without an id the front page, as these very packages make it. This makes no query."""
    front = reverse("ruleset", args=[digests[0][:SHORT]])
    return f"{front}{id and f'{id}/'}?with={'.'.join(each[:SHORT] for each in digests[1:])}"
