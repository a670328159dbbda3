"""A few verbs change with what they turn out to be about. Each rule gives the deed that was meant, or None."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from solo.gm import features, powers, scope, step, triggers
from solo.gm import words as gist
from solo.gm.deeds import classify, listed
from solo.gm.verbs import talking
from solo.language.clarifying import is_meant
from solo.language.declarations import Declaration, Phrase
from solo.language.kinds import is_any
from solo.language.lexicon import word_class
from solo.language.naming import is_dead
from solo.language.resolving import Declined, Resolver
from solo.language.retelling import as_deed
from solo.model.actions import Action, Detail, Target
from solo.model.effects import Power
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game

PEERING = ("look", "peer", "peek", "glance")


class Said(Struct, frozen=True):
    """How a deed was put. `second` is the phrase for its tool, container or recipient."""

    game: Game
    resolver: Resolver
    declaration: Declaration
    second: Phrase | None

    @property
    def link(self) -> str:
        return self.second.link if self.second else ""


Rule = Callable[[Action, Said], Action | None]
_RULES: dict[str, list[Rule]] = {}


def recast(action: Action, said: Said) -> Action:
    """The rules for the action's verb are tried first, and then those for the player's own word."""
    for rule in _RULES.get(action.verb, []) + _RULES.get(f"'{action.word}'", []):
        if meant := rule(action, said):
            return meant
    return action


def _rule(*keys: str) -> Callable[[Rule], Rule]:
    """A key is one of the engine's verbs or, in quotation marks, the player's word."""

    def register(rule: Rule) -> Rule:
        for key in keys:
            _RULES.setdefault(key, []).append(rule)
        return rule

    return register


def _improvised(action: Action, said: Said) -> Action:
    return replace(action, verb="improvise", text=as_deed(said.declaration))


@_rule("throw")
def _thrown_to_somebody(action: Action, said: Said) -> Action | None:
    return replace(action, verb="give") if said.link == "to" and isinstance(action.other, Actor) else None


@_rule("drop")
def _dropped_down_a_hole(action: Action, said: Said) -> Action | None:
    downward = action.other and gist.includes(said.declaration.rest, ["down"]) and said.link in ("", "down")
    if downward and not triggers.answering(said.game, action):
        return replace(action, verb="throw", text=as_deed(said.declaration))
    return None


@_rule("drop", "put")
def _dropped_in_for_somebody(action: Action, said: Said) -> Action | None:
    """A penny in the troll's bucket is for the troll, if a writer has him waiting for it."""
    if said.link not in ("in", "into") or isinstance(action.other, Thing) and action.other.container:
        return None
    giving = replace(action, verb="give", word="give", other=talking.listener(said.game))
    awaited = giving.other and not said.resolver.refusal(giving) and step.plan(said.game, giving)[2]
    return giving if awaited and not triggers.answering(said.game, action) else None


@_rule("put")
def _scenery_put_somewhere(action: Action, said: Said) -> Action | None:
    if not isinstance(action.target, Detail):
        return None
    if action.word == "push":
        return replace(action, verb="push", other=None)  # "the slab in the wall"
    return _improvised(action, said) if action.other or said.link == "to" else None


@_rule("search")
def _looked_into(action: Action, said: Said) -> Action | None:
    game, thing = said.game, action.target
    if not (isinstance(thing, Thing) and action.text.lower().startswith("in")):
        return None
    if features.is_locked(game, thing):
        return replace(action, verb="examine")
    if action.word in PEERING and thing.container and not triggers.answering(game, action):
        verb = "examine" if features.is_open(game, thing) else "open"
        return replace(action, verb=verb, word=verb)
    return None


@_rule("search")
def _leafed_through(action: Action, said: Said) -> Action | None:
    written = isinstance(action.target, Thing) and action.target.writing and not action.target.container
    leafing = action.text.lower().startswith("through ") and not triggers.answering(said.game, action)
    return replace(action, verb="read", word="read") if written and leafing else None


def _is_a_cure(thing: Target | None) -> bool:
    return isinstance(thing, Thing) and thing.power is not None and powers.heals(thing.power)


@_rule("give", "pour", "aid")
def _cure_administered(action: Action, said: Said) -> Action | None:
    """It can be poured into a friend, and with one lying senseless, that is "him"."""
    if not _is_a_cure(action.target) or not isinstance(patient := action.other, Actor):
        return None
    neediest = powers.neediest(said.game.party)
    if said.second and said.second.names[0][0] in ("him", "her", "his") and neediest.life != "up":
        patient = neediest
    return replace(action, verb="give" if action.verb == "give" else "use", other=patient) if patient.ally else None


@_rule("'feed'")
def _scenery_fed(action: Action, said: Said) -> Action | None:
    scenery = isinstance(action.target, Detail) or getattr(action.target, "fixed", False)
    fed = scenery and not action.other and not triggers.answering(said.game, action)
    return _improvised(action, said) if fed else None


