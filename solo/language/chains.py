"""Several declarations on one line, made to fit together."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec import structs

from solo import content
from solo.gm import scope
from solo.gm import words as gist
from solo.language.declarations import UNCLEAR, Declaration, Phrase
from solo.language.parsing import parse
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.whereabouts import last_seen
from solo.language.words import COMMA, STOP, name_words
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.rules.game import Game

_ERRANDS = ("rest", "camp", "rumours", "trade", "buy", "sell", "hire")
_FLOURISHES = (("jump", "attack"), ("climb", "attack"))
_NEXT_LEG = re.compile(r"(?i),? and (then |straight |on )*(?P<way>(through|up|down|into|to) the .+)")
_PRECAUTION = re.compile(r"(?i)(while |carefully )*((step|hop)ping (over|a?round|past)|avoiding|minding) (?P<what>.+)")
_STEPPING = re.compile(r"(?i)(i |we |carefully )*((step|hop) (over|a?round|past)|(duck|crawl) under) (?P<what>.+)")
_RECOILING = re.compile(r"(?i)\bbacks? (away|off)\b")
_SHRUGS = re.compile(r"(?i)\W*(fine|ok|okay|right|alright|all right|very well|sure)\W*")
_PRONOUN = re.compile(r"(?i)\b(it|him|her|them|too|same|one)\b")
_SUPPORTING = ("aid", "cast", "use", "drink", "defend")
_OUTSIDE = ("outside", "outdoors", "in the open", "in town")
_HALTING = ("camp", "rest")
_LIKEWISE = re.compile(r"(?i)(so )?(do|does) (?P<after>\w+)|(?P<before>\w+) (too|(do|does) (the same|likewise))")


def tidied(game: Game, line: str, declarations: list[Declaration]) -> list[Declaration]:
    if game.mode == "dark":
        declarations = _with_leaving_first(game, [leg for each in declarations for leg in _legs(each)])
    declarations = [leg for each in declarations for leg in _delivery(game, each)]
    if not declarations[1:]:
        return declarations
    meant = [each for each in declarations if not each.negated] or declarations[:1]  # what is not done goes unsaid
    declarations = _without(meant, partial(_leads_up, game))
    if game.state.fight:
        declarations = _without_flourishes(game, declarations)
        return declarations if gist.includes(line, ("then", "after")) else _with_orders_first(declarations)
    declarations = _with_care_first(game, _with_parts_given_out(game, declarations))
    return _without_strolls(declarations) if game.mode == "recuperation" else _with_watch_set(game, declarations)


def with_verbs_carried_over(scene: Scene, line: str, declarations: list[Declaration]) -> list[Declaration]:
    """In "heal yourself and then Jory", Jory is healed too. In "Jory drinks, and so do I", two drink."""
    found = declarations[:1]
    for each in declarations[1:]:
        before, name = found[-1], tuple(word for word in name_words(each.text) if word not in (STOP, COMMA))
        joined = each.verb == UNCLEAR and f"then {each.text}" in line and before.phrases and before.verb != UNCLEAR
        if joined and isinstance(Resolver(scene, before.verb).known(name), Thing | Actor):
            object = structs.replace(before.phrases[0], names=(name,))
            each = structs.replace(before, text=each.text, rest=each.text, phrases=(object, *before.phrases[1:]))
        elif (also := _LIKEWISE.fullmatch(each.text)) and before.verb not in (UNCLEAR, "question"):
            who = (also["after"] or also["before"]).lower()
            each = structs.replace(
                before, text=each.text, actor=scene.game.hero.name.lower() if who in ("i", "me") else who
            )
        found.append(each)
    return found


def _without(declarations: list[Declaration], is_idle: Callable[[Declaration, Declaration], bool]) -> list[Declaration]:
    """Less those that add nothing to the one that follows."""
    return [each for each, then in pairwise(declarations) if not is_idle(each, then)] + declarations[-1:]


def _leads_up(game: Game, first: Declaration, then: Declaration) -> bool:
    """Whether it is only a way to begin: "fine", "we'll be going", or the sneaking in "sneak up and take it"."""
    if first.verb == "yes":
        return bool(_SHRUGS.fullmatch(first.text)) and then.verb not in (UNCLEAR, "talk", "question")
    if first.verb == "go" and _RECOILING.search(first.text) and not game.state.fight:
        return then.verb in ("go", "sneak") and any(each.link in ("past", "round", "around") for each in then.phrases)
    if first.verb == "go" and not first.phrases:
        return first.word == "go" and not first.rest and then.verb in ("go", "travel") and bool(then.phrases)
    creeping = first.verb == "sneak" and first.rest == "up" and not game.state.fight
    return creeping and all(way.bearing != "up" for way in scope.ways_here(game))


def _delivery(game: Game, declaration: Declaration) -> list[Declaration]:
    """ "Take the chest to Moll" is to pick it up, and then to hand it over or to go where she is."""
    phrases = [each for each in declaration.phrases if each != Phrase("back")] if declaration.verb == "take" else []
    if [each.link for each in phrases] != ["", "to"] or declaration.negated:
        return [declaration]
    (load, bound), resolver = phrases, Resolver(Scene.of(game), "take")
    if not (load.names and bound.names and isinstance(thing := resolver.known(load.names[0]), Thing)):
        return [declaration]
    if thing.weapon or thing.light or load.names[0][-1] == "key" and not resolver.is_carried(thing):
        return [declaration]  # "take an axe to him", "take the key to the vault"
    taking = [] if resolver.is_carried(thing) else [structs.replace(declaration, phrases=(load,))]
    if isinstance(receiver := resolver.known(bound.names[0]), Actor):
        return [*taking, structs.replace(declaration, verb="give", word="give", phrases=(load, bound))]
    afar = isinstance(receiver, Room) or not receiver and last_seen(resolver.scene, bound.names[0])
    going = parse(f"go to {' '.join(bound.names[0])}")
    return [*taking, *going] if afar else [declaration]


def _with_orders_first(declarations: list[Declaration]) -> list[Declaration]:
    """In "I stab it, and Berrin heals Jory", Berrin acts in this round, which the hero's blow would end."""
    first, *rest = declarations
    at_once = all(each.actor and each.verb in _SUPPORTING and not _PRONOUN.search(each.text) for each in rest)
    return [*rest, first] if at_once and not first.actor and first.verb == "attack" else declarations


