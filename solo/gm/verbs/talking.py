"""Conversation."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import counsel, creatures, lore, replies, scope, small_talk, topics, wanderers, words
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.rules import characters
from solo.rules.game import Game


def listener(game: Game) -> Actor | None:
    """Whom the party is speaking to when the player does not say."""
    others = game.foes or scope.approaching(game) or scope.creatures_here(game)
    ranks = {each.id: (creatures.speaks(each), each.stats.nature.leader, "greeted" in each.memory) for each in others}
    last = game.state.referents.get("you", ())
    return max(others, key=lambda each: (f"Actor:{each.id}" in last, ranks[each.id]), default=None)


def speakers(game: Game) -> list[Actor]:
    return [each for each in scope.creatures_here(game) if creatures.speaks(each)]


def is_invitation(said: str) -> bool:
    return words.includes(said, small_talk.listed("invitations"))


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
        if not hostile and (not action.text or topics.topic_for(game, stranger, action.text)):
            return None
        manner = small_talk.kind_of("manners", action.word, action.text)
        if hostile and manner == "insult":
            return Action("improvise", stranger, actor=action.actor, word="taunt", text="taunt them")
        if not hostile and is_invitation(action.text):
            return structs.replace(action, verb="recruit")
        stated = small_talk.is_statement(action.text) or action.word == "tell" and words.includes(action.text, ("us",))
        claim = manner == "praise" or not manner and action.word != "ask" and stated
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
            replies.tell_wish(game, actor, "seems")
        else:
            replies.give(game, action, actor)

    def _chat(self, game: Game, action: Action, companion: Actor) -> None:
        kind = small_talk.kind_of("manners", action.word, action.text)
        kind = kind or small_talk.kind_of("subjects", action.word, action.text)
        if kind in ("", "directions", "favour", "wish"):
            counsel.give(game, companion, action.text, the_way=kind == "directions")
        elif kind == "personal" and companion.sheet and (traits := characters.traits(companion.sheet, game.world)):
            game.emit("small_talk", how="history", who=companion, traits=list(traits))
        else:
            small_talk.reply(game, companion, kind)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.fight or game.state.danger:
            return
        for actor in scope.creatures_here(game) + game.party:
            if (actor.source or not actor.ally) and actor.attitude != "hostile" and creatures.speaks(actor):
                if "greeted" not in actor.memory:
                    yield Action("talk", actor)
                elif actor.stats.nature.topics:
                    for topic in topics.fresh_topics(game, actor):
                        yield Action("talk", actor, text=topic)
