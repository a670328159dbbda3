"""Words with no deed in them: a bare name, a remark, or nothing that can be made out."""

from itertools import dropwhile

from msgspec import structs

from solo.gm.choices import choices
from solo.gm.town import enquiring
from solo.language import listeners, naming, patterns, speaking
from solo.language.asides import is_remark
from solo.language.commands import commands
from solo.language.declarations import Declaration
from solo.language.journeys import (
    OUTDOORS,
    is_a_destination,
)
from solo.language.lexicon import function_words
from solo.language.resolving import Resolver
from solo.language.words import COMMA, STOP, name_words
from solo.model.actions import Action, Target
from solo.model.effects import Power
from solo.model.events import Unclear
from solo.model.places import Room
from solo.model.ways import Way
from solo.rules.game import Game

SUGGESTIONS = 4
_QUOTED_BACK = 60  # characters


def verbless(resolver: Resolver, declaration: Declaration, action: Action) -> Action:
    """A name alone goes there, casts it or looks at it. A remark is made to whoever is there."""
    game, text = resolver.game, declaration.text
    name = tuple(word for word in name_words(text) if word != STOP)
    name = name[:-1] if name[1:] and name[-1] in ("then", "next", "first") else name
    noun = tuple(dropwhile(lambda word: word == COMMA or "opener" in function_words().roles(word), name))
    if noun and any(fit > naming.BY_ADJECTIVE for _, fit in resolver.matches(noun)):
        for target in resolver.resolve(noun, lambda each: Action("examine", each))[:1]:
            verb = "cast" if isinstance(target, Power) else "go" if isinstance(target, Way | Room) else "examine"
            return structs.replace(action, verb=verb, target=target, word=verb)
    if game.mode in OUTDOORS and not listeners.is_conversing(resolver.scene) and is_a_destination(game, noun):
        return structs.replace(action, verb="travel", word="travel", text=" ".join(naming.telling(noun)))
    if patterns.chased_in(text):
        return structs.replace(action, verb="follow", word="follow")
    remark = not declaration.strange and is_remark(resolver, text)
    if (remark or listeners.is_on_topic(resolver.scene, text)) and (spoken := speaking.overheard(game, declaration)):
        return spoken
    if game.mode in OUTDOORS and enquiring.knows_of(game, text):
        return Action("question", text=text, word="unseen")
    about = next(filter(None, (resolver.known((word,)) for word in name if resolver.names_something((word,)))), None)
    ideas = [f"'{each}'" for each in _ideas(game, about) or ("undo", "journal")]
    how = "remark" if remark else "about" if about else "words"
    raise Unclear(how, text=text[:_QUOTED_BACK], what=about, ideas=ideas)


def _ideas(game: Game, about: Target | None) -> list[str]:
    """A few different things that could be done here, or to something."""
    possible = [each for each in choices(game) if about is None or about in (each.target, each.other)]
    by_verb: dict[str, Action] = {}
    for each in possible or ([Action("examine", about)] if about else []):
        by_verb.setdefault(each.verb, each)
    handy = sorted(by_verb.values(), key=lambda each: each.verb not in ("go", "examine", "search", "talk", "attack"))
    return commands(game, handy[:SUGGESTIONS])
