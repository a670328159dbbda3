"""Coins, valuables and the chests that hold them."""

import re

from solo.scenario.importing.donjon import hazards
from solo.scenario.importing.donjon.grid import DIVIDER
from solo.scenario.importing.loot import item
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.draft import Draft
from solo.scenario.stocking.wording import bare

_GOLD = {"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1, "pp": 10}
_COINS = re.compile(r"(?<![\d,])(\d[\d,]{0,8}) ([csegp]p)\b")
_SOURCE_NOTE = re.compile(r" ?\([^()]*\d[^()]*\)")  # a price, a page or a number of charges
_MOST_COPIES = 20


def add_chest(draft: Draft, room: str, entries: list[str], summary: Summary) -> None:
    """The entries are the chest, any traps on it, a divider, and what is inside."""
    divide = entries.index(DIVIDER) if DIVIDER in entries else 1
    description, *traps = entries[:divide] or ["chest"]
    keys = hazards.fastenings(draft, description, summary)
    chest = {"name": hazards.name_of(description) or "chest", "container": True, "fixed": True}
    id = draft.add("things", chest | {"locked": keys.get("locked", 0), "hidden": keys.get("secret", 0)}, room)
    for trap in traps:
        hazards.add_trap(draft, trap, room, summary, on=id)
    for entry in entries[divide:]:
        if entry != DIVIDER:
            draft.note(room, f"{description}: {entry}")
            add_hoard(draft, id, entry, summary)
    summary.converted["chests"] += 1


def add_hoard(draft: Draft, place: str, text: str, summary: Summary) -> None:
    coins = 0.0
    for entry in entries_of(text):
        if _COINS.fullmatch(entry):
            coins += _gold(entry)
        elif not re.match(r"none$|nothing$|hoard total", entry, re.IGNORECASE):
            counted = re.fullmatch(r"(\d{1,4}) x (.+)", entry)
            count, described = (int(counted[1]), counted[2]) if counted else (1, entry)
            name = " ".join(bare(_SOURCE_NOTE.sub("", described)).lower().split()) or "trinket"
            copies = max(1, min(_MOST_COPIES, count))
            summary.guessed[f"heaps of like items cut to {_MOST_COPIES}, of the same total worth"] += count > copies
            thing = item(draft, name, summary, _gold(described) * count / copies)
            draft.add("things", thing | {"count": copies}, place)
    if coins:
        name = "heap of coins" if coins >= 100 else "handful of coins"
        thing = {"name": name, "aka": ["coins"], "text": "They come from many reigns.", "slots": 0}
        draft.add("things", thing | {"value": round(coins, 2)}, place)
        summary.converted["piles of coin"] += 1


def _gold(text: str) -> float:
    found = _COINS.search(text)
    return min(10_000_000, int(found[1].replace(",", "")) * _GOLD[found[2]]) if found else 0


def entries_of(text: str, separator: str = r"[,;] ") -> list[str]:
    """Split wherever the separator is outside brackets and quotation marks."""
    entries, start, depth, quoted = [], 0, 0, False
    for found in re.finditer(rf'[()"]|{separator}', text):
        if found[0] == '"':
            quoted = not quoted
        elif found[0] in "()":
            depth = max(0, depth + (1 if found[0] == "(" else -1))
        elif not depth and not quoted:
            entries.append(text[start : found.start()])
            start = found.end()
    return [entry.strip(" ,;") for entry in (*entries, text[start:]) if entry.strip(" ,;")]
