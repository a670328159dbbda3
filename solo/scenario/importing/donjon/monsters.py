"""donjon's encounters. Names and numbers are kept, and figures are built from each monster's rating."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solo.scenario.importing.donjon.grid import Room, lines
from solo.scenario.importing.donjon.treasure import entries_of
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking import foes
from solo.scenario.stocking.draft import Draft, Table
from solo.scenario.stocking.wording import sentence, singular

# donjon expects a rest between fights, which the tension pool does not allow. These are the most that one may be.
_HARDEST_ROOM = 0.6
_HARDEST_WANDERER = 0.4
_LARGEST_GROUP = 30
_WEAKEST = 0.7
_HIT_DICE_PER_RATING = 3

_NUMBER = r"\d{1,4}(?:d\d{1,2})?"
_GROUP = re.compile(rf"(?:({_NUMBER}) (x )?)?([^()]+)(.*)")
_BETWEEN_GROUPS = rf"(?:,? and|,) (?={_NUMBER} (?:x )?[A-Z\d])|(?<=\))(?:,? and|,) "
_HIT_DICE = re.compile(r"\bHD:? (\d{1,2})")
_RATING = re.compile(r"\bcr (\d{1,2})(?:/([1-9]\d?))?", re.IGNORECASE)
_EXPERIENCE = re.compile(r"(\d{1,7}) xp")
_STAT_BLOCK = re.compile(r"([^:]+): (CR .*)")
_RANK = re.compile(r"^\d+\w\w level \w+ ")
_RENAMED = {"npc": "adventurer", "henchmen": "henchman"}


class Group(NamedTuple):
    name: str
    number: int
    threat: float  # of one, as its source rates it


def _usual_number(written: str) -> int:
    count, _, sides = written.partition("d")
    return int(count) * (int(sides or 1) + 1) // 2


class Roster:
    """Reads every encounter first, so that a monster has the same figures wherever it is met."""

    def __init__(self, draft: Draft, level: int, rooms: Sequence[Room], wanderers: Sequence[str]) -> None:
        self._draft, self._level = draft, max(1, level)
        blocks = (_STAT_BLOCK.match(line) for room in rooms for line in lines(room.detail.get("monster")))
        self._blocks = {block[1].lower(): block[2] for block in blocks if block}
        self._threats: dict[str, float] = {}
        self._softened: set[str] = set()
        self._thinned: set[str] = set()
        self._mixed_bands = 0
        self._kinds: dict[str, str] = {}
        fights = [(room.encounter, _HARDEST_ROOM) for room in rooms]
        for line, share in fights + [(line, _HARDEST_WANDERER) for line in wanderers]:
            groups = self._groups(line)
            total = sum(group.number * group.threat for group in groups)
            is_alone = sum(group.number for group in groups) == 1
            most = foes.allowance(draft, share * (foes.LONE_SHARE if is_alone else 1))
            for group in groups:
                threat = max(_WEAKEST, group.threat * min(1, most / total))
                self._threats[group.name] = min(threat, self._threats.get(group.name, threat))
                if threat < group.threat:
                    self._softened.add(group.name)

    def place(self, room: str, encounter: str) -> int:
        """Put a room's monsters in it, and return how many groups there were."""
        groups = self._groups(encounter)
        for group in groups:
            leads = len(groups) > 1 and group is groups[0] and group.number == 1
            self._draft.add("creatures", self._creatures(group) | {"leader": leads}, room, f"{room}-{group.name}")
        return len(groups)

    def wandering_rows(self, wanderers: Sequence[str]) -> list[Table]:
        """A row brings one kind, so each part of a mixed band has a row, and they share the band's odds."""
        rows = []
        for line in wanderers:
            groups, clauses = self._groups(line), entries_of(line)
            doing = clauses[-1] if len(clauses) > 1 and not _EXPERIENCE.search(clauses[-1]) else ""
            self._mixed_bands += len(groups) > 1
            for group in groups:
                row = self._creatures(group) | {"weight": max(1, 6 // len(groups))}
                rows.append(row | ({"say": sentence(f"something nearby is {doing}")} if doing else {}))
        return rows

    def account(self, summary: Summary) -> None:
        summary.guessed["kinds of monster given figures from their rating"] += len(self._draft.threats)
        summary.guessed["kinds of monster weakened, since fights come oftener here"] += len(self._softened)
        summary.guessed[f"encounters cut to {_LARGEST_GROUP} of a kind"] += len(self._thinned)
        summary.guessed["mixed wandering bands split, one kind to a row"] += self._mixed_bands

    def _creatures(self, group: Group) -> Table:
        if group.name not in self._kinds:
            self._kinds[group.name] = foes.kind_for(self._draft, group.name, self._threats[group.name])
        return {"kind": self._kinds[group.name], "count": group.number}

    def _groups(self, line: str) -> list[Group]:
        parts = entries_of((entries_of(line, r"; |, (?=[a-z])") or [""])[0], _BETWEEN_GROUPS)
        found = [group for part in parts if (group := _GROUP.match(part))]
        stated = [_usual_number(group[1] or "1") for group in found]
        numbers = [max(1, min(_LARGEST_GROUP, number)) for number in stated]
        if numbers != stated:
            self._thinned.add(line)
        groups = []
        for group, number in zip(found, numbers, strict=True):
            written = group[3].strip().lower()
            name = _RANK.sub("", written)
            is_plural = name.endswith("men") or (number > 1 and not group[2])  # "3 Orcs", but "3 x Orc"
            name = _RENAMED.get(name, singular(name) if is_plural else name) or "monster"
            groups.append(
                Group(name, number, self._rated(name, group[4] + self._blocks.get(written, ""), sum(numbers)))
            )
        return groups

    def _rated(self, name: str, notes: str, company: int) -> float:
        """From a challenge rating, 4e's experience, hit dice, the shipped kind, or else from how many come together."""
        draft = self._draft
        if rating := _RATING.search(notes):
            return foes.threat_of_rating(max(0.05, int(rating[1]) / int(rating[2] or 1)))
        if experience := _EXPERIENCE.search(notes):
            # In 4e an even match for one character is worth 100 at level 1, and doubles every four levels.
            share: float = int(experience[1]) / (100 * 2 ** (min(30, self._level) / 4 - 0.25))
            return max(_WEAKEST, foes.allowance(draft, foes.GUARDING) / draft.party * share)
        if hit_dice := _HIT_DICE.search(notes):
            return foes.threat_of_rating(max(0.5, int(hit_dice[1])) / _HIT_DICE_PER_RATING)
        if kind := foes.namesake(name):
            return foes.shipped_threat(kind)
        return foes.allowance(draft, foes.GUARDING) / company
