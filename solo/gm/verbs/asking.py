"""Questions to the GM. The scenario's truth comes first, then what is established, and only then the oracle's dice."""

from solo.gm import answers, creatures, denizens, oracle, routes, scope, tasks, topics, words
from solo.gm.verb import Verb
from solo.model.actions import Action, Detail, Target
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import Check
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import rolls
from solo.rules.game import Game

_PRONOUNS = ("it", "its", "he", "she", "they", "him", "her", "them")


class Ask(Verb):
    """`word` is the kind of question, `text` the question, `target` what in view it is about, and `count` any odds.

    `skill` holds the words for what is asked after or, for "state", the quality.
    """

    names = ("question",)
    passive = True

    def instead(self, game: Game, action: Action) -> Action | None:
        """A look answers some questions."""
        target = action.target
        if action.word == "beyond" and not target and game.room.mode != "dark":
            return Action("look")
        if action.word == "open":
            target = target or _body_asked_after(game, action)
            measure = isinstance(target, Thing) and words.includes(action.text, ("how much", "how many"))
            autopsy = _is_described(target) and words.mentions(action.text, "die killed")
            looks = measure or autopsy or not oracle.is_outright(action.text) and is_unexamined(game, target)
        else:
            measured = isinstance(target, Room) or isinstance(target, Way) and routes.obstacle(target)
            plain = words.mentions(action.skill, oracle.tables()["plain_to_see"])
            undescribed = isinstance(target, Detail) and not target.text
            looks = plain and not (measured or undescribed) and action.word in ("state", "distance")
            if action.word in ("state", "whether", "either") and not (
                looks or action.count or answers.to(game, action)
            ):
                looks = _is_described(target) and is_unexamined(game, target)  # the writer before the dice
        return Action("examine", target) if target and looks else None

    def resolve(self, game: Game, action: Action) -> None:
        if answer := answers.to(game, action):
            game.events += answer
        elif action.word == "motive" and isinstance(action.target, Actor):
            _weigh_up(game, action, action.target)
        elif action.word == "either":
            oracle.either(game, action.text, action.skill.split(" or "), _unnamed(action))
        elif action.word == "denizens":
            denizens.tell(game, action)
        elif action.word in ("open", "weight", "distance", "where", "told"):
            oracle.meaning(game, action.text, _unnamed(action))
        else:
            sought = action.word == "exists" and not words.mentions(action.skill, oracle.tables()["intangible"])
            thing = (action.skill or action.text) if sought else ""
            oracle.yes_or_no(game, action.text, _odds(action), thing, _unnamed(action))


def _body_asked_after(game: Game, question: Action) -> Thing | None:
    """Who "he" is in "how did he die?"."""
    if not (words.mentions(question.text, "die killed") and words.includes(question.text, _PRONOUNS)):
        return None
    nouns = ((each, name.rpartition(" ")[2]) for each in scope.things_here(game) for name in (each.name, *each.aka))
    return next((each for each, noun in nouns if noun in ("corpse", "body", "skeleton")), None)


def is_unexamined(game: Game, target: Target | None) -> bool:
    if isinstance(target, Detail):
        return not target.passing and scope.examined_key(game, target) not in game.state.examined
    return isinstance(target, Thing | Actor | Way) and target.id not in game.state.examined


def _unnamed(question: Action) -> str:
    """What "it" stands for, so that the oracle's answer is remembered of that and of nothing else."""
    return question.target.name if question.target and words.includes(question.text, _PRONOUNS) else ""


def _odds(question: Action) -> str:
    """The player's, if stated. Whatever is remarkable about something that a writer describes is usually said there."""
    if question.count:
        return min(oracle.ODDS, key=lambda name: abs(oracle.ODDS[name] - question.count))
    return "unlikely" if _is_described(question.target) else ""


def _is_described(target: Target | None) -> bool:
    return bool(getattr(target, "text", "")) and not getattr(target, "passing", False)


def _weigh_up(game: Game, action: Action, stranger: Actor) -> None:
    """One roll for each creature shows what it wants, and whether it is keeping something back."""
    if creatures.remember(stranger, "weighed up"):
        check = Check(("wisdom",), stranger.stats.nature.resolve, ("insight",))
        if rolls.passes(game, tasks.doer(game, action, check), check, "read the signs"):
            creatures.remember(stranger, "seen through")
    if "seen through" not in stranger.memory:
        game.emit("weighed_up", how="blank", who=stranger)
        return
    game.emit("weighed_up", how="withholding" if topics.has_a_secret(game, stranger) else "frank", who=stranger)
    if wish := topics.wish_of(game, stranger):
        game.emit("wants", how="seems", who=stranger, wish=wish)
