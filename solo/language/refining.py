"""The meanings that only a scene can give to a declaration's words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from solo import content
from solo.gm import scope
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.gm.town import enquiring, market
from solo.gm.verb import VERB_NAMES
from solo.gm.verbs import talking
from solo.language import questions
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Vocabulary, Words
from solo.language.frames import base_verb
from solo.language.journeys import OUTDOORS, is_a_destination, pointed_out
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, commands, scene_words, word_class
from solo.language.naming import Labelled
from solo.language.parsing import parse
from solo.language.pronouns import stands_for
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.words import COMMA, STOP, fold, name_words
from solo.model.actions import Target
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear

_ORDERING = re.compile(r"(?i)(\bwill|['’]ll) (take|have) (?!the |my |our )")
_GOING_TO = re.compile(r"(?i).*\b(go|head|walk|travel) to (?P<place>\w+)")
_GOING_ON = re.compile(r"(?i)\b(keep|continue|carry on) \w+ing\b")


def vocabulary(scene: Scene, line: str) -> Vocabulary:
    """Only the names that the line could hold, so that the same line in another room is often parsed already."""
    game, typed = scene.game, frozenset(name_words(line))
    things, places = _near(scene.labelled + scene.room + scene.fled, typed), _near(scene.rooms, typed)
    names = _names_in(things, typed)
    if places:
        names += tuple(room.name for room in places if " " in room.name and typed.issuperset(name_words(room.name)))
    members = [name for member in game.party for name in _calls(member.name) if _last_word(name) in typed]
    return Vocabulary(
        members=tuple(members),
        names=names,
        verbs=tuple(sorted(scene.verbs - VERB_NAMES)),
        powers=_names_in(_near(scene.powers, typed), typed),
        creatures=_names_in(filter(scope.creatures_here(game).__contains__, things), typed),
    )


def _near(labelled: Labelled, typed: frozenset[str]) -> list[Target]:
    return [target for target, label in labelled if not typed.isdisjoint(label.endings)]


def _names_in(targets: Iterable[Target], typed: frozenset[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for target in targets:
        for name in (target.name, *getattr(target, "aka", ())):
            if _last_word(name) in typed:
                names[name] = None
    return tuple(names)


@lru_cache(maxsize=64)
def _calls(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((name, name.split()[0])))


@lru_cache(maxsize=8192)
def _last_word(name: str) -> str:
    return "".join(name_words(name)[-1:])


def for_the_program(scene: Scene, declaration: Declaration) -> Declaration:
    """The command to the program that a declaration comes down to, or else the declaration."""
    verb = declaration.verb
    if (
        verb == "aid"
        and declaration.text.lower().startswith("help ")
        and len(topic := name_words(declaration.rest)) == 1
    ):
        if topic[0] not in ("him", "her", "them") and not isinstance(Resolver(scene, "talk").known(topic), Actor):
            return Declaration("help", declaration.text, rest=declaration.rest)
    elif verb == "undo" and _is_a_fastening(scene, name_words(declaration.rest)):
        return parse(line := f"untie {declaration.rest}", vocabulary(scene, line))[0]
    elif verb == "talk" and questions.is_asking_for_a_repeat(declaration.text) and not talking.listener(scene.game):
        return Declaration("look", declaration.text, "look")
    elif verb == "question" and (command := questions.program_command(scene, declaration.rest))[0]:
        return Declaration(command[0], declaration.text, rest=command[1])
    elif verb in ("improvise", "use", "go") and "yes" in commands("alone").roles(*name_words(declaration.deed)):
        return Declaration("no" if declaration.negated else "yes", declaration.text)  # "let's do it"
    return declaration


def _is_a_fastening(scene: Scene, name: Words) -> bool:
    """ "Undo the knot" takes back no turn."""
    name = tuple(word for word in name if word != STOP)
    return bool(name) and (is_any(name, "rope", "fastenings") or bool(Resolver(scene, "open").matches(name)))


def is_only_words(scene: Scene, declaration: Declaration) -> bool:
    """Whether it has no business of its own, and so may be a password that happens to be a verb."""
    resolver = Resolver(scene, declaration.verb)
    names = (name for phrase in declaration.phrases for name in phrase.names)
    return declaration.verb == UNCLEAR or not (
        declaration.verb in ("note", "talk") or any(map(resolver.names_something, names))
    )


def refined(scene: Scene, declaration: Declaration) -> Declaration:
    if instead := _as_check(declaration) or _as_power(scene, declaration):
        return instead
    if scene.game.mode in OUTDOORS and _is_setting_out(declaration):
        bearing = Phrase("", declaration.phrases[0].names)
        return structs.replace(declaration, verb="go", word="go", phrases=(bearing,), strange=False)
    if scene.game.mode in OUTDOORS and declaration.verb != "go" and (going := _GOING_TO.fullmatch(declaration.text)):
        if is_a_destination(scene.game, name := name_words(going["place"])):  # a place that is named like a verb
            return structs.replace(declaration, verb="go", word="go", phrases=(Phrase("to", (name,)),))
    if declaration.verb == "improvise" and (hurts := _hurts_seen_to(declaration)):
        return structs.replace(declaration, verb="aid", word="heal", phrases=hurts)
    if declaration.verb == UNCLEAR and (wares := _asked_of_the_shop(scene, declaration)):
        return Declaration("buy", declaration.text, "buy", (Phrase("", (wares,)),), " ".join(wares))
    if declaration.verb in ("drop", "put") and _is_a_payment(scene, declaration):
        return structs.replace(declaration, verb="give", word="give", phrases=declaration.phrases[:1])
    if declaration.strange and not _names_anything(scene, declaration):
        if "going to" not in declaration.text.lower():
            return Declaration(UNCLEAR, declaration.text, strange=True)
        place = Phrase("to", (name_words(declaration.deed),))  # "I'm going to Staithe"
        return structs.replace(declaration, verb="go", word="go", phrases=(place,))
    if declaration.verb == "go" and not declaration.phrases and _GOING_ON.search(declaration.text):
        return structs.replace(declaration, word="continue")
    verb = _verb_here(scene, declaration)
    return declaration if verb == declaration.verb else structs.replace(declaration, verb=verb)


def _is_setting_out(declaration: Declaration) -> bool:
    """Whatever the verb, "set off upstream" and "carry on inland" can only be going."""
    names = [name for phrase in declaration.phrases for name in phrase.names]
    bearing = len(names) == 1 and " ".join(names[0]) in content.data("wild")["bearings"]
    return bearing and declaration.verb in ("use", "take", "push", "improvise")


def _hurts_seen_to(declaration: Declaration) -> tuple[Phrase, ...]:
    """As in "do something about my ribs"."""
    about = (each for each in declaration.phrases if each.link == "about" and each.names and declaration.word == "do")
    return tuple(each for each in about if is_any(each.names[0], "vitals", "wound"))


def _asked_of_the_shop(scene: Scene, declaration: Declaration) -> Words:
    """The wares in "two more torches, please"."""
    *wares, last = [word for word in name_words(declaration.text) if word not in (STOP, COMMA)] or [""]
    return tuple(wares) if last == "please" and enquiring.is_sold(scene.game, " ".join(wares)) else ()


def _is_a_payment(scene: Scene, declaration: Declaration) -> bool:
    """A coin in the hat is for whoever sits by it."""
    if len(names := [name for phrase in declaration.phrases for name in phrase.names]) != 2:
        return False
    resolver = Resolver(scene, "give")
    from_purse = is_any(names[0], "money") and not resolver.names_something(names[0])
    return from_purse and questions.is_heard(scene) and not gist.mentions(names[1][-1], listed("holes"))


def _verb_here(scene: Scene, declaration: Declaration) -> str:
    game, verb, word, rest = scene.game, declaration.verb, declaration.word, name_words(declaration.rest)
    threatened = game.state.fight or game.state.danger
    if word.partition(" ")[0] == "leave" and word not in scene.verbs and _is_left_alone(scene, declaration):
        return "refrain"
    if verb == "go" and threatened and _is_taking_cover(scene, declaration):
        return "hide"
    if verb == "go" and threatened and not declaration.phrases and word in ("run", "leave", "exit"):
        return "flee"
    if game.state.fight and verb in ("go", "examine", "improvise") and word in word_class("fighting_words"):
        return "attack"
    if verb == "follow" and (_is_a_route(scene, declaration) or not DIRECTIONS.isdisjoint(rest[-1:])):
        return "go"
    if verb in ("unlock", "lock") and word in ("use", "try", "turn") and "with" not in rest:
        return "use"  # the key is named first
    if verb != "take" and word in ("take", "get", "grab") and _is_lying_here(scene, declaration.phrases):
        return "take"  # a toy boat, and not the boat to town
    if verb == "go" and word.partition(" ")[0] == "get" and _has_an_object(declaration):
        return "buy" if game.mode == "recuperation" else "take"  # "get the boy out of the cage"
    if verb == "take" and _is_an_order(scene, declaration):
        return "buy"
    if verb == "drop" and word.startswith("leave") and game.mode == "recuperation":
        return "store"
    if verb == "give" and word == "get" and game.mode == "recuperation":
        return "buy"
    if verb == "improvise" and word == "train" and game.mode == "recuperation" and word not in scene.verbs:
        return "train"
    if verb == "improvise" and word == "become" and any(each in game.world.classes for each in rest):
        return "advance"
    if verb == "improvise" and word not in scene.verbs and _is_made_fast(scene, declaration):
        return "bar"
    if verb in ("put", "shove", "push") and game.foes and _is_into_the_scenery(scene, declaration):
        return "improvise"
    if game.foes and (verb, word) == ("bar", "hold"):
        return "defend"
    if game.foes and verb == "improvise" and gist.includes(declaration.deed, ("hands up", "raise my hands")):
        return "surrender"
    if word == "donate" and game.mode == "recuperation":
        return "invest"
    if verb == "hire" and game.mode != "recuperation" and scope.creatures_here(game):
        return "recruit"
    if verb == "invoke" and word_class("unseen") & set(rest) and not any(member.inspired for member in game.party):
        return "improvise"
    return verb


def _is_left_alone(scene: Scene, declaration: Declaration) -> bool:
    """ "Leave the ham" is neither putting it down nor going out."""
    said = name_words(declaration.deed)[1:]
    if declaration.word == "leave it" or said in (("that",), ("them",)) or said[:1] in (("him",), ("her",)):
        return True
    first, resolver = next(iter(declaration.phrases), Phrase()), Resolver(scene, "examine")
    named = resolver.known(first.names[0]) if first.names and not first.link else None
    if isinstance(named, Actor):
        return not named.ally
    return isinstance(named, Thing) and not named.fixed and not resolver.is_carried(named)  # one may leave a boat


def _is_taking_cover(scene: Scene, declaration: Declaration) -> bool:
    cover = [name for each in declaration.phrases[:1] if each.link in ("behind", "under") for name in each.names]
    resolver = Resolver(scene, "examine")
    return any(not (resolver.pronoun(name) or isinstance(resolver.known(name), Actor | Way)) for name in cover)


def _is_made_fast(scene: Scene, declaration: Declaration) -> bool:
    names = [name for each in declaration.phrases[:1] for name in each.names]
    if not names or declaration.word.partition(" ")[0] not in word_class("fastening"):
        return False
    resolver = Resolver(scene, "bar")
    if resolver.pronoun(names[0]):
        return any(each.startswith("Way:") for each in stands_for(scene.game, "it")[:1])
    return isinstance(resolver.known(names[0]), Way)


def _is_into_the_scenery(scene: Scene, declaration: Declaration) -> bool:
    """To shove a foe into the fire is more than a shove."""
    named = [each for each in declaration.phrases if each.names]
    if len(named) != 2 or named[1].link not in ("into", "in", "onto", "off", "down", "over", "against"):
        return False
    resolver, foe = Resolver(scene, "improvise"), named[0].names[0]
    forced = declaration.word.partition(" ")[0] in ("shove", "push", "knock", "barge")
    aimed = resolver.pronoun(foe) or resolver.known(foe) in scene.game.foes
    return forced and bool(aimed and resolver.scenery(named[1].names[0]))


def _has_an_object(declaration: Declaration) -> bool:
    first = next(iter(declaration.phrases), Phrase())
    things = (is_any(name, "thing") and not is_any(name, "site", "bearing") for name in first.names)
    return not first.link and any(things)


def _is_an_order(scene: Scene, declaration: Declaration) -> bool:
    """ "We'll take a tent" is said to a shopkeeper."""
    ordering = _ORDERING.search(declaration.text) and not _is_lying_here(scene, declaration.phrases)
    quoted = scene.game.state.journey.quoted and not gist.keywords(declaration.rest) - {"one", "two"}
    return (
        bool(ordering)
        and market.is_open(scene.game)
        and bool(quoted or enquiring.is_sold(scene.game, declaration.rest))
    )


def _is_a_route(scene: Scene, declaration: Declaration) -> bool:
    """Whether what is followed is the lie of the land, or marks that the prose says lead somewhere."""
    if scene.game.mode in OUTDOORS:
        return not scope.quarry(scene.game)
    resolver, names = Resolver(scene, "go"), (name for phrase in declaration.phrases for name in phrase.names)
    return any(pointed_out(scene.game, resolver.known(name) or resolver.scenery(name)) for name in names)


def _is_lying_here(scene: Scene, phrases: tuple[Phrase, ...]) -> bool:
    plain = len(phrases) == 1 and phrases[0].names and not phrases[0].link
    thing = Resolver(scene, "take").known(phrases[0].names[0]) if plain else None
    return isinstance(thing, Thing) and not thing.fixed and not gear.bearer(scene.game, thing.id)


def _names_anything(scene: Scene, declaration: Declaration) -> bool:
    resolver = Resolver(scene, declaration.verb)
    names = [name for phrase in declaration.phrases for name in phrase.names]
    return any(resolver.names_something(name) or scope.mentioned(scene.game, " ".join(name)) for name in names)


def _as_check(declaration: Declaration) -> Declaration | None:
    """A named check is the deed that it tests."""
    if declaration.verb != "roll" or any(char.isdigit() for char in declaration.rest):
        return None
    checks = content.data("lexicon/checks")
    if not (skill := next((word for word in name_words(declaration.rest) if word in checks), "")):
        return None
    aimed = tuple(phrase for phrase in declaration.phrases if not any(skill in name for name in phrase.names))
    rest = " ".join(declaration.rest.partition(" for ")[1:]).strip() or declaration.purpose
    return structs.replace(declaration, verb=checks[skill], word=checks[skill], phrases=aimed, rest=rest)


def _as_power(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A clause that begins with the name of a known spell or exploit casts it, unless that is an everyday verb."""
    said = name_words(declaration.deed)
    if declaration.verb == "cast" or not (known := _names_in(_near(scene.powers, frozenset(said)), frozenset(said))):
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
    line = " ".join(("cast", *said))
    phrases = parse(line, vocabulary(scene, line))[0].phrases
    return structs.replace(declaration, verb="cast", word="cast", phrases=phrases, strange=False)


def as_deed(declaration: Declaration) -> str:
    """The deed in words that can follow "you"."""
    first, _, rest = (declaration.deed or declaration.text).partition(" ")
    persons = content.data("lexicon/forms")["second_person"]
    text = f"{base_verb(fold(first)) or first.lower()} {rest}".strip()
    return re.sub(r"\b\w+(?:['’]\w+)?", lambda word: str(persons.get(word[0].lower().replace("’", "'"), word[0])), text)
