"""What kind of question has been asked, and what about."""

import re

from msgspec import structs

from solo import content
from solo.gm import answers, lore, oracle, scope, written
from solo.gm import words as gist
from solo.gm.town import enquiring
from solo.gm.verbs import asking, talking
from solo.language import listeners, patterns
from solo.language.kinds import is_any
from solo.language.scene import Scene
from solo.language.subjects import named_in, subject_of, whose_name
from solo.language.whereabouts import last_seen
from solo.model.actions import Action, Detail, Target
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import characters


def program_command(scene: Scene, question: str) -> tuple[str, str]:
    """The command to the program that answers a question such as "what's in my pack?", or "", with its subject."""
    command, parts = patterns.kind_of("program", re.sub(r"\bthis ", "", patterns.proper(question)[0]))
    if not command and (member := _whose_exploit(scene, question)):
        return "sheet", f"{member.name} exploits"
    if command == "party" and "subject" in parts:
        about = subject_of(scene, parts["subject"], "examine", exactly=True)
        return ("party", "") if about in scene.game.party else ("", "")
    if command == "hint" and listeners.informed(scene.game, question):
        return "", ""
    if command == "sheet" and (enquiring.hirelings_named(scene.game, question) or _is_of_a_stranger(scene, question)):
        return "", ""
    if command != "help":
        return command, question * (command in ("sheet", "inventory"))
    subject = parts["subject"]
    taught = any(gist.mentions(subject, name, topic["words"]) for name, topic in content.data("help").items())
    return (command, subject) if taught and not subject_of(scene, subject, "examine", exactly=True) else ("", "")


def _is_of_a_stranger(scene: Scene, question: str) -> bool:
    owner = re.search(r"(\w+)'s ", patterns.proper(question)[0])
    return bool(owner and subject_of(scene, owner[1], "examine", exactly=True) in scope.creatures_here(scene.game))


def _whose_exploit(scene: Scene, question: str) -> Actor | None:
    """Who has the exploit that is asked about, if it is always at work and so is no power that could be examined."""
    for member in scene.game.party if question.lower().startswith(("what", "how")) else ():
        classes = (scene.game.world.classes[id] for id in characters.class_levels(member.sheet)) if member.sheet else ()
        names = (id.replace("-", " ") for each in classes for id in each.exploits if id not in member.stats.powers)
        if gist.includes(question, (name for name in names if " " in name)):
            return member
    return None


def action_for(scene: Scene, question: str) -> Action:
    """The question as a deed, as a question for the GM, or as words to a creature that is here."""
    game, (text, odds) = scene.game, patterns.proper(question)
    if patterns.fits("formation", question):
        return Action("question", text=question, word="formation")
    speakers, spoken = talking.speakers(game), Action("talk", text=question, word="ask")
    if subject := patterns.kind_of("implied", text)[0]:
        if who := talking.listener(game) if listeners.is_conversing(scene) else listeners.informed(game, subject):
            return structs.replace(spoken, target=who, text=f"{subject}?")
    if patterns.kind_of("deeds", text)[0] == "trade" and (game.mode != "dark" or speakers):
        sold = game.mode != "dark" or any(each.stats.nature.sells for each in speakers)
        priced = re.search("^how much|going for|afford", text)
        return Action("trade", text=question if priced else "", word="trade") if sold else spoken
    personal = re.search(r"\b(you|your|yours)\b", text)
    if personal and "," in question and isinstance(hailed := _hailed(scene, question), Thing):
        return Action("talk", hailed, text=question, word="ask")
    if personal and enquiring.is_for_the_shop(game, question) and not listeners.informed(game, question):
        return Action("trade", text=question, word="trade")
    if speakers and personal or listeners.is_conversing(scene) and patterns.fits("in_conversation", question):
        return spoken
    action = _about_someone(scene, question, text) or _as_deed(scene, question, text)
    if action and action.verb == "examine" and getattr(action.target, "passing", False):
        action = structs.replace(spoken, target=who) if (who := listeners.informed(game, question)) else action
    action = action or _for_the_gm(scene, question, text, odds)
    if (
        action.verb == "rumours"
        and speakers
        and game.mode != "recuperation"
        or personal
        and (action.word in ("open", "told") or patterns.fits("to_anybody", question))
    ):
        return spoken
    for_the_gm = odds or not speakers or action.verb != "question" or patterns.hails_the_gm(question)
    return action if for_the_gm or not (who := _better_asked(scene, action)) else structs.replace(spoken, target=who)


