"""What going, searching, looking and remembering come down to in a town, or under the sky."""

from solo.gm import scope, words
from solo.gm.matching import closest
from solo.gm.town.enquiring import knows_of, topic_of
from solo.gm.town.settlement import figures
from solo.gm.verb import Verb
from solo.gm.verbs import perceiving
from solo.gm.wild import land, travelling
from solo.model.actions import Action, Detail
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import OPPOSITE
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game


def _errand(game: Game, text: str) -> Action | None:
    """What making for a part of town comes down to."""
    verb = next((verb for verb, places in figures()["errands"].items() if words.mentions(text, places)), "")
    return Action(verb or "question", text=text) if verb or topic_of(game, text) else None


def _sightseeing(game: Game, action: Action) -> Action | None:
    """Whatever the town's prose mentions is only a stroll away."""
    if action.text in (*OPPOSITE, "back", "on") or closest(
        action.text, land.known_places(game), lambda place: travelling.names_of(game, place)
    ):
        return None
    details = closest(action.text, scope.details_here(game), lambda detail: (detail.name, *detail.aka))
    sight = action.target or next(iter(details), None) or scope.mentioned(game, action.text)
    return Action("examine", sight) if sight else None


class GoAboutTown(travelling.Travel):
    names = travelling.Travel.names
    modes = ("recuperation",)

    def instead(self, game: Game, action: Action) -> Action | None:
        in_town = action.target is game.room or words.mentions(action.text, "town village streets")
        if in_town and action.word in figures()["strolling"]:
            return Action("look")
        if isinstance(action.target, Way | Room | Thing | Actor):
            return None
        text = action.target.name if action.target else action.text
        elsewhere = land.other_places(game)
        if closest(text, elsewhere, lambda place: (place.name, *place.aka)):
            return None
        return _errand(game, text) or _sightseeing(game, action)


class FieldcraftInTown(Verb):
    """What the words of the Wild come down to among houses."""

    names = ("explore", "scout", "navigate", "forage", "hunt", "watch")
    modes = ("recuperation",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.verb not in ("explore", "scout", "navigate"):
            return None
        elsewhere = land.other_places(game)
        named = closest(action.text, elsewhere, lambda place: travelling.names_of(game, place))
        return Action("go", text=action.text) if named else Action("look")

    def check(self, game: Game, action: Action) -> None:
        raise Refusal("no_watch_needed" if action.verb == "watch" else "nothing_grows", verb=action.verb)


class SearchTown(perceiving.Search):
    names = ("search",)
    modes = ("recuperation",)

    def instead(self, game: Game, action: Action) -> Action | None:
        in_view = action.target in (*scope.things_here(game), *scope.creatures_here(game))
        return (None if in_view else _errand(game, action.text)) or super().instead(game, action)


class ExamineOutside(perceiving.Examine):
    """The weather is no mere scenery, though the prose mentions it."""

    names = ("examine",)
    modes = ("wild", "recuperation")

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if isinstance(target, Detail) and not target.text and topic_of(game, target.name) == "weather":
            return Action("question", text=target.name)
        return super().instead(game, action)


class RecallInTown(perceiving.Recall):
    names = ("recall",)
    modes = ("recuperation",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if not action.target and knows_of(game, action.text):
            return Action("question", text=action.text, word="unseen")
        return super().instead(game, action)
