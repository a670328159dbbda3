"""Stat blocks, from the same figures that the rules use."""

from solo.export.document import Entry, Section
from solo.export.wording import Wording, capital, sentence
from solo.model.state import Actor
from solo.model.stats import Strike
from solo.model.terms import ABILITIES, SIZES
from solo.rules.stats import stats_of
from solo.rules.world import World


def stat_blocks(world: World, words: Wording) -> list[Section]:
    """One for each of the scenario's creatures, and for each kind that the key has mentioned."""
    blocks = [_block(world, words, Actor(id, "", source=id)) for id in world.scenario.creatures]
    done: set[str] = set()
    while waiting := [kind for kind in words.kinds if kind not in done]:  # a block can mention what it summons
        done.update(waiting)
        blocks += [_block(world, words, Actor(kind, "", kind=kind)) for kind in waiting]
    distinct = {repr(block): block for block in blocks}
    return sorted(distinct.values(), key=lambda block: block.title)


def _block(world: World, words: Wording, actor: Actor) -> Section:
    stats = stats_of(world, actor, [])
    nature = stats.nature
    facts = [SIZES[stats.size], f"{nature.hit_dice} HD", nature.tactics, *dict.fromkeys(nature.tags)]
    figures = f"{stats.max_hp} hit points, speed {stats.speed} feet, morale {nature.morale}."
    scores = ", ".join(f"{capital(ability[:3])} {stats.scores[ability]:+}" for ability in ABILITIES)
    entries = [
        Entry(f"Defense {stats.defense}", f"{figures} {scores}."),
        *(_attack(words, strike) for strike in stats.strikes),
        *(Entry(capital(power.name or id), words.power(power)) for id, power in nature.powers.items()),
        Entry("Routine", ", ".join(nature.routine)),
        Entry("Nature", words.perks(nature.perks)),
        Entry("Lore", nature.lore),
    ]
    return Section(capital(nature.name), facts=facts, entries=[entry for entry in entries if entry.text])


def _attack(words: Wording, strike: Strike) -> Entry:
    distance = [f"range {strike.range} feet"] if strike.range else [f"reach {strike.reach} feet"] * (strike.reach > 5)
    hit = f"{strike.bonus:+} to hit, {sentence(strike.damage.text, strike.damage.label)}."
    return Entry(capital(strike.name), sentence(hit, words.effects(strike.on_hit)), distance)
