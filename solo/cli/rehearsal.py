"""Loads what turns need while the player reads the opening. The first prompt has waited for none of it."""

import gc
from collections.abc import Callable, Iterator

from solo import content
from solo.play.session import Session
from solo.play.turns import Turn
from solo.scenario.reading import loads

_NOT_FOR_PLAY = ("export", "families", "guesses", "importing", "starter", "stocking", "themes")


def rehearsal(session: Session, draw: Callable[[Turn], object]) -> Iterator[object]:
    """Each step takes a few milliseconds, so that the caller can attend to the keyboard between them."""
    for path in sorted(content.FOLDER.rglob("*.toml")):
        if path.relative_to(content.FOLDER).parts[0].removesuffix(".toml") not in _NOT_FOR_PLAY:
            yield content.file(path)
    script = content.data("rehearsal")
    yield (understudy := Session.begin(loads(script["scenario"]), seed=1))
    for line in script["lines"]:
        yield draw(understudy.submit(line))
    yield session.choices()
    gc.freeze()  # the tables last, so the collector need never look through them
