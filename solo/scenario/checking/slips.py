"""The design faults that show in one place: flags, tables, exits and entries that do nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from solo import content
from solo.model.convert import KeyPath, Notes
from solo.model.effects import Effect, Row
from solo.model.ranges import span
from solo.model.terms import slug
from solo.model.when import CIRCUMSTANCES, COUNTERS, parse_when
from solo.rules.world import World
from solo.scenario.guessing import word_meant
from solo.scenario.problems import Finding
from solo.scenario.references import MOST_SUGGESTIONS


def slips(world: World, notes: Notes) -> Iterator[Finding]:
    yield from _unset_flags(world, notes)
    yield from _borrowed_names(world, notes)
    for id, rows in world.scenario.tables.items():
        yield from _table_faults(id, rows)
    yield from _two_sided_exits(world)
    yield from _idle_entries(world)


def _two_sided_exits(world: World) -> Iterator[Finding]:
    for id, room in world.scenario.rooms.items():
        for direction, written in room.exits.items():
            if (way := world.ways[id].get(direction)) and way.id != f"{id}.{direction}":
                for key in ("on", "locked", "key", "secret", "stuck"):
                    if (own := getattr(written, key)) and own != getattr(way.exit, key):
                        message = f"{way.id} is the same passage and has its own `{key}`, so this one is ignored"
                        yield Finding("warning", ("rooms", id, "exits", direction), f"{message}; or make both one_way")


def _unset_flags(world: World, notes: Notes) -> Iterator[Finding]:
    scenario = world.scenario
    records = notes.records or []
    effects = [record for _, record in records if isinstance(record, Effect)]
    own = dict.fromkeys([*scenario.flags, *(name for effect in effects for name in (*effect.set, *effect.add))])
    flags = own | dict.fromkeys([*scenario.goals, *CIRCUMSTANCES])
    counters = own | dict.fromkeys(COUNTERS)
    uses = [
        (path, test.words[0], flags if test.op == "flag" else counters)
        for path, form, text in notes.mentions
        if form == "when"
        for test in parse_when(text).leaves()
        if test.op in ("flag", "compare")
    ]
    uses += [
        ((*path, key), slug(name), counters)
        for path, record in records
        for key in ("say", "text")
        if isinstance(text := getattr(record, key, None), str) and "{" in text
        for name in re.findall(r"\{(?!who\}|target\})([\w-]+)\}", text)
    ]
    for index, (path, name, known) in enumerate(use for use in uses if use[1] not in use[2]):
        advice = word_meant(name, known) if index < MOST_SUGGESTIONS else ""
        if name in scenario.things or name in scenario.rooms:
            advice = f"; did you mean '{'in' if name in scenario.rooms else 'carrying'} {name}'?"
        if name in ("who", "target") and known is counters:
            advice = f"; write {{{name}}} in lower case"
        sort, effect = ("flag", f'set = "{name}"') if known is flags else ("counter", f"add = {{ {name} = 1 }}")
        yield Finding("warning", path, f"nothing sets the {sort} '{name}'{advice or f'; put {effect} in an effect'}")


def _borrowed_names(world: World, notes: Notes) -> Iterator[Finding]:
    """A flag or counter with the name of one of the game's would hide it, and not change it."""
    names: list[tuple[KeyPath, str]] = [(("flags", name), name) for name in world.scenario.flags]
    for path, record in notes.records or ():
        if isinstance(record, Effect):
            names += (((*path, key), name) for key in ("set", "unset", "add") for name in getattr(record, key))
    for path, name in names:
        if name in COUNTERS or name in CIRCUMSTANCES:
            advice = f"write {name} = 5 in the effect itself" if name in ("gold", "moves") else "choose another name"
            yield Finding("error", path, f"the game keeps '{name}' itself, so a flag cannot change it; {advice}")


