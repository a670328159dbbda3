"""Deeds by which something changes hands."""

from msgspec.structs import replace

from solo.gm import step, triggers
from solo.gm.verbs import talking
from solo.language.lexicon import word_class
from solo.language.recasting.registry import Said, improvised, rule
from solo.language.resolving import Declined
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing


@rule("throw")
def _thrown_to_somebody(action: Action, said: Said) -> Action | None:
    return replace(action, verb="give") if said.link == "to" and isinstance(action.other, Actor) else None


@rule("drop", "put")
def _dropped_in_for_somebody(action: Action, said: Said) -> Action | None:
    """A penny in the troll's bucket is for the troll, if a writer has him waiting for it."""
    vessel = said.second.names[0] if said.second and said.link in ("in", "into") else ()
    theirs = any(word in ("his", "her", "its", "their") or word.endswith("'s") for word in vessel)
    if not theirs or isinstance(action.other, Thing) and action.other.container:
        return None
    giving = replace(action, verb="give", word="give", other=talking.listener(said.game))
    awaited = giving.other and not said.resolver.refusal(giving) and step.plan(said.game, giving)[2]
    return giving if awaited and not triggers.answering(said.game, action) else None


@rule("take")
def _taken_from_a_friend(action: Action, said: Said) -> Action | None:
    """Plain "take the mace" is content that somebody has it, but "take his mace" is not."""
    names = [name for phrase in said.declaration.phrases for name in phrase.names]
    theirs = any(name[0] in ("his", "her") or name[0].endswith("'s") for name in names) or said.link == "from"
    if theirs and not action.actor and said.resolver.is_carried(action.target):
        return replace(action, actor=said.resolver.doer)
    return None


@rule("trade")
def _service_bought(action: Action, said: Said) -> Action | None:
    """To have one's armor mended is not to sell it."""
    serviced = action.word.partition(" ")[0] in ("have", "get") and said.resolver.is_carried(action.target)
    return improvised(action, said) if serviced and "sold" not in said.declaration.deed else None


@rule("give")
def _sum_given(action: Action, _: Said) -> Action | None:
    paid = isinstance(action.target, Actor) and action.count
    return replace(action, target=None, other=action.target) if paid else None


@rule("show")
def _shown_to_somebody_who_wants_it(action: Action, said: Said) -> Action | None:
    """A writer's answer to a gift will do for a showing, if the thing is handed back or the player agrees to give."""
    game, giving = said.game, replace(action, verb="give", word="give")
    if said.resolver.refusal(action) or said.resolver.refusal(giving) or step.plan(game, action)[2]:
        return None
    _, giving, answer = step.plan(game, giving)
    if answer and not answer.trigger.instead:
        if not game.confirm("did_you_mean", how="wanted", who=giving.other, what=giving.target):
            raise Declined
    return giving if answer else None


@rule("'pay'")
def _paid_off(action: Action, said: Said) -> Action | None:
    if not isinstance(action.target, Actor) or said.game.mode == "recuperation":
        return None
    means = action.other if isinstance(action.other, Thing) else None  # "his toll" is nothing to pay with
    return replace(action, verb="bribe", other=means)


@rule("improvise")
def _handed_over(action: Action, said: Said) -> Action | None:
    parting = action.word.partition(" ")[0] in word_class("handing") and said.resolver.is_carried(action.target)
    who = talking.listener(said.game) if parting and not triggers.answering(said.game, action) else None
    return replace(action, verb="give", word="give", other=who, text="") if who and not said.game.foes else None
