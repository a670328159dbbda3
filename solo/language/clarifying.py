"""Questions back to the player: which one, what, and did you mean this?"""

import re
from collections.abc import Callable, Sequence

from solo.language import naming
from solo.language.declarations import Words
from solo.language.lexicon import ORDINALS, number, ordinal, word_class
from solo.language.naming import telling
from solo.language.scene import Scene
from solo.language.words import COMMA, STOP, name_words
from solo.model.actions import Target
from solo.model.events import Question
from solo.model.ways import Way
from solo.rules.game import Game

MOST_OPTIONS = 8


def is_meant(game: Game, guess: str, **question: object) -> bool:
    """Put a guess to the player. The latest that they agreed to stands, so that `again` does not ask again."""
    if game.state.referents.get("meant") != [guess]:
        if not game.confirm("did_you_mean", **question):
            return False
        game.state.referents["meant"] = [guess]
    return True


def ask_which(scene: Scene, candidates: list[Target], several: bool = False) -> list[Target]:
    """Ask until the answers leave one, or all of them if `several` allows."""
    while len(candidates) > 1:
        options = describe(candidates)
        event = {"type": "which", "options": [f"{at}: {option}" for at, option in enumerate(options, 1)]}
        answer = scene.game.player.answer(Question("open", event, options, _reader(scene, candidates, several)))
        if answer == "all":
            break
        candidates = [candidates[int(at)] for at in answer.split() if at.isdigit()] or candidates[:1]
    return candidates


def describe(candidates: Sequence[Target]) -> tuple[str, ...]:
    """A different name for each, which can be typed back."""
    names = [each.name for each in candidates]
    told = [
        f"{each.bearing} {name}" if isinstance(each, Way) and names.count(name) > 1 else name
        for each, name in zip(candidates, names, strict=True)
    ]
    return tuple(
        f"{nth(told[: at + 1].count(name))} {name}" if told.count(name) > 1 else name for at, name in enumerate(told)
    )


def nth(place: int) -> str:
    return ORDINALS[place - 1] if place <= len(ORDINALS) else f"{place}th"


def _reader(scene: Scene, candidates: list[Target], several: bool) -> Callable[[str], str | None]:
    options = [_plain(name_words(option)) for option in describe(candidates)]
    labels = [naming.label(scene.game, each) for each in candidates]

    def read(line: str) -> str | None:
        words = _plain(name_words(line))
        if words in options:
            return str(options.index(words))
        if len(words) == 1 and words[0] in ("all", "both", "either", "whichever"):
            return "all" if several and words[0] in ("all", "both") else "0"
        words = tuple(word for word in words if word not in word_class("answering")) or words[-1:]
        if len(words) == 1 and (place := number(words[0]) or ordinal(words[0])):
            return str(len(options) - 1 if place < 0 else place - 1) if place <= len(options) else None
        fits = [each.fit(words) for each in labels]
        exact = [at for at, fit in enumerate(fits) if fit == naming.BY_NAME]
        chosen = exact or [at for at, fit in enumerate(fits) if fit]
        if not chosen and _is_only_an_answer(line):
            chosen = list(range(len(options)))  # none fits, so it is asked again
        return " ".join(map(str, chosen)) or None

    return read


def _is_only_an_answer(line: str) -> bool:
    return re.fullmatch(r"(?i)(no\W+)?the \w+ one\W*", line.strip()) is not None


def _plain(words: Words) -> Words:
    return telling(tuple(word for word in words if word not in (STOP, COMMA)))


def ask_what(scene: Scene, how: str, verb: str, likely: list[Target], names: Callable[[str], bool]) -> Words:
    """Ask for a missing object. `names` says whether a line is one, and not a new command."""
    options = describe(likely[:MOST_OPTIONS])

    def read(line: str) -> str | None:
        return line if line in options or names(line) else None

    answer = scene.game.player.answer(
        Question("open", {"type": "what", "how": how, "verb": verb}, options or ("no",), read)
    )
    return tuple(word for word in name_words(answer) if word != STOP)
