"""Conversation."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec import structs

from solo import content
from solo.gm import counsel, creatures, effects, lore, oracle, scope, small_talk, wanderers, words
from solo.gm.effects.cause import Cause
from solo.gm.verb import Verb
from solo.gm.when import wording, would_hold
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.rules import characters
from solo.rules.game import Game

_STATING = ("i", "we", "it", "that", "this", "you", "your", "my", "our", "they", "he", "she", "there")
_ASSERTING = {"is", "are", "was", "were", "re", "ve", "ll"}
_ASKING = ("what", "who", "where", "when", "why", "how", "which", "if", "whether")
_aliases = attrgetter("aka")


def listener(game: Game) -> Actor | None:
    """Whom the party is speaking to when the player does not say."""
    others = game.foes or scope.approaching(game) or scope.creatures_here(game)
    ranks = {each.id: (creatures.speaks(each), each.stats.nature.leader, "greeted" in each.memory) for each in others}
    last = game.state.referents.get("you", ())
    return max(others, key=lambda each: (f"Actor:{each.id}" in last, ranks[each.id]), default=None)


def speakers(game: Game) -> list[Actor]:
    return [each for each in scope.creatures_here(game) if creatures.speaks(each)]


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


def has_a_secret(game: Game, actor: Actor) -> bool:
    untold = (topic for name, topic in actor.stats.nature.topics.items() if f"topic:{name}" not in actor.memory)
    return any(topic.secret and would_hold(game, topic.when, None, actor) for topic in untold)


def _topic_misspelt(game: Game, actor: Actor, subject: str) -> str:
    """An open topic whose name is within a letter or so of a long word that was said."""
    from difflib import get_close_matches

    names = [
        word for name, topic in actor.stats.nature.topics.items() if not topic.secret for word in words.tokens(name)
    ]
    long_words = (word for word in words.tokens(subject) if len(word) > 5)
    near = [match for word in long_words for match in get_close_matches(word, names, 1, 0.85) if match[0] == word[0]]
    return topic_for(game, actor, " ".join(near))


def _topic_touching_on(game: Game, actor: Actor, subject: str) -> str:
    """A topic whose answer holds at least half of what was asked about, though its name does not."""
    asked = words.keywords(subject) - words.keywords(f"{small_talk.listed('vague')} {actor.name}")
    fits = {
        name: len(asked & words.keywords(wording(game, topic.say, vary=False)))
        for name, topic in actor.stats.nature.topics.items()
        if not topic.secret and not topic.then and would_hold(game, topic.when, None, actor)
    }
    return max((name for name, fit in fits.items() if fit and 2 * fit > len(asked)), key=fits.__getitem__, default="")


def is_invitation(said: str) -> bool:
    return words.includes(said, small_talk.listed("invitations"))


def _is_statement(said: str) -> bool:
    tokens = words.tokens(said)
    asserts = set(tokens[1:]) & _ASSERTING and set(tokens).isdisjoint(_ASKING)
    return "?" not in said and bool(asserts or set(tokens[:1]) & set(_STATING))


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
        if not isinstance(target, Actor):
            return None
        return (
            self._with_a_companion(game, action, target) if target.ally else self._with_a_stranger(game, action, target)
        )

    def _with_a_companion(self, game: Game, action: Action, companion: Actor) -> Action | None:
        """They tell what they know or can see."""
        if companion.sheet and action.other and action.other not in game.party:
            return Action("recall" if isinstance(action.other, Actor) else "examine", action.other, actor=companion)
        if companion.sheet and lore.kind_named(game, action.text):
            return Action("recall", actor=companion, text=action.text)
        return None

    def _with_a_stranger(self, game: Game, action: Action, stranger: Actor) -> Action | None:
        hostile = stranger.attitude == "hostile" and stranger.life == "up"
        if not hostile and (not action.text or topic_for(game, stranger, action.text)):
            return None
        manner = small_talk.kind_of("manners", action.word, action.text)
        if hostile and manner == "insult":
            return Action("improvise", stranger, actor=action.actor, word="taunt", text="taunt them")
        if not hostile and is_invitation(action.text):
            return structs.replace(action, verb="recruit")
        claim = manner == "praise" or not manner and action.word != "ask" and _is_statement(action.text)
        if hostile or claim and stranger.attitude == "wary":  # it is made to someone who distrusts it
            return structs.replace(action, verb="persuade")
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
            self._chat(game, action, actor)
        elif not creatures.speaks(actor):
            game.emit("reply", how=f"mute_{actor.attitude}", who=actor)
            self._tell_wish(game, actor, "seems")
        else:
            self._converse(game, action, actor)

    def _chat(self, game: Game, action: Action, companion: Actor) -> None:
        kind = small_talk.kind_of("manners", action.word, action.text)
        kind = kind or small_talk.kind_of("subjects", action.word, action.text)
        if kind in ("", "directions", "favour", "wish"):
            counsel.give(game, companion, the_way=kind == "directions")
        elif kind == "personal" and companion.sheet and (traits := characters.traits(companion.sheet, game.world)):
            game.emit("small_talk", how="history", who=companion, traits=list(traits))
        else:
            small_talk.reply(game, companion, kind)

    def _converse(self, game: Game, action: Action, actor: Actor) -> None:
        game.state.sneaking, game.state.referents["you"] = False, [f"Actor:{actor.id}"]
        subject = f"{action.text} {getattr(action.other, 'name', '')}"
        stranger = creatures.remember(actor, "greeted")
        greetings = content.data("gm")["greetings"]
        said = words.keywords(subject) - words.keywords(greetings)
        if words.mentions(f"{action.word} {subject}", greetings):
            said -= words.keywords(small_talk.listed("everybody"))
        opening = stranger and said <= words.keywords(f"{small_talk.listed('openings')} {actor.name}")
        manner = small_talk.kind_of("manners", action.word, action.text)
        if action.word in ("yes", "no"):
            game.emit("reply", how="agreed" if action.word == "yes" else "refused", who=actor)
        elif said - {"good"} and said <= words.keywords(small_talk.listed("farewells")):
            game.emit("reply", how="farewell", who=actor)
        elif manner and not (manner == "apology" and (stranger or topic_for(game, actor, subject))):
            small_talk.reply(game, actor, manner)
        elif not said or opening or manner and not topic_for(game, actor, subject):
            self._greet(game, actor, stranger)
        elif name := topic_for(game, actor, subject) or _topic_misspelt(game, actor, subject):
            discuss(game, actor, name)
        else:
            self._extemporise(game, actor, subject, small_talk.kind_of("subjects", action.word, action.text), stranger)

    def _greet(self, game: Game, actor: Actor, stranger: bool, wish_asked: str = "") -> None:
        if greeting := wording(game, actor.stats.nature.greeting):
            game.emit("speech", who=actor, text=greeting)
        elif "defeated" in actor.memory:
            game.emit("reply", how="beaten", who=actor)
        else:
            game.emit("reply", how=f"greeting_{actor.attitude}" if stranger else "again", who=actor)
        if wish_asked:
            game.emit("wants", how="says", who=actor, wish=wish_asked)
        elif not greeting or not stranger:
            self._tell_wish(game, actor, "says")
        self._list_topics(game, actor)

    def _tell_wish(self, game: Game, actor: Actor, how: str) -> None:
        if (wish := wish_of(game, actor)) and "satisfied" not in actor.memory and actor.attitude != "friendly":
            game.emit("wants", how=how, who=actor, wish=wish)

    def _list_topics(self, game: Game, actor: Actor) -> None:
        things = game.world.scenario.things
        if topics := [f"the {name}" if name in things else name for name in fresh_topics(game, actor)]:
            game.emit("topics", who=actor, topics=topics)

    def _extemporise(self, game: Game, actor: Actor, subject: str, kind: str, stranger: bool) -> None:
        """The answer to something for which the creature has no topic."""
        lists, wish = content.data("gm"), wish_of(game, actor)
        news, underground = words.mentions(subject, lists["news"]), game.room.mode == "dark"
        unintroduced = stranger and bool(actor.stats.nature.greeting or actor.stats.nature.topics)
        wishful = wish and (kind == "wish" or words.mentions(subject, lists["wishes"], wish) and kind != "directions")
        if wishful and unintroduced:
            self._greet(game, actor, stranger, wish)
        elif wishful:
            game.emit("wants", how="says", who=actor, wish=wish)
        elif actor.attitude == "wary" and unintroduced:
            self._greet(game, actor, stranger)
        elif actor.attitude == "wary" and not confides(actor):
            game.emit("reply", how="guarded", who=actor)
        elif underground and words.mentions(subject, lists["way_out"]):
            game.emit("reply", how="points", who=actor)
            lore.detect(game, "exit")
        elif underground and kind == "directions" and lore.is_a_goal(game, subject):
            game.emit("reply", how="points" if confides(actor) else "secretive", who=actor)
            if confides(actor):
                lore.detect(game, "goal")
        elif name := _topic_touching_on(game, actor, subject):
            discuss(game, actor, name)
        elif kind == "pet_name":
            oracle.meaning(game, subject, actor.name)
        elif kind not in ("", "directions"):
            small_talk.reply(game, actor, kind)
        elif unintroduced and not news:
            self._greet(game, actor, stranger)
        elif (news or not (_is_statement(subject) or any(fresh_topics(game, actor)))) and _has_more_to_tell(actor):
            game.emit("reply", how="gossip" if news else "digress", who=actor)
            lore.tell_rumour(game)
        elif _is_statement(subject):
            game.emit("reply", how="heard", who=actor)
        else:
            game.emit("reply", how="ignorant", who=actor)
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
