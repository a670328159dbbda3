"""Words that look like a deed or a question, but are meant for the program."""

from solo.gm.verbs import talking
from solo.language import patterns, questions
from solo.language.declarations import Declaration, Words
from solo.language.kinds import is_any
from solo.language.lexicon import commands
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.language.words import STOP, name_words
from solo.model.state import Actor


def for_the_program(scene: Scene, declaration: Declaration) -> Declaration:
    """The command to the program that a declaration comes down to, or else the declaration."""
    verb = declaration.verb
    if (
        verb == "aid"
        and declaration.text.lower().startswith("help ")
        and len(topic := name_words(declaration.rest)) == 1
    ):
        if topic[0] not in ("him", "her", "them") and not isinstance(Resolver(scene, "talk").known(topic), Actor):
            return Declaration("help", declaration.text, rest=declaration.rest)
    elif verb == "undo" and _is_a_fastening(scene, name_words(declaration.rest)):
        return parse_in(scene, f"untie {declaration.rest}")[0]
    elif verb == "talk" and patterns.fits("repeating", declaration.text) and not talking.listener(scene.game):
        return Declaration("look", declaration.text, "look")
    elif verb == "question" and (command := questions.program_command(scene, declaration.rest))[0]:
        return Declaration(command[0], declaration.text, rest=command[1])
    elif verb in ("improvise", "use", "go") and "yes" in commands("alone").roles(*name_words(declaration.deed)):
        return Declaration("no" if declaration.negated else "yes", declaration.text)  # "let's do it"
    return declaration


def _is_a_fastening(scene: Scene, name: Words) -> bool:
    """ "Undo the knot" takes back no turn."""
    name = tuple(word for word in name if word != STOP)
    return bool(name) and (is_any(name, "rope", "fastenings") or bool(Resolver(scene, "open").matches(name)))