def _legs(declaration: Declaration) -> list[Declaration]:
    """ "Back to the hall and through the door" is two walks."""
    if (
        declaration.verb not in ("go", "sneak")
        or declaration.negated
        or not (leg := _NEXT_LEG.search(declaration.text))
    ):
        return [declaration]
    first, then = parse(declaration.text[: leg.start()]), parse(f"{declaration.verb} {leg['way']}")
    walks = all(
        each.verb in ("go", "sneak", "leave") and (each.phrases or each.verb == "leave") for each in first[-1:] + then
    )
    return [first[-1], *then] if walks and first else [declaration]


def _with_parts_given_out(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """In "I sing while Jory creeps round", the singing is not left to whoever is best at it."""
    if not any(each.actor for each in declarations):
        return declarations
    mine = (not each.actor and name_words(each.text)[:1] == ("i",) for each in declarations)
    hero = " ".join(name_words(game.hero.name))
    return [structs.replace(each, actor=hero) if own else each for each, own in zip(declarations, mine, strict=True)]


def _with_care_first(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """In "go north, stepping over the tile", the tile is seen to before anybody walks."""
    ordered: list[Declaration] = []
    for each in declarations:
        if ordered and ordered[-1].verb in ("go", "sneak") and (care := _PRECAUTION.fullmatch(each.text)):
            ordered[-1:-1] = parse(f"avoid {care['what']}")
        elif each is not declarations[-1] and (precaution := _stepped_over(game, each)) is not None:
            ordered += precaution
        else:
            ordered.append(each)
    return ordered


def _stepped_over(game: Game, declaration: Declaration) -> list[Declaration] | None:
    """What stepping over something comes to. Only scenery that no writer has scripted can be a trap's clue."""
    if not (care := _STEPPING.fullmatch(declaration.text)) or game.state.danger:
        return None
    resolver = Resolver(scene := Scene.of(game), "go")
    named = [each for each, _ in resolver.matches(name_words(care["what"])) if not resolver.is_carried(each)]
    if any(isinstance(each, Trap) for each in named):
        return []  # one that has been found is avoided unasked
    return None if named or declaration.word.partition(" ")[0] in scene.verbs else parse(f"avoid {care['what']}")


def _without_strolls(declarations: list[Declaration]) -> list[Declaration]:
    """In a town, "go to the inn and rest" is one night's rest, though going there alone would be another."""
    places = " ".join(content.data("town")["errands"].values())

    def leads_to(stroll: Declaration, deed: Declaration) -> bool:
        return stroll.verb == "go" and deed.verb in _ERRANDS and gist.mentions(stroll.rest, places)

    return _without(declarations, leads_to)


def _without_flourishes(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """In "I vault the table and stab him", the vault must not use up the turn. Nobody is left behind in a flight."""

    def is_flourish(first: Declaration, then: Declaration) -> bool:
        gathering = first.word == "grab" and any(first.rest.lower() == each.name.lower() for each in game.party)
        return (first.verb, then.verb) in _FLOURISHES or gathering and then.verb in ("flee", "go")

    return _without(declarations, is_flourish)


def _with_watch_set(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """ "We pitch the tent and turn in, and Jory takes first watch" is one camp, with the watch set first.

    Underground, a watch is kept while the rest of the line is done.
    """
    ordered: list[Declaration] = []
    for each in declarations:
        camped = bool(ordered) and ordered[-1].verb in _HALTING
        if each.verb == "watch" and camped:
            ordered[-1:] = [each, ordered[-1]]
        elif camped and each.verb in _HALTING and each.word != ordered[-1].word:
            ordered[-1] = each
        else:
            ordered.append(each)
    others = [each for each in ordered if each.verb != "watch"]
    return others if others and game.mode == "dark" else ordered


def _with_leaving_first(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """To "camp outside", the party must go there. So it must to pass the night, if the way out is at hand."""
    outside = (*_OUTSIDE, *(["for the night"] if game.state.room in game.world.entrances else []))
    for at, each in enumerate(declarations):
        halting = each.verb in _HALTING and not each.negated
        if halting and gist.includes(each.rest, outside) and not each.rest.lower().startswith("here"):
            leaving = Declaration("leave", each.text, "leave")
            earlier = [before for before in declarations[:at] if before.verb not in (*_HALTING, "leave")]
            earlier = [before for before in earlier if before.verb != "go" or before.rest not in ("out", *_OUTSIDE)]
            return [*earlier, leaving, structs.replace(each, phrases=()), *declarations[at + 1 :]]
    return declarations
