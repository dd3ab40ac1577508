"""The one card on which the campaign's setting is made and changed."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any
from zlib import crc32

import msgspec
from django import forms

from campaigns.common.fields import LineField, ProseField
from campaigns.games.postfactum.models import Danger as DangerRow
from campaigns.games.postfactum.models import Setup
from campaigns.games.postfactum.rules import dangers
from campaigns.games.postfactum.rules.danger_lists import read_dangers, read_names
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS
from campaigns.games.postfactum.rules.dangers import Pair
from campaigns.games.postfactum.rules.prompts import REASONS
from campaigns.games.postfactum.rules.settings import tidy_lore
from campaigns.games.postfactum.rules.state import MAX_REASON, Danger, Lore, Phase, State
from campaigns.games.postfactum.settings import SETTINGS
from campaigns.journal.models import Campaign
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import IllegalMove, Move, is_open


@dataclass(frozen=True)
class DangerFields:
    danger: Danger
    name: forms.BoundField
    expertise: forms.BoundField
    # None while the party or the route depends on it.
    remove: forms.BoundField | None


def _lines(label: str, help_text: str = "", rows: int = 3, **attrs: str) -> ProseField:
    widget = forms.Textarea({"rows": rows, "dir": "auto", **attrs})
    return ProseField(required=False, label=label, help_text=help_text, widget=widget)


def _fingerprint(name: str, text: str) -> str:
    return f"{crc32(ascii((name, text.strip().splitlines())).encode()):x}"


class SettingForm(MoveForm[State]):
    card = "games/postfactum/cards/setting.html"
    opener = "Describe the setting"
    previews = True

    pasted = _lines(
        "Add dangers",
        "One a line, with its expertise in brackets.",
        4,
        placeholder="Drowning (Swimming)\nMutiny (Command)",
    )
    clear = forms.BooleanField(required=False, label="Remove all that can be removed")
    safe_places = _lines(
        "Safe places", "One a line. They are suggested when a party is formed, and when it comes home."
    )
    names = _lines("Names", "One a line, or all on one with commas between. They are suggested for new adventurers.")
    # A fingerprint of each text as the card showed it.
    shown = forms.Field(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        state = self.state
        self.removable = {each.number for each in state.dangers if is_open(dangers.check_removable, state, each)}
        for each in state.dangers:
            self.fields[f"d{each.number}-name"] = name_field("Danger", initial=each.name)
            self.fields[f"d{each.number}-expertise"] = name_field("Expertise against it", initial=each.expertise)
            if each.number in self.removable:
                self.fields[f"d{each.number}-remove"] = forms.BooleanField(required=False)
        for face, usual in REASONS.items():
            field = LineField(MAX_REASON, required=False, label=f"On a {face}", initial=state.lore.reason(face))
            field.widget.attrs["placeholder"] = usual
            self.fields[f"reason-{face}"] = field
        self.initial.update(safe_places="\n".join(state.lore.safe_places), names="\n".join(state.lore.names))
        self._catch_up()
        self._add_sources()

    def _catch_up(self) -> None:
        """Bring up to date whatever the player left as it was shown, so that another tab's changes survive."""
        initials = ((name, self.initial.get(name, field.initial)) for name, field in self.fields.items())
        texts = {name: text for name, text in initials if isinstance(text, str)}
        self.initial["shown"] = " ".join(_fingerprint(*each) for each in texts.items())
        if not (shown := set(self.given.get("shown", "").split())):
            return
        self.given = self.given.copy()
        for name, text in texts.items():
            is_new_danger = name.endswith(("-name", "-expertise")) and name not in self.given
            if is_new_danger or _fingerprint(name, self.given.get(name, "")) in shown:
                self.given[name] = text
            elif name in ("names", "safe_places") and _fingerprint(name, text) not in shown:
                # Both tabs have changed it.
                self.given[name] = "\n".join(
                    dict.fromkeys([*text.splitlines(), *self.given.get(name, "").splitlines()])
                )
        self._bring_back_rows(shown)
        self.given["shown"] = self.initial["shown"]
        if self.is_bound:
            self.data = self.given

    def _bring_back_rows(self, shown: set[str]) -> None:
        """A danger that was reworded here, and removed by another tab meanwhile, is among those to add."""
        for name in [each for each in self.given if re.fullmatch(r"d\d+-name", each) and each not in self.fields]:
            typed = {each: self.given.get(each, "") for each in (name, name.replace("name", "expertise"))}
            if all(typed.values()) and not {_fingerprint(*each) for each in typed.items()} <= shown:
                self.given["pasted"] = "{}\n{} ({})".format(self.given.get("pasted", ""), *typed.values()).strip()

    def _add_sources(self) -> None:
        here = self.played
        others = Campaign.objects.filter(owner=here.owner_id, game=here.game, binned_at=None).exclude(pk=here.pk)
        self.others = {str(each.code): each for each in others.only("code", "title").order_by("-played_at")}
        self.kept = {str(each.code): each for each in SETTINGS.of_owner(here.owner_id)}
        labels = {key: f"The {each.title.lower()} set" for key, each in DANGER_SETS.items()}
        labels |= {key: f"Your setting “{each.name}”" for key, each in self.kept.items()}
        labels |= {key: f"Your campaign “{each.title}”" for key, each in self.others.items()}
        self.fields["source"] = Pick(
            labels, labels=labels.__getitem__, blank="None", label="Or add a set", required=False
        )

    def danger_rows(self) -> list[DangerFields]:
        return [
            DangerFields(
                each,
                self[f"d{each.number}-name"],
                self[f"d{each.number}-expertise"],
                self[f"d{each.number}-remove"] if each.number in self.removable else None,
            )
            for each in self.state.dangers
        ]

    def reasons(self) -> list[forms.BoundField]:
        return [self[f"reason-{face}"] for face in REASONS]

    def _source(self) -> tuple[list[Pair], Lore]:
        key = self.so_far("source")
        if key in DANGER_SETS:
            return DANGER_SETS[key].pairs, Lore()
        if key in self.kept:
            setting = SETTINGS.read(self.kept[key])
            return setting.pairs, setting.lore
        if key in self.others:
            pairs = DangerRow.present(self.others[key]).order_by("number").values_list("name", "expertise")
            return list(pairs), msgspec.convert(Setup.objects.get(campaign=self.others[key]).lore, Lore)
        return [], Lore()

    def _added(self, brought: list[Pair]) -> list[Pair]:
        pasted = read_dangers(text) if (text := self.so_far("pasted", "")).strip() else []
        taken = {name.casefold() for name, _ in pasted}
        return pasted + [each for each in brought if each[0].casefold() not in taken]

    def _reworded(self) -> dict[int, Pair]:
        rows = self.danger_rows()
        return {row.danger.number: (self.so_far(row.name.name), self.so_far(row.expertise.name)) for row in rows}

    def _removed(self) -> set[int]:
        """Emptying both of a danger's fields removes it too."""
        ticked = {number for number in self.removable if self.so_far("clear") or self.so_far(f"d{number}-remove")}
        emptied = (number for number, pair in self._reworded().items() if pair == ("", ""))
        return ticked | {number for number in emptied if f"d{number}-name" in self.given}

    def context(self) -> dict[str, Any]:
        removed = self._removed()
        staying = {name.casefold() for number, (name, _) in self._reworded().items() if name and number not in removed}
        try:
            added, problem = self._added(self._source()[0]), ""
        except IllegalMove as error:
            added, problem = [], "" if self.errors else str(error)
        new = [each for each in added if each[0].casefold() not in staying]
        total = len(self.state.dangers) - len(removed) + len(new)
        return {"new": new, "known": len(added) - len(new), "problem": problem, "total": total}

    def _listed(self, name: str, stored: tuple[str, ...], *, by_commas: bool = False) -> tuple[str, ...]:
        """A list that is untouched is not read again, which would split “Vane, the Elder”."""
        text = self.cleaned_data[name].strip()
        if tuple(lines := text.splitlines()) == stored:
            return stored
        return read_names(re.sub("[,;、，]", "\n", text) if by_commas and len(lines) == 1 else text, name)

    def move(self) -> Move[State]:
        typed, (pairs, brought) = self.cleaned_data, self._source()
        places = self._listed("safe_places", self.state.lore.safe_places)
        names = self._listed("names", self.state.lore.names, by_commas=True)
        own = tidy_lore(tuple(typed[field.name] for field in self.reasons()), places, names)
        lore = Lore(**{name: words or getattr(brought, name) for name, words in vars(own).items()})
        added = self._added(pairs)
        return partial(dangers.revise, reworded=self._reworded(), removed=self._removed(), added=added, lore=lore)

    def leads_to(self, after: State) -> str:
        return "muster" if after.phase is Phase.MUSTER and after.dangers else ""
