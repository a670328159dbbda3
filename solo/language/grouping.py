"""A declaration's phrases, regrouped by what is in scope and given their parts in the deed."""

from itertools import pairwise

from msgspec import structs

from solo.language.declarations import Phrase, Words
from solo.language.kinds import before_of, is_any
from solo.language.lexicon import DIRECTIONS, number, word_class
from solo.language.naming import BY_ADJECTIVE, BY_NOUN, telling
from solo.language.resolving import Resolver
from solo.language.words import name_words
from solo.model.terms import SILVER_PER_GOLD
from solo.model.ways import Way

TOOL = ("with", "using", "by means of")
SOURCE = ("from", "out of", "off", "off of", "in", "on", "inside")

_INDEFINITE = [((word,),) for word in ("anything", "something", "everything")]
_RECIPIENT_FIRST = ("give", "show", "throw", "sell", "buy")
_PROBING = ("in", "into", "at", "to", "against", "through")
_STRIKING = ("at", "into", "in", "on", "through", "across", "toward", "towards", "against")
_PAYING = ("give", "bribe", "trade", "buy", "invest")
_UNITS = {"gold": SILVER_PER_GOLD, "gp": SILVER_PER_GOLD, "platinum": 10 * SILVER_PER_GOLD, "week": 7, "weeks": 7}


def grouped(resolver: Resolver, phrases: tuple[Phrase, ...]) -> tuple[list[Phrase], int]:
    """The phrases that name things, and any amount: silver, feet or days."""
    kept, count = list[Phrase](), 0
    for phrase in phrases:
        if kept and kept[-1].names and phrase.link in ("on", "to") and _is_side(phrase):
            continue  # the GM keeps no left and right
        if resolver.verb not in word_class("moving"):
            phrase = structs.replace(phrase, names=tuple(map(_without_measure, phrase.names)))
        if (amount := _amount(resolver, phrase)) is None:
            kept.append(_with_noun_shared(resolver, phrase) if phrase.names[1:] else phrase)
        else:
            count = amount or count
            kept += [Phrase(phrase.link)] if phrase.link in DIRECTIONS or phrase.link == "back" else []
    return _rejoined(resolver, kept), count


def _with_noun_shared(resolver: Resolver, phrase: Phrase) -> Phrase:
    """ "The dawn and dusk gongs" are the dawn gong and the dusk gong."""

    def fit_of(name: Words) -> int:
        return max((fit for _, fit in resolver.fitting(name)), default=0)

    noun = phrase.names[-1][-1]
    names = ((*name, noun) if fit_of(name) <= BY_ADJECTIVE < fit_of((*name, noun)) else name for name in phrase.names)
    return structs.replace(phrase, names=tuple(names))


def _is_side(phrase: Phrase) -> bool:
    return [telling(name) for name in phrase.names] in ([("left",)], [("right",)])


def _without_measure(name: Words) -> Words:
    """ "Fifty feet of rope" is a rope, and "the flat of my sword" a sword."""
    measure = before_of(name)
    return (
        name[len(measure) + 1 :]
        if measure != name and is_any(measure, "span", "business_end") and name[-1] != "of"
        else name
    )


def in_units(amount: Words) -> int:
    """In silver, feet or days."""
    return _count_in(amount) * next((_UNITS[word] for word in amount if word in _UNITS), 1)


def _count_in(words: Words) -> int:
    return next(filter(None, map(number, words)), int(words[:1] in (("a",), ("an",))))


def _amount(resolver: Resolver, phrase: Phrase) -> int | None:
    words = phrase.names[0] if len(phrase.names) == 1 else ()
    if not _count_in(words) or not is_any(words, "money", "time", "length"):
        return None
    if resolver.verb == "buy" and is_any(words, "time") and "of" in words:
        return None  # "five days of rations" names the ware too
    # Coins on the floor can be taken, but a sum that is offered comes from the purse.
    if resolver.verb not in _PAYING and resolver.names_something(words):
        return None
    if is_any(words, "time") and not words[-1].startswith(("day", "night", "week")):
        return 0
    return in_units(words)


