"""The lines under the prompt: mode, clock, pool, light and health."""

import re

from solo.gm.pool import FULL
from solo.gm.wild.outlook import part_of_day
from solo.model.terms import DAY
from solo.narration import nouns
from solo.play.program.gauges import MODE_NAMES, light_left, noise_risk, provisions, states_of
from solo.rules.game import Game

Fragment = tuple[str, str]  # a prompt_toolkit style, and text
Item = list[Fragment]

_ALARM, _WORRY = "bold ansired", "ansimagenta"
_GAP = "  "


def status_items(game: Game) -> tuple[list[Item], list[Item]]:
    """How things stand, and how each member does."""
    state = game.state
    items: list[Item] = [
        [(_ALARM if state.fight else "bold", MODE_NAMES[game.mode])],
        [("", _time(game))],
    ]
    if state.ending:
        return [[("bold", state.ending.title())], [("", "undo, journal or quit")]], []
    if game.room.mode == "dark" and game.world.scenario.pool:
        items += _pool(game)
        if game.room.light != "bright" or state.burning:
            light = light_left(game)
            items.append([(_ALARM if light.endswith(("(+0)", "no light")) else "", light)])
    items += [[(_ALARM if re.search(r"(food|water) 0", text) else "", text)] for text in provisions(game).values()]
    items += [[(_ALARM, word)] for word, applies in (("Stressed", state.stressed), ("DANGER", state.danger)) if applies]
    party = [
        [
            ("", f"{member.name} "),
            (_ALARM if member.hp * 2 <= member.stats.max_hp else "", f"{member.hp}/{member.stats.max_hp}"),
            ("italic", "".join(f" {word}" for word in states_of(game, member))),
        ]
        for member in game.party
    ]
    return items, party


def _time(game: Game) -> str:
    """The clock counts from dawn, so under the sky it would be misread as the time of day."""
    seconds = game.state.seconds
    return nouns.clock(seconds) if game.room.mode == "dark" else f"day {seconds // DAY + 1}, {part_of_day(game)}"


def _pool(game: Game) -> list[Item]:
    dice = game.state.pool
    heat = _ALARM if dice == FULL - 1 else _WORRY if dice >= FULL // 2 else ""
    items = [[("", "pool "), (heat, "■" * dice), ("", "□" * (FULL - dice))]]
    if not game.state.fight:
        outlook = "next move rolls it" if dice == FULL - 1 else f"if loud: {noise_risk(game):.0%} danger"
        items.append([(heat, outlook)])
    return items


def fitted(items: list[Item], party: list[Item], width: int) -> list[Fragment]:
    """One line if it will all go on one. Otherwise the party starts a line, and no item is split."""
    one_line = sum(_length(item) + len(_GAP) for item in items + party) <= width
    fragments: list[Fragment] = []
    used = 0
    for index, item in enumerate(items + party):
        if used and (used + len(_GAP) + _length(item) >= width or index == len(items) and not one_line):
            fragments.append(("", "\n"))
            used = 0
        fragments += [("", _GAP * bool(used)), *item]
        used += len(_GAP) * bool(used) + _length(item)
    return fragments


def _length(item: Item) -> int:
    return sum(len(text) for _, text in item)