@_rule("cast")
def _cast_on_what_is_held(action: Action, said: Said) -> Action | None:
    """Light that is cast on a sword shines from whoever holds it."""
    power = action.target
    for_a_friend = isinstance(power, Power) and power.target == "ally" and not powers.heals(power)
    bearer = for_a_friend and isinstance(action.other, Thing) and gear.bearer(said.game, action.other.id)
    return replace(action, other=bearer) if bearer else None


@_rule("aid")
def _tended(action: Action, said: Said) -> Action | None:
    draughts = (each for each in said.game.carried() if "drink" in each.tags and _is_a_cure(each))
    word = action.word.partition(" ")[0]
    if word in ("pour", "tip", "feed") and isinstance(action.target, Actor) and (cure := next(draughts, None)):
        return replace(action, verb="use", word="use", target=cure, other=action.target)
    healing = word in word_class("healing")
    return replace(action, word="heal") if healing and not triggers.answering(said.game, action) else None


@_rule("cast")
def _spell_dropped(action: Action, said: Said) -> Action | None:
    """To drop a ward is to end it, and to drop a fireball is not."""
    if action.word != "drop" or action.other:
        return None
    ending = replace(action, verb="release")
    protective = isinstance(action.target, Power) and action.target.target in ("self", "ally")
    return ending if protective or said.resolver.is_sensible(ending) else None


@_rule("'pick'")
def _lock_picked(action: Action, said: Said) -> Action | None:
    locked = isinstance(action.target, Thing | Way) and features.is_locked(said.game, action.target)
    return replace(action, verb="pick") if locked else None


@_rule("unlock")
def _key_lying_here(action: Action, said: Said) -> Action | None:
    """Nobody picks a lock with its key in plain view."""
    game, closure = said.game, action.target
    if action.other or not isinstance(closure, Thing | Way) or not features.is_locked(game, closure):
        return None
    lacking = [key for key in features.keys_for(closure) if not gear.find(game, key)]
    keys = (each for each in scope.things_here(game) if len(lacking) == 1 and gear.is_a(each, lacking[0]))
    return next((replace(action, other=key) for key in keys if not said.resolver.refusal(Action("take", key))), None)


@_rule("push", "open")
def _pushed_through(action: Action, said: Said) -> Action | None:
    if not isinstance(way := action.target, Way):
        return None
    through = said.declaration.rest.lower().startswith("through ") or action.word == "try" and not way.door
    return replace(action, verb="go", word="go") if through else None


@_rule("'down'")
def _gone_down(action: Action, _: Said) -> Action | None:
    return replace(action, verb="go") if isinstance(action.target, Way) else None  # "down the chute!" is no toast


@_rule("equip")
def _swapped_for_another(action: Action, said: Said) -> Action | None:
    return (
        replace(action, target=action.other, other=None)
        if said.link == "for" and isinstance(action.other, Thing)
        else None
    )


@_rule("equip")
def _scenery_worn(action: Action, _: Said) -> Action | None:
    return replace(action, verb="take") if isinstance(action.target, Detail) else None


@_rule("follow")
def _marks_followed(action: Action, said: Said) -> Action | None:
    return _improvised(action, said) if isinstance(action.target, Thing | Detail) else None


@_rule("touch")
def _scenery_handled(action: Action, said: Said) -> Action | None:
    """Wiping or patting something that is only mentioned is no way of finding out about it."""
    idly = action.word not in ("touch", "feel") and action.word.partition(" ")[0] not in listed("probing")
    passing = isinstance(action.target, Detail) and action.target.passing
    return _improvised(action, said) if idly and passing and not triggers.answering(said.game, action) else None


@_rule("turn")
def _foe_overturned(action: Action, said: Said) -> Action | None:
    return _improvised(action, said) if action.target in said.game.foes and action.word != "turn" else None


@_rule("'let go'")
def _left_alone(action: Action, said: Said) -> Action | None:
    if said.resolver.is_carried(action.target) or triggers.answering(said.game, action):
        return None
    return Action("improvise", word="let", text=as_deed(said.declaration))


@_rule("push")
def _wall_tried(action: Action, said: Said) -> Action | None:
    """Nobody pushes a wall but to find a door in it."""
    wall = isinstance(action.target, Detail) and action.target.name.rpartition(" ")[2] in word_class("sided")
    if wall and said.game.mode == "dark" and not triggers.answering(said.game, action):
        return replace(action, verb="search", word="search", other=None)
    return None


@_rule("attack")
def _carcass_cut_up(action: Action, said: Said) -> Action | None:
    if not (action.target and is_dead(action.target)):
        return None
    kind = classify(said.game, deed := _improvised(action, said))
    return deed if kind and kind[1].needs == "carcass" else None


@_rule("open", "close", "light", "extinguish", "fill", "pour", "unequip")
def _scenery_worked(action: Action, said: Said) -> Action | None:
    """The rules keep no account of shutters, but they can be opened all the same."""
    no_rule = isinstance(action.target, Detail) and said.resolver.refusal(action) == "cannot"
    return _improvised(action, said) if no_rule else None


