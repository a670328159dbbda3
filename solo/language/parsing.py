"""From a typed line to its declarations."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lark import UnexpectedInput
from msgspec import structs

from solo.errors import InputError
from solo.language.complements import Token
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Vocabulary
from solo.language.deeds import REMARK, ClauseReader
from solo.language.hunches import reconsidered
from solo.language.kinds import NO_SCENE
from solo.language.lexicon import Phrasebook, scene_words, word_class
from solo.language.tagging import Tagger
from solo.language.words import STOP, Line, name_words

LONGEST_LINE = 1000
_NO_SCENE = Vocabulary()
_PRONOUNS = [((word,),) for word in ("it", "them", "him", "her")]
_COMMENT = re.compile(
    r"(\w+ , )?(what an?|(this|that|it|s?he|they)( \w+)? (is|are|was|(look|seem|sound|feel)s?)"
    r"|it (might|may|could|will|must|should)) "
)


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise InputError(f"a line can be at most {LONGEST_LINE:,} characters long")


def parse(line: str, vocabulary: Vocabulary | None = None) -> list[Declaration]:
    """The line's declarations in order. A clause that is not understood has the verb UNCLEAR."""
    check_length(line)
    if line.strip() == "?":
        return [Declaration("help", "?", "help")]
    return list(_declarations(line, vocabulary or _NO_SCENE))


@lru_cache(maxsize=1024)
def _declarations(line: str, vocabulary: Vocabulary) -> list[Declaration]:
    found = as_framed(line, scene := scene_words(vocabulary))
    at = next((at for at, each in enumerate(found) if each.verb != UNCLEAR and not each.negated), None)
    if at is not None and found[at].deed:
        found[at] = reconsidered(found[at], line, scene)
    return found


def as_framed(line: str, scene: Phrasebook = NO_SCENE) -> list[Declaration]:
    """The declarations that the grammar and the frames give, before any second opinion."""
    try:
        found = _in_sequence(_clauses(Line(line), scene))
    except UnexpectedInput:
        return [Declaration(UNCLEAR, line.strip())]
    return [each for each in found if each.verb != REMARK] or [Declaration(UNCLEAR, each.text) for each in found[:1]]


def _clauses(line: Line, scene: Phrasebook) -> Iterator[tuple[str, ClauseReader]]:
    """Each clause, after the word that joins it to the one before."""
    join, start, tokens = STOP, 0, list[Token]()
    for token in Tagger(line, scene).tokens():
        if token.type == "JOIN":
            yield join, ClauseReader(line, tokens, start, token.start, scene)
            join, start, tokens = token.value, token.end, []
        else:
            tokens.append(token)
    yield join, ClauseReader(line, tokens, start, len(line.words), scene)


def _in_sequence(clauses: Iterator[tuple[str, ClauseReader]]) -> list[Declaration]:
    found: list[Declaration] = []
    before = None
    for join, clause in clauses:
        earlier = found[-1] if found and join != STOP else None
        for declaration in clause.declarations():
            if _is_comment(declaration):
                declaration = structs.replace(declaration, verb=REMARK)
            elif earlier and before and _is_superseded(earlier, before, join, clause):
                found.pop()
            elif earlier and before:
                declaration = _following(earlier, declaration, join, clause.has_subject())
                if _is_led_up_to(declaration, earlier, before):
                    declaration = _absorbing(declaration, found.pop())
            found.append(declaration)
            before = clause
    return found


def _following(earlier: Declaration, declaration: Declaration, join: str, has_subject: bool) -> Declaration:
    """The declaration with whatever it leaves to be understood from the one before."""
    if not has_subject:
        contrasts = not {"just", "instead"}.isdisjoint(name_words(declaration.text)[:1])
        negated = declaration.negated or earlier.negated and join == "and" and not contrasts
        declaration = structs.replace(declaration, actor=declaration.actor or earlier.actor, negated=negated)
    if not declaration.rest and declaration.verb in word_class("elliptical"):
        return structs.replace(declaration, phrases=_last_object(earlier))
    return declaration


def _is_comment(declaration: Declaration) -> bool:
    """ "This is creepy" and "what a mess" ask for nothing, and must not hold up the rest of the line."""
    if declaration.verb not in (UNCLEAR, "question") or declaration.rest.endswith("?"):
        return False
    said = name_words(declaration.rest or declaration.text)
    return not word_class("exclaiming").isdisjoint(said[:1]) or _COMMENT.match(" ".join(said)) is not None


def _last_object(declaration: Declaration) -> tuple[Phrase, ...]:
    """What is left unsaid in "take the potion and drink"."""
    return tuple(Phrase(names=phrase.names[-1:]) for phrase in declaration.phrases if phrase.names)[-1:]


def _is_superseded(earlier: Declaration, before: ClauseReader, join: str, clause: ClauseReader) -> bool:
    """Whether the earlier deed is taken back, or is only a wait for the next to be done."""
    given_up = join.endswith("but") and before.was_intended()
    return given_up or clause.retracts() or join == "while" and earlier.verb == "wait"


def _is_led_up_to(declaration: Declaration, earlier: Declaration, before: ClauseReader) -> bool:
    if declaration.verb in (UNCLEAR, REMARK, "question") or declaration.negated or earlier.word.endswith(" action"):
        return False
    about_it = declaration.phrases and declaration.phrases[0].names in _PRONOUNS[:2]
    return before.leads_up_to("any", declaration.verb, *["it"] * bool(about_it), ruleless=earlier.verb == "improvise")


def _absorbing(declaration: Declaration, preliminary: Declaration) -> Declaration:
    """ "I take my staff and swing it" is "I swing my staff"."""
    if preliminary.verb == "deceive":
        return structs.replace(declaration, verb="deceive")  # "I lie and say..."
    named = [name for phrase in preliminary.phrases for name in phrase.names]
    phrases = list(declaration.phrases)
    at = next((at for at, phrase in enumerate(phrases) if phrase.names in _PRONOUNS), None)
    if named and at is not None:
        phrases[at] = structs.replace(phrases[at], names=(named[-1],))
    elif named and declaration.verb == "cast" and preliminary.verb == "touch" and len(phrases) == 1:
        phrases.append(Phrase("on", (named[-1],)))
    return structs.replace(declaration, phrases=tuple(phrases))
