"""Taking on companions, and parting with them."""

from collections.abc import Iterator

from msgspec import structs

from solo.dice.stream import stream
from solo.gm import creatures, scope
from solo.gm.matching import closest
from solo.gm.purse import check_purse, copper
from solo.gm.town.settlement import figures, in_camp
from solo.gm.verb import PEACE, Verb
from solo.model.actions import Action
from solo.model.beings import Character
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.places import Town
from solo.model.state import Actor
from solo.model.terms import DAY
from solo.model.things import Thing
from solo.rules import characters, gear, party
from solo.rules.game import Game
from solo.rules.world import NOWHERE

WEEK = 7 * DAY
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def _batch(game: Game) -> tuple[str, list[str]]:
    """The name of those who are seeking work here now, and a key for each, hired or not."""
    town = game.room
    assert isinstance(town, Town)
    if town.hirelings is None:
        name = f"{town.id}/{game.state.seconds // WEEK}"
        size = figures()["hirelings"]["camp" if in_camp(game) else "town"]
    else:
        name, size = town.id, len(town.hirelings)
    return name, [f"{name}/{index}" for index in range(size)]


def for_hire(game: Game) -> dict[str, Character]:
    """The town's own hirelings, or else passers-by of the adventure's level, who change each week."""
    state, town, world = game.state, game.room, game.world
    assert isinstance(town, Town)
    batch, keys = _batch(game)
    dice = stream(state.seed, "hirelings", batch)
    founders = [
        actor.sheet for actor in state.actors.values() if actor.sheet and actor.id not in state.journey.hirelings
    ]
    sheets = [characters.complete(each, world, dice) for each in town.hirelings or ()]
    while len(sheets) < len(keys):
        sheets.append(characters.random_character(world, dice, world.scenario.level, beside=[*founders, *sheets]))
    taken = set(state.journey.hirelings.values())
    return {key: sheet for key, sheet in zip(keys, sheets, strict=True) if key not in taken}


def fee(sheet: Character) -> int:
    return copper(figures()["hiring"] * sheet.level)


def _offer(game: Game, sheet: Character) -> None:
    role = game.world.classes[sheet.first_class].name
    game.emit("hiring", how="offered", name=sheet.name, level=sheet.level, role=role, fee=fee(sheet))


def introduce(game: Game, sheet: Character) -> None:
    _offer(game, sheet)
    about = game.world.classes[sheet.first_class].text
    game.emit("hiring", how="described", looks=sheet.text, about=about, hp=sheet.hp, traits=sheet.traits)


class Hire(Verb):
    """Its text is a hireling's name, class or place in the list. With none, the GM says who is for hire."""

    names = ("hire",)
    modes = ("recuperation",)

    def instead(self, game: Game, action: Action) -> Action | None:
        stranger = isinstance(action.target, Actor) and not action.target.ally
        return structs.replace(action, verb="recruit") if stranger else None

    def _chosen(self, sheets: dict[str, Character], action: Action) -> str:
        places = dict(zip(sheets, _ORDINALS, strict=False))
        text = action.text.removesuffix(" one")
        found = closest(text, sheets, lambda key: (sheets[key].name, sheets[key].first_class, places.get(key, "")))
        return found[0] if found else ""

    def check(self, game: Game, action: Action) -> None:
        _, keys = _batch(game)
        if set(game.state.journey.hirelings.values()).issuperset(keys):
            raise Refusal("nobody_for_hire")
        if len(gear.porters(game)) >= characters.LARGEST_PARTY:
            raise Refusal("company_full", most=characters.LARGEST_PARTY)
        if action.text and (key := self._chosen(sheets := for_hire(game), action)):
            check_purse(game, fee(sheets[key]))

    def resolve(self, game: Game, action: Action) -> None:
        sheets, journey = for_hire(game), game.state.journey
        if not (key := self._chosen(sheets, action)):
            if closest(action.text, game.world.classes, lambda id: [id]):
                game.emit("hiring", how="none_such", words=action.text)
            for sheet in sheets.values():
                _offer(game, sheet)
            return
        game.state.copper -= fee(sheets[key])
        member = party.enlist(game, structs.replace(sheets[key], silver=0))
        journey.hirelings[member.id] = key
        for thing in game.within(member):
            journey.lent.add(thing.id)
            creatures.remember(member, f"owns:{thing.id}")
        game.emit("hiring", how="hired", who=member, fee=fee(sheets[key]))

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("hire")


def _owns(member: Actor, thing: Thing) -> bool:
    return f"owns:{thing.id}" in member.memory


def _partys_things(game: Game, holder: Actor | Thing) -> Iterator[Thing]:
    for thing in game.contents(holder):
        if thing.id in game.state.journey.lent:
            yield from _partys_things(game, thing)
        else:
            yield thing


class Dismiss(Verb):
    """They hand back whatever is the party's, and take back whatever is theirs."""

    names = ("dismiss",)
    modes = PEACE
    takes = (Actor,)
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        return structs.replace(action, verb="release") if isinstance(action.target, Power) else None

    def check(self, game: Game, action: Action) -> None:
        member = action.target
        assert isinstance(member, Actor)
        if not member.ally:
            raise Refusal("not_yours", who=member)
        if member is game.hero:
            raise Refusal("the_hero", who=member)
        if game.mode != "recuperation" and not member.summoned:
            raise Refusal("not_safe", who=member)

    def resolve(self, game: Game, action: Action) -> None:
        member = action.target
        assert isinstance(member, Actor)
        nearby = (*game.carried(), *scope.things_here(game))
        borrowed = [each for each in nearby if _owns(member, each) and gear.bearer(game, each.id) is not member]
        for thing in borrowed:
            gear.hand(game, thing.id, member.id)
        things = list(_partys_things(game, member))
        for thing in things:
            gear.hand(game, thing.id, game.state.room)
        creatures.move(game, member, NOWHERE)
        game.emit("hiring", how="reclaimed" if borrowed else "dismissed", who=member, things=borrowed)
        for thing in things:
            if not gear.receive(game, thing):
                game.emit("received", how="dropped", thing=thing)
