"""Gaining levels."""

from collections.abc import Iterator, Mapping

from solo import content
from solo.dice.expression import dice
from solo.errors import InputError
from solo.gm import words
from solo.gm.matching import choose, closest
from solo.gm.town import resting
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.beings import CharacterClass
from solo.model.caching import per_record
from solo.model.effects import Power
from solo.model.events import Event, Refusal
from solo.model.state import Actor
from solo.model.terms import ABILITIES, Ability
from solo.rules import characters, rolls, stats
from solo.rules.game import Game

_PADDING = ("everyone", "all", "party", "level", "raise", "raising", "take", "taking", "now", "yet", "already", "again")


def show_experience(game: Game) -> None:
    for member in game.party:
        if sheet := member.sheet:
            how = "top_level" if sheet.level == characters.TOP_LEVEL else "experience"
            game.emit("informed", how=how, who=member, level=sheet.level, xp=sheet.xp, needed=sheet.level + 1)
    game.emit("informed", how="levelling")


@per_record
def _names_of_classes(classes: Mapping[str, CharacterClass]) -> dict[str, tuple[str, ...]]:
    others = content.data("backgrounds")["class_names"]
    return {id: (calling.name, id, *others.get(id, ())) for id, calling in classes.items()}


@per_record
def _exploits_by_level(calling: CharacterClass) -> dict[int, dict[str, Power]]:
    levels: dict[int, dict[str, Power]] = {}
    for id, exploit in calling.exploits.items():
        levels.setdefault(exploit.level, {})[exploit.name or id.replace("-", " ")] = exploit
    return levels


def _exploits_at(calling: CharacterClass, level: int) -> dict[str, Power]:
    return _exploits_by_level(calling).get(level, {})


@per_record
def _menu(classes: Mapping[str, CharacterClass]) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """By the name of each class: its id, and all that it may be called."""
    called = _names_of_classes(classes)
    return {names[0]: id for id, names in called.items()}, {names[0]: names for names in called.values()}


def _ask_class(game: Game, member: Actor) -> str:
    assert member.sheet
    held, classes = characters.class_levels(member.sheet), game.world.classes
    usual = classes[max(held, key=held.__getitem__)]
    allowed, names = _menu(classes) if len(held) < characters.MOST_CLASSES else _menu({id: classes[id] for id in held})

    def gains(name: str) -> list[str]:
        return list(_exploits_at(classes[allowed[name]], held.get(allowed[name], 0) + 1)) or ["hit points"]

    def advice() -> Iterator[Event]:
        for name, id in allowed.items():
            yield {"type": "informed", "how": "class", "role": name, "about": classes[id].text, "gains": gains(name)}

    event = {"type": "which_class", "who": member, "level": member.sheet.level + 1, "role": usual.name}
    event |= {"gains": gains(usual.name), "others": [name for name in allowed if name != usual.name]}
    return allowed[choose(game, event, names, usual.name, advice)]


def _ask_ability(game: Game, member: Actor, class_id: str) -> Ability | None:
    sheet = member.sheet
    assert sheet
    if not characters.renown_rises(sheet):
        return None
    if not (usual := characters.ability_to_raise(game.world.classes[class_id], sheet.abilities)):
        return None
    allowed = [each for each in ABILITIES if sheet.abilities[each] < characters.BEST_SCORE]
    scores = [f"{each.title()} {sheet.abilities[each]:+}" for each in allowed]
    event = {"type": "which_ability", "who": member, "scores": scores, "usual": usual.title()}
    chosen = choose(game, event, {each: [each] for each in allowed}, usual)
    return next(each for each in allowed if each == chosen)


def _gain_level(game: Game, member: Actor, class_id: str, ability: Ability | None) -> None:
    old, world, most, known = member.sheet, game.world, member.stats.max_hp, set(member.stats.spells)
    assert old
    taken = world.classes[class_id]
    roll = rolls.effect_roll(game, member, dice(f"1d{taken.hit_die}"), "hit points", [])
    member.sheet = new = characters.levelled(old, world, class_id, roll, ability)
    stats.refresh(game, member)
    member.hp += (gained := member.stats.max_hp - most)
    rolled = (f"1d{taken.hit_die}", [roll], old.abilities["constitution"])
    game.emit("levelled", how="level", who=member, level=new.level, role=taken.name, hp=gained, rolled=rolled)
    for name, exploit in _exploits_at(taken, characters.class_levels(new)[class_id]).items():
        game.emit("levelled", how="exploit", name=name, about=exploit.text)
    if spells := [spell.name for id, spell in member.stats.spells.items() if id not in known]:
        game.emit("levelled", how="spells", spells=spells)
    if not characters.renown_rises(old):
        return
    for raised in (each for each in ABILITIES if new.abilities[each] > old.abilities[each]):
        game.emit("levelled", how="score", ability=raised, score=f"{new.abilities[raised]:+}")
    for trait in characters.traits(new, world)[len(characters.traits(old, world)) :]:
        game.emit("levelled", how="trait", renown=characters.renown(new.level), trait=trait)


class Advance(Verb):
    """Everyone who is ready gains a level. The GM asks for any class and ability that its text leaves out."""

    names = ("advance",)
    modes = ("recuperation",)

    def _plan(self, game: Game, action: Action) -> tuple[list[Actor], str, Ability | None]:
        ready = [member for member in game.party if member.sheet and characters.can_level(member.sheet)]
        if not (action.text or action.actor or action.target):
            return ready or [game.hero], "", None
        said = words.tokens(action.text)
        ability = next((each for each in ABILITIES if each in said or each[:3] in said), None)
        named = action.actor or (action.target if isinstance(action.target, Actor) and action.target.ally else None)
        named = named or next((member for member in game.party if words.includes(action.text, [member.name])), None)
        spent = {*words.tokens(named.name if named else ""), *((ability, ability[:3]) if ability else ())}
        chosen = " ".join(word for word in said if word not in (*spent, *_PADDING) and words.keywords(word))
        classes = game.world.classes
        class_id = next(iter(closest(chosen, classes, _names_of_classes(classes).__getitem__)), chosen)
        # A choice of class or ability is one character's, so with nobody named it is the first who is ready.
        members = [named] if named else ready[: 1 if class_id or ability else None] or [game.hero]
        return members, class_id, ability

    def check(self, game: Game, action: Action) -> None:
        members, class_id, ability = self._plan(game, action)
        for member in members:
            if not member.sheet:
                raise Refusal("no_class", who=member)
            try:
                characters.check_level(member.sheet, game.world, class_id or member.sheet.first_class, ability)
            except InputError as error:
                raise Refusal("cannot_level", reason=str(error)) from None

    def resolve(self, game: Game, action: Action) -> None:
        members, class_id, ability = self._plan(game, action)
        for member in members:
            taken = class_id or _ask_class(game, member)
            _gain_level(game, member, taken, ability or _ask_ability(game, member, taken))
        resting.announce_levels(game)

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("advance")
