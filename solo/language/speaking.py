"""Who is being spoken to, and what is said."""

import re

from solo.gm import words as gist
from solo.language.declarations import UNCLEAR, Declaration, Words
from solo.language.lexicon import word_class
from solo.language.naming import Scene
from solo.language.resolving import Resolver
from solo.language.words import COMMA, QUOTED, STOP, name_words, split
from solo.model.actions import Action, Target
from solo.model.state import Actor

LONGEST_NAME = 7
_ADDRESSING = ("to", "with", "at", "down", "off", "over", "out")


def speech(resolver: Resolver, declaration: Declaration, action: Action) -> Action:
    """Fill in the listener, the words and whatever they name."""
    rest = declaration.rest or declaration.text * (declaration.word == "say" and not declaration.speech)
    action.target, said = _listener(resolver, declaration, rest, action)
    action.text = declaration.speech or re.sub(r"(?i)^\W*(about|that)\s+", "", said).strip(" ,:")
    if not action.text and declaration.word in word_class("greeting"):
        action.text = "hello" if declaration.word in ("greet", "howdy", "hullo") else declaration.word
    stranger = not getattr(action.target, "ally", False)
    if action.verb in ("talk", "order", "persuade") and stranger and said.lower().startswith(("to ", "not to ")):
        action.verb = "recruit" if gist.includes(said, word_class("joining")) else "persuade"
    elif declaration.word in word_class("asserting") and _must_be_convinced(action.target, action.text):
        action.verb = "persuade"
    elif action.verb == "order":
        action.verb = "talk"
    if action.verb == "talk" and (topic := tuple(word.text for word in split(action.text) if word.text != STOP)):
        named = resolver.default(topic, lambda each: Action("examine", each))
        if not named and resolver.names_something(topic):
            named = resolver.resolve(topic, lambda each: Action("examine", each))
        action.other = next((each for each in named if each is not action.target), None)
    return action


def addressed(scene: Scene, declaration: Declaration) -> Action | None:
    """For "sexton, let us pass": the words, said to whoever is named first."""
    name = tuple(word for word in name_words(declaration.preface) if word not in (STOP, COMMA))
    who = Resolver(scene, "talk").known(name) if name else None
    if not isinstance(who, Actor):
        return None
    said = declaration.text.partition(declaration.preface)[2].strip(" ,:")
    request = declaration.verb not in ("talk", "question", UNCLEAR) and not who.ally
    return Action("persuade" if request else "talk", who, text=declaration.speech or said, word="say")


def _must_be_convinced(listener: Target | None, said: str) -> bool:
    """A claim about the party, made to someone who distrusts it, is more than small talk."""
    return getattr(listener, "attitude", "") == "wary" and name_words(said)[:1] in (("i",), ("we",))


def _listener(resolver: Resolver, declaration: Declaration, rest: str, action: Action) -> tuple[Target | None, str]:
    words = split(rest)
    texts = tuple(word.text for word in words)

    def someone(name: Words) -> Actor | None:
        if not name or {STOP, COMMA, QUOTED} & set(name) or name[-1] in word_class("untelling") and name != ("her",):
            return None
        pronoun = name in (("him",), ("her",), ("them",), ("it",))
        if not pronoun and not any(isinstance(each, Actor) for each, _ in resolver.matches(name)):
            return None
        found = resolver.resolve(name, lambda each: Action(action.verb if pronoun else "examine", each))
        return next((each for each in found if isinstance(each, Actor)), None)

    start = 0
    while start < len(texts) and texts[start] in _ADDRESSING:
        start += 1
    if start or declaration.word != "say":
        for end in range(min(len(texts), start + LONGEST_NAME), start, -1):
            if who := someone(texts[start:end]):
                return who, rest[words[end - 1].end :].strip()
    for at in range(1, len(texts)):
        if texts[at] == "to" and (who := someone(texts[at + 1 :])):
            return who, rest[: words[at].start].strip()
    first = declaration.phrases[0] if declaration.phrases else None
    conversing = declaration.word in word_class("conversing") or " " in declaration.word  # "have a word with"
    if first and first.names and first.link in ("to", "with") and conversing:
        if found := resolver.resolve(first.names[0], lambda each: Action(action.verb, each)):
            return found[0], rest.partition(" about ")[2]
        if first.names[0][-1] not in ("him", "her", "them", "it", "someone", "everyone"):
            raise resolver.not_seen(first.names[0])
    return None, rest
