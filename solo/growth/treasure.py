"""What becomes of the treasure: losses first, then the factions' share, then the rivals'."""

from solo import content
from solo.dice.expression import dice
from solo.growth import settlers
from solo.growth.draft import Draft
from solo.model.articles import the
from solo.model.beings import Faction
from solo.model.things import Thing

SMALLEST, LARGEST = 0.1, 1e9  # gold: one silver piece, and the most that the format allows


def redistribute(draft: Draft) -> None:
    if not (draft.levels["delves"] or draft.now.faction_share or draft.now.treasure_slots):
        return
    hoard = _Hoard(draft)
    if not draft.survey.counts_treasure:
        for cause, loss in draft.additions("treasure_loss"):
            percent = dice(loss).roll(draft.roll("loss", cause).die)
            if lost := hoard.shave(list(hoard.rooms), percent / 100):
                draft.note(cause, f"Earlier parties have taken {percent}% of the treasure: {lost:g} gold.")

    lairs, hideouts = (_housed(draft, pick(draft.factions)) for pick in (settlers.tribes, settlers.rivals))
    if lairs and not (draft.scenario.growth.rising_boss and draft.now.rising_boss):
        if draft.is_new("faction_share"):
            share = draft.now.faction_share
            percent = min(100, dice(share["dice"]).roll(draft.roll("share").die) * share["times"] + share["plus"])
            normal = [id for id in hoard.rooms if id not in hoard.relics]
            hoard.carry_off("faction_share", normal, percent, lairs)
        for id in hoard.relics:
            if hoard.rooms[id] not in lairs and draft.strikes("relics_held", id):
                hoard.move("relics_held", id, lairs)
    if hideouts and draft.is_new("rival_share"):
        left = [id for id, room in hoard.rooms.items() if room not in lairs and hoard.worth(id)]
        hoard.carry_off("rival_share", left, draft.now.rival_share, hideouts)
    hoard.weigh_down()


def _housed(draft: Draft, factions: list[Faction]) -> dict[str, str]:
    """The lairs that can take in treasure, each with the name of its faction."""
    survey, dug = draft.survey, draft.rooms.keys() - draft.scenario.rooms.keys()
    # What a condition counts must not be carried behind the very gate that it opens.
    reached = survey.open_ground if survey.counts_treasure else survey.depth.keys()
    usable = (reached | dug) - survey.protected
    return {
        each.lair: settlers.name_of(each)
        for each in factions
        if each.lair in usable and (each.lair in dug or not survey.ejects(each.lair, "entry"))
    }


class _Hoard:
    """All the treasure that ageing may touch."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        portable = [each for each in draft.loose.things if not each.fixed and each.id not in draft.world.things_in]
        self.relics = dict.fromkeys(each.id for each in portable if _is_relic(each))
        self._things = {each.id: each for each in portable if each.value or each.id in self.relics}
        self.rooms = {id: draft.world.room_of(id) for id in self._things}
        self._names: dict[str, set[str]] = {}  # of what lies in each lair

    def _value(self, id: str) -> float:
        return self._draft.things[id].value or self._things[id].value

    def worth(self, id: str) -> float:
        return self._value(id) * self._draft.things[id].count

    def shave(self, ids: list[str], fraction: float) -> float:
        """Take a fraction of the value of each, and say how much that came to."""
        taken = 0.0
        for id in ids:
            if before := self.worth(id):
                self._draft.alter_thing(id, value=max(SMALLEST, round(self._value(id) * (1 - fraction), 1)))
                taken += before - self.worth(id)
        return round(taken, 1)

    def move(self, figure: str, id: str, lairs: dict[str, str]) -> None:
        draft = self._draft
        room = self.rooms[id] = draft.roll(figure, "to", id).pick(list(lairs))
        draft.alter_thing(id, place=room, hidden=0)
        self._tell_apart(id)
        draft.note(figure, f"{lairs[room]} have carried {the(self._things[id].name)} to {draft.name_of(room)}.")

    def _tell_apart(self, id: str) -> None:
        """Rename a piece that has come to lie beside another of its name."""
        world, room, name = self._draft.world, self.rooms[id], self._things[id].name
        if room not in self._names:
            self._names[room] = {world.thing(each).name for each in world.things_in.get(room, ())}
        taken = self._names[room]
        if name in taken:
            marked = (f"{mark} {name}" for mark in content.data("growth/places")["marks"])
            name = next((each for each in marked if each not in taken), f"{name} in lot {len(taken)}")
            self._draft.alter_thing(id, name=name)
        taken.add(name)

    def carry_off(self, figure: str, ids: list[str], percent: int, lairs: dict[str, str]) -> None:
        """Bring the lairs' part of this treasure up to a percentage: whole pieces while they fit, and then coin."""
        draft = self._draft
        loose = [id for id in ids if self.rooms[id] not in lairs]
        owed = sum(map(self.worth, loose)) - sum(map(self.worth, ids)) * (100 - percent) / 100
        if any(map(self.worth, ids)):
            draft.note(figure, f"{percent}% of the treasure is kept in {', '.join(map(draft.name_of, lairs))}.")
        for id in sorted(loose, key=lambda id: draft.roll(figure, id).die(1 << 30)):
            if self.worth(id) <= owed + SMALLEST / 2:
                owed -= self.worth(id)
                self.move(figure, id, lairs)
        rest = [id for id in loose if self.rooms[id] not in lairs]
        if owed >= 1 and (coin := self.shave(rest, owed / sum(map(self.worth, rest)))):
            dice = draft.roll(figure, "coin")
            room, words = dice.pick(list(lairs)), dice.pick(content.data("growth/places")["plunder"])
            sack = Thing(
                place=room,
                value=min(coin, LARGEST),
                slots=1 + draft.was.treasure_slots,
                aka=("loot", "plunder"),
                **words,
            )
            id = draft.add_thing(f"{room}-plunder", sack)
            self._things[id], self.rooms[id] = sack, room
            self._tell_apart(id)

    def weigh_down(self) -> None:
        draft = self._draft
        if extra := draft.now.treasure_slots - draft.was.treasure_slots:
            for id, thing in self._things.items():
                if thing.value and "outdoors" not in draft.survey.sorts.get(self.rooms[id], ()):
                    draft.alter_thing(id, slots=min(1000, (thing.slots or 0) + extra))
                    draft.note(
                        "treasure_slots", f"{draft.name_of(self.rooms[id])}: {the(thing.name)} has grown heavier."
                    )


def _is_relic(thing: Thing) -> bool:
    """A major relic or magic item. Potions and scrolls are minor."""
    return "relic" in thing.tags or ("magic" in thing.tags and not thing.consumed)
