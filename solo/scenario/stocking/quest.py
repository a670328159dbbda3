"""The reason to go in: a prize, its keeper, the goals, and the tables that the GM rolls on."""

from collections.abc import Iterable, Sequence

from solo import content
from solo.scenario.stocking import foes
from solo.scenario.stocking.draft import Draft, Table
from solo.scenario.stocking.furnishing import recruits, worth
from solo.scenario.stocking.routes import efforts
from solo.scenario.stocking.wording import head, sentence

GATE_LOCK = 20  # so that a lost key is a setback and not the end

_MOST_WAYS_OUT = 12  # a `when` has a limited length
_KEEPER = {"attitude": "wary", "resolve": 16, "morale": 10, "leader": True, "protected": True}
_ROWS = 5
_FINDABLE_UNAIDED = 30  # in more rooms than this, the party gets a map


def add_prize(draft: Draft, room: str, prize: Table) -> str:
    """Place the prize, and make carrying it out the way to win."""
    ending = prize.pop("ending", "") or draft.deal("endings")
    id = draft.add("things", {"value": 100 * draft.level + worth(draft), "slots": 0, "protected": True, **prize}, room)
    name, start = called(draft[id]), draft.top["start"]
    ways_out = dict.fromkeys([start, *(id for id, each in draft.rooms.items() if each.get("entrance"))])
    outside = " or ".join(f"in {way}" for way in list(ways_out)[:_MOST_WAYS_OUT])
    find = {"text": f"Find {name}.", "when": f"carrying {id}", "say": "Now to get it out.", "xp": 1}
    escape = {
        "text": f"Carry {name} out{'' if len(ways_out) > 1 else ' by the ' + draft[start]['name']}.",
        "when": f"carrying {id} and ({outside})" if len(ways_out) > 1 else f"carrying {id} and {outside}",
        "say": ending,
        "xp": 2,
        "ending": "victory",
    }
    if len(draft.rooms) > _FINDABLE_UNAIDED:
        draft.add("things", content.data("stocking")["guide"], start)
    draft.add("goals", find, id="find")
    draft.add("goals", escape, id="escape")
    return id


def add_reckoning(draft: Draft, prize: str, guards: Table) -> None:
    """Lifting the prize draws foes across the way back. The party is warned, and told where, so it can plan."""
    start, sanctum = draft.top["start"], draft.room_of(prize)
    outward, back = efforts(draft, start), efforts(draft, sanctum)
    rooms = [room for room in outward if room != sanctum and not draft[room]["entrance"]]
    if not (rooms := [room for room in rooms if not draft.held(room, "creatures")]):
        return
    room = min(rooms, key=lambda room: 3 * (outward[room] + back[room]) + abs(outward[room] - back[room]))
    card = draft.filled(draft.deal("reckonings"), room=draft[room]["name"])
    group = recruits(draft, {"kinds": card["kinds"]} if "kinds" in card else guards, foes.PURSUING)
    group.pop("faction", None)  # peace with the rest does not bind these
    pursuers = draft.add("creatures", group | {"attitude": "hostile", "protected": True}, id="pursuers")
    draft[prize]["text"] = f"{draft[prize].get('text', '')} {card['warning']}".strip()
    find = next(goal for goal in draft.sections["goals"].values() if goal["when"] == f"carrying {prize}")
    find |= {"say": card["say"], "then": {**card.get("then", {}), "move": {pursuers: room}}}


def add_keeper(draft: Draft, room: str, token_room: str) -> str:
    """One of the theme's bosses. It can be fought, or bought off with a token that lies elsewhere."""
    boss = draft.filled(draft.deal("bosses"))
    token = draft.add("things", {**boss.pop("token"), "slots": 0, "protected": True}, token_room)
    strength = foes.figures(foes.allowance(draft, foes.BOSS), *boss.pop("attack"))
    tags = [*boss["tags"], "boss"]
    return add_boss(draft, room, {**boss, **strength, "tags": tags, "accepts": [token]})


def add_boss(draft: Draft, room: str, boss: Table) -> str:
    id = draft.add("creatures", boss | _KEEPER, room)
    goal = {"text": f"Beat or win over {called(boss)}.", "when": f"{id} is defeated or {id} is friendly", "xp": 1}
    draft.add("goals", goal, id="keeper")
    return id


def called(table: Table) -> str:
    name: str = table["name"]
    return name if name[:1].isupper() else f"the {name}"


def leads(draft: Draft, ids: Iterable[str]) -> Table:
    """True things that the locals can tell: where each of these things and creatures is, by its noun."""
    topics = {}
    for id in ids:
        say = draft.filled(draft.deal("leads"), what=called(draft[id]), room=draft[draft.room_of(id)]["name"])
        topics[head(draft[id]["name"]) or id] = sentence(say)
    return topics


def add_tables(draft: Draft, wanderers: Sequence[Table], topics: Table) -> None:
    """Fill whichever of the GM's tables the source has not."""
    tables = draft.sections["tables"]
    if "encounters" not in tables:
        rows = [recruits(draft, group, foes.WANDERING) for group in wanderers for _ in range(2)]
        tables["encounters"] = [row for index, row in enumerate(rows) if row not in rows[:index]]
    for name in ("setbacks", "omens"):
        tables[name] = [draft.filled(draft.deal(name)) for _ in range(_ROWS)]
    tables["rumours"] = [*topics.values(), draft.deal("rumours"), draft.deal("rumours")]


def theme_vermin(draft: Draft) -> Table:
    return {"kinds": draft.theme["vermin"]}
