"""What a line says besides its deeds: "Phew.", "It must be the ewe!", and the "Blood?" that follows a question."""

import re
from itertools import dropwhile

from msgspec import structs

from solo.gm import scope, small_talk
from solo.gm.verb import VERB_NAMES
from solo.gm.verbs import talking
from solo.language import listeners, patterns
from solo.language.declarations import UNCLEAR, Declaration, Words
from solo.language.lexicon import function_words, number, word_class
from solo.language.naming import BY_NOUN
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.spelling import is_english
from solo.language.words import COMMA, STOP, name_words
from solo.model.actions import Detail
from solo.model.things import Thing

_PRONOUNS = [((word,),) for word in ("it", "him", "her", "them")]
_INVERTED = re.compile(r"(?i)(do|does|did|has|have|will|would) (?!(i|we|you)\b)")
_INTERJECTED = re.compile(r"(?i)(wait|hang on|hold on)( a (second|sec|minute|moment))?[,!]+ (?!then|and)\w")
_EMERGING = re.compile(r"(?i)\b(step|come) (out|forward)( of hiding| of the shadows| into the light)?$")
_NOTHING = Declaration(UNCLEAR, "oh")  # which is dropped as an aside


def as_table_talk(scene: Scene, declaration: Declaration, line: str) -> Declaration:
    """ "Stay close!" is no wait, and "do crabs swim?" is no deed, though both can be read as one."""
    game, text = scene.game, declaration.text
    if declaration.word in scene.verbs and declaration.word not in VERB_NAMES:
        return declaration
    if declaration.verb == "improvise" and f"{text}?" in line and _INVERTED.match(text):
        return Declaration("question", text, rest=text)
    if f"{text}?" in line and _is_a_weighing_up(scene, text):
        return Declaration("question", text, rest=text)
    if not game.state.fight and patterns.fits("formation", text):
        return Declaration("question", text, rest=text)
    if game.state.sneaking and declaration.verb == "go" and _EMERGING.search(text):
        return Declaration("talk", text, "greet") if line.strip(" .!") == text else _NOTHING
    if declaration.verb == "wait" and _INTERJECTED.match(line) and line.startswith(text):
        return _NOTHING
    tactical = declaration.verb != "go" and (declaration.actor or text.lower().startswith(("i ", "we ", "stay ")))
    held_back = game.state.fight and tactical
    spoken = declaration.verb in ("talk", "question", "yes", "no") and not declaration.word.startswith("report")
    if not spoken and not held_back and patterns.fits("idle", text):
        return Declaration(UNCLEAR, text)
    return declaration


def _is_a_weighing_up(scene: Scene, question: str) -> bool:
    """ "Can we take him?" asks the odds, though "can we take it?" takes it."""
    kind, parts = patterns.kind_of("kinds", patterns.proper(question)[0])
    if kind != "threat" or not (others := scope.creatures_here(scene.game)):
        return False
    name = tuple(parts.get("subject", "them").split())
    return name in (("him",), ("her",), ("them",)) or Resolver(scene, "attack").known(name) in others


def without_asides(scene: Scene, line: str, declarations: list[Declaration]) -> list[Declaration]:
    """An aside must not hold up the rest of the line. Sentences that are all talk are one speech."""
    resolver = Resolver(scene, "take")
    if _is_all_talk(resolver, line, declarations):
        return [Declaration(UNCLEAR, line.strip())]
    kept: list[Declaration] = []
    for each in declarations:
        cry = f"{each.text}!" in line and _is_english(resolver, _words(each.text))
        if each.verb != UNCLEAR or not _is_aside(resolver, each, kept, cry):
            kept.append(each)
    if not kept:
        return declarations
    return [_with_antecedent(resolver, line.partition(kept[0].text)[0], kept[0]), *kept[1:]]


def _is_all_talk(resolver: Resolver, line: str, declarations: list[Declaration]) -> bool:
    """With somebody there to hear it, "Evening. Slow day?" is too."""
    verbs = {each.verb for each in declarations}
    first = declarations[0]
    name = _words(first.text) if first.verb == UNCLEAR else ()
    called = resolver.known(name) if name and len(name) < len(_words(line)) else None
    if called in talking.speakers(resolver.game) or first.verb == UNCLEAR and small_talk.is_a_greeting(first.text):
        return verbs <= {UNCLEAR, "question"} and listeners.is_heard(resolver.scene)
    return bool(declarations[1:]) and verbs == {UNCLEAR} and is_remark(resolver, line)


def is_remark(resolver: Resolver, text: str) -> bool:
    """Whether the words start as a remark does and are mostly English. In a conversation, any sentence will do."""
    words = _words(text)
    if words and _is_exclaimed(words) or patterns.fits("idle", text):
        return True
    if words[2:] and sum(map(_is_known, words)) > 1 and listeners.is_conversing(resolver.scene):
        return True
    words = tuple(dropwhile(lambda word: "opener" in function_words().roles(word) or word == "no", words)) or words
    opens_as_one = words[1:] and (
        not {"is", "are", "was", "were"}.isdisjoint(words)
        or words[0] in word_class("remarking")
        or listeners.is_heard(resolver.scene)
    )
    return bool(opens_as_one) and _is_english(resolver, words)


def _is_english(resolver: Resolver, words: Words) -> bool:
    if sum(bool(function_words().roles(word)) for word in words) > 1:
        return True
    return 2 * sum(bool(_is_known(word) or resolver.matches((word,))) for word in words) > len(words)


def _is_exclaimed(words: Words) -> bool:
    return all("opener" in function_words().roles(word) for word in words)


def _is_known(word: str) -> bool:
    return bool(function_words().roles(word) or number(word)) or is_english(word)


def _words(text: str) -> Words:
    return tuple(word for word in name_words(text) if word not in (STOP, COMMA))


def _is_aside(resolver: Resolver, declaration: Declaration, earlier: list[Declaration], cry: bool) -> bool:
    words = _words(declaration.text)
    if not words or declaration.preface or resolver.names_something(words):
        return False
    if cry or _is_exclaimed(words) or patterns.fits("idle", declaration.text):
        return True
    guess = earlier and earlier[-1].verb == "question" and len(words) < 3 and all(map(is_english, words))
    return bool(guess) or is_remark(resolver, declaration.text) and not listeners.is_conversing(resolver.scene)


def _with_antecedent(resolver: Resolver, aside: str, declaration: Declaration) -> Declaration:
    """In "There's a key! Grab it", it is the key."""
    if not (aside and declaration.phrases and declaration.phrases[0].names in _PRONOUNS):
        return declaration
    for word in reversed(_words(aside)):
        if any(isinstance(each, Thing | Detail) and fit >= BY_NOUN for each, fit in resolver.matches((word,))):
            named = structs.replace(declaration.phrases[0], names=((word,),))
            return structs.replace(declaration, phrases=(named, *declaration.phrases[1:]))
    return declaration
