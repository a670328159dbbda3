"""Dice rolled for their own sake. Nothing hangs on them, so they draw on the prose stream and inspire nobody."""

import re

from solo.dice.expression import dice
from solo.errors import InputError
from solo.gm import tasks, words
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.terms import ABILITIES
from solo.rules import characters
from solo.rules.game import Game


def _expression(action: Action) -> str:
    """The dice that were named, or "" for a roll of an ability or a skill."""
    text = re.sub(r"^(an?|the|some)\s+", "", action.text.strip().lower())
    return text if re.search(r"\dd|d[\d%]", text) else ""


class Roll(Verb):
    names = ("roll",)
    passive = True

    def check(self, game: Game, action: Action) -> None:
        try:
            dice(_expression(action) or "d20")
        except InputError as error:
            raise Refusal("bad_dice", reason=str(error)) from None

    def resolve(self, game: Game, action: Action) -> None:
        actor, faces = tasks.doer(game, action), list[int]()
        ability = next((each for each in ABILITIES if words.mentions(action.text, each, each[:3])), "")
        skilled = any(tag in actor.stats.skills for tag in characters.skill_tags(action.text.lower()))
        bonuses = [] if _expression(action) else [*filter(None, [ability]), *["renown"] * skilled]
        expression = dice(_expression(action) or " + ".join(["d20", *bonuses]))
        total = expression.roll(game.state.prose.die, actor.stats.scores, faces)
        working = "".join(
            f" {'-' if actor.stats.scores[each] < 0 else '+'} {abs(actor.stats.scores[each])}" for each in bonuses
        )
        values = {"text": expression.text, "dice": faces, "total": total}
        name = ability.title() or action.text
        game.emit("free_roll", how="check" if bonuses else "dice", who=actor, name=name, working=working, **values)
