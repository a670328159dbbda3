"""Deeds that are done to what only the prose knows of."""

from msgspec.structs import replace

from solo.gm import triggers
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.language.lexicon import word_class
from solo.language.recasting.registry import Said, improvised, rule
from solo.language.retelling import as_deed
from solo.model.actions import Action, Detail
from solo.model.things import Thing


@rule("put")
def _scenery_put_somewhere(action: Action, said: Said) -> Action | None:
    if not isinstance(action.target, Detail):
        return None
    if action.word == "push":
        return replace(action, verb="push", other=None)  # "the slab in the wall"
    return improvised(action, said) if action.other or said.link == "to" else None


@rule("'feed'")
def _scenery_fed(action: Action, said: Said) -> Action | None:
    scenery = isinstance(action.target, Detail) or getattr(action.target, "fixed", False)
    fed = scenery and not action.other and not triggers.answering(said.game, action)
    return improvised(action, said) if fed else None


@rule("equip")
def _scenery_worn(action: Action, _: Said) -> Action | None:
    return replace(action, verb="take") if isinstance(action.target, Detail) else None


@rule("'lift'", "'lift up'")
def _paving_lifted(action: Action, said: Said) -> Action | None:
    """It is lifted for what may lie under it."""
    paving = isinstance(action.target, Detail) and gist.mentions(action.target.name, listed("paving"))
    unscripted = paving and action.verb == "take" and not triggers.answering(said.game, action)
    return replace(action, verb="search", word="search") if unscripted and said.game.mode == "dark" else None


@rule("follow")
def _marks_followed(action: Action, said: Said) -> Action | None:
    return improvised(action, said) if isinstance(action.target, Thing | Detail) else None


@rule("touch")
def _scenery_handled(action: Action, said: Said) -> Action | None:
    """Wiping or patting something that is only mentioned is no way of finding out about it."""
    idly = action.word not in ("touch", "feel") and action.word.partition(" ")[0] not in listed("probing")
    passing = isinstance(action.target, Detail) and action.target.passing
    return improvised(action, said) if idly and passing and not triggers.answering(said.game, action) else None


@rule("'let go'")
def _left_alone(action: Action, said: Said) -> Action | None:
    if said.resolver.is_carried(action.target) or triggers.answering(said.game, action):
        return None
    return Action("improvise", word="let", text=as_deed(said.declaration))


@rule("push")
def _wall_tried(action: Action, said: Said) -> Action | None:
    """Nobody pushes a wall but to find a door in it."""
    wall = isinstance(action.target, Detail) and action.target.name.rpartition(" ")[2] in word_class("sided")
    if wall and said.game.mode == "dark" and not triggers.answering(said.game, action):
        return replace(action, verb="search", word="search", other=None)
    return None


@rule("open", "close", "light", "extinguish", "fill", "pour", "unequip")
def _scenery_worked(action: Action, said: Said) -> Action | None:
    """The rules keep no account of shutters, but they can be opened all the same."""
    no_rule = isinstance(action.target, Detail) and said.resolver.refusal(action) == "cannot"
    return improvised(action, said) if no_rule else None


@rule("push", "turn")
def _scenery_toppled(action: Action, said: Said) -> Action | None:
    over = action.verb == "push" and "over" in said.declaration.deed.split() or action.word in ("flip", "overturn")
    if not (over and isinstance(action.target, Detail)) or triggers.answering(said.game, action):
        return None
    return replace(improvised(action, said), word="topple")


@rule("'avoid'", "'sidestep'", "'skirt'")
def _hazard_avoided(action: Action, said: Said) -> Action | None:
    """Only a trap that has been found is stepped around, so keeping clear of a suspect tile begins with a search."""
    suspect = isinstance(action.target, Detail) and said.game.mode == "dark" and action.verb == "improvise"
    return replace(action, verb="search", word="search", text="for traps") if suspect else None
