"""Questions that have a real answer in the weather, the shop or the town, and so never reach the oracle."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import compress

from solo.gm import answers, words
from solo.gm.matching import closest, named_in
from solo.gm.purse import copper
from solo.gm.town import advancing, belongings, hiring, investing, market, resting
from solo.gm.town.belongings import names_of
from solo.gm.town.settlement import figures, in_camp, storeroom
from solo.gm.verb import PEACE
from solo.gm.verbs import asking
from solo.gm.wild import outlook
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.terms import DAY
from solo.rules.game import Game


def topic_of(game: Game, text: str) -> str:
    apt = {
        "anywhere": True,
        "region": bool(game.world.hexes),
        "outside": game.mode != "dark",
        "country": bool(game.world.hexes) and game.mode != "dark",
        "wild": game.mode == "wild",
        "market": market.is_open(game),
        "town": game.mode == "recuperation",
    }
    return _topic(text, tuple(compress(apt, apt.values())))


@lru_cache(maxsize=256)
def _topic(text: str, apt: tuple[str, ...]) -> str:
    said = " ".join(words.tokens(text))
    topics = (each for where, group in figures()["enquiries"].items() if where in apt for each in group.items())
    return next((topic for topic, pattern in topics if re.search(pattern, said)), "")


def _is_stored(game: Game, text: str) -> bool:
    return bool(closest(text, game.things_in(storeroom(game)), names_of))


def is_sold(game: Game, text: str) -> bool:
    on_sale = named_in(text, market.wares(game), lambda ware: names_of(ware.thing))
    return bool(on_sale) or market.is_open(game) and words.mentions(text, *figures()["shelves"].values())


def hirelings_named(game: Game, text: str) -> list[str]:
    sheets = hiring.for_hire(game) if game.mode == "recuperation" else {}
    return named_in(text, sheets, lambda key: [sheets[key].name])


def knows_of(game: Game, text: str) -> bool:
    """Whether words that name nothing in view are about something that can be answered here."""
    return bool(topic_of(game, text) or _is_stored(game, text) or is_sold(game, text) or hirelings_named(game, text))


def is_for_the_shop(game: Game, text: str) -> bool:
    in_stock = words.includes(text, ("do you have", "have you got", "have you any")) and is_sold(game, text)
    return in_stock or topic_of(game, text) == "prices"


def is_a_townsman(game: Game, noun: str) -> bool:
    return words.mentions(noun, "pedlar peddler" if in_camp(game) else figures()["townsfolk"])


class Enquire(asking.Ask):
    """With the word "unseen", its text is a noun that is not in view, and its skill the verb that was tried on it."""

    names = ("question",)
    modes = PEACE

    def instead(self, game: Game, action: Action) -> Action | None:
        text, topic, unseen = action.text, topic_of(game, action.text), action.word == "unseen"
        if unseen and action.skill == "take" and _is_stored(game, text):
            return Action("retrieve", actor=action.actor, text=text)
        if topic == "prices" or unseen and not topic and is_sold(game, text) and not _is_stored(game, text):
            return Action("trade", text=text)
        return Action("hire") if topic == "hiring" else None if topic else super().instead(game, action)

    def check(self, game: Game, action: Action) -> None:
        if action.word == "unseen" and not knows_of(game, action.text):
            raise Refusal("not_seen", words=action.text)
        super().check(game, action)

    def resolve(self, game: Game, action: Action) -> None:
        if keys := hirelings_named(game, action.text):
            hiring.introduce(game, hiring.for_hire(game)[keys[0]])
        elif (topic := topic_of(game, action.text)) == "journey":
            outlook.journey(game, action.text)
        elif topic and not answers.from_facts(game, action):
            _ANSWERS[topic](game)
        elif action.word in ("unseen", "where") and _is_stored(game, action.text):
            belongings.show_storage(game)
        else:
            super().resolve(game, action)


def _lodging(game: Game) -> None:
    how = "bedding_down" if in_camp(game) else "lodging"
    game.emit("informed", how=how, cost=resting.lodging(game))


def _training(game: Game) -> None:
    if in_camp(game):
        game.emit("informed", how="no_teacher")
    else:
        game.emit("informed", how="training", cost=copper(figures()["training"]), days=figures()["training_days"])


_ANSWERS: dict[str, Callable[[Game], None]] = {
    "weather": outlook.weather,
    "daylight": outlook.time_of_day,
    "bearings": outlook.bearings,
    "supplies": outlook.provisions,
    "water": outlook.water,
    "ground": outlook.ground,
    "pickings": outlook.pickings,
    "shelter": outlook.shelter,
    "watch": outlook.watch,
    "perils": outlook.perils,
    "shopping": lambda game: game.emit("informed", how="shopping"),
    "board": lambda game: game.emit("informed", how="board"),
    "date": lambda game: game.emit("informed", how="date", day=game.state.seconds // DAY + 1),
    "experience": advancing.show_experience,
    "storage": belongings.show_storage,
    "investing": investing.show_causes,
    "lodging": _lodging,
    "healing": lambda game: game.emit("informed", how="healing"),
    "training": _training,
    "drinking": lambda game: game.emit("informed", how="no_tavern" if in_camp(game) else "tavern"),
}
