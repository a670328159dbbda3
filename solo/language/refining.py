"""The meanings that only a scene can give to a declaration's words."""

import re
from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from solo import content
from solo.gm import scope
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.gm.matching import closest
from solo.gm.town import belongings, enquiring, market
from solo.gm.town.settlement import storeroom
from solo.gm.verb import VERBS
from solo.gm.verbs import talking
from solo.language import listeners
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Vocabulary, Words
from solo.language.frames import base_verb
from solo.language.journeys import OUTDOORS, is_a_destination, pointed_out
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, scene_words, word_class
from solo.language.naming import telling
from solo.language.pronouns import stands_for
from solo.language.purchases import is_a_price, plainly
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in, powers_in
from solo.language.words import COMMA, STOP, name_words
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear

REFRAIN = "refrain"  # the verb of a deed that is to be left undone
_ORDERING = re.compile(r"(?i)(\bwill|['’]ll) (take|have) (?!the |my |our )")
_GOING_TO = re.compile(r"(?i).*\b(go|head|walk|travel) to (?P<place>\w+)")
_READYING = re.compile(r"(?i)((get|be|stand) ready|prepare|wait) to ")
_NEEDING = re.compile(r"(?i)\w+ (needs?|could (use|do with)) (?P<ware>.+?)[.!]?")
_STANDS = ("ambush", "attack", "hide", "flee", "go")
_GOING_ON = re.compile(r"(?i)\b(keep|continue|carry on) \w+ing\b")

Rule = Callable[[Scene, Declaration], Declaration | str | None]
"""It gives the declaration that was meant, or just its verb, or None if it has nothing to say."""
_RULES: list[tuple[tuple[str, ...], Rule]] = []


def refined(scene: Scene, declaration: Declaration) -> Declaration:
    """The first rule that has something to say decides."""
    for rule in _rules_for(declaration.verb):
        if meant := rule(scene, declaration):
            return replace(declaration, verb=meant) if isinstance(meant, str) else meant
    return declaration


def _rule(*verbs: str) -> Callable[[Rule], Rule]:
    """With no verbs, it is for any."""

    def register(rule: Rule) -> Rule:
        _RULES.append((verbs, rule))
        return rule

    return register


@cache
def _rules_for(verb: str) -> list[Rule]:
    return [rule for verbs, rule in _RULES if not verbs or verb in verbs]


def _names(declaration: Declaration) -> list[Words]:
    return [name for phrase in declaration.phrases for name in phrase.names]


def _object(declaration: Declaration) -> Words:
    """What comes straight after the verb, with no preposition."""
    first = next(iter(declaration.phrases), Phrase())
    return first.names[0] if first.names and not first.link else ()


def _stem(declaration: Declaration) -> str:
    return declaration.word.partition(" ")[0]


def _is_it_a_way(scene: Scene) -> bool:
    return any(each.startswith("Way:") for each in stands_for(scene.game, "it")[:1])


def _going(declaration: Declaration, link: str, place: Words) -> Declaration:
    return replace(declaration, verb="go", word="go", phrases=(Phrase(link, (place,)),), strange=False)


@_rule("roll")
def _as_check(_: Scene, declaration: Declaration) -> Declaration | None:
    """A named check is the deed that it tests."""
    if any(char.isdigit() for char in declaration.rest):
        return None
    checks = content.data("lexicon/checks")
    if not (skill := next((word for word in name_words(declaration.rest) if word in checks), "")):
        return None
    aimed = tuple(phrase for phrase in declaration.phrases if not any(skill in name for name in phrase.names))
    rest = " ".join(declaration.rest.partition(" for ")[1:]).strip() or declaration.purpose
    return replace(declaration, verb=checks[skill], word=checks[skill], phrases=aimed, rest=rest)


