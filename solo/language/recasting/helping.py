"""Cures, boons and a helping hand."""

from msgspec.structs import replace

from solo.gm import powers, triggers
from solo.language.lexicon import word_class
from solo.language.naming import key
from solo.language.pronouns import stands_for
from solo.language.recasting.registry import Said, rule
from solo.model.actions import Action
from solo.model.effects import Power
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import gear


@rule("give", "pour", "aid")
def _cure_administered(action: Action, said: Said) -> Action | None:
    """It can be poured into a friend, and with one lying senseless, that is "him"."""
    if not powers.is_a_cure(action.target) or not isinstance(patient := action.other, Actor):
        return None
    neediest = powers.neediest(said.game.party)
    if said.second and said.second.names[0][0] in ("him", "her", "his") and neediest.life != "up":
        patient = neediest
    return replace(action, verb="give" if action.verb == "give" else "use", other=patient) if patient.ally else None


@rule("cast")
def _cast_on_what_is_held(action: Action, said: Said) -> Action | None:
    """Light that is cast on a sword shines from whoever holds it."""
    power = action.target
    for_a_friend = isinstance(power, Power) and power.target == "ally" and not powers.heals(power)
    bearer = for_a_friend and isinstance(action.other, Thing) and gear.bearer(said.game, action.other.id)
    return replace(action, other=bearer) if bearer else None


@rule("aid")
def _tended(action: Action, said: Said) -> Action | None:
    just_named, carried = stands_for(said.game, "it")[:1], said.game.carried()
    meant = [each for each in carried if key(each) in just_named] or list(filter(powers.is_a_cure, carried))
    draughts = (each for each in meant if each.power and "drink" in each.tags)
    word = action.word.partition(" ")[0]
    if word in ("pour", "tip", "feed") and isinstance(action.target, Actor) and (cure := next(draughts, None)):
        return replace(action, verb="use", word="use", target=cure, other=action.target)
    healing = word in word_class("healing")
    return replace(action, word="heal") if healing and not triggers.answering(said.game, action) else None


@rule("cast")
def _spell_dropped(action: Action, said: Said) -> Action | None:
    """To drop a ward is to end it, and to drop a fireball is not."""
    if action.word != "drop" or action.other:
        return None
    ending = replace(action, verb="release")
    protective = isinstance(action.target, Power) and action.target.target in ("self", "ally")
    return ending if protective or said.resolver.is_sensible(ending) else None


@rule("aid")
def _thing_held_for_somebody(action: Action, said: Said) -> Action | None:
    held = isinstance(action.target, Thing) and isinstance(action.other, Actor)
    return replace(action, target=action.other, other=None) if held else None