def _table_faults(id: str, rows: tuple[Row, ...]) -> Iterator[Finding]:
    spans = [(results, index) for index, row in enumerate(rows) if (results := span(row))]
    if not spans:
        return
    for index in (index for index, row in enumerate(rows) if not row.range):
        yield Finding("warning", ("tables", id, index), f"the other rows of '{id}' have a range; give this one too")
    spans.sort(key=lambda each: each[0].start)
    covered = spans[0][0].stop
    for (_, earlier), (results, index) in pairwise(spans):
        if results.start > covered:
            cause = f"a gap in the table '{id}': no row covers {_numbers(covered, results.start)}; widen a range"
            yield Finding("error", ("tables", id, index, "range"), cause)
        elif results.start < covered and not (rows[index].when or rows[earlier].when):
            shared = _numbers(results.start, min(covered, results.stop))
            cause = f"an overlap in the table '{id}': two rows cover {shared}; narrow a range"
            yield Finding("error", ("tables", id, index, "range"), cause)
        covered = max(covered, results.stop)


def _numbers(start: int, stop: int) -> str:
    return str(start) if stop == start + 1 else f"{start}-{stop - 1}"


def _idle_entries(world: World) -> Iterator[Finding]:
    """What reads well and does nothing."""
    scenario = world.scenario
    for section, kinds, placed in (("items", scenario.items, "things"), ("bestiary", scenario.bestiary, "creatures")):
        for id in (id for id, kind in kinds.items() if kind.place):
            cause = f"[{section}] holds kinds, which are in no room; to place this one, head it [{placed}.{id}]"
            yield Finding("warning", (section, id, "in"), cause)
    if scenario.level > 1 and scenario.party and all(member.level == 1 for member in scenario.party):
        example = f'{{ class = "{scenario.party[0].first_class}", level = {scenario.level} }}'
        cause = f"this party is all of level 1, since `level` does not raise it; give each a level, as in {example}"
        yield Finding("warning", ("party",), cause)
    if scenario.rooms:
        lists = [*scenario.teach.values(), *(calling.spells for calling in scenario.classes.values())]
        known = {id for spells in lists for id in spells}
        for id in (id for id in scenario.spells if id not in known and id not in content.SPELLS):
            yield Finding("warning", ("spells", id), f"nobody knows '{id}'; under [teach], write wizard = \"{id}\"")
    for id, spell in scenario.spells.items():
        if (
            spell.target == "self"
            and spell.effects
            and all(each.damage and each.to == "target" for each in spell.effects)
        ):
            yield Finding("warning", ("spells", id), f"'{id}' hurts only its own caster; add target = \"foe\"")
    idle: list[KeyPath] = [("spells", id) for id, spell in scenario.spells.items() if spell.perks]
    for section, things in (("items", scenario.items), ("things", scenario.things)):
        idle += ((section, id, "power") for id, thing in things.items() if thing.power and thing.power.perks)
    for path in idle:
        yield Finding("warning", (*path, "perks"), "these perks do nothing; put them on a thing, or in a condition")
    for section, find in (("creatures", world.creature), ("bestiary", world.kind)):
        for id, written in getattr(scenario, section).items():
            if written.routine and (unknown := set(written.routine) - {each.name for each in find(id).attacks}):
                yield Finding("warning", (section, id, "routine"), f"'{id}' has no attack called '{min(unknown)}'")
    for id, trap in scenario.traps.items():
        if not (trap.failure or trap.success or trap.noisy):
            yield Finding("warning", ("traps", id), f"the trap '{id}' has no failure, so it does 1d6 piercing damage")
    for table in ("encounters", "wilds"):
        for index, row in enumerate(scenario.tables.get(table, ())):
            if isinstance(row.say, str) and not row.kind and (kind := slug(row.say)) in world.bestiary:
                cause = f"this row only says the word '{row.say}'; to bring the creature, write {{ kind = \"{kind}\" }}"
                yield Finding("warning", ("tables", table, index), cause)