@_rule()
def _as_power(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A clause that begins with the name of a known spell or exploit casts it, unless that is an everyday verb."""
    said = name_words(declaration.deed)
    if declaration.actor and said[1:]:
        said = (base_verb(said[0]) or said[0], *said[1:])  # "Berrin turns undead"
    if (declaration.verb == "cast" and declaration.phrases) or not (known := powers_in(scene, said)):
        return None
    powers = scene_words(Vocabulary(powers=known))
    used = said[:1] == ("use",)
    said = said[1 + (said[1:2] == ("my",)) :] if used else said
    if declaration.verb == "improvise" and said[1:2] in (("a",), ("the",)):  # "say a quiet prayer"
        whole = powers.at(said, 2)
        said = said[2:] if any(end == len(said) > 3 for _, end in whole) else said
    ends = [end for _, end in powers.at(said, 0)]
    if not ends or declaration.word in scene.verbs:
        return None
    if ends[0] == 1 and not used:
        everyday = said[0] in word_class("everyday") or said[0] == "sleep" and not scene.game.state.fight
        aimed = not said[1:] or isinstance(Resolver(scene, "attack").known(said[1:]), Actor)
        if everyday or not aimed and declaration.verb != "improvise":
            return None
    phrases = parse_in(scene, " ".join(("cast", *said)))[0].phrases
    return replace(declaration, verb="cast", word="cast", phrases=phrases, strange=False)


@_rule("use", "improvise")
def _as_an_exploit_unlearned(scene: Scene, declaration: Declaration) -> str | None:
    if declaration.word != "use" or not (name := _object(declaration)):
        return None
    exploits = (each for calling in scene.game.world.classes.values() for each in calling.exploits.values())
    named = any(name == name_words(each.name or each.id.replace("-", " ")) for each in exploits)
    return "cast" if named and not Resolver(scene, "use").matches(name) else None


@_rule("use", "take", "push", "improvise")
def _setting_out(scene: Scene, declaration: Declaration) -> Declaration | None:
    """Whatever the verb, "set off upstream" and "carry on inland" can only be going."""
    names = _names(declaration) if scene.game.mode in OUTDOORS else []
    bearing = len(names) == 1 and " ".join(names[0]) in content.data("wild")["bearings"]
    return _going(declaration, "", names[0]) if bearing else None


@_rule()
def _by_a_way_named_like_a_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    """ "Slide" alone takes the slide, but "search" is a whole command even if an exit has that name."""
    said = name_words(declaration.text) if declaration.verb != UNCLEAR and not declaration.rest else ()
    if not said or declaration.word in scene.verbs:
        return None
    rule = VERBS[scene.game.mode].get(declaration.verb)
    idle = declaration.word != declaration.verb or not rule or rule.needs_target
    meant = idle and any(way.direction == "-".join(said) for way in scope.ways_here(scene.game))
    return _going(declaration, "", said) if meant else None


@_rule()
def _to_a_place_named_like_a_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    if (
        scene.game.mode not in OUTDOORS
        or declaration.verb == "go"
        or not (going := _GOING_TO.fullmatch(declaration.text))
    ):
        return None
    place = name_words(going["place"])
    return _going(declaration, "to", place) if is_a_destination(scene.game, place) else None


@_rule("improvise")
def _hurts_seen_to(_: Scene, declaration: Declaration) -> Declaration | None:
    """As in "do something about my ribs"."""
    about = (each for each in declaration.phrases if each.link == "about" and each.names and declaration.word == "do")
    hurts = tuple(each for each in about if is_any(each.names[0], "vitals", "wound"))
    return replace(declaration, verb="aid", word="heal", phrases=hurts) if hurts else None


@_rule(UNCLEAR)
def _asked_of_the_shop(scene: Scene, declaration: Declaration) -> Declaration | None:
    """As in "two more torches, please" and "Jory needs armor"."""
    *wares, last = [word for word in name_words(declaration.text) if word not in (STOP, COMMA)] or [""]
    if (need := _NEEDING.fullmatch(declaration.text)) and enquiring.is_sold(scene.game, need["ware"]):
        return parse_in(scene, f"how much is {need['ware']}?")[0]
    if last != "please" or not enquiring.is_sold(scene.game, " ".join(wares)):
        return None
    return Declaration("buy", declaration.text, "buy", (Phrase("", (tuple(wares),)),), " ".join(wares))


@_rule("trade", "give")
def _offered_in_exchange(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With no shop here, "trade him the garnets for the letters" offers him the garnets."""
    *offer, wanted = declaration.phrases or (Phrase(),)
    bartering = wanted.link == "for" and not any(is_any(name, "money") or is_a_price(name) for name in wanted.names)
    if not bartering or market.is_open(scene.game) or not talking.listener(scene.game):
        return None
    resolver, names = Resolver(scene, "give"), [name for each in offer for name in each.names]
    if not any(resolver.is_carried(resolver.known(name)) or is_any(name, "money") for name in names):
        return None
    return replace(declaration, verb="give", word="offer", phrases=tuple(offer))


@_rule("sell")
def _sold_to_somebody(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With no shop here, it can only be handed over."""
    buyers = [name for each in declaration.phrases if each.link == "to" for name in each.names]
    resolver = Resolver(scene, "give")
    if market.is_open(scene.game) or not any(isinstance(resolver.known(name), Actor) for name in buyers):
        return None
    return replace(declaration, verb="give", word="sell")


@_rule("drop", "put")
def _paid_into_the_hat(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A coin in the hat is for whoever sits by it."""
    if len(names := _names(declaration)) != 2 or not is_any(names[0], "money") or not listeners.is_heard(scene):
        return None
    resolver = Resolver(scene, "give")
    hat = resolver.matches(names[1]) or resolver.scenery(names[1])
    if not hat or resolver.names_something(names[0]) or gist.mentions(names[1][-1], listed("holes")):
        return None
    return replace(declaration, verb="give", word="give", phrases=declaration.phrases[:1])


@_rule()
def _unknown_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    """It is ruled on only if it names something in view."""
    if not declaration.strange:
        return None
    resolver = Resolver(scene, declaration.verb)
    if any(
        resolver.names_something(name) or scope.mentioned(scene.game, " ".join(name)) for name in _names(declaration)
    ):
        return None
    if "going to" in declaration.text.lower():  # "I'm going to Staithe"
        return replace(_going(declaration, "to", name_words(declaration.deed)), strange=True)
    return Declaration(UNCLEAR, declaration.text, strange=True)


@_rule("go")
def _going_on(_: Scene, declaration: Declaration) -> Declaration | None:
    onward = not declaration.phrases and _GOING_ON.search(declaration.text)
    return replace(declaration, word="continue") if onward else None


@_rule()
def _left_alone(scene: Scene, declaration: Declaration) -> str | None:
    """ "Leave the ham" is neither putting it down nor going out, though one may leave a boat."""
    if _stem(declaration) != "leave" or declaration.word in scene.verbs:
        return None
    said, resolver = name_words(declaration.deed)[1:], Resolver(scene, "examine")
    if declaration.word == "leave it" or said in (("that",), ("them",)) or said[:1] in (("him",), ("her",)):
        return REFRAIN
    named = resolver.known(name) if (name := _object(declaration)) else None
    lying = isinstance(named, Thing) and not named.fixed and not resolver.is_carried(named)
    return REFRAIN if lying or isinstance(named, Actor) and not named.ally else None


@_rule("go")
def _out_of_harms_way(scene: Scene, declaration: Declaration) -> str | None:
    if not (scene.game.state.fight or scene.game.state.danger):
        return None
    cover = [name for each in declaration.phrases[:1] if each.link in ("behind", "under") for name in each.names]
    resolver = Resolver(scene, "examine")
    if any(not (resolver.pronoun(name) or isinstance(resolver.known(name), Actor | Way)) for name in cover):
        return "hide"
    return "flee" if not declaration.phrases and declaration.word in ("run", "leave", "exit") else None


@_rule("go", "examine", "improvise", "bar")
def _in_a_fight(scene: Scene, declaration: Declaration) -> str | None:
    if not scene.game.state.fight:
        return None
    if declaration.word in word_class("fighting_words"):
        return "attack"
    if declaration.verb == "improvise" and gist.includes(declaration.deed, ("hands up", "raise my hands")):
        return "surrender"
    return "defend" if (declaration.verb, declaration.word) == ("bar", "hold") else None


@_rule("follow")
def _along_a_route(scene: Scene, declaration: Declaration) -> str | None:
    """What is followed may be the lie of the land, or marks that the prose says lead somewhere."""
    game, resolver = scene.game, Resolver(scene, "go")
    if game.mode in OUTDOORS:
        route = not scope.quarry(game)
    else:
        route = any(pointed_out(game, resolver.known(name) or resolver.scenery(name)) for name in _names(declaration))
    return "go" if route or not DIRECTIONS.isdisjoint(name_words(declaration.rest)[-1:]) else None


@_rule("unlock", "lock")
def _key_named_first(_: Scene, declaration: Declaration) -> str | None:
    return "use" if declaration.word in ("use", "try", "turn") and "with" not in name_words(declaration.rest) else None


@_rule()
def _fetched(scene: Scene, declaration: Declaration) -> str | None:
    """ "Take the boat" picks up a toy boat, and "get the boy out" does not leave the room."""
    name = _object(declaration)
    if declaration.verb == "take" or not name:
        return None
    if declaration.word in ("take", "get", "grab") and not declaration.phrases[1:] and _is_lying_here(scene, name):
        return "take"
    if (declaration.verb, _stem(declaration)) != ("go", "get"):
        return None
    if enquiring.is_sold(scene.game, " ".join(name)):
        return "buy"
    return "take" if is_any(name, "thing") and not is_any(name, "site", "bearing") else None


def _is_lying_here(scene: Scene, name: Words) -> bool:
    thing = Resolver(scene, "take").known(name) if name else None
    return isinstance(thing, Thing) and not thing.fixed and not gear.bearer(scene.game, thing.id)


@_rule("take")
def _ordered(scene: Scene, declaration: Declaration) -> str | None:
    """ "We'll take a tent" is said to a shopkeeper."""
    game = scene.game
    if not (_ORDERING.search(declaration.text) and market.is_open(game)) or _is_lying_here(scene, _object(declaration)):
        return None
    quoted = game.state.journey.quoted and not gist.keywords(declaration.rest) - {"one", "two"}
    return "buy" if quoted or enquiring.is_sold(game, declaration.rest) else None


@_rule()
def _in_a_town(scene: Scene, declaration: Declaration) -> str | None:
    if scene.game.mode != "recuperation":
        return None
    if (declaration.verb, declaration.word) == ("improvise", "train"):
        return None if "train" in scene.verbs else "train"
    errands = {("drop", "leave"): "store", ("give", "get"): "buy"}
    return "invest" if declaration.word == "donate" else errands.get((declaration.verb, _stem(declaration)))


@_rule("take", "improvise", "go")
def _got_back_from_storage(scene: Scene, declaration: Declaration) -> Declaration | None:
    game, name = scene.game, _object(declaration)
    said = set(name_words(declaration.deed))
    if game.mode != "recuperation" or not name or "back" not in said or said & {"from", "up", "off"}:
        return None
    if _is_lying_here(scene, name):
        return None
    stored = closest(plainly(name), game.things_in(storeroom(game)), belongings.names_of)
    return replace(declaration, verb="retrieve", phrases=declaration.phrases[:1]) if stored else None


@_rule("improvise")
def _a_class_taken(scene: Scene, declaration: Declaration) -> str | None:
    named = declaration.word == "become" and any(
        each in scene.game.world.classes for each in name_words(declaration.rest)
    )
    return "advance" if named else None


@_rule("improvise")
def _made_fast(scene: Scene, declaration: Declaration) -> str | None:
    if (
        _stem(declaration) not in word_class("fastening")
        or declaration.word in scene.verbs
        or not (names := _names(declaration))
    ):
        return None
    resolver = Resolver(scene, "bar")
    if resolver.pronoun(names[0]):
        return "bar" if _is_it_a_way(scene) else None
    return "bar" if isinstance(resolver.known(names[0]), Way) else None


@_rule("put", "shove", "push")
def _into_the_scenery(scene: Scene, declaration: Declaration) -> Declaration | None:
    """To shove a foe into the fire is more than a shove."""
    named = [each for each in declaration.phrases if each.names]
    if not scene.game.foes or len(named) != 2 or _stem(declaration) not in ("shove", "push", "knock", "barge"):
        return None
    resolver, foe = Resolver(scene, "improvise"), named[0].names[0]
    aimed = resolver.pronoun(foe) or resolver.known(foe) in scene.game.foes
    driven = named[1].link in ("into", "in", "onto", "off", "down", "over", "against")
    hazard = aimed and driven and resolver.scenery(named[1].names[0])
    return replace(declaration, verb="improvise", word="barge") if hazard else None


@_rule("look", "examine")
def _looking_for_something(_: Scene, declaration: Declaration) -> str | None:
    seeking = not declaration.phrases and gist.includes(declaration.purpose, ("can spot", "can find"))
    return "search" if seeking else None


@_rule("look", "examine")
def _looking_to_learn(scene: Scene, declaration: Declaration) -> Declaration | None:
    """As in "see what the statue holds" and "see what Sleath wants"."""
    asking, *said = name_words(declaration.purpose) or ("",)
    if asking not in ("what", "where") or _names(declaration):
        return None
    resolver = Resolver(scene, "examine")
    names = (tuple(said[:end]) for end in (3, 2, 1) if said[end:] and telling(tuple(said[:end])))
    if not (name := next((each for each in names if resolver.matches(each) or resolver.scenery(each)), ())):
        return None
    if isinstance(resolver.known(name), Actor) and gist.mentions(" ".join(said[len(name) :]), "wants say knows"):
        return parse_in(scene, f"talk to {' '.join(name)}")[0]
    return replace(declaration, verb="examine", phrases=(Phrase("", (name,)),), purpose="")


@_rule("search", "pour")
def _looted(scene: Scene, declaration: Declaration) -> Declaration | None:
    """Looting a room or a body, or emptying a sack that lies here, begins with what is in plain view."""
    if declaration.word not in ("loot", "empty") or declaration.word in scene.verbs or declaration.phrases[1:]:
        return None
    if declaration.manner:
        return None
    game, name, resolver = scene.game, _object(declaration), Resolver(scene, "search")
    holder = resolver.known(name) if name else None
    if declaration.word == "empty" and resolver.refusal(Action("pour", holder)) != "cannot":
        return None
    phrases: tuple[Phrase, ...] = (Phrase("", (("all",),)),)
    if isinstance(holder, Thing) and not (holder.on or resolver.is_carried(holder)):
        spoils, phrases = scope.showing(game, holder), (*phrases, Phrase("from", (name,)))
    elif declaration.word == "loot" and (not name or holder is game.room or name[-1] in ("room", "place")):
        spoils = scope.things_here(game)
    else:
        return None
    taking = replace(declaration, verb="take", word="take", phrases=phrases)
    return taking if any(not each.fixed and gear.with_room(game, each) for each in spoils) else None


@_rule("search")
def _gone_through(scene: Scene, declaration: Declaration) -> Declaration | None:
    """One goes through a bookcase for its papers, unless it is a door."""
    if _stem(declaration) != "go" or not (names := _names(declaration)):
        return None
    return _going(declaration, "through", names[0]) if isinstance(Resolver(scene, "go").known(names[0]), Way) else None


@_rule("search")
def _peered_inside(scene: Scene, declaration: Declaration) -> str | None:
    """After a door, "look inside" is no search of this room."""
    peering = declaration.word != "search" and declaration.rest.lower() in ("in", "inside")
    return "examine" if peering and _is_it_a_way(scene) else None


@_rule("wait")
def _weapon_readied(_: Scene, declaration: Declaration) -> str | None:
    armed = declaration.word == "ready" and (name := _object(declaration)) and is_any(name, "weapon")
    return "equip" if armed and not (declaration.phrases[1:] or declaration.purpose) else None


@_rule("wait")
def _made_ready_for_danger(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With one decision left, to get ready to do a thing is to do it."""
    ready = _READYING.match(declaration.deed) if scene.game.state.danger else None
    deeds = parse_in(scene, declaration.deed[ready.end() :]) if ready else []
    if not deeds or deeds[0].verb not in _STANDS or gist.includes(declaration.text, ("if", "unless")):
        return None
    return refined(scene, replace(deeds[0], actor=declaration.actor))


@_rule("hire")
def _hired_on_the_spot(scene: Scene, _: Declaration) -> str | None:
    return "recruit" if scene.game.mode != "recuperation" and scope.creatures_here(scene.game) else None


@_rule("invoke")
def _spirits_invoked(scene: Scene, declaration: Declaration) -> str | None:
    unseen = word_class("unseen") & set(name_words(declaration.rest))
    return "improvise" if unseen and not any(member.inspired for member in scene.game.party) else None
