"""Who is being spoken to, and what is said."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec import structs

from solo.gm import creatures, small_talk, topics, triggers
from solo.gm.town import enquiring
from solo.gm.verbs import talking
from solo.gm.words import sentences
from solo.language import listeners, patterns
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.kinds import is_any
from solo.language.lexicon import function_words, number, word_class
from solo.language.naming import BY_NOUN
from solo.language.parsing import parse
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.spelling import corrected, is_english
from solo.language.vocabulary import parse_in
from solo.language.whereabouts import met
from solo.language.words import COMMA, QUOTED, STOP, Line, name_words, split
from solo.model.actions import Action, Target
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules.game import Game

PUT_TO = "ask"  # the verb of a question that is put to somebody
LONGEST_NAME = 7
SHORTEST_SLIP = 6  # letters; speech is full of short words that the lexicon lacks
_ASKING = re.compile(r"(?i)(will|would|can|could|won.t) you\b|please\b")
_ASKING_HELP = re.compile(r"(?i)(please )?help ")
_THREATENING = re.compile(r"(?i)\b(or else|or die|your)\b")  # enough to threaten somebody who is at peace
_BEGGING = re.compile(r"(?i)(can|could|may) (i|we) (get|have)\b")
_ACQUIRING = ("get", "take", "have", "find")
_HAILING_THE_GM = re.compile(r"(?i)(oracle|gm|dm):")
_PERMITTING = re.compile(r"(?i)(can|could|will|would) (?P<name>\w+) (?P<deed>.+?)\W*$")
_PARTING = ("go", "sneak", "travel", "climb", "search", "rest", "camp", "buy", "open")
_OFFERING = re.compile(r"(?i)\b(here|would|will|about|you|let|leave|spare)\b")
_OF_ONESELF = {"are you": "is {}", "your": "{}'s", "you": "{}"}
_HAVING = re.compile(r"(do you have|have you got) (any )?")
_PUT_TO_THEM = re.compile(  # by its first words, which the stock patterns do not see
    r"(?i)if (i|we) (?!give|pay|offer|show|hand|trade).*\b(will|would|can|could) you\b"
    r"|good (morning|afternoon|evening|day)\b.*\?$"
)
_TITLES = ("mr", "mrs", "miss", "ms", "mister")
_ADDRESSING = ("to", "with", "at", "down", "off", "over", "out")


def speech(resolver: Resolver, declaration: Declaration, action: Action) -> Action:
    """Fill in the listener, the words and whatever they name."""
    rest = declaration.rest or declaration.text * (declaration.word == "say" and not declaration.speech)
    action.target, said = _listener(resolver, declaration, rest, action)
    action.text = declaration.speech or re.sub(r"(?i)^\W*(about|that)\s+", "", said).strip(" ,:")
    if declaration.word == "introduce":
        action.text = "hello"
    elif not action.text and declaration.word in word_class("greeting"):
        action.text = "hello" if declaration.word in ("greet", "howdy", "hullo") else declaration.word
    if action.target is None and _is_only_noise(resolver.game, declaration.word, action.text):
        return Action("improvise", actor=action.actor, word="shout", text="shout")
    if action.target is None and action.verb in ("intimidate", "deceive") and said.lower().startswith("to "):
        action.target = None if listeners.is_conversing(resolver.scene) else _threatened(resolver, name_words(said))
    stranger = not getattr(action.target, "ally", False)
    if action.verb in ("talk", "order", "persuade") and stranger and said.lower().startswith(("to ", "not to ")):
        action.verb = "recruit" if talking.is_invitation(said) else "persuade"
    elif action.verb == "order":
        action.verb = "talk"
    return with_subject(resolver, action) if action.verb == "talk" else action


def _threatened(resolver: Resolver, said: Words) -> Actor | None:
    """To threaten to report Sleath is to threaten Sleath, but to threaten to tell him is not."""
    said = tuple(takewhile(lambda word: word not in ("tell", "inform", "call", "fetch", "to"), said[1:]))
    named = (each for word in said for each, fit in resolver.fitting((word,)) if fit >= BY_NOUN)
    return next((each for each in named if isinstance(each, Actor) and each.life == "up" and not each.ally), None)


def with_subject(resolver: Resolver, action: Action) -> Action:
    """Fill in whatever in view the talk is about."""
    if topic := _topic_words(action.text):
        named = resolver.default(topic, lambda each: Action("examine", each))
        if not named and resolver.pronoun(topic):
            named = resolver.resolve(topic, lambda each: Action("examine", each))
        action.other = next((each for each in named if each is not action.target), None)
    return action


@lru_cache(maxsize=256)
def _topic_words(said: str) -> Words:
    return tuple(word for word in Line(said).words if word != STOP)


def with_topic_mended(game: Game, talk: Action) -> Action:
    """A slip in the name of a topic, if the listener would raise that topic for the asking."""
    who = talk.target or talking.listener(game)
    if not isinstance(who, Actor) or topics.topic_for(game, who, talk.text) or triggers.is_password(game, talk.text):
        return talk
    names = [word for name, topic in who.stats.nature.topics.items() if not topic.secret for word in name_words(name)]
    slips = (word for word in name_words(talk.text) if len(word) >= SHORTEST_SLIP and not is_english(word))
    meant = " ".join(filter(None, (corrected(word, names) for word in slips)))
    if not topics.topic_for(game, who, meant):
        return talk
    game.emit("understood", words=meant)
    return structs.replace(talk, text=meant)


def _called(scene: Scene, typed: str) -> Actor | None:
    """Whoever is called to in "hey Berrin"."""
    who = Resolver(scene, "talk").known(name) if (name := _name_in(typed)) else None
    return who if isinstance(who, Actor) else None


def _name_in(typed: str) -> Words:
    first = typed.strip(" ,").partition(",")[0]
    name = (word for word in name_words(first) if word != STOP and not function_words().roles(word))
    return tuple(word for word in name if word not in word_class("greeting") and word not in _TITLES)


def with_addressees(scene: Scene, declarations: list[Declaration]) -> list[Declaration]:
    """In "Hi Mag! What is the news?" and "Jory, what now?", the question is put to somebody."""
    found: list[Declaration] = []
    for each in declarations:
        if each.verb == "question" and _HAILING_THE_GM.match(each.text):
            each = structs.replace(each, rest=f"{each.text}?")  # so that it is never put to a creature
        elif each.verb in ("question", "hint"):
            greeted = found and found[-1].word in word_class("greeting") and _called(scene, found[-1].rest)
            name = found.pop().rest if greeted else each.preface or each.text.rpartition(",")[0]
            question = (each.rest or each.text).removeprefix(name).strip(" ,")
            if (who := _called(scene, name)) and who.sheet and (looked_up := _of_the_sheet(who, question)):
                each = structs.replace(each, verb="question", rest=looked_up, preface="")
            elif who and (not who.ally or patterns.fits("to_companions", question)):
                each = Declaration(PUT_TO, each.text, rest=question, preface=name)
            elif found and found[-1].word in word_class("greeting") and talking.speakers(scene.game):
                each = Declaration("talk", each.text, "ask", speech=question)
            elif order := _as_order(scene, each):
                found += order
                continue
        elif each.misspelt and _called(scene, each.misspelt):  # "thank you, Weir" is no slip for "wear"
            each = Declaration(PUT_TO, each.text, rest=each.text.rpartition(",")[0], preface=each.misspelt)
        elif each.verb == UNCLEAR and "," in each.text and not each.preface:
            said, _, name = each.text.rpartition(",")
            each = Declaration(PUT_TO, each.text, rest=said, preface=name) if _called(scene, name) else each
        found.append(each)
    return found


def _of_the_sheet(member: Actor, question: str) -> str:
    """ "Berrin, what spells do you have?" as the GM would be asked it, or "" if only Berrin can say."""
    text = f" {patterns.proper(question)[0]} "
    if having := _HAVING.match(text, 1):
        had = text[having.end() :]
        if patterns.fits("to_companions", had) or is_any(name_words(had), "notion", "tidings", "person"):
            return ""  # an idea, or a family
        if "spell" in had or is_any(name_words(had), "spell", "named_spell"):
            return f"what spells does {member.name} have?"
        return "what do we have?" if had.startswith(("anything", "something")) else f"do we have {had.strip()}?"
    for theirs, ours in _OF_ONESELF.items():
        text = text.replace(f" {theirs} ", f" {ours.format(member.name.lower())} ")
    command = patterns.kind_of("program", text.strip())[0]
    listed = command in ("sheet", "inventory") or command == "party" and text.startswith(" how many")
    return f"{text.strip()}?" if listed else ""


def _as_order(scene: Scene, question: Declaration) -> list[Declaration]:
    """ "Can Jory pick the lock?" is as much a deed as "can I pick the lock?"."""
    asked = _PERMITTING.match(question.text)
    if not asked or not getattr(_called(scene, asked["name"]), "sheet", None):
        return []
    line = f"{asked['name']}, {asked['deed']}"
    deeds = parse_in(scene, line)
    return deeds if all(each.actor and each.verb not in ("improvise", "look", "question") for each in deeds) else []


def addressed(scene: Scene, declaration: Declaration) -> Action | None:
    """For "sexton, let us pass": the words, said to whoever is named first."""
    if not declaration.preface:
        return None
    who = _called(scene, declaration.preface)
    if who is None and not declaration.actor and (absent := met(scene, _name_in(declaration.preface))):
        raise Refusal("elsewhere", who=absent, room=scene.game.world.places[absent.place])
    if who is None or who.ally and declaration.verb == "question":
        return None
    if declaration.verb == PUT_TO:
        return Action("talk", who, text=declaration.rest, word=declaration.word or "ask")
    said = declaration.text.partition(declaration.preface)[2].strip(" ,:")
    request = declaration.verb not in ("talk", UNCLEAR) and not who.ally and not talking.is_invitation(said)
    return Action("persuade" if request else "talk", who, text=declaration.speech or said, word="say")


def sought(scene: Scene, declaration: Declaration) -> Actor | None:
    """Whom the party has met and left behind, if the words are for them."""
    first = next(iter(declaration.phrases), Phrase())
    if declaration.word == "say" or first.link not in ("", "to", "with") or not first.names:
        return None
    resolver, name = Resolver(scene, "talk"), first.names[0]
    who = None if resolver.names_something(name) else met(scene, name)
    return who if who and who.life == "up" and who.place != scene.game.state.room else None


def request(scene: Scene, declaration: Declaration) -> Action | None:
    """In a conversation, "will you help us?" is put to the other party, as is any talk of having what is not here."""
    if raised := _on_their_subject(scene, declaration):
        return raised
    if _is_leave_asked(scene, declaration):
        return Action("talk", talking.listener(scene.game), text=declaration.text, word="ask")
    asked, having = _ASKING.match(declaration.text), declaration.verb == "take"
    if declaration.verb == "go" and not declaration.actor and talking.is_invitation(declaration.text):
        if (invited := talking.listener(scene.game)) and not scene.game.foes or asked:
            return Action("talk", invited, text=declaration.text, word="ask")
    if not (asked or having) or declaration.actor or declaration.preface or not listeners.is_conversing(scene):
        return None
    listener, resolver = talking.listener(scene.game), Resolver(scene, "take")
    names = [name for phrase in declaration.phrases[:1] for name in phrase.names]
    errand = declaration.verb == "go" and any(
        each.link in ("round", "around") and each.names for each in declaration.phrases
    )
    unseen = (declaration.verb in ("improvise", "give") or errand) and not any(map(resolver.matches, names))
    for_us = declaration.verb == "give" and names[:1] in ([("me",)], [("us",)])
    of_you = declaration.verb == "improvise" and "you" in name_words(declaration.text)
    favour = declaration.verb == "aid" or unseen or for_us or of_you
    if asked and favour and not triggers.is_password(scene.game, declaration.text):
        return Action("talk", listener, text=declaration.text, word="ask")
    if not having or not any(declaration.word == "have" or name[0] == "your" for name in names):
        return None
    if any(map(resolver.names_something, names)) or enquiring.knows_of(scene.game, declaration.rest):
        return None
    return Action("talk", listener, text=f"{declaration.rest}?", word="ask")


def _is_leave_asked(scene: Scene, declaration: Declaration) -> bool:
    """As in "may we take the crown?", with somebody there to say."""
    if declaration.verb != "take" or not declaration.text.lower().startswith("may ") or not listeners.is_heard(scene):
        return False
    named = [Resolver(scene, "take").known(name) for phrase in declaration.phrases[:1] for name in phrase.names]
    return any(isinstance(each, Thing) and each.value and not each.on for each in named)


def _on_their_subject(scene: Scene, declaration: Declaration) -> Action | None:
    """ "We'll take the job" and "we're looking for the crown" are no deeds, if the other party can speak of it."""
    begged = _BEGGING.match(declaration.text)
    having = declaration.word in _ACQUIRING and (
        declaration.verb == "improvise" or begged and declaration.verb == "take"
    )
    seeking = declaration.verb == "search" and "looking for" in declaration.text.lower()
    if not (having or seeking) or declaration.actor or not (listener := talking.listener(scene.game)):
        return None
    resolver, names = Resolver(scene, "take"), [name for phrase in declaration.phrases for name in phrase.names]
    if not creatures.speaks(listener) or listener.attitude == "hostile" or any(map(resolver.matches, names)):
        return None
    if enquiring.knows_of(scene.game, declaration.rest):
        return None
    favour = having and begged and listeners.is_conversing(scene)
    apt = topics.topic_for(scene.game, listener, declaration.rest) and (having or listeners.is_conversing(scene))
    return Action("talk", listener, text=declaration.text, word="ask") if favour or apt else None


def appeal(game: Game, line: str) -> Declaration | None:
    """A whole line that is plainly said to whoever is here, though its words could be read as deeds."""
    if '"' in line or " " not in line:
        return None
    if (listener := talking.listener(game)) is None or not creatures.speaks(listener):
        return None
    verb = patterns.challenge_in(line)
    if listener.attitude not in ("wary", "hostile") and (verb != "intimidate" or not _THREATENING.search(line)):
        verb = "persuade" if listener.attitude == "neutral" and patterns.fits("services", line) else ""
    plainly_said = patterns.fits("to_strangers", line) or patterns.fits("refusing", line) or _PUT_TO_THEM.match(line)
    if not (verb or plainly_said) or " then " in line:
        return None
    named = [(part, who) for part in re.split(r"[,.!?]", line) if (who := _called(Scene.of(game), part))]
    if any(who.ally for _, who in named):
        return None
    if verb == "improvise":
        return Declaration(verb, line, "distract", deed="distract them")
    if not verb and patterns.fits("refusing", line):
        if named:
            return Declaration(PUT_TO, line, "no", rest="no", preface=named[0][0])
        return Declaration("no", line)
    if not verb and _ASKING_HELP.match(line) and not named:
        verb = "persuade"
    if verb or not named:
        return Declaration(verb or "talk", line, verb or "say", speech=line.strip())
    return Declaration(PUT_TO, line, rest=line.replace(named[0][0], "", 1).strip(" ,"), preface=named[0][0])


def offer_in(scene: Scene, line: str) -> str:
    """The command that "here's your penny" or "would you take two gold?" comes down to, or ""."""
    if not _OFFERING.search(line) or not talking.listener(scene.game):
        return ""
    verb, name = patterns.offer_in(sentences(line.strip())[-1])
    if name and is_any(name, "money") and any(map(number, name)) and not Resolver(scene, "give").names_something(name):
        return f"offer {' '.join(name)}"
    resolver = Resolver(scene, "give")
    return f"{verb} {' '.join(name)}" if name and resolver.is_carried(resolver.known(name)) else ""


def parting_deed(game: Game, line: str) -> tuple[str, str]:
    """ "We'll be back. Let's go north" is some words and then a deed."""
    *said, last = sentences(line.strip())
    leaving = said and not appeal(game, last) and any(each.verb in _PARTING for each in parse(last)[:1])
    return (" ".join(said), last) if leaving else (line, "")


def overheard(game: Game, declaration: Declaration) -> Action | None:
    """Words that are no deed are said to whoever is listening."""
    listener = talking.listener(game)
    if listener is None or listener.attitude == "hostile":
        return None
    return Action("talk", listener, text=declaration.text, word=declaration.verb or "say")


def _is_only_noise(game: Game, verb: str, said: str) -> bool:
    loud = verb.partition(" ")[0] in word_class("loud")
    heard = (listener := talking.listener(game)) and (creatures.speaks(listener) or verb.partition(" ")[0] != "call")
    return loud and (not heard or said.lower().startswith("for help")) and not triggers.is_password(game, said)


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
        hailed = texts[at] == "to" and texts[at + 1 :] and small_talk.is_a_greeting(rest[: words[at].start])
        if hailed and isinstance(thing := resolver.known(texts[at + 1 :]), Thing):
            return thing, rest[: words[at].start].strip()
    first = declaration.phrases[0] if declaration.phrases else None
    conversing = declaration.word in word_class("conversing") or " " in declaration.word  # "have a word with"
    if first and first.names and first.link in ("to", "with") and conversing:
        found = resolver.resolve(first.names[0], lambda each: Action(action.verb, each))
        if found and not isinstance(found[0], Room):
            return found[0], rest.partition(" about ")[2]
        if first.names[0][-1] not in ("him", "her", "them", "it", "someone", "everyone"):
            raise resolver.not_seen(first.names[0])
    if first and not first.link and first.names and declaration.word in ("ask", "tell") and " about " in rest:
        anybody = first.names[0][-1] in ("me", "us", "around", "him", "her", "them", "someone", "everyone", "more")
        if not anybody and not resolver.resolve(first.names[0], lambda each: Action("examine", each)):
            raise resolver.not_seen(first.names[0])
    if first and first.names and not talking.listener(resolver.game) and resolver.game.mode == "recuperation":
        if enquiring.is_a_townsman(resolver.game, first.names[0][-1]):
            raise resolver.not_seen(first.names[0])
    return None, rest
