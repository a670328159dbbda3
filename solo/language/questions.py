"""What kind of question has been asked, and what about."""

import re
from typing import Any

from solo import content
from solo.gm import creatures, scope
from solo.gm.verbs import talking
from solo.language.declarations import Words
from solo.language.naming import Scene, key
from solo.language.resolving import Resolver
from solo.language.words import COMMA, QUOTED, STOP, split
from solo.model.actions import Action, Detail, Target
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing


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


def for_a_companion(question: str) -> str:
    """The verb by which a companion answers a question put to them, or "" if it is really for the GM."""
    return _kind("companions", _proper(question)[0])[0]


def action_for(scene: Scene, question: str) -> Action:
    """The question as a deed, as a question for the GM, or as words to a creature that is here."""
    game, (text, odds) = scene.game, _proper(question)
    speakers = [each for each in scope.creatures_here(game) if creatures.speaks(each)]
    spoken = Action("talk", text=question, word="ask")
    if _kind("deeds", text)[0] == "trade" and (game.mode != "dark" or speakers):
        sold = game.mode != "dark" or any(each.stats.nature.sells for each in speakers)
        return Action("trade", text=question * text.startswith("how much"), word="trade") if sold else spoken
    personal = re.search(r"\b(you|your)\b", text)
    if personal and "," in question and isinstance(hailed := _hailed(scene, question), Thing):
        return Action("talk", hailed, text=question, word="ask")
    if speakers and personal or is_conversing(scene) and text.startswith("about "):
        return spoken
    action = _about_someone(scene, question, text) or _as_deed(scene, text) or _for_the_gm(scene, question, text, odds)
    if action.verb == "rumours" and speakers and game.mode != "recuperation":
        return spoken
    unwritten = action.word in ("open", "where", "whether") and isinstance(action.target, Detail | None)
    return spoken if unwritten and is_on_topic(scene, question) else action


def _hailed(scene: Scene, question: str) -> Target | None:
    """What is named last, as in "who are you, statue?"."""
    return _subject(scene, _proper(question.rpartition(",")[2])[0], "examine", exactly=True)


def is_conversing(scene: Scene) -> bool:
    last = scene.game.state.referents.get("you", ())
    return any(key(each) in last and creatures.speaks(each) for each in scope.creatures_here(scene.game))


def is_on_topic(scene: Scene, question: str) -> bool:
    """Whether the party is talking to somebody who has something to say about it."""
    listener = talking.listener(scene.game) if is_conversing(scene) else None
    return listener is not None and talking.topic_for(scene.game, listener, question) != ""


def _about_someone(scene: Scene, question: str, text: str) -> Action | None:
    verb, parts = _kind("people", text)
    if not verb:
        return None
    if isinstance(who := _subject(scene, parts["subject"], verb, exactly=True), Actor):
        return Action(verb, who, text="what do you want?" * (verb == "talk"), word=verb)
    if parts["subject"].split()[0] in ("they", "he", "she", "these", "those"):
        return Action("question", text=question, word="exists", skill="anyone")
    return None


def _as_deed(scene: Scene, text: str) -> Action | None:
    """ "What does it say?" is reading it."""
    for group in ("deeds", "examining"):
        verb, parts = _kind(group, re.sub(r"\bthis (?=place|room)", "", text))
        subject = parts.get("subject", "")
        target = _subject(scene, subject, verb, exactly=True) if verb else None
        if target or group == "deeds" and verb not in ("", "read", "trade"):
            return Action(verb, target, text=subject, word=verb)
    return None


def _for_the_gm(scene: Scene, question: str, text: str, odds: int) -> Action:
    kind, parts = _kind("kinds", text)
    subject, sought = parts.get("subject", ""), kind in ("exists", "have")
    target = _subject(scene, subject, "question", exactly=sought)
    if isinstance(target, Room) and sought:
        target = None
    if kind == "state" and not target:
        kind = "whether"
    asked_after = subject if sought else parts.get("quality", "")
    return Action("question", target, text=question, word=kind or "whether", count=odds, skill=asked_after)


def _subject(scene: Scene, subject: str, verb: str, exactly: bool) -> Target | None:
    """What in view a question is about. Unless `exactly`, that may be something that the prose only mentions."""
    words: Words = tuple(subject.split())
    resolver = Resolver(scene, "question")
    if not words or words[0] in ("anything", "anyone", "something", "everything", "you"):
        return None
    if resolver.names_something(words):
        found = (
            resolver.default(words, lambda each: Action("examine", each))[:1] if verb != "question" or exactly else []
        )
        return next(iter(found or resolver.resolve(words, lambda each: Action(verb, each))), None)
    return scope.mentioned(scene.game, subject) if verb != "recall" else None