def _better_asked(scene: Scene, question: Action) -> Actor | None:
    """Whoever here has a topic for what the world leaves open, or else whoever is being talked to."""
    game, kind = scene.game, question.word
    if isinstance(question.target, Thing | Actor) and kind != "open":
        return None
    if kind == "exists":  # the dice must not supply what somebody here can speak of
        return None if answers.to(game, question) else listeners.informed(game, oracle.thing_in(question.skill))
    if patterns.fits("to_the_gm", question.text):
        return None
    if game.mode != "dark" and enquiring.knows_of(game, question.text):
        return None
    if not (kind == "where" and isinstance(question.target, Detail) or answers.is_shrug(answers.to(game, question))):
        return None
    hearsay = kind in ("open", "where", "told", "denizens", "whom") or oracle.is_about_the_past(question.text)
    at_hand = talking.listener(game) if hearsay and not question.target and listeners.is_conversing(scene) else None
    return listeners.informed(game, question.text) or at_hand


def _hailed(scene: Scene, question: str) -> Target | None:
    """What is named last, as in "who are you, statue?"."""
    return subject_of(scene, patterns.proper(question.rpartition(",")[2])[0], "examine", exactly=True)


def _about_someone(scene: Scene, question: str, text: str) -> Action | None:
    kind, parts = patterns.kind_of("people", text)
    if not kind:
        return None
    if isinstance(who := subject_of(scene, parts["subject"], "examine", exactly=True), Actor):
        if kind == "motive" and not who.ally and who.life == "up":
            return Action("question", who, text=question, word=kind)
        if kind == "greet":
            return Action("talk", who, text="hello", word=kind)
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
        verb, parts = patterns.kind_of(group, re.sub(r"\bthis (?=place|room)", "", text))
        subject = parts.get("subject", "")
        target = subject_of(scene, subject, verb, exactly=True) if verb else None
        if verb == "examine" and getattr(target, "passing", False):  # "what is the statue pointing at?"
            target = named if isinstance(named := named_in(scene, f"the {subject}", False), Thing) else target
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
    kind, parts = patterns.kind_of("kinds", text)
    subject, sought = parts.get("subject", ""), kind in ("exists", "have")
    target = subject_of(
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
        target = named_in(scene, text, pronouns=kind == "open")
    if kind == "exists" and subject.startswith(("as ", "to ", "for ")):  # "what can I use to...?"
        subject = subject.removeprefix("as ") if subject.startswith("as ") else f"something {subject}"
    if kind == "exists" and not target and is_any(tuple(oracle.thing_in(subject).split()), "notion", "tidings"):
        kind, sought = "whether", False  # a yes puts no ideas on the floor
    if kind == "exists" and not target and is_any(tuple(oracle.thing_in(subject).split()), "wild_life"):
        subject = "any creature"
    if kind == "uncounted":  # the dice may count cobwebs, but not guards
        kind = "absent" if is_any(tuple(subject.split()), "person") and not target else "open"
    if kind == "called":
        kind, target = whose_name(scene, subject)
    if kind == "absent" and target:
        kind = "open"
    elif kind == "absent" and subject in ("it", "this", "that"):
        kind = "whom"
    asked_after = subject if sought or kind in ("absent", "where", "told") else parts.get("quality", "")
    return Action("question", target, text=question, word=kind or "whether", count=odds, skill=asked_after)
