"""What the scenario's own words say of a subject."""

import re
from functools import lru_cache

from solo.gm import words
from solo.gm.when import wording
from solo.rules.game import Game
from solo.rules.world import World

MOST_RETOLD = 3
_PROPER = re.compile(r"(?<=\w )[A-Z]\w+")
_THE_ERRAND = frozenset(map(words.stem, ("place", "dungeon", "job", "errand")))


def is_written_of(game: Game, text: str) -> bool:
    """Whether some words name one of the scenario's own things or people, of which the dice must say nothing."""
    return not _own_nouns(game.world).isdisjoint(words.keywords(text))


def is_a_loose_thing(game: Game, text: str) -> bool:
    """Whether some words name the likes of anything that the scenario has left lying somewhere."""
    return not _loose_words(game.world).isdisjoint(words.keywords(text))


@lru_cache(maxsize=2)
def _loose_words(world: World) -> frozenset[str]:
    names = (thing.name or id for id, thing in world.scenario.things.items() if not thing.fixed)
    return frozenset(noun for name in names for part in name.split(" of ") for noun in _head(part))


@lru_cache(maxsize=2)
def _own_nouns(world: World) -> frozenset[str]:
    scenario = world.scenario
    own = [each.name or id for id, each in scenario.things.items() if not each.kind]
    people = {id: each for id, each in scenario.creatures.items() if each.topics or each.name[:1].isupper()}
    own += [name for id, each in people.items() for name in (id, each.name)]
    own += [name for goal in scenario.goals.values() if not goal.secret for name in _PROPER.findall(goal.text)]
    return frozenset(noun for name in own for noun in _head(name.partition(" of ")[0]))


def _head(name: str) -> list[str]:
    """The noun in a name, if it has any words. A wooden bowl says nothing of what else is wooden."""
    return [words.stem(noun) for noun in words.tokens(name)[-1:]]


def told_of(game: Game, subject: str) -> str:
    """What the opening and the people whom the party has talked to have said of a subject. Of none, the opening."""
    opening, wanted = wording(game, game.world.scenario.intro, vary=False), words.keywords(subject) - _THE_ERRAND
    if not wanted:
        return " ".join(opening.split())
    heard = [
        f"{actor.name[0].upper()}{actor.name[1:]}: “{said.strip('“”')}”"
        for actor in game.state.actors.values()
        for name, topic in actor.stats.nature.topics.items()
        if f"topic:{name}" in actor.memory
        and wanted <= words.keywords(f"{actor.name} {name} {(said := wording(game, topic.say, vary=False))}")
    ]
    sentences = [each for each in words.sentences(opening) if wanted <= words.keywords(each)]
    errands = (goal.text for goal in game.world.scenario.goals.values() if not goal.secret)
    sentences = sentences or [f"Your task: {each}" for each in errands if wanted <= words.keywords(each)]
    return " ".join([*sentences, *heard][-MOST_RETOLD:])
