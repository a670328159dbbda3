"""Conversation."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec import structs

from solo import content
from solo.gm import counsel, creatures, effects, lore, scope, wanderers, words
from solo.gm.effects.cause import Cause
from solo.gm.verb import Verb
from solo.gm.when import wording, would_hold
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.rules.game import Game

_INVITATIONS = ("join", "come with", "come along", "travel with", "fight with us", "fight for us")
_OPENINGS = """excuse pardon good day afternoon well met story going happening matter name lot guys folk
miss sir mr mrs mister madam ma master mistress lady lord friend"""
_FAREWELLS = "thanks thank goodbye good bye farewell cheers later see soon take care all everyone much"
_aliases = attrgetter("aka")


def listener(game: Game) -> Actor | None:
    """Whom the party is speaking to when the player does not say."""
    others = game.foes or scope.approaching(game) or scope.creatures_here(game)
    ranks = {each.id: (creatures.speaks(each), each.stats.nature.leader, "greeted" in each.memory) for each in others}
    last = game.state.referents.get("you", ())
    return max(others, key=lambda each: (f"Actor:{each.id}" in last, ranks[each.id]), default=None)


def wish_of(game: Game, actor: Actor) -> str:
    faction = game.world.factions.get(actor.faction)
    own = actor.source and game.world.scenario.creatures[actor.source].wants
    return own or (faction.wants if faction else "") or actor.stats.nature.wants


def topic_for(game: Game, actor: Actor, subject: str) -> str:
    """The open topic that shares most words with what was said, or ""."""
    topics = actor.stats.nature.topics
    for name in _nearest_first(subject, tuple(topics), tuple(map(_aliases, topics.values()))):
        if would_hold(game, topics[name].when, None, actor):
            return name
    return ""


@lru_cache(maxsize=1024)
def _nearest_first(subject: str, names: tuple[str, ...], aliases: tuple[tuple[str, ...], ...]) -> list[str]:
    said = words.keywords(subject)
    fits = {
        name: max((len(said & each), -len(each - said)) for each in map(words.keywords, (name, *others)))
        for name, others in zip(names, aliases, strict=True)
    }
    return sorted((name for name in names if fits[name][0]), key=fits.__getitem__, reverse=True)


def confides(actor: Actor) -> bool:
    return actor.attitude == "friendly" or "won over" in actor.memory or "defeated" in actor.memory


def fresh_topics(game: Game, actor: Actor) -> Iterator[str]:
    for name, topic in actor.stats.nature.topics.items():
        if f"topic:{name}" not in actor.memory and (not topic.secret or confides(actor)):
            if would_hold(game, topic.when, None, actor):
                yield name.replace("_", " ").replace("-", " ")


def is_invitation(said: str) -> bool:
    return words.includes(said, _INVITATIONS)


def _is_statement(said: str) -> bool:
    return "?" not in said and words.tokens(said)[0] in ("i", "we", "it", "that", "this", "you", "my", "our")


def _has_more_to_tell(actor: Actor) -> bool:
    """Anyone is good for one rumour, and a friend for two."""
    return creatures.remember(actor, "gossiped") or (confides(actor) and creatures.remember(actor, "confided"))


def discuss(game: Game, actor: Actor, name: str) -> None:
    topic = actor.stats.nature.topics[name]
    if topic.secret and not confides(actor):
        game.emit("reply", how="secretive", who=actor)
        return
    game.emit("speech", who=actor, text=wording(game, topic.say))
    if creatures.remember(actor, f"topic:{name}"):
        effects.apply(game, topic.then, Cause(game.hero, object=actor, name=actor.name))


class Talk(Verb):
    """`text` is what is said or asked about, and `other` is whatever in view it names."""

    names = ("talk",)
    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if target is None and (found := listener(game)):
            return structs.replace(action, target=found)
        if isinstance(target, Actor) and target.sheet and action.other and action.other not in game.party:
            # A companion tells what they know or can see.
            return Action("recall" if isinstance(action.other, Actor) else "examine", action.other, actor=target)
        if isinstance(target, Actor) and target.sheet and target.ally and lore.kind_named(game, action.text):
            return Action("recall", actor=target, text=action.text)
        if isinstance(target, Actor) and target.attitude == "hostile" and target.life == "up" and not target.ally:
            return structs.replace(action, verb="persuade")
        if isinstance(target, Actor) and not target.ally and not topic_for(game, target, action.text):
            if is_invitation(action.text):
                return structs.replace(action, verb="recruit")
            if target.attitude == "wary" and words.tokens(action.text)[:1] in (["i"], ["we"]):
                return structs.replace(action, verb="persuade")  # a claim, made to someone who distrusts it
        return None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        if isinstance(target, Actor) and (target.life != "up" or target.stats.perks.helpless):
            raise Refusal("no_answer", who=target)

    def costs_action(self, game: Game, action: Action) -> bool:
        return False

    def resolve(self, game: Game, action: Action) -> None:
        actor = action.target
        if actor in wanderers.coming(game):
            wanderers.arrive(game)
        if not isinstance(actor, Actor):
            game.emit("reply", how="object" if actor else "nobody", what=actor)
        elif actor.ally and creatures.speaks(actor) and not actor.stats.nature.topics:
            counsel.give(game, actor)
        elif not creatures.speaks(actor):
            game.emit("reply", how=f"mute_{actor.attitude}", who=actor)
            self._tell_wish(game, actor, "seems")
        else:
            game.state.sneaking, game.state.referents["you"] = False, [f"Actor:{actor.id}"]
            subject = f"{action.text} {getattr(action.other, 'name', '')}"
            stranger = creatures.remember(actor, "greeted")
            said = words.keywords(subject) - words.keywords(content.data("gm")["greetings"])
            if action.word in ("yes", "no"):
                game.emit("reply", how="agreed" if action.word == "yes" else "refused", who=actor)
            elif said - {"good"} and said <= words.keywords(_FAREWELLS):
                game.emit("reply", how="farewell", who=actor)
            elif said and not (stranger and said <= words.keywords(f"{_OPENINGS} {actor.name}")):
                self._answer(game, actor, subject)
            else:
                self._greet(game, actor, stranger)

    def _greet(self, game: Game, actor: Actor, stranger: bool) -> None:
        if greeting := wording(game, actor.stats.nature.greeting):
            game.emit("speech", who=actor, text=greeting)
        else:
            game.emit("reply", how=f"greeting_{actor.attitude}" if stranger else "again", who=actor)
        if not greeting or not stranger:
            self._tell_wish(game, actor, "says")
        self._list_topics(game, actor)

    def _tell_wish(self, game: Game, actor: Actor, how: str) -> None:
        if (wish := wish_of(game, actor)) and "satisfied" not in actor.memory and actor.attitude != "friendly":
            game.emit("wants", how=how, who=actor, wish=wish)

    def _list_topics(self, game: Game, actor: Actor) -> None:
        if topics := list(fresh_topics(game, actor)):
            game.emit("topics", who=actor, topics=topics)

    def _answer(self, game: Game, actor: Actor, subject: str) -> None:
        if name := topic_for(game, actor, subject):
            discuss(game, actor, name)
            return
        lists = content.data("gm")
        news = words.mentions(subject, lists["news"])
        if (wish := wish_of(game, actor)) and words.mentions(subject, lists["wishes"], wish):
            game.emit("wants", how="says", who=actor, wish=wish)
        elif actor.attitude == "wary" and not confides(actor):
            game.emit("reply", how="guarded", who=actor)
        elif words.mentions(subject, lists["way_out"]) and game.room.mode == "dark":
            game.emit("reply", how="points", who=actor)
            lore.detect(game, "exit")
        elif (news or not (_is_statement(subject) or any(fresh_topics(game, actor)))) and _has_more_to_tell(actor):
            game.emit("reply", how="gossip" if news else "digress", who=actor)
            lore.tell_rumour(game)
        else:
            game.emit("reply", how="heard" if _is_statement(subject) else "ignorant", who=actor)
            self._list_topics(game, actor)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.fight or game.state.danger:
            return
        for actor in (*scope.creatures_here(game), *(member for member in game.party if member.source)):
            if actor.attitude != "hostile" and creatures.speaks(actor):
                if "greeted" not in actor.memory:
                    yield Action("talk", actor)
                else:
                    yield from (Action("talk", actor, text=topic) for topic in fresh_topics(game, actor))
