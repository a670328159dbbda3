"""What the world itself says to a question. Nothing here changes the game, and nothing hidden is given away."""

from solo.gm import words
from solo.gm.answers import party, places, strangers, things, unknowns  # noqa: F401  (importing them registers them)
from solo.gm.answers.registry import BY_KIND, Answer, verdict
from solo.model.actions import Action
from solo.rules.game import Game

_YES_OR_NO = ("whether", "exists", "state", "motive")
_SHRUGS = ("explore", "told", "untold", "puzzle", "absent", "ask_around", "ask_them", "beyond", "whom")


def to(game: Game, question: Action) -> Answer:
    """It is empty if the matter is undecided, and so is one for the oracle."""
    answer = from_facts(game, question) or BY_KIND.get(question.word, unknowns.whether)(game, question)
    return [event | {"question": question.text} for event in answer]


def is_shrug(answer: Answer) -> bool:
    """Whether somebody who lives here might do better."""
    return not answer or answer[0]["how"] in _SHRUGS


def from_facts(game: Game, question: Action) -> Answer:
    for fact, true in game.world.scenario.facts.items() if question.word in _YES_OR_NO else ():
        statement, as_stated, _ = words.claims(fact)[0]
        for wording, affirmed, has_middle in words.claims(question.text):
            stated, asked = words.keywords(statement), words.keywords(wording)
            if stated and 3 * len(stated & asked) >= 2 * len(stated | asked) and (true == as_stated or not has_middle):
                return verdict(true == (affirmed == as_stated))
    return []
