"""The whole cast: subjects that the player has saved, roles from the game, and names that notes link to.

Only subjects are stored. The others are derived from play, so an undo removes them and readers never see them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.db.models.functions import Left

from campaigns.common.folding import fold
from campaigns.journal.cast import subjects
from campaigns.journal.cast.roles import Casting, G, Role, Who
from campaigns.journal.markdown import prose
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Picture, Subject
from campaigns.journal.privacy.private_names import renamings

FATES_PER_PAGE = 20


@dataclass
class Member:
    name: str
    # Every folded name that refers to this member.
    keys: set[str]
    subject: Subject | None = None
    roles: list[Role] = field(default_factory=list)
    # How many notes link it.
    links: int = 0

    @property
    def role(self) -> Role | None:
        return self.roles[-1] if self.roles else None

    @property
    def kind(self) -> str:
        """Return the member's kind, or "" for a name that is only linked from notes."""
        return known.kind if (known := self.subject or self.role) else ""

    @property
    def is_protagonist(self) -> bool:
        return bool(self.role and self.role.is_protagonist)

    @property
    def is_gone(self) -> bool:
        return bool((self.subject and self.subject.closed) or (self.role and self.role.is_gone))

    @property
    def hint(self) -> str:
        what = self.role.title.lower() if self.role else self.kind or "linked"
        return f"{what} · private" if self.subject and self.subject.private else what


class Roster:
    def __init__(self, campaign: Campaign, casting: Casting[G], state: G) -> None:
        self.campaign, self._casting, self._state = campaign, casting, state
        self.members: list[Member] = []
        self._by_key: dict[str, Member] = {}
        self._add_subjects()
        self._add_roles(casting.roles(campaign, state))
        self._add_linked()

    def named(self, name: str) -> Member | None:
        return self._by_key.get(fold(name))

    def _add(self, member: Member, key: str) -> Member:
        self.members.append(member)
        self._by_key[key] = member
        return member

    def _alias(self, member: Member, key: str) -> None:
        """Add another name for the member, unless it is taken: a current name wins over a former one."""
        if self._by_key.setdefault(key, member) is member:
            member.keys.add(key)

    def _add_subjects(self) -> None:
        subjects = self.campaign.subjects.defer("markdown", "html", "folded").order_by("key")
        for subject in subjects.annotate(opening=Left("html", prose.ENDING)):
            subject.html = subject.opening
            self._add(Member(subject.name, {subject.key}, subject), subject.key)
        for member in self.members:
            for key in member.subject.former_keys if member.subject else ():
                self._alias(member, key)

    def _add_roles(self, roles: list[Role]) -> None:
        former = _former_names(self.campaign)
        held = {fold(role.name) for role in roles if role.number}
        # Facts may name a place by a spelling that was later corrected. Do not list that as a second place.
        misspelt = {old for role in roles for old in former.get(fold(role.name), ())} - held
        for role in roles:
            key = fold(role.name)
            if key in misspelt and role.is_gone:
                continue
            earlier = sorted(former.get(key, set()) - held - {key})
            member = next(filter(None, map(self._by_key.get, (key, *earlier))), None)
            member = member or self._add(Member(role.name, {key}), key)
            if not member.subject or member.subject.key in earlier:
                member.name = role.name
            member.roles.append(role)
            for each in (key, *earlier):
                self._alias(member, each)

    def _add_linked(self) -> None:
        """Add the names that notes link to. [[Ida]] means Ida Marchetti if the game has no other Ida."""
        by_word: dict[str, list[Member]] = {}
        for member in self.members:
            for word in set(fold(member.name).split()) if member.role and member.kind == "character" else ():
                by_word.setdefault(word, []).append(member)
        for each in subjects.linked(self.campaign):
            if len(meant := by_word.get(each.key, [])) == 1:
                self._alias(meant[0], each.key)
            if each.key in self._by_key:
                self._by_key[each.key].links += each.notes
            elif len(each.name) <= MAX_TITLE:
                self._add(Member(each.name, {each.key}, links=each.notes), each.key)

    def traits(self, member: Member) -> Sequence[tuple[str, str]]:
        return self._casting.traits(self.campaign, self._state, member.role) if member.role else ()

    def befell(self, member: Member, before: int | None = None) -> tuple[list[tuple[Entry, str]], int | None]:
        """Return the member's latest events in order of play, and the `before` value for earlier ones, if any."""
        if not member.roles:
            return [], None
        numbers = frozenset(role.number for role in member.roles)
        who = Who(numbers, frozenset(member.keys), member.is_protagonist)
        entries = self.campaign.entries.filter(kind__in=self._casting.kinds).defer("folded").order_by("-number")
        entries = entries.filter(number__lt=before) if before else entries
        told = ((entry, self._casting.befell(entry.fact, who)) for entry in entries.iterator(200))
        found = list(islice((each for each in told if each[1]), FATES_PER_PAGE + 1))
        shown = found[:FATES_PER_PAGE][::-1]
        return shown, shown[0][0].number if len(found) > FATES_PER_PAGE else None


def _former_names(campaign: Campaign) -> dict[str, set[str]]:
    former: dict[str, set[str]] = {}
    for _, old, new in renamings(campaign):
        former[new] = {old, *islice(former.get(old, ()), subjects.MAX_SPELLINGS)}
    return former


def portraits(campaign: Campaign, *, with_private: bool) -> dict[str, Picture]:
    """Map each folded name, current or former, to its portrait. This is much cheaper than building a Roster."""
    if not campaign.picture_bytes:
        return {}
    rows = list(campaign.subjects.values_list("key", "former_keys", "picture", "private"))
    # A current name wins over another subject's former name.
    keys = {
        name: (picture if with_private or not private else "")
        for _, former, picture, private in rows
        for name in former
    }
    keys |= {name: (picture if with_private or not private else "") for name, _, picture, private in rows}
    if any(keys.values()):
        for name, earlier in _former_names(campaign).items():
            keys.setdefault(name, next((keys[each] for each in sorted(earlier) if each in keys), ""))
    return {name: campaign.picture_by_key[key] for name, key in keys.items() if key and key in campaign.picture_by_key}
