"""Choosing a party before a game."""

from pathlib import Path

from solo.dice.stream import Stream
from solo.errors import InputError
from solo.model.beings import Character
from solo.model.convert import suggestion
from solo.model.terms import slug
from solo.play import sheet
from solo.play.creation import FINISHED, check_unused, create, in_our_words
from solo.play.interview import Ask, Interview, Tell, meant, mentioned
from solo.rules import characters
from solo.rules.characters import LARGEST_PARTY
from solo.rules.world import World
from solo.scenario import character_files


def choose_party(world: World, stream: Stream, ask: Ask, tell: Tell) -> tuple[Character, ...]:
    """A hero and up to five companions, each ready-made, random, created here or read from a file."""
    talk, level = Interview(ask, tell), world.scenario.level
    stock = characters.ready_made(world, LARGEST_PARTY, level)
    usual = characters.complete_party(world.scenario.party, world, stream) if world.scenario.party else stock[:3]
    ready = {slug(each.name): each for each in (*usual, *stock, *usual)}  # the scenario's own come first, and win
    party: list[Character] = []

    def read(answer: str) -> Character | None:
        if answer.lower() in (*FINISHED, "go", "alone", "go alone", "set out"):
            if "alone" in answer.lower() and not party:
                party.append(usual[0])
            return None
        known = ["random", "create", "new", *ready, *world.classes]
        named = [] if _is_path(answer) else mentioned(in_our_words(answer), known)
        if len(named) > 1 and named[0] not in ("create", "new"):
            raise InputError("name one member at a time")
        word = meant(answer, known) or next(iter(named), None)
        if word in ("create", "new"):
            return create(
                world, stream, ask, tell, level, next((id for id in named if id in world.classes), None), party
            )
        if word == "random" or (word in world.classes and word not in ready):
            return characters.random_character(world, stream, level, None if word == "random" else word, party)
        member = ready[word] if word else _from_file(answer, world, [*ready, *world.classes])
        check_unused(member.name, party)
        return member

    tell("\n".join(["Ready to go:", *(f"  {sheet.summary(each)}" for each in ready.values())]))
    tell("Name one of them, a class, or a character file; or say 'random' or 'create'.")
    while len(party) < LARGEST_PARTY:
        if party:
            prompt = f"Companion {len(party)} [{'set out' if party[1:] else 'go alone'}]"
        else:
            prompt = f"Your hero [{', '.join(each.name for each in usual)} together]"
        if (member := talk.question(prompt, read)) is None:
            break
        party.append(member)
        tell(f"{sheet.summary(member)}, {'joins' if party[1:] else 'leads'} the party.")
    return tuple(party) or usual


def _is_path(answer: str) -> bool:
    return bool(Path(answer).suffix.strip(".")) or len(Path(answer).parts) > 1


def _from_file(answer: str, world: World, others: list[str]) -> Character:
    path = answer.strip("\"'")  # a file dragged into a terminal arrives in quotes
    if not _is_path(path):
        advice = suggestion(slug(answer), others) or "; a file's name ends in .toml"
        raise InputError(f"there is no ready-made character or class called '{answer}'{advice}")
    return character_files.load(path, world)
