"""What the party can perceive. Nothing hidden gets past this module."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct, structs

from solo import content
from solo.gm import creatures, features, words
from solo.gm.when import wording, would_hold
from solo.model.actions import Detail, Target
from solo.model.caching import per_record
from solo.model.effects import Power
from solo.model.fields import Text
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.stats import Stats
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import senses
from solo.rules.game import Game
from solo.rules.world import NOWHERE


class View(Struct):
    """What is about the party at one moment, for whoever has several questions to ask of it."""

    sight: int
    things: list[Thing]
    creatures: list[Actor]
    ways: tuple[Way, ...]


def view(game: Game) -> View:
    sight = senses.party_sight(game)
    return View(sight, _lying_about(game) if sight else [], creatures_here(game), known_ways(game, game.state.room))


def visible_in(game: Game, holder: str) -> list[Thing]:
    """The things directly in a place, container or pack that are not hidden."""
    seen, found = [], game.state.found
    for thing in game.things_in(holder):
        if found.get(thing.id, not thing.hidden and (not thing.invisible or _pierces_veils(game))):
            seen.append(thing)
    return seen


def _pierces_veils(game: Game) -> bool:
    return senses.party_has(game, "truesight", "blindsight")


def showing(game: Game, thing: Thing) -> list[Thing]:
    """What can be seen in or on a thing."""
    if (thing.container or thing.surface) and features.is_open(game, thing) and thing.id not in game.world.places:
        return visible_in(game, thing.id)
    return []


def _with_contents(game: Game, things: list[Thing]) -> list[Thing]:
    for thing in things:  # the list grows as it is walked
        if thing.container or thing.surface:
            things += showing(game, thing)
    return things


def _lying_about(game: Game) -> list[Thing]:
    things = visible_in(game, game.state.room)
    return things and _with_contents(game, things)


def things_here(game: Game) -> list[Thing]:
    return _lying_about(game) if game.things_in(game.state.room) and senses.party_sight(game) else []


def things_carried(game: Game) -> list[Thing]:
    carried, loose = game.carried(), 0
    for member in game.party:
        loose += len(game.things_in(member.id))
    return list(carried) if loose == len(carried) else _with_contents(game, [*sum(map(game.contents, game.party), ())])


def unpacked(game: Game, carried: Sequence[Thing]) -> Sequence[Thing]:
    """Those of some carried things that are among `things_carried`, as they are not shut away."""
    for thing in carried:
        if game.holder_of(thing.id) not in game.state.party:
            ids = {each.id for each in carried}
            return [each for each in things_carried(game) if each.id in ids]
    return carried


def things_held_by(game: Game, creature: Actor) -> list[Thing]:
    return visible_in(game, creature.id) if game.contents(creature) else []


def creatures_here(game: Game) -> list[Actor]:
    """The living creatures that the party knows to be here. In the dark they can still be heard."""
    if (known := game.company) is None:
        known, found = [], game.state.found
        for actor in creatures.at(game, game.state.room):
            if actor.life == "up" and found.get(actor.id, not actor.stats.nature.hidden):
                known.append(actor)
        game.company = known
    return known


def bodies_here(game: Game) -> list[Actor]:
    bodies = []
    for actor in creatures.at(game, game.state.room):
        if actor.life == "dead":
            bodies.append(actor)
    return bodies


def approaching(game: Game) -> list[Actor]:
    danger = game.state.danger
    return [game.state.actors[id] for id in danger.actors] if danger and not danger.here else []


def quarry(game: Game) -> Actor | None:
    actor = game.state.actors.get(game.state.quarry)
    if not actor or actor.life != "up" or actor.place == game.state.room:
        return None
    return actor if actor.place != NOWHERE or game.state.moves <= game.state.trail_cools else None


def known_ways(game: Game, room: str) -> tuple[Way, ...]:
    if (known := game.known_ways.get(room)) is None:
        known, found = (), game.state.found
        for way in game.ways(room).values():
            if found.get(way.id, not way.exit.secret):
                known += (way,)
        game.known_ways[room] = known
    return known


def ways_here(game: Game) -> tuple[Way, ...]:
    return game.known_ways.get(game.state.room) or known_ways(game, game.state.room)


def traps_here(game: Game) -> list[Trap]:
    traps = features.traps_in(game, game.state.room)
    return [trap for trap in traps if not features.concealment(game, trap)] if traps else []


def noticeable_traps(game: Game) -> Iterator[tuple[Trap, Way | Thing | None]]:
    """The room's traps, found or not, each with what it guards. Any on something out of sight is left out."""
    for trap in features.traps_in(game, game.state.room):
        if not trap.on:
            yield trap, None
            continue
        in_view: tuple[Way | Thing, ...] = (*ways_here(game), *things_here(game))
        yield from ((trap, each) for each in in_view if each.id == trap.on)


def details_here(game: Game) -> list[Detail]:
    if not (game.room.details and senses.party_sight(game)):
        return []
    details, changeable = _details(game.room.details)
    if not changeable:
        return details
    details = details.copy()
    for at, text in reversed(changeable):
        if said := wording(game, text, vary=False):
            details[at] = structs.replace(details[at], text=said)
        else:
            del details[at]  # one none of whose wordings applies is not there
    return details