def _rejoined(resolver: Resolver, phrases: list[Phrase]) -> list[Phrase]:
    """Put together what names one thing: "the door to the crypt", "back door"."""

    def is_name(words: Words) -> bool:
        return any(fit > BY_ADJECTIVE for _, fit in resolver.fitting(words))

    def is_along(phrase: Phrase) -> bool:
        """ "Up the tunnel" is along the tunnel, whatever way leads up."""
        fits = (
            resolver.fitting(phrase.names[0]) if phrase.link in ("up", "down") and phrase.names[0][0] == "the" else []
        )
        ways = [each for each, fit in fits if isinstance(each, Way) and fit >= BY_NOUN]
        return bool(ways) and all(way.bearing != phrase.link for way in ways)

    joined: list[Phrase] = []
    for phrase in phrases:
        words = (*phrase.link.split(), *(phrase.names[0] if phrase.names else ()))
        before = joined[-1].names[-1] if joined and joined[-1].names else ()
        qualifies = len(phrase.names) == 1 and phrase.link not in TOOL or phrase.link in DIRECTIONS and not phrase.names
        if qualifies and telling(before) and telling(words) and is_name(before + words):
            joined[-1] = structs.replace(joined[-1], names=(*joined[-1].names[:-1], before + words))
        elif len(phrase.names) == 1 and telling(name_words(phrase.link)) and is_name(words) and not is_along(phrase):
            joined.append(structs.replace(phrase, link="", names=(words,)))
        else:
            joined += _parted(resolver, phrase)
    return joined


def _parted(resolver: Resolver, phrase: Phrase) -> list[Phrase]:
    """Part what names two things: "give dog bone"."""
    if resolver.verb in (*_RECIPIENT_FIRST, "cast") and len(phrase.names) == 1:
        words = phrase.names[0]
        for at in range(1, 0 if resolver.matches(words) else len(words)):
            if resolver.names_something(words[:at]) and resolver.names_something(words[at:]):
                return [Phrase(phrase.link, (words[:at],)), Phrase("", (words[at:],))]
    return [phrase]


def _without_qualifiers(phrases: list[Phrase]) -> list[Phrase]:
    """In "anything useful", "useful" is no second object."""
    after = (later for phrase, later in pairwise(phrases) if phrase.names[-1:] in _INDEFINITE and not later.link)
    qualifiers = [phrase for phrase in after if phrase.names and phrase.names[0][0] not in word_class("untelling")]
    return [phrase for phrase in phrases if phrase not in qualifiers]


def roles(verb: str, phrases: list[Phrase]) -> tuple[Phrase | None, Phrase | None]:
    """The phrase for the target, and the one for the tool, container or recipient."""
    named = [
        phrase for phrase in _without_qualifiers(phrases) if phrase.names and (verb, phrase.link) != ("search", "for")
    ]
    if verb in ("listen", "smell"):
        named = [phrase for phrase in named if phrase.names[0] not in (("anything",), ("something",))]
    tool = next((phrase for phrase in named if phrase.link in TOOL), None)
    if verb in ("trade", "recruit", "follow", "improvise") and named[:1] == [tool]:
        tool = None
    rest = [phrase for phrase in named if phrase is not tool]
    if verb in _RECIPIENT_FIRST and len(rest) > 1 and not rest[0].link and not rest[1].link:
        if rest[1].names[0][0] not in DIRECTIONS or verb != "throw":  # "throw it down the steps"
            return rest[1], structs.replace(rest[0], link="to")
    if verb == "cast" and len(rest) > 1 and not rest[1].link and rest[0].names[0] in (("me",), ("him",), ("her",)):
        return rest[1], structs.replace(rest[0], link="on")  # "give me guidance"
    if verb == "attack" and not tool and rest[1:] and not rest[0].link and rest[1].link in _STRIKING:
        if is_any(rest[0].names[0], "weapon", "body") and rest[0].names[0][0] not in ("his", "her", "its", "their"):
            held = is_any(rest[0].names[0], "weapon") and rest[0].names[0][0] == "my"
            return rest[1], structs.replace(rest[0], link="with" * held)  # "swing my sword at him"
    if verb == "touch" and not tool and len(rest) > 1 and rest[0].names[0][0] == "my" and rest[1].link in _PROBING:
        return rest[1], structs.replace(rest[0], link="with")  # "poke my staff into the hole"
    if verb in ("give", "throw", "pour", "put", "invest") and rest and rest[0].link in ("to", "at", "on", "in", "into"):
        return None, rest[0]
    return next(iter(rest), None), tool or next(iter(rest[1:]), None)
