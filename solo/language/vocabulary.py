"""The words that a scene lends to the parser."""

from collections.abc import Iterable
from functools import lru_cache

from solo.gm import scope
from solo.gm.verb import VERB_NAMES
from solo.language.declarations import Declaration, Vocabulary, Words
from solo.language.naming import Labelled
from solo.language.parsing import parse
from solo.language.scene import Scene
from solo.language.words import name_words
from solo.model.actions import Target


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


def powers_in(scene: Scene, said: Words) -> tuple[str, ...]:
    return _names_in(_near(scene.powers, frozenset(said)), frozenset(said))


def parse_in(scene: Scene, line: str) -> list[Declaration]:
    return parse(line, vocabulary(scene, line))
