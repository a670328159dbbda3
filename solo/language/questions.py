"""What kind of question has been asked, and what about."""

import re
from typing import Any

from solo import content
from solo.gm import creatures, scope
from solo.language.declarations import Words
from solo.language.naming import BY_ADJECTIVE, Scene, key
from solo.language.resolving import Resolver
from solo.language.words import COMMA, QUOTED, STOP, split
from solo.model.actions import Action, Target
from solo.model.places import Room
from solo.model.state import Actor


def _patterns() -> dict[str, Any]:
    return content.data("lexicon/questions")


def _proper(question: str) -> tuple[str, int]:
    """The question's words without articles, lead-in or stated odds; and those odds."""
    words = [word.text for word in split(question) if word.text not in (STOP, COMMA, QUOTED, "the", "a", "an")]
    text, odds = " ".join(words), 0
    for name, chance in _patterns()["odds"].items():
        if text != (bare := text.removeprefix(f"{name} ").removesuffix(f" {name}")):
            text, odds = bare, chance
            break
    while lead := re.match(_patterns()["lead"]["pattern"], text):
        text = text[lead.end() :]
    return text, odds


def with_odds_first(line: str) -> str:
    """Keep "is it raining? likely" one sentence."""
    question, mark, after = line.rpartition("?")
    odds = after.strip(" .()").lower()
    return f"{question} {odds}?" if mark and odds in _patterns()["odds"] else line


def _kind(group: str, text: str) -> tuple[str, dict[str, str]]:
    for kind, patterns in _patterns()[group].items():
        for pattern in patterns:
            if found := re.match(pattern, text):
                return kind, {name: value for name, value in found.groupdict().items() if value}
    return "", {}


def program_command(question: str) -> str:
    """The command to the program that answers a question such as "what's in my pack?", or ""."""
    return _kind("program", re.sub(r"\bthis ", "", _proper(question)[0]))[0]


def action_for(scene: Scene, question: str) -> Action:
    text, odds = _proper(question)
    speakers = [each for each in scope.creatures_here(scene.game) if creatures.speaks(each)]
    conversing = any(key(each) in scene.game.state.referents.get("you", ()) for each in speakers)
    if speakers and re.search(r"(?i)\b(you|your)\b", question) or conversing and text.startswith("about "):
        return Action("talk", text=question, word="ask")
    verb, parts = _kind("people", text)
    if verb and isinstance(who := _subject(scene, parts["subject"], verb, exactly=True), Actor):
        return Action(verb, who, text="what do you want?" * (verb == "talk"), word=verb)
    if verb and parts["subject"].split()[0] in ("they", "he", "she", "these", "those"):
        return Action("question", text=question, word="exists", skill="anyone")
    for group in ("deeds", "examining"):
        verb, parts = _kind(group, re.sub(r"\bthis (?=place|room)", "", text))
        target = _subject(scene, parts.get("subject", ""), verb, exactly=True) if verb else None
        if verb == "trade" and target is None and scene.game.mode == "dark" and not speakers:
            continue
        if verb == "rumours" and speakers and scene.game.mode != "recuperation":
            return Action("talk", text=question, word="ask")
        if verb and (target or group == "deeds" and verb != "read"):
            return Action(verb, target, text=parts.get("subject", ""), word=verb)
    kind, parts = _kind("kinds", text)
    subject = parts.get("subject", "")
    target = _subject(scene, subject, "question", exactly=kind in ("exists", "have"))
    if isinstance(target, Room) and kind in ("exists", "have"):
        target = None
    if kind == "state" and not target:
        kind = "whether"
    asked_after = subject if kind in ("exists", "have") else parts.get("quality", "")
    return Action("question", target, text=question, word=kind or "whether", count=odds, skill=asked_after)


def _subject(scene: Scene, subject: str, verb: str, exactly: bool) -> Target | None:
    """What in view a question is about. Unless `exactly`, that may be something that the prose only mentions."""
    words: Words = tuple(subject.split())
    resolver = Resolver(scene, "question")
    if not words or words[0] in ("anything", "anyone", "something", "everything", "you"):
        return None
    if resolver.names_something(words) or not exactly and any(fit > BY_ADJECTIVE for _, fit in resolver.matches(words)):
        found = (
            resolver.default(words, lambda each: Action("examine", each))[:1] if verb != "question" or exactly else []
        )
        return next(iter(found or resolver.resolve(words, lambda each: Action(verb, each))), None)
    return scope.mentioned(scene.game, subject) if verb != "recall" else None
