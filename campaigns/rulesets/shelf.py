"""An account's packages, and the campaigns that play by them."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Added:
    stored: StoredPackage
    # Itself, or the one that it expands.
    ruleset: StoredPackage
    replaced: StoredPackage | None
    unread: tuple[str, ...]

    @property
    def remark(self) -> str:
        remark = f"“{self.stored}” is in your library{self.stored.summary and f', with {self.stored.summary}'}."
        if self.replaced:
            remark += f" It replaces your earlier “{self.replaced}”, which the campaigns that play by that keep."
        return remark


def packages(owner: int) -> QuerySet[StoredPackage]:
    """Listed or not, without their content."""
    return StoredPackage.objects.filter(owner=owner).defer("content").order_by("pk")


def listed(owner: int) -> list[StoredPackage]:
    """The library's rulesets, each with its `expansions`."""
    rows = list(packages(owner).filter(is_listed=True))
    for row in rows:
        row.expansions = [each for each in rows if each.ruleset_key == row.key]
    return sorted((row for row in rows if not row.ruleset_key), key=lambda row: row.title.casefold())


def by_short(owner: int) -> dict[str, StoredPackage]:
    return {row.short: row for row in packages(owner)}


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content(stored: StoredPackage) -> bytes:
    return zlib.decompress(stored.content)


def prepared(owner: int, data: bytes) -> StoredPackage:
    """Read a file into an unsaved row, or raise `BadPackage`. This is slow, so call it outside a transaction."""
    return _read(owner, data)[0]


def _read(owner: int, data: bytes) -> tuple[StoredPackage, tuple[str, ...]]:
    package = read_package(data)
    row = StoredPackage(
        owner_id=owner,
        digest=digest_of(data),
        key=package.id,
        ruleset_key=package.ruleset,
        title=package.title,
        credit=package.credit,
        summary=_summary(package),
        content=zlib.compress(data),
    )
    return row, package.unread


def _summary(package: Package) -> str:
    counts: Counter[object] = Counter(type(each) for each in package.entries)
    return in_words(counted(counts[kind], word) for kind, word in _COUNTED.items() if counts[kind])


def add(owner: int, data: bytes) -> StoredPackage:
    """List a package, in the place of any with the same id. Raises `BadPackage` or `quota.Full`."""
    return add_all(owner, [data])[0].stored


def add_all(owner: int, files: Iterable[bytes]) -> list[Added]:
    """All or none, and rulesets before expansions."""
    read = sorted((_read(owner, data) for data in files), key=lambda each: bool(each[0].ruleset_key))
    with transaction.atomic():
        _lock(owner)
        return [_add(row, unread) for row, unread in read]


def _add(row: StoredPackage, unread: tuple[str, ...]) -> Added:
    others = packages(row.owner_id).filter(is_listed=True).exclude(digest=row.digest)
    if refusal := _refusal(row, list(others)):
        raise BadPackage(refusal)
    replaced = others.filter(key=row.key).first()
    others.filter(key=row.key).update(is_listed=False)
    if replaced:
        sweep(row.owner_id)
    stored = _stored(row)
    return Added(stored, ruleset_of(stored) or stored, replaced, unread)


def ruleset_of(stored: StoredPackage) -> StoredPackage | None:
    """The listed ruleset that it is, or expands."""
    return packages(stored.owner_id).filter(is_listed=True, key=stored.ruleset_key or stored.key).first()


def store_unlisted(row: StoredPackage) -> None:
    row.is_listed = False
    _stored(row)


def list_if_free(owner: int, digests: Sequence[str]) -> None:
    """List what an import has brought, but for those that would displace another package or lack their ruleset."""
    rows = {row.digest: row for row in packages(owner)}
    shown = [row for row in rows.values() if row.is_listed]
    for row in sorted((rows[each] for each in digests if each in rows), key=lambda row: bool(row.ruleset_key)):
        if all(each.key != row.key for each in shown) and not _refusal(row, shown):
            packages(owner).filter(pk=row.pk).update(is_listed=True)
            shown.append(row)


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


def abandoned() -> QuerySet[StoredPackage]:
    """Everyone's packages that are neither listed nor used."""
    uses = PackageUse.objects.filter(campaign__owner=OuterRef("owner"), digest=OuterRef("digest"))
    return StoredPackage.objects.filter(~Exists(uses), is_listed=False).defer("content")


def sweep(owner: int) -> None:
    unused = abandoned().filter(owner=owner)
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
    """Those that are stored: its present ones in order, and then the earlier ones."""
    uses = campaign.package_uses.filter(digest__in=packages(campaign.owner_id).values("digest"))
    found = uses.values_list("place", "digest")
    return [digest for _, digest in sorted((MAX_PACKAGES if at is None else at, digest) for at, digest in found)]


def played_by(campaign: Campaign) -> Ruleset | None:
    """None if it has no ruleset, or that is missing."""
    try:
        return load(campaign.owner_id, digests) if (digests := used_by(campaign)) else None
    except Missing:
        return None


def address(owner: int, digests: Sequence[str], id: str = "") -> str:
    """An entry's page, or without an id the front page, as these very packages make it. This makes no query."""
    front = reverse("ruleset", args=[digests[0][:SHORT]])
    return f"{front}{id and f'{id}/'}?with={'.'.join(each[:SHORT] for each in digests[1:])}"
