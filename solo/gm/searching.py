"""What a search could turn up."""

from solo.gm import creatures, features
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules.game import Game

Findable = Thing | Way | Trap | Actor


def hidden_in(game: Game, room: str) -> list[tuple[Findable, int]]:
    """Everything in the room that a good enough roll would find, with its difficulty."""
    lurkers = creatures.living_in(game, room)
    candidates: list[Findable] = [*game.ways(room).values(), *features.traps_in(game, room), *lurkers]
    things = list(game.things_in(room))
    for thing in things:  # the list grows as it is walked
        if (
            (thing.container or thing.surface)
            and features.is_open(game, thing)
            and not features.concealment(game, thing)
        ):
            things += game.contents(thing)
    hidden = [(each, features.concealment(game, each)) for each in (*candidates, *things)]
    hosts = {each.id: difficulty for each, difficulty in hidden if isinstance(each, Thing | Way)}
    hosts |= {each.id: 0 for each in game.carried()}
    findable = []
    for each, difficulty in hidden:
        # A trap is no easier to find than what it is on, and is not found through a lid.
        cover = hosts.get(each.on, True) if isinstance(each, Trap) and each.on else 0
        if difficulty and difficulty is not True and cover is not True:
            findable.append((each, max(difficulty, cover)))
    return findable
