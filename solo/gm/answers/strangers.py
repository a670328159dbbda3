"""What can be seen of the creatures that the party meets."""

from collections.abc import Callable

from solo.gm import creatures, scope, tasks
from solo.gm.answers import places, unknowns
from solo.gm.answers.registry import Answer, answers, has_word, say, verdict
from solo.gm.when import has_quality
from solo.model.actions import Action
from solo.model.state import Actor
from solo.rules import gear
from solo.rules.game import Game

_SizingUp = Callable[[Game, Action, Actor], Answer]


def quality_of(game: Game, actor: Actor, quality: str) -> Answer:
    if quality in game.world.conditions or quality in ("undead", "beast"):
        return verdict(has_quality(game, actor, quality))
    return _measure(game, actor) if not actor.ally and actor.life == "up" and has_word(quality, "perilous") else []


def _in_question(game: Game, question: Action) -> Actor | None:
    others = [*game.foes, *scope.approaching(game), *scope.creatures_here(game)]
    return next((each for each in others if each is question.target), None) or next(iter(others), None)


def _measure(game: Game, stranger: Actor) -> Answer:
    """How a creature and its band measure up to the party."""
    band = creatures.band(game, stranger)
    theirs = sum((each.stats.nature.hit_dice or 0.5) * each.hp / each.stats.max_hp for each in band)
    ours = sum(each.stats.scores["level"] * each.hp / each.stats.max_hp for each in game.standing())
    return say("stronger" if theirs > ours else "matched" if 2 * theirs > ours else "weaker", who=band)


def _sizes_up(kind: str) -> Callable[[_SizingUp], None]:
    """Register the answer to a question that needs a stranger to be about."""

    def register(answerer: _SizingUp) -> None:
        @answers(kind)
        def answer(game: Game, question: Action) -> Answer:
            stranger = _in_question(game, question)
            return answerer(game, question, stranger) if stranger else say("no_company")

    return register


@_sizes_up("threat")
def _threat(game: Game, _: Action, stranger: Actor) -> Answer:
    return _measure(game, stranger)


@_sizes_up("arms")
def _arms(_: Game, __: Action, stranger: Actor) -> Answer:
    return say("arms", who=stranger, arms=list(dict.fromkeys(strike.name for strike in stranger.stats.strikes)))


@_sizes_up("noticed")
def _noticed(game: Game, _: Action, __: Actor) -> Answer:
    return say("unnoticed" if game.state.sneaking or game.state.danger else "noticed")


@_sizes_up("to_hit")
def _to_hit(game: Game, question: Action, stranger: Actor) -> Answer:
    """The first blow would show these figures anyway."""
    striker = tasks.doer(game, question)
    bonus, defense = max((each.bonus for each in striker.stats.strikes), default=0), stranger.stats.defense
    return say("to_hit", who=striker, what=stranger, defense=defense, least=defense - bonus)


@_sizes_up("guarding")
def _guarding(game: Game, _: Action, stranger: Actor) -> Answer:
    treasure = [thing for thing in scope.things_here(game) if gear.is_treasure(thing)]
    return say("guarding" if treasure else "guarding_nothing", who=creatures.band(game, stranger), things=treasure)


@answers("pursued")
def _pursued(game: Game, _: Action) -> Answer:
    return say("company", who=coming) if (coming := game.foes or scope.approaching(game)) else say("unpursued")


@answers("temper")
def _temper(game: Game, question: Action) -> Answer:
    if not (stranger := _in_question(game, question)):
        return unknowns.whether(game, question) or say("no_company")
    return say(f"temper_{stranger.attitude}", who=creatures.band(game, stranger))


@answers("willing")
def _willing(game: Game, question: Action) -> Answer:
    if not isinstance(who := question.target, Actor):
        return say("staying", what=who) if who else unknowns.whether(game, question)
    return say("with_you" if who.ally else "recruit", who=who)


@answers("weakest")
def _weakest(game: Game, _: Action) -> Answer:
    if not (others := game.foes or scope.creatures_here(game)):
        return say("puzzle")
    hurt = [each for each in others if each.hp < each.stats.max_hp]
    return say("weakest", who=min(hurt, key=lambda each: each.hp / each.stats.max_hp)) if hurt else say("unhurt")


@answers("motive", "denizens")
def _not_at_a_glance(_: Game, __: Action) -> Answer:
    return []  # it takes a roll


@answers("passage")
def _passage(game: Game, question: Action) -> Answer:
    if not (stranger := _in_question(game, question)):
        return places.ways_on(game, question)
    who = creatures.band(game, stranger)
    if game.state.fight or game.state.danger or stranger.attitude == "hostile":
        way_out = "embattled" if game.state.fight else "threatened"
        return say(way_out, who=who) + (say("open_to_reason") if creatures.speaks(stranger) else [])
    return say("unbarred", who=who) + places.ways_on(game, question)


@answers("leader")
def _leader(game: Game, question: Action) -> Answer:
    leader = next((each for each in scope.creatures_here(game) if each.stats.nature.leader), None)
    return say("leader", who=leader) if leader else say("no_leader") if game.foes else unknowns.ask_around(game)
