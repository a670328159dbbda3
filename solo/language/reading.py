"""From a typed line to its declarations, as the scene would have them read."""

import re

from solo.gm import small_talk, triggers
from solo.gm.verb import VERB_NAMES
from solo.language import chains, listeners, patterns, plain, speaking
from solo.language.asides import as_table_talk, without_asides
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.lexicon import word_class
from solo.language.parsing import check_length, parse
from solo.language.program_words import for_the_program
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.rules.game import Game

_PAIR = re.compile(r"(?i)(\w+ and (i|me)|me and \w+) ")
_AND_ALSO = re.compile(r"(?i)(oh,? )?and (?P<name>[\w' -]+?)( too| as well)?[.!]?")
_FRONTED = re.compile(r"(?i)\b(and|then) (in|out|up|down|off|on|back|through|across) (we|I) (go|climb|head|run)\b")
_ISNT_IT = re.compile(r"(?i)^(is|are|was|were|does|did|has|have|do(?=n.t (i|we|you|they)\b.*\?))n['’]?t\b")
_BUT_KEEP = re.compile(r"(?i),? but keep(?: back)? (?=(one|two|three|four|five|six|\d+)\b)")
_ANYBODY = re.compile(r"(?i)^(somebody|someone|one of you),? (?!(is|was|has|had|must|will|\w+(s|ed))\b)")


def read(game: Game, line: str) -> list[Declaration]:
    """Changes nothing."""
    return plain.read(game, line) or read_closely(game, line)


def read_closely(game: Game, line: str) -> list[Declaration]:
    """By the grammar, whatever the wording."""
    check_length(line)
    scene, line = Scene.of(game), _in_full(game, line)
    written = line.lower().startswith(tuple(scene.verbs - VERB_NAMES))
    if not written or patterns.challenge_in(line):
        for reading in _WHOLE_LINES:
            if declarations := reading(scene, line):
                return declarations
    parsed = [as_table_talk(scene, each, line) for each in parse_in(scene, patterns.with_odds_first(line))]
    declarations = [for_the_program(scene, each) for each in speaking.with_addressees(scene, parsed)]
    if declarations[1:]:
        declarations = chains.with_verbs_carried_over(scene, line, declarations)
    if declarations[1:] or declarations and line.strip(" .!?") != declarations[0].text:
        declarations = without_asides(scene, line, declarations)
    if not declarations:
        return [Declaration(UNCLEAR, line.strip())] if line.strip() else []
    if scene.has_passwords and triggers.is_password(game, line):
        if all(_is_only_words(scene, each) for each in declarations):
            return _spoken(line)
    return chains.tidied(game, declarations)


def _last_done(game: Game) -> str:
    return "".join(game.state.referents.get("did", ()))


def _in_full(game: Game, line: str) -> str:
    """ "Somebody light a torch" and "Jory and I push" are the party's deeds. "And the rope" goes on from the last."""
    line = _FRONTED.sub(r"\1 \3 \4 \2", _ANYBODY.sub("", line))  # "and down we go"
    line = _ISNT_IT.sub(r"\1", line)  # "isn't it locked?" asks whether it is
    line = _BUT_KEEP.sub(" except ", line)
    if (pair := _PAIR.match(line)) and any(each.name.lower() in pair[0].lower().split() for each in game.party):
        return f"we {line[pair.end() :]}"
    if (more := _AND_ALSO.fullmatch(line)) and _last_done(game) in word_class("continuable"):
        if all(each.verb == UNCLEAR for each in parse(more["name"])):
            return f"{_last_done(game)} {more['name']}"
    return line


def _spoken(line: str) -> list[Declaration]:
    return [Declaration("talk", line, "say", speech=line.strip())]


def _as_a_prompt(scene: Scene, line: str) -> list[Declaration]:
    """Straight after somebody has spoken, "go on" goes nowhere."""
    prompting = _last_done(scene.game) == "talk" and small_talk.kind_of("prompts", "", line)
    return _spoken(line) if prompting and listeners.is_conversing(scene) else []


def _as_an_appeal(scene: Scene, line: str) -> list[Declaration]:
    if not (appeal := speaking.appeal(scene.game, line)):
        return []
    said, deed = speaking.parting_deed(scene.game, line) if appeal.verb == "talk" else (line, "")
    return [*read_closely(scene.game, said), *read_closely(scene.game, deed)] if deed else [appeal]


def _as_an_offer(scene: Scene, line: str) -> list[Declaration]:
    return parse_in(scene, offer) if (offer := speaking.offer_in(scene, line)) else []


def _as_a_cry(scene: Scene, line: str) -> list[Declaration]:
    if scene.game.state.fight and "!" in line and patterns.fits("war_cries", line):
        return [Declaration("attack", line, "attack")]
    if scene.fled and (chased := patterns.chased_in(line)) and Resolver(scene, "follow").runner(chased):
        return [Declaration("follow", line, "follow")]
    return []


_WHOLE_LINES = (_as_a_prompt, _as_an_appeal, _as_an_offer, _as_a_cry)
"""Readings that are tried before the grammar, which would find other deeds in the same words."""


def _is_only_words(scene: Scene, declaration: Declaration) -> bool:
    """Whether it has no business of its own, and so may be a password that happens to be a verb."""
    resolver = Resolver(scene, declaration.verb)
    names = (name for phrase in declaration.phrases for name in phrase.names)
    return declaration.verb == UNCLEAR or not (
        declaration.verb in ("note", "talk") or any(map(resolver.names_something, names))
    )