@_rule("push", "turn")
def _scenery_toppled(action: Action, said: Said) -> Action | None:
    over = action.verb == "push" and "over" in said.declaration.deed.split() or action.word in ("flip", "overturn")
    if not (over and isinstance(action.target, Detail)) or triggers.answering(said.game, action):
        return None
    return replace(_improvised(action, said), word="topple")


@_rule("break")
def _kicked_at_a_foe(action: Action, said: Said) -> Action | None:
    return _improvised(action, said) if isinstance(action.target, Detail) and action.other in said.game.foes else None


@_rule("push", "pull", "turn", "touch")
def _body_handled(action: Action, said: Said) -> Action | None:
    dead = action.target and is_dead(action.target) and not triggers.answering(said.game, action)
    return _improvised(action, said) if dead else None


@_rule("listen")
def _overheard(action: Action, said: Said) -> Action | None:
    """Listening in on people is a way of weighing them up."""
    unaware = said.game.state.sneaking and action.target in talking.speakers(said.game)
    return (
        replace(action, verb="question", word="motive")
        if unaware and not triggers.answering(said.game, action)
        else None
    )


@_rule("take")
def _taken_from_a_friend(action: Action, said: Said) -> Action | None:
    """Plain "take the mace" is content that somebody has it, but "take his mace" is not."""
    names = [name for phrase in said.declaration.phrases for name in phrase.names]
    theirs = any(name[0] in ("his", "her") or name[0].endswith("'s") for name in names) or said.link == "from"
    if theirs and not action.actor and said.resolver.is_carried(action.target):
        return replace(action, actor=said.resolver.doer)
    return None


@_rule("aid")
def _thing_held_for_somebody(action: Action, said: Said) -> Action | None:
    held = isinstance(action.target, Thing) and isinstance(action.other, Actor)
    return replace(action, target=action.other, other=None) if held else None


@_rule("ambush")
def _ambush_laid(action: Action, said: Said) -> Action | None:
    alone = said.resolver.refusal(action) == "nobody_to_fight"
    return replace(action, verb="improvise", word="prepare", text="prepare an ambush") if alone else None


@_rule("trade")
def _service_bought(action: Action, said: Said) -> Action | None:
    """To have one's armor mended is not to sell it."""
    serviced = action.word.partition(" ")[0] in ("have", "get") and said.resolver.is_carried(action.target)
    return _improvised(action, said) if serviced and "sold" not in said.declaration.deed else None


@_rule("'avoid'", "'sidestep'", "'skirt'")
def _hazard_avoided(action: Action, said: Said) -> Action | None:
    """Only a trap that has been found is stepped around, so keeping clear of a suspect tile begins with a search."""
    suspect = isinstance(action.target, Detail) and said.game.mode == "dark" and action.verb == "improvise"
    return replace(action, verb="search", word="search", text="for traps") if suspect else None


@_rule("'jam'", "'wedge'")
def _trap_jammed(action: Action, _: Said) -> Action | None:
    return replace(action, verb="disarm") if isinstance(action.target, Trap) else None


@_rule("'knock'")
def _knock_at_the_only_door(action: Action, said: Said) -> Action | None:
    doors = [way for way in scope.ways_here(said.game) if way.door and not features.is_open(said.game, way)]
    bare = action.verb == "improvise" and not (said.declaration.phrases or triggers.answering(said.game, action))
    return replace(action, target=doors[0]) if bare and len(doors) == 1 else None


@_rule("tie")
def _knot_tied(action: Action, said: Said) -> Action | None:
    return _improvised(action, said) if said.second and not said.resolver.is_sensible(action) else None


@_rule("give")
def _sum_given(action: Action, _: Said) -> Action | None:
    paid = isinstance(action.target, Actor) and action.count
    return replace(action, target=None, other=action.target) if paid else None


@_rule("show")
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


@_rule("'pay'")
def _paid_off(action: Action, said: Said) -> Action | None:
    if not isinstance(action.target, Actor) or said.game.mode == "recuperation":
        return None
    means = action.other if isinstance(action.other, Thing) else None  # "his toll" is nothing to pay with
    return replace(action, verb="bribe", other=means)


@_rule("improvise")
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


@_rule("improvise")
def _handed_over(action: Action, said: Said) -> Action | None:
    parting = action.word.partition(" ")[0] in word_class("handing") and said.resolver.is_carried(action.target)
    who = talking.listener(said.game) if parting and not triggers.answering(said.game, action) else None
    return replace(action, verb="give", word="give", other=who, text="") if who and not said.game.foes else None


@_rule("improvise")
def _gear_as_a_prop(action: Action, said: Said) -> Action | None:
    """What the party carries is the means of a deed, unless a writer has made it the object of one."""
    thing = action.target
    prop = isinstance(thing, Thing) and said.resolver.is_carried(thing) and not (thing.on or action.other)
    return replace(action, target=None, other=thing) if prop else None
