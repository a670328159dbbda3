"""Who is there to hear what the party says."""

from solo.gm import small_talk, topics
from solo.gm import words as gist
from solo.gm.verbs import talking
from solo.language.naming import key
from solo.language.scene import Scene
from solo.model.state import Actor
from solo.rules.game import Game


def is_conversing(scene: Scene) -> bool:
    last = scene.game.state.referents.get("you", ())
    return any(key(each) in last for each in talking.speakers(scene.game))


def is_heard(scene: Scene) -> bool:
    """Whether somebody is here who would answer, if spoken to."""
    return any(each.attitude != "hostile" for each in talking.speakers(scene.game))


def is_on_topic(scene: Scene, said: str) -> bool:
    """Whether somebody here would have an answer to words that are no deed."""
    if not (listener := talking.listener(scene.game)):
        return False
    courtesy = small_talk.kind_of("manners", "", said) or small_talk.is_a_greeting(gist.sentences(said)[0])
    return bool(courtesy or is_conversing(scene) and topics.topic_for(scene.game, listener, said))


def informed(game: Game, said: str) -> Actor | None:
    """Whoever here has a topic for some words."""
    willing = (each for each in talking.speakers(game) if each.attitude != "hostile")
    knowing = [each for each in willing if topics.topic_for(game, each, said)]
    return listener if (listener := talking.listener(game)) in knowing else next(iter(knowing), None)
