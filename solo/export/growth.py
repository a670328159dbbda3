"""The key's account of a dungeon's age: what has changed, and what is left for the GM to roll."""

from collections import Counter

from solo import content
from solo.export.document import Entry, Section
from solo.export.wording import capital
from solo.growth.ageing import Aged
from solo.growth.figures import Chance, in_force
from solo.growth.tables import mishaps
from solo.model.effects import Row


def growth_sections(aged: Aged, seed: int | None) -> list[Section]:
    rules = _rules_in_play(aged)
    sections = [
        Section(
            f"{capital(category)} {level}",
            entries=[Entry(f"Level {each.level}", each.text) for each in aged.changes if each.category == category]
            + [Entry("In play", " ".join(rules.get(category, ())))] * (category in rules),
        )
        for category, level in aged.levels.items()
        if level
    ]
    facts = [*[f"seed {seed}"] * (seed is not None), "the map and rooms include these changes"]
    return [Section(facts=facts), *sections] if sections else []


def _rules_in_play(aged: Aged) -> dict[str, list[str]]:
    """By category."""
    figures, rules = in_force(aged.scenario.growth), dict[str, list[str]]()
    for name, phrase in content.data("export")["growth"].items():
        if value := getattr(figures, name):
            shown = _odds(value) if isinstance(value, Chance) else value
            rules.setdefault(figures.causes[name][0], []).append(phrase.format(shown))
    return rules


def _odds(chance: Chance) -> str:
    return f"{chance.times} in {chance.of}" if chance.times < chance.of else "any roll"


def growth_tables(aged: Aged) -> dict[str, tuple[Row, ...]]:
    figures, yields = in_force(aged.scenario.growth), content.data("growth/tables")["yields"]

    def finds(sort: str) -> tuple[Row, ...]:
        return tuple(Row(give=(item,), weight=times) for item, times in Counter(yields[sort]).items())

    return {
        "forage": finds("common") if figures.forage else (),
        "rare-yields": finds("rare") if figures.rare_die else (),
        "spells-gone-awry": mishaps() if figures.spells_awry else (),
    }
