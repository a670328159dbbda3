"""Doors, locks and traps, from the wording of any of donjon's systems."""

import re

from solo import content
from solo.model.terms import DAMAGE_TYPES
from solo.scenario.importing.floorplan import Door
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.draft import Draft, Table
from solo.scenario.stocking.wording import bare, sentence

_FIND = r"DC (\d+) to find|Search DC (\d+)"
_PICK = r"(?<!Strength )DC (\d+) to (?:open|unlock)|Open Lock DC (\d+)"
_FORCE = r"DC (\d+) to (?:break|lift)|(?:break|lift|Strength) DC (\d+)"
_DISARM = r"DC (\d+) to disable|Disable Device DC (\d+)"
_SAVE = r"DC (\d+) (?:\w+ )?save|(?:Fort|Ref|Will)\w* DC (\d+)"
_ATTACK = r"\+(\d+) to hit|(?:Attack|Atk) \+(\d+)"
_DICE = re.compile(r"\b(\d{1,2})d([1-9]\d?)(?:\+(\d{1,2}))?\b(?! (?:rounds?|minutes?|hours?|turns?|Con|Str|Dex)\b)")
_TRAP_SIGNS = re.compile(r"\btrap\b(?! door)|to disable|Disable Device|\bsave or\b|\dd\d+ damage\)", re.IGNORECASE)
_STATES = re.compile(r"\([^()]*\)|\b(secret|concealed|hidden|invisible|trapped|and|stuck|locked|unlocked)\b")
_COVER = re.compile(r"\b(?:behind|within|by) (?!\w+ing\b)(?:the mouth of )?([^,]+)|^(A \w+) and ")
_LOCK_GRADES = {"poor": 10, "simple": 10, "good": 15, "superior": 18, "excellent": 18, "masterful": 20}


def _numbers(pattern: str, text: str) -> list[int]:
    return [int((found[1] or found[2])[:3]) for found in re.finditer(pattern, text)]


def _difficulty(draft: Draft, summary: Summary, stated: list[int], usual: int = 12) -> int:
    """The easiest that is stated. Other systems' bonuses run higher, so it stops at what the party can roll."""
    easiest, hardest = min(stated or [usual]), 20 + draft.level // 2
    summary.guessed[f"difficulties lowered to {hardest}, the most that this party can hope to roll"] += (
        easiest > hardest
    )
    summary.guessed["difficulties that the source does not give"] += not stated
    return max(1, min(easiest, hardest))


def name_of(description: str) -> str:
    return " ".join(_STATES.sub("", description.lower()).split())


def fastenings(draft: Draft, description: str, summary: Summary, type: str = "") -> Table:
    """Whether a door or chest is locked, stuck or secret, and how hard each is."""
    words = {type, *re.findall(r"[a-z]+", description.lower())}
    force = _numbers(_FORCE, description)
    keys = {}
    if "locked" in words:
        grade = re.search(r"(\w+) lock\b", description)
        usual = _LOCK_GRADES.get(grade[1], 12) if grade else 12
        keys["locked"] = _difficulty(draft, summary, _numbers(_PICK, description) or force, usual)
    elif words & {"stuck", "portcullis"}:
        keys["stuck"] = _difficulty(draft, summary, force)
    if words & {"secret", "hidden", "invisible", "concealed"}:
        keys["secret"] = _difficulty(draft, summary, _numbers(_FIND, description), 15)
    return keys


def door(draft: Draft, type: str, description: str, secret: str, summary: Summary) -> Door:
    if type == "arch":
        return Door({"name": "archway"})
    exit = {"door": name_of(description) or ("portcullis" if type == "portcullis" else "door")}
    exit |= fastenings(draft, description, summary, type) | ({"text": sentence(secret)} if secret else {})
    cover = _COVER.search(secret)
    return Door(exit, cover=bare(cover[1] or cover[2]) if cover else "", note=description)


def is_trap(text: str) -> bool:
    return bool(_TRAP_SIGNS.search(text)) and '"' not in text


def add_trap(draft: Draft, text: str, room: str, summary: Summary, on: str = "") -> None:
    name = re.sub(r"^\d+ x ", "", re.split(r"[:(]", text)[0]).strip().lower() or "trap"
    lowered = text.lower()
    sort = next(each for each in content.data("importing")["traps"] if re.search(each["match"], lowered))
    failure = dict(sort["failure"])
    if harm := _harm(draft, text, sort.get("harms", False), summary):
        stated = (type for type in DAMAGE_TYPES if re.search(rf"\b{type}\b", lowered))
        failure["damage"] = f"{harm} {next(stated, sort.get('type', 'bludgeoning'))}"
    attacks = [8 + bonus // 2 + draft.level // 3 for bonus in _numbers(_ATTACK, text)]
    ability = (
        "constitution" if "fort" in lowered else "wisdom" if "will" in lowered else sort.get("ability", "dexterity")
    )
    trap = {
        "name": name,
        "clue": sort["clue"],
        "hidden": _difficulty(draft, summary, _numbers(_FIND, text)),
        "disarm": _difficulty(draft, summary, _numbers(_DISARM, text)),
        "avoid": f"{ability} at {_difficulty(draft, summary, _numbers(_SAVE, text) or attacks)}",
        "magical": bool(re.search("magic|rune|glyph|symbol|teleport", lowered)),
        "failure": draft.filled(failure, start=draft.top["start"]),
    }
    draft.add("traps", {"on": on, **trap} if on else trap, "" if on else room)
    draft.note(room, text)
    summary.converted["traps"] += 1


def _harm(draft: Draft, text: str, always: bool, summary: Summary) -> str:
    """The trap's dice, with fewer of them if one springing would be likely to fell a healthy character."""
    if not (found := _DICE.search(text)):
        return "$harm" if always else ""
    count, sides, extra = (int(number or 0) for number in found.groups())
    most = 3 + 3 * draft.level
    if count * (sides + 1) / 2 + extra <= most:
        return found[0]
    summary.guessed["traps given fewer dice, to suit this game's hit points"] += 1
    return f"{max(1, int(most / ((sides + 1) / 2)))}d{sides}"
