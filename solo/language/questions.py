"""What kind of question has been asked, and what about."""

import re
from functools import lru_cache
from typing import Any

from msgspec import structs

from solo import content
from solo.gm import answers, lore, oracle, scope, small_talk, topics, written
from solo.gm import words as gist
from solo.gm.town import enquiring
from solo.gm.verbs import asking, talking
from solo.language.declarations import Words
from solo.language.journeys import OUTDOORS
from solo.language.kinds import is_any
from solo.language.naming import BY_NOUN, key
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.whereabouts import last_seen
from solo.language.words import COMMA, QUOTED, STOP, split
from solo.model.actions import Action, Detail, Target
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import PRONOUNS
from solo.model.things import Thing
from solo.rules import characters
from solo.rules.game import Game

LONGEST_SUBJECT = 3  # words


def _patterns() -> dict[str, Any]:
    return content.data("lexicon/questions")


@lru_cache(maxsize=256)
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
    return re.sub(_patterns()["lead"]["tail"], "", text), odds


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


def program_command(scene: Scene, question: str) -> tuple[str, str]:
    """The command to the program that answers a question such as "what's in my pack?", or "", with its subject."""
    command, parts = _kind("program", re.sub(r"\bthis ", "", _proper(question)[0]))
    if not command and (member := _whose_exploit(scene, question)):
        return "sheet", f"{member.name} exploits"
    if command == "party" and "subject" in parts:
        about = _subject(scene, parts["subject"], "examine", exactly=True)
        return ("party", "") if about in scene.game.party else ("", "")
    if command == "hint" and _informed(scene.game, question):
        return "", ""
    if command == "sheet" and enquiring.hirelings_named(scene.game, question):
        return "", ""
    if command != "help":
        outside = command == "exits" and scene.game.mode in OUTDOORS
        return "look" if outside else command, question * (command in ("sheet", "inventory"))
    subject = parts["subject"]
    taught = any(gist.mentions(subject, name, topic["words"]) for name, topic in content.data("help").items())
    return (command, subject) if taught and not _subject(scene, subject, "examine", exactly=True) else ("", "")


def _whose_exploit(scene: Scene, question: str) -> Actor | None:
    """Who has the exploit that is asked about, if it is always at work and so is no power that could be examined."""
    for member in scene.game.party if question.lower().startswith(("what", "how")) else ():
        classes = (scene.game.world.classes[id] for id in characters.class_levels(member.sheet)) if member.sheet else ()
        names = (id.replace("-", " ") for each in classes for id in each.exploits if id not in member.stats.powers)
        if gist.includes(question, (name for name in names if " " in name)):
            return member
    return None


@lru_cache(maxsize=1024)
def _fits(group: str, line: str) -> bool:
    text = _proper(line)[0]
    return any(re.search(pattern, text) for pattern in _patterns()["spoken"][group])


def is_for_a_companion(question: str) -> bool:
    """Whether a question that is put to a companion is theirs to answer, and not really the GM's."""
    return _fits("to_companions", question)


def challenge_in(line: str) -> str:
    """The verb of a line that is a threat, a plea or a trick, or ""."""
    parts = (line, *gist.sentences(line)[1:])
    return next((verb for verb in ("intimidate", "persuade", "improvise") for part in parts if _fits(verb, part)), "")


def chased_in(line: str) -> Words:
    """Whoever a cry such as "after him!" is about."""
    return tuple(_kind("cries", _proper(line)[0])[1].get("subject", "").split())


def offer_in(sentence: str) -> tuple[str, Words]:
    """Whether something is given or only shown, and what."""
    verb, parts = _kind("offers", _proper(sentence)[0])
    return verb, tuple(parts.get("subject", "").removeprefix("your ").split())


def is_a_weighing_up(question: str) -> bool:
    """ "Can we take him?" asks the odds, though "can we take it?" takes it."""
    return _kind("kinds", _proper(question)[0])[0] == "threat"


def is_a_formation(sentence: str) -> bool:
    return _fits("formation", sentence)


def is_a_war_cry(line: str) -> bool:
    return _fits("war_cries", line)


def is_asking_for_a_repeat(sentence: str) -> bool:
    return _fits("repeating", sentence)


def is_idle(sentence: str) -> bool:
    return _fits("idle", sentence)


def is_said_aloud(line: str) -> bool:
    return _fits("to_strangers", line)


def is_a_refusal(line: str) -> bool:
    return _fits("refusing", line)


