"""From a typed line to its declarations, as the scene would have them read."""

from solo.gm import creatures, small_talk, triggers
from solo.gm.verb import VERB_NAMES
from solo.language import chains, listeners, patterns, plain, speaking
from solo.language.asides import as_table_talk, without_asides
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.paraphrases import in_full, last_done
from solo.language.parsing import check_length
from solo.language.program_words import for_the_program
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.rules.game import Game


def read(game: Game, line: str) -> list[Declaration]:
    """Changes nothing."""
    return plain.read(game, line) or read_closely(game, line)


def read_closely(game: Game, line: str) -> list[Declaration]:
    """By the grammar, whatever the wording."""
    check_length(line)
    scene, line = Scene.of(game), in_full(game, line)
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
    return chains.tidied(game, line, declarations)


def _spoken(line: str) -> list[Declaration]:
    return [Declaration("talk", line, "say", speech=line.strip())]


def _as_a_prompt(scene: Scene, line: str) -> list[Declaration]:
    """Straight after somebody has spoken, "go on" goes nowhere."""
    prompting = last_done(scene.game) == "talk" and small_talk.kind_of("prompts", "", line)
    return _spoken(line) if prompting and listeners.is_conversing(scene) else []


def _as_an_appeal(scene: Scene, line: str) -> list[Declaration]:
    if not (appeal := speaking.appeal(scene.game, line)):
        return []
    said, deed = speaking.parting_deed(scene.game, line) if appeal.verb == "talk" else (line, "")
    return [*read_closely(scene.game, said), *read_closely(scene.game, deed)] if deed else [appeal]


def _as_an_offer(scene: Scene, line: str) -> list[Declaration]:
    return parse_in(scene, offer) if (offer := speaking.offer_in(scene, line)) else []


def _as_a_cry(scene: Scene, line: str) -> list[Declaration]:
    cries = ("onsets", "war_cries") if scene.game.state.fight else ("onsets",)
    if "!" in line and any(patterns.fits(each, line) for each in cries) and creatures.threats(scene.game):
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
