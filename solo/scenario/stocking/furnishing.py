"""What goes into a room: fights, traps, treasure, supplies, strangers and things to try."""

from collections.abc import Iterable, Sequence

from solo.scenario.stocking import foes
from solo.scenario.stocking.describing import add_prose
from solo.scenario.stocking.draft import Draft, Table

# One round of stocking. Dealing it out, rather than rolling for each room, keeps fights from bunching.
_ROUND = ("fight", "fight", "fight", "curiosity", "curiosity", "curiosity", "trap", "cache", "stranger", "empty")
_ROOMS_PER_SUPPLY = 6


def furnish(draft: Draft, rooms: Iterable[str], guards: Sequence[Table], topics: Table) -> None:
    """Give each room one thing to do. `guards` are the groups that fights come from; strangers know the `topics`."""
    uses: list[str] = []
    for room in rooms:
        uses = uses or draft.dice.shuffled(_ROUND)
        match uses.pop():
            case "fight":
                add_guards(draft, room, draft.dice.pick(guards))
                add_treasure(draft, room)
            case "curiosity":
                add_curiosity(draft, room)
            case "trap":
                draft.add("traps", draft.filled(draft.deal("traps")), room)
                add_treasure(draft, room)
            case "cache":
                add_cache(draft, room)
            case "stranger":
                add_stranger(draft, room, topics)


def add_guards(draft: Draft, room: str, group: Table) -> str:
    return draft.add("creatures", recruits(draft, group, foes.GUARDING), room)


def recruits(draft: Draft, group: Table, share: float) -> Table:
    """Some of a group: its `kinds`, with the `faction` and `attitude` that they share."""
    shared = {key: group[key] for key in ("faction", "attitude") if key in group}
    return foes.band(draft, group["kinds"], share) | shared


def add_treasure(draft: Draft, place: str, times: int = 1, **keys: object) -> str:
    return draft.add("things", {**draft.deal("treasures"), "value": worth(draft) * times, "slots": 0, **keys}, place)


def worth(draft: Draft) -> int:
    return draft.dice.between(2, 8) * 5 * draft.level


def add_cache(draft: Draft, room: str, times: int = 1) -> str:
    """A container with treasure in it, and often something useful."""
    cache = draft.add("things", {"container": True, "fixed": True, **draft.filled(draft.deal("containers"))}, room)
    add_treasure(draft, cache, times)
    if times > 1 or draft.dice.chance(2, 3):
        draft.add("things", dict(draft.deal("finds")), cache)
    return cache


def add_curiosity(draft: Draft, room: str) -> None:
    card = draft.deal("curiosities")
    loot = add_treasure(draft, room, 2, hidden=True) if "$loot" in repr(card) else ""
    thing = draft.filled(card, loot=loot)
    add_prose(draft, room, thing.pop("seen"), f"{loot} is hidden" if loot else "")
    draft.add("things", {**thing, "scenery": True}, room)


def add_stranger(draft: Draft, room: str, topics: Table) -> str:
    stranger = draft.filled(draft.deal("strangers"))
    stranger["topics"] = stranger.get("topics", {}) | topics
    return draft.add("creatures", {"attitude": "neutral", **stranger}, room)


def supply(draft: Draft, rooms: Sequence[str]) -> None:
    """Leave light and healing at intervals, so that a dungeon of any size can be walked to its end."""
    for room in rooms[1::_ROOMS_PER_SUPPLY]:
        pack = draft.add("things", {"container": True, "open": True, "fixed": True, **draft.deal("packs")}, room)
        draft.add("things", {"kind": "torch", "count": 2}, pack, "spare-torch")
        draft.add("things", {"kind": "healing-potion", "count": 1 + draft.level // 4}, pack, "spare-potion")
