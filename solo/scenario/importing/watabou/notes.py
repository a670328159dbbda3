"""Reads a Watabou note as things, containers, features and people."""

import re
from typing import NamedTuple

from solo import content
from solo.scenario.importing.loot import item
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking import foes
from solo.scenario.stocking.describing import add_prose
from solo.scenario.stocking.draft import Draft, Table
from solo.scenario.stocking.furnishing import add_treasure, worth
from solo.scenario.stocking.wording import bare, head, sentence

_REAR = re.compile(r"^an? (rear|back|side|secret|second) entrance[^.]*\.?\s*", re.IGNORECASE)
_GATE = re.compile(
    r"((?:[\w,'-]+ ){0,7}?(?:gates?|doors?|portal|portcullis|archway|\w+(?= with \w+ keyhole)))"
    r"(?: with (\w+) keyholes?)?(?: (?:to|on|in) the .*)?",
    re.IGNORECASE,
)
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "2": 2, "3": 3, "4": 4}
_WRITING = re.compile(r"([^:]+): *(.+)")
_FEATURE = re.compile(r"(.+?), (\w+(?:s|n't)\b.*?) (?:when|if) (.+)")
_PERSON = re.compile(r"(an? [^,.]+)(?:\. |, (?=\w+(?:ing|ed|ly)\b|lost|eager|asleep|half))(.+)", re.IGNORECASE)
_PLACING = re.compile(r",.*| (?:apparently|depicting|painted in|on the|in the|near the|covered with|made of) .*")


class Gate(NamedTuple):
    name: str
    text: str
    keyholes: int


def gate_in(text: str) -> Gate | None:
    if not (found := _GATE.fullmatch(_tidied(text))):
        return None
    keyholes = _NUMBERS.get(found[2].lower(), 1) if found[2] else 0
    looks = f"It has {found[2]} keyhole{'s' * (keyholes > 1)}." if keyholes else "It was made to impress."
    return Gate(_name(found[1]), looks, keyholes)


def add_note(draft: Draft, room: str, note: str, summary: Summary) -> list[str]:
    """Put what the note describes in the room, and return any keys among it."""
    lore = content.data("importing")["notes"]
    text, keys = _tidied(note), []
    if not text:
        pass  # it only points out a rear entrance, which the map has already given
    elif found := _WRITING.fullmatch(text):
        _add_scenery(draft, room, found[1], {"text": f"It says: {sentence(found[2])}", "writing": found[2]})
    elif found := _FEATURE.fullmatch(text):
        _add_feature(draft, room, *found.groups(), summary=summary)
    elif head(_name(text)) in lore["artworks"]:
        _add_scenery(draft, room, text, {"text": draft.dice.pick(lore["artwork_looks"])})
    elif (holding := _holding(text)) is not None:
        keys = _add_holding(draft, room, *holding, summary=summary)
    elif found := _PERSON.fullmatch(text):
        _add_person(draft, room, found[1], found[2])
    else:
        _add_scenery(draft, room, text, {"text": sentence(text)})
        summary.kept_as_text["notes that became scenery"] += 1
        return []
    summary.converted["notes"] += 1
    return keys


def _tidied(note: str) -> str:
    return _REAR.sub("", " ".join(note.split())).removesuffix(".")


def _name(phrase: str) -> str:
    """ "An uncanny dice covered with carvings" is the "uncanny dice"."""
    name = bare(phrase)
    if odd := re.fullmatch(r"([\w-]+), .*?((?:(?:scale|chain|leather|plate) )?[\w-]+)", name):
        name = f"{odd[1]} {odd[2]}" if odd[1].lower() in content.data("importing")["notes"]["oddities"] else name
    name = _PLACING.sub("", name) or name
    return name[:1].lower() + name[1:]


def _add_scenery(draft: Draft, room: str, seen: str, thing: Table) -> str:
    add_prose(draft, room, f"You notice {seen[:1].lower()}{seen[1:]}.")
    return draft.add("things", {"name": _name(seen), **thing, "scenery": True}, room)


