"""What the dice must not settle, as it is hidden, written down elsewhere or the player's to choose."""

from solo.gm import creatures, features, oracle, scope, words, written
from solo.gm.answers.registry import Answer, answers, has_word, say, verdict
from solo.model.actions import Action, Detail, Target
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game


def prying(subject: str) -> Answer:
    """Turn aside a question that only searching or exploring can answer, whatever the truth is."""
    return say("search") if has_word(subject, "hidden") else say("explore") if has_word(subject, "unexplored") else []


def _offstage(game: Game, question: Action) -> Answer:
    return say("explore") if not question.target and written.is_written_of(game, question.text) else []


def ask_around(game: Game) -> Answer:
    return say("ask_them", who=willing[0]) if (willing := creatures.talkers(game)) else say("ask_around")


def whether(game: Game, question: Action) -> Answer:
    unvisited = has_word(question.text, "tenanted") and not _is_plain_to_see(game, question.target)
    return prying(question.text) or (say("explore") if unvisited else _offstage(game, question))


def _is_plain_to_see(game: Game, target: Target | None) -> bool:
    if isinstance(target, Thing):
        return not target.container or features.is_open(game, target)
    return isinstance(target, Actor) or isinstance(target, Detail) and not target.passing


def from_the_prose(game: Game, question: Action) -> Answer:
    """A "cold hearth" is cold, and is not warm."""
    target, quality = question.target, question.skill
    if not isinstance(target, Thing | Detail):
        return []
    prose = " ".join((target.name, *scope.room_prose(game)))
    noun = words.tokens(target.name)[-1:]
    for word in (quality, *words.opposites(quality)):
        if words.includes(prose, [" ".join((word, *noun))]):
            return verdict(word == quality)
    return []


@answers("open")
def _open(game: Game, question: Action) -> Answer:
    target = question.target
    if isinstance(target, Actor) and target.name[:1].isupper() and words.mentions(question.text, "name called"):
        return say("named", who=target)
    said = words.tokens(question.text)
    if not target and said[:1] == ["who"] and set(said).isdisjoint(oracle.tables()["bygone"].split()):
        return ask_around(game)
    described = isinstance(target, Thing | Actor | Way | Detail) and not getattr(target, "passing", False)
    if described and not oracle.is_outright(question.text):
        return say("seen_enough")
    if target and oracle.has_only_prompts(question.text) and game.mode == "dark":
        return say("closer", what=target)
    return whether(game, question)


@answers("advice", "trial", "puzzle", "absent", "tongues", "whom", "game", "formation", "unlocks", "refuelling")
def _stock_answer(_: Game, question: Action) -> Answer:
    return say(question.word, words=question.skill)


@answers("told")
def _told(game: Game, question: Action) -> Answer:
    if text := written.told_of(game, question.skill):
        return say("told", text=text)
    return say("untold") if question.skill else []