@per_record
def _details(written: dict[str, Text]) -> tuple[list[Detail], list[tuple[int, Text]]]:
    """A room's details, and the place and text of each whose text can change."""
    details, changeable = list[Detail](), list[tuple[int, Text]]()
    for names, text in written.items():
        name, *aka = [name.strip() for name in names.replace("_", " ").split(",")]
        fixed = text if isinstance(text, str) and "{" not in text else ""
        if not fixed:
            changeable.append((len(details), text))
        details.append(Detail(name, fixed, tuple(aka)))
    return details, changeable


def is_premature(game: Game, detail: Detail) -> bool:
    """Whether the room's prose names a detail only in wordings that do not apply now."""
    room, names = game.room, (detail.name, *detail.aka)
    wordings = (*(() if isinstance(room.text, str) else room.text), *room.also)
    conditional = any(each.when and words.includes(each.text, names) for each in wordings)
    return conditional and not words.includes(" ".join(room_prose(game)), names)


def examined_key(game: Game, detail: Detail) -> str:
    """What `state.examined` remembers one of this room's details by."""
    return f"{game.state.room}/{detail.name}"


def room_prose(game: Game, vary: bool = False) -> list[str]:
    passages = [wording(game, game.room.text, vary)]
    for each in game.room.also:
        if would_hold(game, each.when):
            passages.append(wording(game, each.text))
    if change := game.state.rooms.get(game.state.room):
        passages += change.marks
    return [*filter(None, passages)]


def mentioned(game: Game, phrase: str) -> Detail | None:
    """Something that the prose names and no writer has described. Its text is the sentence that names it."""
    if not (wanted := words.keywords(phrase)) or not senses.party_sight(game):
        return None
    studied = [thing.text for thing in (*things_here(game), *things_carried(game)) if thing.id in game.state.examined]
    passages = [
        *room_prose(game),
        *(detail.text for detail in details_here(game) if examined_key(game, detail) in game.state.examined),
        *(wording(game, text, vary=False) for text in studied),
        *(wording(game, trap.clue, vary=False) for trap, _ in noticeable_traps(game)),
        *(wording(game, text, vary=False) for who in creatures_here(game) for text in _prose_of(who)),
        *game.room.traits,
        game.room.name,
    ]
    sentences = (sentence for passage in passages for sentence in words.sentences(passage))
    if sentence := next((each for each in sentences if wanted <= words.qualities(each)), ""):
        return Detail(phrase, sentence * (sentence != game.room.name), passing=True)
    everywhere = content.data("gm")["surroundings"][game.room.mode]
    return Detail(phrase, passing=True) if wanted <= words.keywords(everywhere) else None


def _prose_of(actor: Actor) -> tuple[Text, Text]:
    return actor.stats.nature.doing, actor.stats.nature.text


def known_rooms(game: Game) -> list[Room]:
    """The places that the party has been in."""
    return list(map(game.world.places.__getitem__, game.state.visited))


def known_powers(game: Game) -> list[Power]:
    """Every spell and exploit that a member can use."""
    known: dict[str, Power] = {}
    for member in game.party:
        known |= member.stats.powers
        known |= member.stats.spells
    return list(known.values())


def power_called(game: Game, name: str) -> Power | None:
    """The one of those, if any, that has this name in lower case."""
    for member in reversed(game.party):
        if power := _powers_by_name(member.stats).get(name):
            return power
    return None


@per_record
def _powers_by_name(stats: Stats) -> dict[str, Power]:
    return {power.name.lower(): power for power in (stats.powers | stats.spells).values()}


def scripted(game: Game, here: View | None = None) -> list[Thing | Actor | Way]:
    """Those of `in_scope` that have triggers, found more quickly."""
    here = here or view(game)
    things = [*here.things, *unpacked(game, carried)] if (carried := game.scripted()) else here.things
    found: list[Thing | Actor | Way] = []
    for actor in here.creatures:
        if actor.stats.nature.on:
            found.append(actor)
        if game.things_in(actor.id):
            things = things + things_held_by(game, actor)
    for actor in game.party:
        if actor.stats.nature.on:
            found.append(actor)
    for thing in things:
        if thing.on:
            found.append(thing)
    for way in here.ways:
        if way.exit.on:
            found.append(way)
    return found


def in_scope(game: Game) -> list[Target]:
    """All that is at hand and can be named, apart from places, powers and what `mentioned` finds."""
    return [*chain.from_iterable(in_parts(game))]


def is_at_hand(game: Game, what: Thing | Actor) -> bool:
    """Whether it is among `in_scope`."""
    obvious = game.holder_of(what.id) in game.state.party if isinstance(what, Thing) else what in creatures_here(game)
    if obvious or what in things_here(game):
        return True
    return any(getattr(each, "id", "") == what.id for each in in_scope(game))


def in_parts(game: Game) -> tuple[Sequence[Target], ...]:
    """The same: what is about the room, what is carried, the rest, and the room's details."""
    others, state = creatures_here(game), game.state
    near: list[Target] = [*others, *(approaching(game) if state.danger else ()), *things_here(game)]
    rest: list[Target] = []
    for creature in others:
        if game.things_in(creature.id):
            rest += things_held_by(game, creature)
    rest += (*ways_here(game), *traps_here(game), *game.party, *bodies_here(game))
    return near, things_carried(game), rest, details_here(game)
