"""Creatures that the dungeon has changed. Residents change as it ages, and wanderers as they are met."""

from functools import cache

from msgspec import structs

from solo import content
from solo.dice.stream import Stream
from solo.growth.draft import Draft
from solo.model.articles import the
from solo.model.beings import Creature
from solo.model.convert import read_strictly
from solo.model.effects import Perks
from solo.model.fields import Record, plain
from solo.rules.kinds import layered
from solo.rules.stats import creature_hp


class Mutation(Record, frozen=True, kw_only=True):
    """An entry of content/growth/mutations.toml."""

    word: str
    text: str
    suits: str = "any"
    hit_dice: int = 0
    perks: Perks = Perks()


@cache
def _mutations(nature: str) -> tuple[Mutation, ...]:
    entries = content.data("growth/mutations")["mutations"]
    return tuple(read_strictly(Mutation, each) for each in entries if each.get("suits", "any") in (nature, "any"))


def hp_with(whole: Creature, more: int) -> int:
    """A creature's stated hit points, with more hit dice. Unstated ones follow from the dice by themselves."""
    return whole.hp + creature_hp(structs.replace(whole, hp=0, hit_dice=more)) if whole.hp and more else whole.hp


def changed(written: Creature, whole: Creature, nature: str, dice: Stream) -> Creature:
    """`written` with a hit die or an ability more. `whole` is the same creature, completed from its kind."""
    # One hit die is the default, which a kind overrides, so a critter cannot be written as having gained its first.
    mutation = dice.pick([each for each in _mutations(nature) if whole.hit_dice or not each.hit_dice])
    common = not whole.name[0].isupper()
    return structs.replace(
        written,
        changed=mutation.word,
        name=f"{mutation.word} {whole.name}" if common else whole.name,
        plural=f"{mutation.word} {whole.plural}" if common and whole.plural else "",
        text=f"{plain(whole.text)} {mutation.text}".strip(),
        hit_dice=min(60, whole.hit_dice + mutation.hit_dice) if mutation.hit_dice else written.hit_dice,
        hp=hp_with(whole, mutation.hit_dice),
        perks=layered(written.perks, mutation.perks),
    )


def completed(draft: Draft, written: Creature) -> Creature:
    if written.id in draft.scenario.creatures:
        return draft.world.creature(written.id)
    return layered(written, draft.world.kind(written.kind))


def change_residents(draft: Draft) -> None:
    if not (draft.now.creatures_changed or draft.now.beasts_changed):
        return
    for id, written in draft.creatures.items():
        newcomer = id not in draft.scenario.creatures
        if written.place not in draft.rooms or not (newcomer or id in draft.loose.creatures):
            continue
        whole = completed(draft, written)
        near = "mundane" in whole.tags and ("boss" in whole.tags or written.place in draft.world.entrances)
        for figure in ("beasts_changed", "creatures_changed") if near else ("creatures_changed",):
            chance = getattr(draft.now, figure) if newcomer else draft.chance(figure)
            if chance and not whole.changed and (dice := draft.roll(figure, id)).chance(*chance):
                mutant = draft.creatures[id] = changed(written, whole, draft.survey.nature, dice)
                draft.note(figure, f"{draft.name_of(written.place)}: {the(whole.name)} is now {mutant.changed}.")
                break