def action_for(scene: Scene, question: str) -> Action:
    """The question as a deed, as a question for the GM, or as words to a creature that is here."""
    game, (text, odds) = scene.game, _proper(question)
    if is_a_formation(question):
        return Action("question", text=question, word="formation")
    speakers, spoken = talking.speakers(game), Action("talk", text=question, word="ask")
    if subject := _kind("implied", text)[0]:
        if who := talking.listener(game) if is_conversing(scene) else _informed(game, subject):
            return structs.replace(spoken, target=who, text=f"{subject}?")
    if _kind("deeds", text)[0] == "trade" and (game.mode != "dark" or speakers):
        sold = game.mode != "dark" or any(each.stats.nature.sells for each in speakers)
        priced = re.search("^how much|going for|afford", text)
        return Action("trade", text=question if priced else "", word="trade") if sold else spoken
    personal = re.search(r"\b(you|your|yours)\b", text)
    if personal and "," in question and isinstance(hailed := _hailed(scene, question), Thing):
        return Action("talk", hailed, text=question, word="ask")
    if personal and enquiring.is_for_the_shop(game, question) and not _informed(game, question):
        return Action("trade", text=question, word="trade")
    if speakers and personal or is_conversing(scene) and re.match("about |any chance |(might|may) (i|we) ", text):
        return spoken
    action = _about_someone(scene, question, text) or _as_deed(scene, question, text)
    if action and action.verb == "examine" and getattr(action.target, "passing", False):
        action = structs.replace(spoken, target=who) if (who := _informed(game, question)) else action
    action = action or _for_the_gm(scene, question, text, odds)
    if (
        action.verb == "rumours"
        and speakers
        and game.mode != "recuperation"
        or personal
        and (action.word in ("open", "told") or _fits("to_anybody", question))
    ):
        return spoken
    for_the_gm = odds or not speakers or action.verb != "question" or re.match(_patterns()["lead"]["gm"], question)
    return action if for_the_gm or not (who := _better_asked(scene, action)) else structs.replace(spoken, target=who)


def _better_asked(scene: Scene, question: Action) -> Actor | None:
    """Whoever here has a topic for what the world leaves open, or else whoever is being talked to."""
    game, kind = scene.game, question.word
    if isinstance(question.target, Thing | Actor) and kind != "open":
        return None
    if kind == "exists":  # the dice must not supply what somebody here can speak of
        return None if answers.to(game, question) else _informed(game, question.skill)
    if _fits("to_the_gm", question.text):
        return None
    if game.mode != "dark" and enquiring.knows_of(game, question.text):
        return None
    if not (kind == "where" and isinstance(question.target, Detail) or answers.is_shrug(answers.to(game, question))):
        return None
    hearsay = kind in ("open", "where", "told", "denizens", "whom") or oracle.is_about_the_past(question.text)
    at_hand = talking.listener(game) if hearsay and not question.target and is_conversing(scene) else None
    return _informed(game, question.text) or at_hand


def _informed(game: Game, said: str) -> Actor | None:
    willing = (each for each in talking.speakers(game) if each.attitude != "hostile")
    informed = [each for each in willing if topics.topic_for(game, each, said)]
    return listener if (listener := talking.listener(game)) in informed else next(iter(informed), None)


def _hailed(scene: Scene, question: str) -> Target | None:
    """What is named last, as in "who are you, statue?"."""
    return _subject(scene, _proper(question.rpartition(",")[2])[0], "examine", exactly=True)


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


def _about_someone(scene: Scene, question: str, text: str) -> Action | None:
    kind, parts = _kind("people", text)
    if not kind:
        return None
    if isinstance(who := _subject(scene, parts["subject"], "examine", exactly=True), Actor):
        if kind == "motive" and not who.ally and who.life == "up":
            return Action("question", who, text=question, word=kind)
        if kind == "opinion":
            return Action("talk", who, text=re.split(" (?:of|about|to) ", question, maxsplit=1)[-1], word="ask")
        verb = "talk" if kind == "talk" else "examine"
        return Action(verb, who, text="what do you want?" * (verb == "talk"), word=verb)
    if parts["subject"].split()[0] in ("they", "he", "she", "these", "those"):
        return Action("question", text=question, word="exists", skill="anyone")
    return None


def _as_deed(scene: Scene, question: str, text: str) -> Action | None:
    """ "What does it say?" is reading it. If there is no such thing in view, the party may have been told of it."""
    subject = ""
    for group in ("deeds", "examining"):
        verb, parts = _kind(group, re.sub(r"\bthis (?=place|room)", "", text))
        subject = parts.get("subject", "")
        target = _subject(scene, subject, verb, exactly=True) if verb else None
        if isinstance(target, Detail) and verb == "improvise" and asking.is_unexamined(scene.game, target):
            return Action("examine", target)
        if target and verb == "improvise":
            return Action(verb, target, text=f"study the {subject}", word="study")
        if verb == "recall" and _is_about_no_creature(scene, target, text, subject):
            continue
        if isinstance(target, Room) and target.id != scene.game.state.room and verb == "examine":
            return None
        if target or group == "deeds" and verb not in ("", "read", "trade", "improvise"):
            return Action(verb, target, text=subject, word=verb)
    told = gist.keywords(subject) and written.told_of(scene.game, subject)
    return Action("question", text=question, word="told", skill=subject) if told else None


