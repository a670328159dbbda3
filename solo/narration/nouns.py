"""English for names: articles, plurals, pronouns and lists."""

import re
from collections.abc import Sequence
from functools import lru_cache

from solo.model.articles import needs_no_article, the, the_place
from solo.model.effects import Power
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import DAY, HOUR, PRONOUNS
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.gear import COPPER_PER_GOLD, COPPER_PER_SILVER

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MASS = re.compile(r"\b(armou?r|mail|water|oil|wine|bread|meat|salt|sand|dust|moss|rubble|gold|silver|incense|ash)$")
_VOWEL = re.compile(r"(?!uni|us[eu]|ut[ei]|one\b|once|eu|ew)[aeiouáéíóú]|hour|hono|heir")
_HEAD = re.compile(r" (?:of|with|in|from|for|on|to|who|that|which) ")


def name_of(subject: object) -> str:
    return str(getattr(subject, "name", subject))


def head(name: str) -> str:
    """The part that takes the plural: "string" in "string of pearls"."""
    return _HEAD.split(name, maxsplit=1)[0]


def is_plural(subject: object) -> bool:
    if isinstance(subject, (list, tuple)):
        return len(subject) != 1 or is_plural(subject[0])
    if isinstance(subject, Actor) or (isinstance(subject, Thing) and subject.article in ("a", "an")):
        return False
    return _looks_plural(name_of(subject))


@lru_cache(maxsize=4096)
def _looks_plural(name: str) -> bool:
    return bool(re.search(r"([^sui']s|teeth|feet|\bdice|\bmice)$", head(name))) and not name.endswith("lens")


@lru_cache(maxsize=4096)
def plural(name: str) -> str:
    first = head(name)
    if re.search(r"(s|x|z|ch|sh)$", first):
        many = first if is_plural(first) else f"{first}es"
    elif re.search(r"(?<!hu)(?<!sha)(?<!talis)(?<!cai)man$", first):
        many = f"{first[:-2]}en"
    else:
        many = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=l)f$|(?<=i)fe$", "ve", first)) + "s"
    return many + name[len(first) :]


def _stands_alone(subject: object) -> bool:
    if isinstance(subject, (str, Power)) or (isinstance(subject, Thing) and subject.article == ""):
        return True
    written = subject.article if isinstance(subject, Thing) else None
    return written is None and needs_no_article(name_of(subject))


def definite(subject: object) -> str:
    if type(subject) is str:
        return subject
    if type(subject) is Actor or type(subject) is Way or type(subject) is Thing and subject.article is None:
        return the(subject.name)  # nearly everything that is told of
    name = name_of(subject)
    if isinstance(subject, Room):
        return the_place(name) if subject.mode == "dark" else name
    return name if _stands_alone(subject) else f"the {name}"


def opening(subject: object) -> str:
    """The same, at the start of a sentence."""
    return capitalised(definite(subject))


@lru_cache(maxsize=4096)
def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def indefinite(subject: object) -> str:
    name = name_of(subject)
    if _stands_alone(subject):
        return name
    if isinstance(subject, Thing) and subject.article:
        return f"{subject.article} {name}"
    return f"some {name}" if is_plural(subject) else _a(name, isinstance(subject, Actor))


@lru_cache(maxsize=4096)
def _a(name: str, living: bool) -> str:
    if not living and _MASS.search(head(name)):
        return f"some {name}"
    return f"{'an' if _VOWEL.match(name) else 'a'} {name}"


def counted(count: int, name: str, irregular: str = "") -> str:
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {irregular or plural(name)}"


def grouped(subjects: Sequence[object], definitely: bool) -> list[str]:
    """Phrases for several things, with like ones counted together."""
    if len(subjects) == 1:
        return [definite(subjects[0]) if definitely else indefinite(subjects[0])]
    groups: dict[str, list[object]] = {}
    for subject in subjects:
        kind = subject.stats.nature if type(subject) is Actor else subject
        groups.setdefault(name_of(kind), []).append(subject)
    phrases = []
    for name, alike in groups.items():
        first = alike[0]
        if len(alike) == 1 or isinstance(first, str):
            phrases.append(definite(first) if definitely else indefinite(first))
        else:
            irregular = getattr(first.stats.nature if isinstance(first, Actor) else first, "plural", "")
            phrases.append(("the " if definitely else "") + counted(len(alike), name, irregular))
    return phrases


def joined(phrases: Sequence[str], conjunction: str = "and") -> str:
    if len(phrases) < 2:
        return "".join(phrases) or "nothing"
    return f"{', '.join(phrases[:-1])} {conjunction} {phrases[-1]}"


def pronoun(subject: object, case: str) -> str:
    if is_plural(subject):
        return case
    subject = subject[0] if isinstance(subject, (list, tuple)) else subject
    return PRONOUNS[subject.stats.nature.pronoun if isinstance(subject, Actor) else "it"][case]


def money(copper: float) -> str:
    gold, silver = divmod(round(copper), COPPER_PER_GOLD)
    parts = [f"{gold} gold"] * bool(gold) + [f"{silver / COPPER_PER_SILVER:g} silver"] * bool(silver or not gold)
    return " ".join(parts)


def clock(seconds: int) -> str:
    days, rest = divmod(seconds, DAY)
    return f"{f'day {days + 1}, ' if days else ''}{rest // HOUR}:{rest % HOUR // 60:02}"
