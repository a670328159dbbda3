"""Paying a teacher for a new skill."""

from msgspec import structs

from solo import content
from solo.gm.purse import check_purse, copper
from solo.gm.town import resting
from solo.gm.town.settlement import figures, in_camp
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import slug
from solo.rules import characters, stats
from solo.rules.game import Game


class Train(Verb):
    """Its text is the skill. A character can learn one for each point of renown."""

    names = ("train",)
    modes = ("recuperation",)

    def _pupil(self, game: Game, action: Action) -> Actor:
        return action.actor or (action.target if isinstance(action.target, Actor) else game.hero)

    def check(self, game: Game, action: Action) -> None:
        pupil = self._pupil(game, action)
        if in_camp(game):
            raise Refusal("no_teacher")
        if not pupil.sheet:
            raise Refusal("no_class", who=pupil)
        tags = characters.skill_tags(action.text) if len(action.text) <= characters.LONGEST_PHRASE else ()
        is_one_skill = slug(action.text) in content.SKILLS or any(
            {*tags} == {*characters.skill_tags(word)} for word in action.text.split()
        )
        if not (tags and is_one_skill):
            raise Refusal("which_skill", cost=copper(figures()["training"]), days=figures()["training_days"])
        if all(tag in pupil.stats.skills for tag in tags):
            raise Refusal("skilled_already", who=pupil)
        if game.state.journey.trained.get(pupil.id, 0) >= pupil.stats.scores["renown"]:
            raise Refusal("trained_enough", who=pupil)
        check_purse(game, copper(figures()["training"]))

    def resolve(self, game: Game, action: Action) -> None:
        pupil, trained, cost = self._pupil(game, action), game.state.journey.trained, copper(figures()["training"])
        assert pupil.sheet
        game.state.copper -= cost
        resting.spend_days(game, figures()["training_days"])
        pupil.sheet = structs.replace(pupil.sheet, skills=(*pupil.sheet.skills, action.text))
        trained[pupil.id] = trained.get(pupil.id, 0) + 1
        stats.refresh(game, pupil)
        game.emit("trained", who=pupil, skill=action.text, cost=cost)