def _is_about_no_creature(scene: Scene, target: Target | None, question: str, subject: str) -> bool:
    """ "Is it poisonous?" is lore only if it is a creature."""
    yes_or_no = re.match("(is|are|would|will|can|does|do) (?!(i|we|\\w+) (know|remember|recall|recogni))", question)
    creature = isinstance(target, Actor) and not target.ally or not target and lore.kind_named(scene.game, subject)
    return bool(yes_or_no) and not creature


def _for_the_gm(scene: Scene, question: str, text: str, odds: int) -> Action:
    kind, parts = _kind("kinds", text)
    subject, sought = parts.get("subject", ""), kind in ("exists", "have")
    target = _subject(
        scene, subject, "question", exactly=sought or kind in ("arms", "noticed", "threat", "temper", "willing")
    )
    if isinstance(target, Room) and sought:
        target = None
    elif kind == "where" and not target:
        target = last_seen(scene, tuple(subject.split()))
    if kind == "where" and not target and text.startswith("who"):
        kind = "have"
    if kind == "state" and not target:
        kind = "whom" if subject in ("he", "she") else "whether"
    if kind in ("", "open", "whether") and not target:
        target = _named_in(scene, text, pronouns=kind == "open")
    if kind == "exists" and subject.startswith(("as ", "to ", "for ")):  # "what can I use to...?"
        subject = subject.removeprefix("as ") if subject.startswith("as ") else f"something {subject}"
    if kind == "exists" and not target and is_any(tuple(oracle.thing_in(subject).split()), "notion", "tidings"):
        kind, sought = "whether", False  # a yes puts no ideas on the floor
    if kind == "uncounted":  # the dice may count cobwebs, but not guards
        kind = "absent" if is_any(tuple(subject.split()), "person") and not target else "open"
    if kind == "called":
        kind, target = _whose_name(scene, subject)
    if kind == "absent" and target:
        kind = "open"
    elif kind == "absent" and subject in ("it", "this", "that"):
        kind = "whom"
    asked_after = subject if sought or kind in ("absent", "where", "told") else parts.get("quality", "")
    return Action("question", target, text=question, word=kind or "whether", count=odds, skill=asked_after)


def _whose_name(scene: Scene, possessive: str) -> tuple[str, Target | None]:
    """The dice must not name somebody who is not here, as a writer may have."""
    others = scope.creatures_here(scene.game)
    who = next((each for each in others if possessive in PRONOUNS[each.stats.nature.pronoun].values()), None)
    return "open" if who else "whom", who


def _named_in(scene: Scene, text: str, pronouns: bool) -> Target | None:
    """The first thing in view that a question names, wherever it stands in the sentence."""
    resolver, words = Resolver(scene, "examine"), tuple(text.split())
    for start in range(1, len(words)):
        if pronouns and words[start] in ("it", "he", "she"):
            named = _subject(scene, words[start], "examine", exactly=True)
            other_sex = isinstance(named, Actor) and {named.stats.nature.pronoun, words[start]} == {"he", "she"}
            return None if other_sex else named
        for name in (words[start:end] for end in range(start + LONGEST_SUBJECT, start, -1)):
            telling = gist.keywords(name[0]) and gist.keywords(name[-1])
            if telling and any(fit >= BY_NOUN and not isinstance(each, Room) for each, fit in resolver.matches(name)):
                return resolver.known(name)
    return scope.mentioned(scene.game, words[-1]) if pronouns and words[-2:-1] in (("about",), ("with",)) else None


def _subject(scene: Scene, subject: str, verb: str, exactly: bool) -> Target | None:
    """What in view a question is about. If `exactly`, the player is not asked to choose among several."""
    words: Words = tuple(subject.split())
    resolver = Resolver(scene, "question")
    if not words or words[0] in ("anything", "anyone", "something", "everything", "you"):
        return None
    if subject.removeprefix("this ") in ("room", "place", "chamber"):
        return scene.game.room
    if detail := resolver.rather_scenery(words):
        return detail
    if (nearer := Resolver(scene, "examine")).names_something(words) and not nearer.pronoun(words):
        best = max(fit for _, fit in resolver.matches(words))
        resolver = resolver if best > BY_NOUN else nearer  # "the arch" is this room's, and not a room called Arches
    if resolver.names_something(words):
        found = resolver.default(words, lambda each: Action("examine", each))[:1] if exactly else []
        return next(iter(found or resolver.resolve(words, lambda each: Action(verb, each))), None)
    return scope.mentioned(scene.game, subject) if verb != "recall" else None
