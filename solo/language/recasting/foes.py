"""Deeds that are done to a stranger, living or dead."""

from msgspec.structs import replace

from solo.gm import triggers
from solo.gm.deeds import classify
from solo.gm.verbs import talking
from solo.language.clarifying import is_meant
from solo.language.kinds import is_any
from solo.language.naming import is_dead
from solo.language.recasting.registry import Said, improvised, rule
from solo.language.resolving import Declined
from solo.language.retelling import as_deed
from solo.model.actions import Action, Detail
from solo.model.state import Actor


@rule("turn")
def _foe_overturned(action: Action, said: Said) -> Action | None:
    return improvised(action, said) if action.target in said.game.foes and action.word != "turn" else None


@rule("attack")
def _carcass_cut_up(action: Action, said: Said) -> Action | None:
    if not (action.target and is_dead(action.target)):
        return None
    kind = classify(said.game, deed := improvised(action, said))
    return deed if kind and kind[1].needs == "carcass" else None


@rule("attack")
def _thrust_at_a_foe(action: Action, said: Said) -> Action | None:
    """In "thrust my torch at it", it is not the torch that is attacked."""
    thrust = said.resolver.is_carried(action.target) and isinstance(action.other, Actor)
    return replace(action, text=as_deed(said.declaration)) if thrust else None


@rule("break")
def _kicked_at_a_foe(action: Action, said: Said) -> Action | None:
    return improvised(action, said) if isinstance(action.target, Detail) and action.other in said.game.foes else None


@rule("push", "pull", "turn", "touch")
def _body_handled(action: Action, said: Said) -> Action | None:
    dead = action.target and is_dead(action.target) and not triggers.answering(said.game, action)
    return improvised(action, said) if dead else None


@rule("listen")
def _overheard(action: Action, said: Said) -> Action | None:
    """Listening in on people is a way of weighing them up."""
    unaware = said.game.state.sneaking and action.target in talking.speakers(said.game)
    return (
        replace(action, verb="question", word="motive")
        if unaware and not triggers.answering(said.game, action)
        else None
    )


@rule("ambush")
def _ambush_laid(action: Action, said: Said) -> Action | None:
    alone = said.resolver.refusal(action) == "nobody_to_fight"
    return replace(action, verb="improvise", word="prepare", text="prepare an ambush") if alone else None


@rule("improvise")
def _blow_by_another_name(action: Action, said: Said) -> Action | None:
    """In a fight, whatever is done to a foe and fits no ruling may well be an attack."""
    phrases = said.declaration.phrases
    direct = len(phrases) == 1 and not phrases[0].link and not is_any((action.word.partition(" ")[0],), "gesture")
    if not direct or action.target not in said.game.foes or classify(said.game, action):
        return None
    if triggers.answering(said.game, action):
        return None
    if not is_meant(said.game, f"{action.word}: attack", how="blow", what=action.target):
        raise Declined
    return replace(action, verb="attack", word="attack", text="")
