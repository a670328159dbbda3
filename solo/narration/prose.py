"""Events into lines of prose."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from solo.dice.stream import Stream
from solo.model.articles import the_place
from solo.model.events import Event
from solo.model.terms import OPPOSITE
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
_COUNTED = {"took", "dropped"}
_ALTERED = {"resisted": ", halved by resistance", "vulnerable": ", doubled by vulnerability", "": ""}


def renders(type: str) -> Callable[[Renderer], Renderer]:
    def register(renderer: Renderer) -> Renderer:
        RENDERERS[type] = renderer
        return renderer

    return register


def narrate(events: Iterable[Event], variety: Stream) -> list[Line]:
    lines: list[Line] = []
    for event in events:
        if (type := event["type"]) in RENDERERS:
            style, text = RENDERERS[type](event)
        else:
            if type in _COUNTED and lines and _is_another(lines[-1].event, event):
                event = event | {"thing": [*_things_of(lines.pop().event), event["thing"]]}
            style, phrase = _phrase(type, event.get("how"))
            text = fill(phrase if isinstance(phrase, str) else variety.pick(phrase), event) if phrase else ""
        if text:
            lines.append(Line(style, text, event))
    return lines


def _things_of(event: Event) -> list[object]:
    return event["thing"] if isinstance(event["thing"], list) else [event["thing"]]


def _is_another(earlier: Event, event: Event) -> bool:
    """Whether the same deed has just been told of a like thing, so that six torches take one line."""
    alike = all(earlier.get(key) == event.get(key) for key in ("type", "who", "how")) and not event["thing"].value
    return alike and nouns.name_of(_things_of(earlier)[0]) == event["thing"].name


@cache
def _phrase(type: str, how: str | None) -> tuple[str, str | list[str]]:
    """Its style, and its wording or wordings."""
    entry, style = phrases()[type], "prose"
    while isinstance(entry, dict):
        style = entry.get("style", style)
        entry = entry["text"] if "text" in entry else entry[how]
    return style, entry


@renders("say")
def _say(event: Event) -> tuple[str, str]:
    return "prose", _with_names(event) if "{" in event["text"] else event["text"]


def _with_names(event: Event) -> str:
    def named(found: re.Match[str]) -> str:
        words = nouns.definite(event.get(found[2]) or "it")
        return words if found[1] is None else found[1] + nouns.capitalised(words)

    return re.sub(r"(^|[.!?] )?\{(who|target)\}", named, event["text"])


@renders("speech")
def _speech(event: Event) -> tuple[str, str]:
    """A writer may give bare words, or stage them with quotation marks of their own."""
    text = event["text"]
    staged = '"' in text or "“" in text or "‘" in text or text.startswith("'")
    return "speech", _say(event)[1] if staged else f"{nouns.opening(event['who'])} says, “{text}”"


def _d20(event: Event, modifiers: str) -> str:
    dice, mighty, weak = event["dice"], event["mighty"], event["weak"]
    if len(dice) == 1:
        cancel = "cancel" if mighty[1:] else "cancels"
        note = f" ({nouns.joined(mighty)} {cancel} {nouns.joined(weak)})" if mighty else ""
        return f"{dice[0]}{modifiers} = {event['total']}{note}"
    kept, edge = (max(dice), "mighty") if mighty else (min(dice), "weak")
    reasons = nouns.joined(list(dict.fromkeys(mighty or weak)))
    return f"{kept}{modifiers} = {event['total']} ({edge} from {reasons}: {dice[0]}, {dice[1]})"


@renders("roll")
def _roll(event: Event) -> tuple[str, str]:
    ability = event["ability"]
    modifiers = ""
    for number, reason in event["modifiers"]:
        modifiers += signed(number) if reason == ability else f"{signed(number)} {reason}"
    purpose = f" to {event['purpose']}" if event["purpose"] else ""
    at = "" if event["difficulty"] is None else f" at {event['difficulty']}"
    verdict = "" if event["success"] is None else " Success." if event["success"] else " Failure."
    opening = f"{nouns.opening(event['who'])} {'rerolls' if event.get('rerolled') else 'rolls'}"
    return "roll", f"{opening} {ability.title()}{at}{purpose}: {_d20(event, modifiers)}.{verdict}"


@renders("attack")
def _attack(event: Event) -> tuple[str, str]:
    deed = "rerolls" if event.get("rerolled") else f"attacks {nouns.definite(event['target'])} ({event['weapon']})"
    result = f"{_d20(event, signed(event['bonus']))} against {event['difficulty']}"
    return "roll", f"{nouns.opening(event['who'])} {deed}: {result}. {'Hit' if event['success'] else 'Miss'}."


@renders("hurt")
def _hurt(event: Event) -> tuple[str, str]:
    who, kind = nouns.opening(event["who"]), f"{event['damage']} damage".strip()
    if event["note"] == "immune":
        return "prose", f"{who} is untouched by {kind}."
    left = f", and has {event['hp']} left" if event["hp"] else ""
    text = f"{who} takes {event['amount']} {kind}{dice_shown(event['rolled'])}{_ALTERED[event['note']]}{left}."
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
        remarks = [exit["name"], *exit["notes"]] if exit["name"] else exit["notes"]
        if exit["to"]:
            remarks = [*remarks, f"to {exit['to']}"]
        direction = exit["direction"].replace("-", " ")
        listed.append(f"{direction} ({', '.join(remarks)})" if remarks else direction)
    leaving = " You can leave the dungeon here." if event["entrance"] else ""
    return "exits", f"Exits: {', '.join(listed) or 'none that you can see'}.{leaving}"


_BEARINGS = {*OPPOSITE, "left", "right", "back", "ahead", "upstream", "downstream", "upstairs", "downstairs"}


@renders("way_described")
def _way(event: Event) -> tuple[str, str]:
    way = event["way"]
    heading = way.bearing if way.bearing in _BEARINGS or way.bearing.endswith("ward") else "on"  # and not "leads shaft"
    leads = f"{nouns.opening(way)} {'lead' if nouns.is_plural(way) else 'leads'} {heading}"
    beyond = f", to {the_place(event['to'])}" if event["to"] else ""
    notes = f" It is {nouns.joined(event['notes'])}." if event["notes"] else ""
    return "prose", f"{leads}{beyond}.{notes}"


@renders("battlefield")
def _battlefield(event: Event) -> tuple[str, str]:
    ours, theirs = list[str](), list[str]()
    for row in event["rows"]:
        state = ", ".join([row["health"], *row["conditions"]])
        if row["ally"]:
            ours.append(f"{row['who'].name} ({state})")
        else:
            theirs.append(f"{row['who'].name} ({row['feet']} ft, {state})")
    sides = f"{', '.join(ours)} against {', '.join(theirs)}"
    return "table", f"Round {event['round']}, {event['who'].name}'s turn. {sides}."


@renders("ruling")
def _ruling(event: Event) -> tuple[str, str]:
    roll = f"{event['ability'].title()} at {event['difficulty']} for {nouns.definite(event['who'])}"
    cost = f"It takes {event['time']}{' and it is loud' if event['noisy'] else ''}."
    if event.get("victim"):
        cost = fill("It starts a fight with {victim}.", event)
    risk = f" If not, {event['risk']}." if event["risk"] else ""
    return "question", f"That would be {roll}. {cost} If it works, {event['gain']}.{risk} Try it? (yes/no)"