def _add_feature(draft: Draft, room: str, what: str, does: str, cause: str, *, summary: Summary) -> None:
    lore = content.data("importing")["notes"]
    deed = next(each for each in lore["deeds"] if re.search(each["match"], cause))
    outcome = next(each for each in lore["outcomes"] if re.search(each["match"], does))
    told = re.sub(r"\b(his|her)\b", "their", re.sub(r"\b(a|the) person\b", "{who}", does))
    id = _add_scenery(draft, room, what, {"text": deed["hint"], "aka": deed.get("aka", [])})
    wanted = repr(outcome)
    effect = draft.filled(
        outcome["effect"],
        start=draft.top["start"],
        it=id,
        loot=add_treasure(draft, room, hidden=True) if "$loot" in wanted else "",
        foe=foes.kind_for(draft, head(does), foes.allowance(draft, foes.GUARDING)) if "$foe" in wanted else "",
    )
    effect["say"] = f"The {draft[id]['name']} {told}. {effect.get('say', '')}".strip()
    draft[id]["on"] = [{"do": deed["do"], "instead": True, "success": effect}]
    if not outcome["effect"]:
        summary.kept_as_text["features that work, but change nothing"] += 1


def _holding(text: str) -> tuple[Table, str, str] | None:
    """The way that the note holds its items, what holds them, and the items."""
    for manner in content.data("importing")["notes"]["holdings"]:
        if found := re.fullmatch(manner["match"], text, re.IGNORECASE):
            return manner, found.groupdict().get("holder", ""), found["items"]
    return None


def _add_holding(draft: Draft, room: str, manner: Table, holder: str, items: str, *, summary: Summary) -> list[str]:
    place = room
    if holder:
        look = next(
            each for each in content.data("importing")["notes"]["looks"] if re.search(each["match"], holder, re.I)
        )
        told = "" if bare(holder).lower() == _name(holder).lower() else f"{sentence(holder)} "
        thing = {"name": _name(holder), "text": told + look["text"], "fixed": True, **draft.filled(manner["holder"])}
        if re.search(r"\blocked\b", holder):
            thing |= draft.filled({"container": True, "locked": "$fair"})
        if thing["name"].startswith(("remains", "rubble", "debris", "pieces")):
            thing["article"] = "the" if thing["name"].startswith("remains") else "some"
        place = draft.add("things", thing, room)
    keys = []
    for phrase in _listed(items):
        name = _name(phrase)
        if head(name) == "key":
            keys.append(add_key(draft, place, name))
        elif name == "gold":
            coins = {"name": "handful of gold", "aka": ["coins", "gold"], "text": "Old, thin and real."}
            draft.add("things", coins | {"value": worth(draft), "slots": 0}, place)
        else:
            draft.add("things", item(draft, name, summary, described=phrase), place)
    return keys


def add_key(draft: Draft, place: str, name: str) -> str:
    """A gate's keys are all alike in the notes, so each gets a mark to tell it by."""
    marks = content.data("importing")["notes"]["key_marks"]
    mark = marks[draft.names["key"] % len(marks)]
    draft.names["key"] += 1
    return draft.add("things", {"name": f"{mark} {name}", "text": "It is made for a big lock.", "slots": 0}, place)


def _listed(items: str) -> list[str]:
    """A comma parts two items, unless it follows an adjective: "a strange, sticky book"."""
    oddities = content.data("importing")["notes"]["oddities"]
    phrases: list[str] = []
    for part in re.split(r",? and |, ", items):
        if phrases and bare(phrases[-1]).lower() in oddities:
            phrases[-1] += f", {part}"
        elif part:
            phrases.append(part)
    return phrases


def _add_person(draft: Draft, room: str, who: str, doing: str) -> None:
    manner = next(
        each for each in content.data("importing")["notes"]["people"] if re.search(each["match"], doing, re.IGNORECASE)
    )
    name = _name(who)
    person = {"name": name, "kind": foes.namesake(head(name)) or "commoner", "attitude": "neutral"}
    looks = {"doing": f"There is {who[:1].lower()}{who[1:]} here.", "text": sentence(doing)}
    if doing[:1].islower():
        looks["doing"] = f"There is {who[:1].lower()}{who[1:]} here, {doing}."
    draft.add("creatures", person | looks | manner["person"], room)
