"""Events into lines of prose."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from solo.dice.stream import Stream
from solo.model.events import Event
from solo.narration import nouns
from solo.narration.phrasing import dice_shown, fill, phrases, signed


class Line(Struct):
    """A paragraph. It is plain text, never markup; the event is there for a display that can do better."""

    style: str  # title, heading, prose, speech, roll, pool, oracle, good, bad, danger, aside, exits, table,
    text: str  # refusal, question, tip or ending
    event: Event


Renderer = Callable[[Event], tuple[str, str]]
RENDERERS: dict[str, Renderer] = {}
"""For the events whose text is more than a phrase."""
_COUNTED = ("took", "dropped")


def renders(type: str) -> Callable[[Renderer], Renderer]:
    def register(renderer: Renderer) -> Renderer:
        RENDERERS[type] = renderer
        return renderer

    return register


def narrate(events: Iterable[Event], variety: Stream) -> list[Line]:
    lines: list[Line] = []
    for event in events:
        if event["type"] in _COUNTED and lines and _is_another(lines[-1].event, event):
            event = event | {"thing": [*_things_of(lines.pop().event), event["thing"]]}
        renderer = RENDERERS.get(event["type"])
        style, text = renderer(event) if renderer else _phrased(event, variety)
        if text:
            lines.append(Line(style, text, event))
    return lines


def _things_of(event: Event) -> list[object]:
    return event["thing"] if isinstance(event["thing"], list) else [event["thing"]]


def _is_another(earlier: Event, event: Event) -> bool:
    """Whether the same deed has just been told of a like thing, so that six torches take one line."""
    alike = all(earlier.get(key) == event.get(key) for key in ("type", "who", "how")) and not event["thing"].value
    return alike and nouns.name_of(_things_of(earlier)[0]) == event["thing"].name


def _phrased(event: Event, variety: Stream) -> tuple[str, str]:
    entry, style = phrases()[event["type"]], "prose"
    while isinstance(entry, dict):
        style = entry.get("style", style)
        entry = entry["text"] if "text" in entry else entry[event["how"]]
    return style, fill(variety.pick(entry) if isinstance(entry, list) else entry, event)


@renders("say")
def _say(event: Event) -> tuple[str, str]:
    text: str = event["text"]

    def named(found: re.Match[str]) -> str:
        words = nouns.definite(event.get(found[2]) or "it")
        return words if found[1] is None else found[1] + words[:1].upper() + words[1:]

    return "prose", re.sub(r"(^|[.!?] )?\{(who|target)\}", named, text) if "{" in text else text


@renders("speech")
def _speech(event: Event) -> tuple[str, str]:
    """A writer may give bare words, or stage them with quotation marks of their own."""
    staged = any(mark in event["text"] for mark in '"“‘') or event["text"].startswith("'")
    return "speech", _say(event)[1] if staged else fill("{who} says, “{text}”", event)


def _d20(event: Event, modifiers: str) -> str:
    dice, mighty, weak = event["dice"], event["mighty"], event["weak"]
    if len(dice) == 1:
        note = f" ({nouns.joined(mighty)} cancels {nouns.joined(weak)})" if mighty else ""
        return f"{dice[0]}{modifiers} = {event['total']}{note}"
    kept, edge = (max(dice), "mighty") if mighty else (min(dice), "weak")
    reasons = nouns.joined(list(dict.fromkeys(mighty or weak)))
    return f"{kept}{modifiers} = {event['total']} ({edge} from {reasons}: {dice[0]}, {dice[1]})"


@renders("roll")
def _roll(event: Event) -> tuple[str, str]:
    ability = event["ability"]
    modifiers = "".join(
        signed(number) + ("" if reason == ability else f" {reason}") for number, reason in event["modifiers"]
    )
    purpose = f" to {event['purpose']}" if event["purpose"] else ""
    at = "" if event["difficulty"] is None else f" at {event['difficulty']}"
    verdict = {True: " Success.", False: " Failure.", None: ""}[event["success"]]
    opening = fill("{who} rerolls" if event.get("rerolled") else "{who} rolls", event)
    return "roll", f"{opening} {ability.title()}{at}{purpose}: {_d20(event, modifiers)}.{verdict}"


@renders("attack")
def _attack(event: Event) -> tuple[str, str]:
    opening = fill("{who} rerolls" if event.get("rerolled") else "{who} attacks {target} ({weapon})", event)
    verdict = "Hit." if event["success"] else "Miss."
    return "roll", f"{opening}: {_d20(event, signed(event['bonus']))} against {event['difficulty']}. {verdict}"


@renders("hurt")
def _hurt(event: Event) -> tuple[str, str]:
    kind = f"{event['damage']} damage".strip()
    if event["note"] == "immune":
        return "prose", fill("{who} is untouched by " + kind + ".", event)
    note = {"resisted": ", halved by resistance", "vulnerable": ", doubled by vulnerability", "": ""}[event["note"]]
    left = f", and has {event['hp']} left" if event["hp"] else ""
    text = f"{fill('{who}', event)} takes {event['amount']} {kind}{dice_shown(event['rolled'])}{note}{left}."
    return "prose" if event["hp"] is None else "bad", text


@renders("pool_rolled")
def _pool(event: Event) -> tuple[str, str]:
    cause, result = phrases()["pool_cause"][event["cause"]], phrases()["pool_result"][event["result"]]
    return "pool", f"{cause} Pool: {' '.join(map(str, event['dice']))}. {result}"


@renders("initiative")
def _initiative(event: Event) -> tuple[str, str]:
    turns = (f"{nouns.name_of(each['who'] or 'foes')} {each['total']}" for each in event["order"])
    return "roll", f"Initiative: {', '.join(turns)}."


@renders("exits")
def _exits(event: Event) -> tuple[str, str]:
    listed = []
    for exit in event["exits"]:
        remarks = ", ".join(filter(None, (exit["name"], *exit["notes"], exit["to"] and f"to {exit['to']}")))
        listed.append(exit["direction"].replace("-", " ") + (f" ({remarks})" if remarks else ""))
    leaving = " You can leave the dungeon here." if event["entrance"] else ""
    return "exits", f"Exits: {', '.join(listed) or 'none that you can see'}.{leaving}"


@renders("way_described")
def _way(event: Event) -> tuple[str, str]:
    text = fill("{way} {way:leads/lead} {way:bearing}", event) + (
        f", to {nouns.place(event['to'])}" if event["to"] else ""
    )
    return "prose", f"{text}." + (f" It is {nouns.joined(event['notes'])}." if event["notes"] else "")


@renders("battlefield")
def _battlefield(event: Event) -> tuple[str, str]:
    def standing(row: Event) -> str:
        distance = [] if row["ally"] else [f"{row['feet']} ft"]
        return f"{row['who'].name} ({', '.join([*distance, row['health'], *row['conditions']])})"

    sides = (", ".join(standing(row) for row in event["rows"] if row["ally"] == ally) for ally in (True, False))
    return "table", f"Round {event['round']}, {event['who'].name}'s turn. {' against '.join(sides)}."


@renders("ruling")
def _ruling(event: Event) -> tuple[str, str]:
    roll = f"{event['ability'].title()} at {event['difficulty']} for {nouns.definite(event['who'])}"
    cost = f"It takes {event['time']}{' and it is loud' if event['noisy'] else ''}."
    if event.get("victim"):
        cost = fill("It starts a fight with {victim}.", event)
    risk = f" If not, {event['risk']}." if event["risk"] else ""
    return "question", f"That would be {roll}. {cost} If it works, {event['gain']}.{risk} Try it? (yes/no)"
