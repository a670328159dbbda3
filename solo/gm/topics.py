"""What a creature wants, and what its writer has given it to speak of."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from solo.gm import creatures, effects, small_talk, words
from solo.gm.effects.cause import Cause
from solo.gm.when import wording, would_hold
from solo.model.beings import Topic
from solo.model.caching import per_record
from solo.model.state import Actor
from solo.rules.game import Game


def wish_of(game: Game, actor: Actor) -> str:
    faction = game.world.factions.get(actor.faction)
    own = actor.source and game.world.scenario.creatures[actor.source].wants
    return own or (faction.wants if faction else "") or actor.stats.nature.wants


def topic_for(game: Game, actor: Actor, subject: str) -> str:
    """The open topic that shares most words with what was said, or ""."""
    topics = actor.stats.nature.topics
    for name in _nearest_first(topics)(subject) if topics else ():
        if would_hold(game, topics[name].when, None, actor):
            return name
    return ""


@per_record
def _nearest_first(topics: dict[str, Topic]) -> Callable[[str], list[str]]:
    gists = {name: [*map(words.keywords, (name, *topic.aka))] for name, topic in topics.items()}

    @lru_cache(maxsize=64)
    def nearest(subject: str) -> list[str]:
        said = words.keywords(subject)
        fits = {name: max((len(said & each), -len(each - said)) for each in gists[name]) for name in gists}
        return sorted((name for name in fits if fits[name][0]), key=fits.__getitem__, reverse=True)

    return nearest


def confides(actor: Actor) -> bool:
    return actor.attitude == "friendly" or "won over" in actor.memory or "defeated" in actor.memory


def fresh_topics(game: Game, actor: Actor) -> Iterator[str]:
    for name, topic in actor.stats.nature.topics.items():
        if f"topic:{name}" not in actor.memory and (not topic.secret or confides(actor)):
            if would_hold(game, topic.when, None, actor):
                yield as_offered(name)


def as_offered(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def to_volunteer(game: Game, actor: Actor, newly: bool = False) -> str:
    """A topic that has not come up, is no secret and changes nothing, or "". With `newly`, one that play has opened."""
    for name, topic in actor.stats.nature.topics.items():
        fresh = f"topic:{name}" not in actor.memory and not (topic.secret or topic.then or newly and not topic.when)
        if fresh and actor.attitude != "wary" and would_hold(game, topic.when, None, actor):
            return name
    return ""


def has_a_secret(game: Game, actor: Actor) -> bool:
    untold = (topic for name, topic in actor.stats.nature.topics.items() if f"topic:{name}" not in actor.memory)
    return any(topic.secret and would_hold(game, topic.when, None, actor) for topic in untold)


def touching_on(game: Game, actor: Actor, subject: str) -> str:
    """A topic whose answer holds at least half of what was asked about, though its name does not."""
    asked = words.keywords(subject) - words.keywords(f"{small_talk.listed('vague')} {actor.name}")
    fits = {
        name: len(asked & words.keywords(wording(game, topic.say, vary=False)))
        for name, topic in actor.stats.nature.topics.items()
        if not topic.secret and not topic.then and would_hold(game, topic.when, None, actor)
    }
    return max((name for name, fit in fits.items() if fit and 2 * fit > len(asked)), key=fits.__getitem__, default="")


def discuss(game: Game, actor: Actor, name: str) -> None:
    topic = actor.stats.nature.topics[name]
    if topic.secret and not confides(actor):
        game.emit("reply", how="secretive", who=actor)
        return
    game.emit("speech", who=actor, text=wording(game, topic.say))
    if creatures.remember(actor, f"topic:{name}"):
        effects.apply(game, topic.then, Cause(game.hero, object=actor, name=actor.name))
