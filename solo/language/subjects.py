"""What in view a question is about."""

from solo.gm import scope
from solo.gm import words as gist
from solo.language.declarations import Words
from solo.language.naming import BY_NOUN
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.model.actions import Action, Target
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import PRONOUNS

LONGEST_SUBJECT = 3  # words


def subject_of(scene: Scene, subject: str, verb: str, exactly: bool) -> Target | None:
    """If `exactly`, the player is not asked to choose among several."""
    words: Words = tuple(subject.split())
    resolver = Resolver(scene, "question")
    if not words or words[0] in ("anything", "anyone", "something", "everything", "you"):
        return None
    if subject.removeprefix("this ") in ("room", "place", "chamber"):
        return scene.game.room
    if detail := resolver.rather_scenery(words):
        return detail
    if (nearer := Resolver(scene, "examine")).names_something(words) and not nearer.pronoun(words):
        best = max(fit for _, fit in resolver.matches(words))
        resolver = resolver if best > BY_NOUN else nearer  # "the arch" is this room's, and not a room called Arches
    if resolver.names_something(words):
        found = resolver.default(words, lambda each: Action("examine", each))[:1] if exactly else []
        return next(iter(found or resolver.resolve(words, lambda each: Action(verb, each))), None)
    return scope.mentioned(scene.game, subject) if verb != "recall" else None


def named_in(scene: Scene, text: str, pronouns: bool) -> Target | None:
    """The first thing in view that a question names, wherever it stands in the sentence."""
    resolver, words = Resolver(scene, "examine"), tuple(text.split())
    for start in range(1, len(words)):
        if pronouns and words[start] in ("it", "he", "she"):
            named = subject_of(scene, words[start], "examine", exactly=True)
            mismatched = isinstance(named, Actor) and {named.stats.nature.pronoun, words[start]} == {"he", "she"}
            return None if mismatched else named
        for name in (words[start:end] for end in range(start + LONGEST_SUBJECT, start, -1)):
            telling = gist.keywords(name[0]) and gist.keywords(name[-1])
            if telling and any(fit >= BY_NOUN and not isinstance(each, Room) for each, fit in resolver.matches(name)):
                return resolver.known(name)
    return scope.mentioned(scene.game, words[-1]) if pronouns and words[-2:-1] in (("about",), ("with",)) else None


def whose_name(scene: Scene, possessive: str) -> tuple[str, Target | None]:
    """The dice must not name somebody who is not here, as a writer may have."""
    others = scope.creatures_here(scene.game)
    who = next((each for each in others if possessive in PRONOUNS[each.stats.nature.pronoun].values()), None)
    return "open" if who else "whom", who
