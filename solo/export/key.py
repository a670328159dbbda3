"""Puts an aged scenario in the order that a GM needs it at the table."""

from itertools import accumulate

from solo.export.creatures import stat_blocks
from solo.export.document import Chapter, Document, Entry, Format, Section, rendered
from solo.export.growth import growth_sections, growth_tables
from solo.export.places import Places
from solo.export.wording import Wording, capital, listed, sentence
from solo.growth.ageing import Aged
from solo.growth.tables import usual_table
from solo.model.effects import Row
from solo.model.hexes import MILES
from solo.model.places import Site
from solo.narration.maps.canvas import as_text
from solo.narration.maps.chart import Chart, open_chart, whole_chart
from solo.narration.maps.region import hex_chart, hex_map, hex_svg
from solo.narration.maps.svg import level_maps
from solo.narration.maps.text import printed_map
from solo.rules.world import NOWHERE, PARTY, World

_LEGEND = {"door": "door", "locked": "locked door", "secret": "secret way", "blocked": "rubble"}
_SRD = "Creature, spell and item figures draw on SRD 5.1 by Wizards of the Coast, under CC BY 4.0."


def gm_key(aged: Aged, seed: int | None, format: Format) -> str:
    """`seed` is the one that aged it, if that is known."""
    scenario = aged.scenario
    world = World(scenario)
    chart = whole_chart(world)
    words = Wording(world, chart.numbers)
    places = Places(world, words)
    outside = [*scenario.towns, *(scenario.region.sites if scenario.region else ())]
    chapters = {
        "Overview": _overview(world, words, places),
        "Growth": growth_sections(aged, seed),
        "Region": _region(world, format, secrets=True) + [places.section(world.places[id]) for id in outside],
        "Map": _maps(world, chart, format, keyed=True),
        "Rooms": [places.section(chart.rooms[id], number) for id, number in chart.numbers.items()],
        "Tables": [_table(id, rows, words) for id, rows in _tables(aged).items()],
        "New rules": _new_rules(world, words),
        "Stat blocks": stat_blocks(world, words),  # last, once every kind has been mentioned
    }
    subtitle = sentence("The GM's key.", scenario.blurb)
    return _written(scenario.title, subtitle, chapters, (*scenario.credit, _SRD), format)


def players_map(aged: Aged, format: Format) -> str:
    world = World(aged.scenario)
    chapters = {
        "Region": _region(world, format, secrets=False),
        "Map": _maps(world, open_chart(world), format, keyed=False),
    }
    return _written(aged.scenario.title, "The players' map.", chapters, aged.scenario.credit, format)


def _written(
    title: str, subtitle: str, parts: dict[str, list[Section]], credit: tuple[str, ...], format: Format
) -> str:
    chapters = [Chapter(name, sections) for name, sections in parts.items() if sections]
    return rendered(Document(title or "Untitled", subtitle, chapters, credit), format)


def _overview(world: World, words: Wording, places: Places) -> list[Section]:
    scenario = world.scenario
    facts = [f"for level {scenario.level}", f"begins in {words.place(world.start)}"]
    facts += ["no tension pool"] * (not scenario.pool)
    facts += [f"‘{flag}’ starts at {int(value)}" for flag, value in scenario.flags.items()]
    goals = [
        Entry(
            (goal.text or capital(id.replace("-", " "))).rstrip("."),
            sentence(
                f"Met when {words.when(goal.when)}.",
                f"Say: “{words.text(goal.say)}”" if goal.say else "",
                words.effects(goal.then),
            ),
            ["secret"] * goal.secret
            + [f"{goal.xp} XP"] * bool(goal.xp)
            + [f"ends in {goal.ending}"] * bool(goal.ending),
        )
        for id, goal in scenario.goals.items()
    ]
    factions = [
        Entry(
            capital(faction.name),
            sentence(
                faction.wants and f"They want {faction.wants}.",
                f"Members: {listed(map(words.kind, faction.kinds))}." if faction.kinds else "",
                f"Enemies: {listed(map(words.name, faction.enemies))}." if faction.enemies else "",
                faction.lair and f"Lair: {words.name(faction.lair)}.",
            ),
            [faction.attitude, *["rival delvers"] * faction.rival],
        )
        for faction in world.factions.values()
    ]
    lists = {
        "Goals": goals,
        "Factions": factions,
        "The ready-made party": [
            Entry(each.name or capital(each.first_class), "", [f"level {each.level} {each.first_class}"])
            for each in scenario.party
        ],
        "Anywhere": places.triggers(scenario.on),
        "The party starts with": places.contents(PARTY),
        "Offstage": places.contents(NOWHERE),
        "True and false": [Entry(str(truth), statement) for statement, truth in scenario.facts.items()],
    }
    opening = Section(facts=facts, aloud=words.text(scenario.intro))
    return [opening, *(Section(title, entries=entries) for title, entries in lists.items() if entries)]


