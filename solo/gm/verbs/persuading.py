"""Social rolls: persuading, threatening, deceiving, bribing and recruiting."""

from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import creatures, scope, small_talk, tasks, topics, wanderers, words
from solo.gm.combat import morale
from solo.gm.verb import Verb
from solo.gm.verbs import carrying, talking
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import ATTITUDES, SILVER_PER_GOLD, Attitude, Check
from solo.model.things import Thing
from solo.rules import characters, gear, rolls
from solo.rules.game import Game

_TO_ONESELF = {"disguise": "disguise yourself", "calm": "calm down"}  # with nobody else here
SILVER_A_HIT_DIE = 10  # a fair bribe
HOSTILITY = 3  # added to the difficulty


def fair_bribe(game: Game, actor: Actor) -> int:
    """By the band's strength, or half of the treasure in plain view that it would be giving up, if that is more."""
    band = creatures.band(game, actor)
    strength = SILVER_A_HIT_DIE * sum(max(1, each.stats.nature.hit_dice) for each in band)
    guarding = actor.attitude == "wary" and not actor.wandering
    hoard = sum(thing.value for thing in scope.things_here(game) if gear.is_treasure(thing)) if guarding else 0
    return max(strength, int(hoard * SILVER_PER_GOLD) // 2)


def social_check(game: Game, actor: Actor, verb: str) -> Check:
    difficulty = actor.stats.nature.resolve + HOSTILITY * (actor.attitude == "hostile")
    if verb == "intimidate":
        return Check(("charisma", "strength"), difficulty + actor.stats.nature.morale - 7, ("intimidate",))
    if not creatures.speaks(actor):
        return Check(("wisdom", "charisma"), difficulty, ("animals",))
    return Check(("charisma",), difficulty, ("deceive" if verb == "deceive" else "persuade",))


def sway(game: Game, action: Action, mighty: tuple[str, ...] = ()) -> bool:
    """Make a social roll on a creature, and move it and its band accordingly."""
    actor, verb = action.target, action.verb
    assert isinstance(actor, Actor)
    urgent = game.state.fight or game.state.danger or actor.attitude == "hostile"
    if actor in wanderers.coming(game):
        wanderers.arrive(game, announce=False)
    game.state.sneaking = False
    band, wish = creatures.band(game, actor), topics.wish_of(game, actor)
    pleased = verb != "intimidate" and ("satisfied" in actor.memory or words.mentions(action.text, wish))
    if pleased:
        mighty += ("what it wants",)
    if action.word == "surrender":
        game.emit("disarming")
    if verb == "intimidate" and game.state.fight and game.state.fight.strength > len(game.foes):
        mighty += ("its losses",)
    check = social_check(game, actor, verb)
    if urgent:
        speaker = action.actor or (tasks.doer(game, action) if game.state.fight else rolls.best_suited(game, check))
        won = rolls.passes(game, speaker, check, verb, mighty=mighty, stakes=True)
    else:
        speaker, won = tasks.attempt(game, action, check, verb, mighty=mighty, stakes=True)
    how = verb if creatures.speaks(actor) or verb == "intimidate" else "soothe"
    game.emit("swayed", how=how if won else f"{how}_failed", who=speaker, target=actor)
    game.failed = not won
    for each in band:
        creatures.remember(each, "won over" if won else _attempt(action, pleased))
    if verb == "intimidate" and won and actor.attitude == "hostile":
        for each in band:
            morale.frighten(game, each)
    else:
        creatures.set_attitude(game, band, _outcome(actor.attitude, verb, won, pleased))
    return won


def _attempt(action: Action, pleased: bool) -> str:
    return f"failed:{action.word if action.word == 'surrender' else action.verb}:{pleased}"


def _outcome(attitude: Attitude, verb: str, won: bool, pleased: bool) -> Attitude:
    rank = ATTITUDES.index(attitude)
    if not won:
        return ATTITUDES[max(0, rank - (verb == "intimidate" or (verb == "deceive" and rank > 1)))]
    if verb in ("intimidate", "deceive"):
        return "neutral" if verb == "intimidate" or rank < 3 else attitude
    return ATTITUDES[min(3, rank + 1 + pleased)]


def _has_more_to_give(actor: Actor) -> bool:
    """Whether it might join the party, or is known to be holding something back."""
    for topic in actor.stats.nature.topics.values() if "greeted" in actor.memory else ():
        if topic.secret:
            return True
    return bool(actor.stats.nature.joins)


class Persuade(Verb):
    """A bribe's `other` is the thing offered, or its `count` the silver; with neither, a fair sum is offered."""

    names = ("persuade", "intimidate", "deceive", "bribe", "recruit")
    takes = (Actor,)
    answers_danger = True
    springs_traps = False

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.target is None and (found := talking.listener(game)):
            return structs.replace(action, target=found)
        waved = action.verb == "intimidate" and isinstance(action.target, Thing) and gear.bearer(game, action.target.id)
        if waved and (found := talking.listener(game)):
            return structs.replace(action, target=found, other=action.target)
        if action.target is None and action.word in _TO_ONESELF:
            return structs.replace(action, verb="improvise", text=_TO_ONESELF[action.word])
        if action.verb == "persuade" and action.text and isinstance(actor := action.target, Actor):
            obliging = actor.attitude == "friendly" and not talking.is_invitation(action.text)
            rude = actor.attitude != "hostile" and small_talk.kind_of("manners", "", action.text) == "insult"
            if (obliging or rude) and not actor.ally:
                return structs.replace(action, verb="talk")
        if action.word == "pay" and isinstance(payee := action.target, Actor) and not (action.other or action.count):
            if due := next(filter(None, (gear.find(game, id) for id in payee.stats.nature.accepts)), None):
                return Action("give", due, payee, actor=action.actor, word="give")
            if payee.stats.nature.accepts and topics.wish_of(game, payee) and payee.attitude == "neutral":
                return Action("talk", payee, text="what do you want?", word="ask")  # it is not coin
        if action.verb == "bribe" and isinstance(action.other, Thing) and not action.other.value:
            return structs.replace(action, verb="give", target=action.other, other=action.target)
        return None

    def check(self, game: Game, action: Action) -> None:
        actor, verb = action.target, action.verb
        if not isinstance(actor, Actor):
            raise Refusal("nobody_to_talk_to")
        if actor.ally:
            raise Refusal("already_with_you", who=actor)
        if actor.life != "up" or actor.stats.perks.helpless:
            raise Refusal("no_answer", who=actor)
        understands = creatures.speaks if verb in ("deceive", "bribe") else creatures.heeds_a_voice
        if not understands(actor):
            if verb != "intimidate" or actor.stats.nature.morale >= morale.UNBREAKABLE:
                raise Refusal("past_reason", who=actor)
        if verb == "recruit":
            self._check_recruit(game, actor)
        elif verb == "bribe" and isinstance(action.other, Thing):
            carrying.check_carried(game, action.other)
        elif verb == "bribe" and self._sum(game, action) * gear.COPPER_PER_SILVER > game.state.copper:
            raise Refusal("cannot_afford_bribe", silver=self._sum(game, action))
        elif verb == "persuade" and actor.attitude == "friendly":
            raise Refusal("already_friendly", who=actor)
        offered = "satisfied" in actor.memory or words.mentions(action.text, topics.wish_of(game, actor))
        if _attempt(action, offered and verb != "intimidate") in actor.memory:
            raise Refusal("heard_it", who=actor)

    def _check_recruit(self, game: Game, actor: Actor) -> None:
        nature = actor.stats.nature
        outranks = nature.joins is None and nature.hit_dice > game.hero.stats.scores["level"] + 1
        if nature.joins is False or outranks or (nature.joins is None and (nature.topics or nature.on)):
            raise Refusal("will_not_join", who=actor)
        if actor.attitude != "friendly":
            raise Refusal("not_friendly", who=actor)
        if len(gear.porters(game)) >= characters.LARGEST_PARTY:
            raise Refusal("party_full")

    def _sum(self, game: Game, action: Action) -> int:
        assert isinstance(action.target, Actor)
        return action.count or fair_bribe(game, action.target)

    def resolve(self, game: Game, action: Action) -> None:
        actor = action.target
        assert isinstance(actor, Actor)
        if action.verb == "bribe":
            self._bribe(game, action, actor)
        elif action.verb != "recruit":
            sway(game, action)
        elif actor.stats.nature.joins or sway(game, action):
            creatures.recruit(game, actor)

    def _bribe(self, game: Game, action: Action, actor: Actor) -> None:
        gift = action.other if isinstance(action.other, Thing) else None
        silver = gift.value * SILVER_PER_GOLD if gift else self._sum(game, action)
        greedy = words.mentions(topics.wish_of(game, actor), content.data("gm")["riches"])
        unstated = action.word == "pay" and not (gift or action.count)
        if unstated and not game.confirm("bribe", how="price", who=actor, copper=silver * gear.COPPER_PER_SILVER):
            return
        game.emit(
            "bribe", how="thing" if gift else "coins", who=actor, thing=gift, copper=silver * gear.COPPER_PER_SILVER
        )
        if silver * (2 if greedy else 1) < fair_bribe(game, actor):
            game.emit("bribe", how="paltry", who=actor, copper=fair_bribe(game, actor) * gear.COPPER_PER_SILVER)
            game.failed = True
        elif sway(game, action, ("the bribe",)):
            if gift:
                gear.hand(game, gift.id, game.state.room if actor.id in game.world.places else actor.id)
            else:
                game.state.copper -= int(silver * gear.COPPER_PER_SILVER)

    def offers(self, game: Game) -> Iterator[Action]:
        if (game.state.fight or game.state.danger) and (actor := talking.listener(game)):
            yield from (Action(verb, actor) for verb in ("persuade", "intimidate", "bribe"))
            return
        for actor in scope.creatures_here(game):
            if actor.attitude == "wary":
                for verb in ("persuade", "intimidate", "deceive", "bribe"):
                    yield Action(verb, actor)
            elif actor.attitude == "neutral" and "won over" not in actor.memory and _has_more_to_give(actor):
                yield Action("persuade", actor)
            elif actor.stats.nature.joins:
                yield Action("recruit", actor)