def _maps(world: World, chart: Chart, format: Format, keyed: bool) -> list[Section]:
    """One for each dungeon in a region. Players get none of a site that they have yet to hear of."""
    if not (region := world.scenario.region):
        return [_map("", chart, format, keyed)] if chart.rooms else []
    doorsteps = {site.leads_to: site for site in region.sites.values()}
    maps = []
    for part in chart.parts():
        site = next((doorsteps[id] for id in part.rooms if id in doorsteps), None)
        if keyed or not site or _is_known(site):
            maps.append(_map(world.places[site.id].name if site else "", part, format, keyed))
    return maps


def _is_known(site: Site) -> bool:
    return site.known and not site.hidden


def _map(title: str, chart: Chart, format: Format, keyed: bool) -> Section:
    if format == "md":
        return Section(title, drawing=as_text(printed_map(chart, keyed)).rstrip())
    marks = {link.mark for link in chart.links}
    legend: list[tuple[str, str]] = [(mark, meaning) for mark, meaning in _LEGEND.items() if mark in marks]
    return Section(title, facts=["north is up"], pictures=level_maps(chart, keyed=keyed), legend=legend)


def _region(world: World, format: Format, secrets: bool) -> list[Section]:
    region = world.scenario.region
    if not region or not (hexes := world.hexes):
        return []
    sites = [id for id, site in region.sites.items() if secrets or _is_known(site)]
    chart = hex_chart(world, hexes, [*world.scenario.towns, *sites])
    columns, rows = (max(axis) for axis in zip(*hexes, strict=True))
    grounds = [
        (capital(each.name), "impassable" if each.impassable else "difficult" if each.difficult else "easy")
        + (str(each.navigate or "no roll"), str(each.forage))
        for each in (world.terrains[id] for id in dict.fromkeys(hexes.values()))
    ]
    return [
        Section(
            capital(region.name),
            facts=[f"each hex is {MILES} miles"],
            pictures=[hex_svg(chart)] if format == "html" else [],
            drawing=as_text(hex_map(chart, None, 4 * columns + 80, 4 * rows + 100)) if format == "md" else "",
            table=[("Terrain", "Going", "Navigate", "Forage"), *grounds] if secrets else [],
        )
    ]


def _tables(aged: Aged) -> dict[str, tuple[Row, ...]]:
    """The scenario's own, and those that the GM would otherwise lack."""
    scenario = aged.scenario
    usual = {name: usual_table(name, scenario.level) for name in ("encounters", "setbacks") if scenario.pool}
    lacking = {name: rows for name, rows in (usual | growth_tables(aged)).items() if name not in scenario.tables}
    return scenario.tables | {name: rows for name, rows in lacking.items() if rows}


def _table(id: str, rows: tuple[Row, ...], words: Wording) -> Section:
    if any(row.range for row in rows):
        die, ranges = "Roll", [row.range for row in rows]
    else:
        rows = tuple(row for row in rows if row.weight)
        tops = list(accumulate(row.weight for row in rows))
        die = f"d{tops[-1]}" if tops else "Roll"
        ranges = [
            f"{top - row.weight + 1}–{top}" if row.weight > 1 else str(top) for row, top in zip(rows, tops, strict=True)
        ]
    results = [words.effects([row]) or "Nothing." for row in rows]
    return Section(capital(id.replace("-", " ")), table=[(die, "Result"), *zip(ranges, results, strict=True)])


def _new_rules(world: World, words: Wording) -> list[Section]:
    scenario = world.scenario
    items = [world.item(id) for id in scenario.items]
    lists = {
        "Spells": [
            Entry(capital(spell.name), words.power(spell), [f"tier {spell.level}"])
            for spell in (world.spells[id] for id in scenario.spells)
        ],
        "Conditions": [
            Entry(capital(each.name), sentence(each.text, words.perks(each.perks)), [f"lasts: {each.lasts}"])
            for each in (world.conditions[id] for id in scenario.conditions)
        ],
        "Items": [Places(world, words).thing(item) for item in items],
    }
    return [Section(title, entries=entries) for title, entries in lists.items() if entries]
