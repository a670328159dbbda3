"""One clause as a declaration."""

import re
from itertools import takewhile
from typing import Any

from msgspec import structs

from solo import content
from solo.language import syntax
from solo.language.complements import Token
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.frames import ANY, Parts, frames_in, verbs
from solo.language.kinds import kinds_of
from solo.language.lexicon import DIRECTIONS, Phrasebook, clipped, commands, entries, function_words, word_class
from solo.language.senses import meaning
from solo.language.syntax import Clause
from solo.language.words import COMMA, Line, name_words

REMARK = "remark"  # the verb of a clause that asks for nothing

_SUBJECT = re.compile(
    r"(?:\w+ see )?(?:if|whether) (it|he|she|they|the(?: \w+){1,2}?)(?:'s| is| are| has| have| will)\b"
)
_AS_OBJECT = {"he": "him", "she": "her", "they": "them"}


class ClauseReader:
    def __init__(self, line: Line, tokens: list[Token], start: int, end: int, scene: Phrasebook) -> None:
        """`start` and `end` count the line's words."""
        self.line, self.tokens, self.end, self.scene = line, tokens, end, scene
        self.text = line.typed(start, end)
        self.shape = syntax.clause(tuple([token.type for token in tokens]))

    def declarations(self) -> list[Declaration]:
        shape = self.shape
        if shape.kind in ("deed", "power"):
            found = [self._deed(shape)]
        elif shape.kind == "fragment":
            found = self._fragment()
        else:
            found = [self._question() if shape.kind == "question" else self._command()] if shape.kind else []
        return (
            [self._with_leads(each, shape) for each in found] if shape.leads or shape.extras or shape.purpose else found
        )

    def has_subject(self) -> bool:
        return any(self.tokens[at].type in ("SUBJECT", "ACTOR") for at in self.shape.leads)

    def leads_up_to(self, *deeds: str, ruleless: bool = False) -> bool:
        """Whether it is only a movement towards one of these kinds of deed."""
        if self.shape.kind != "deed" or "verb" in self.scene.roles(verb := self.tokens[self.shape.head].value):
            return False
        frames, parts = frames_in("preliminaries"), self._parts(self.shape)
        if verb == "use" and any("power" in self.scene.roles(name[-1]) for part in parts for name in part.names):
            return False  # one of the party's own is really used
        gesture = ruleless and self.has_subject() and verb not in word_class("maiming")
        return frames.fits(verb, parts, self.scene, deeds) or gesture and frames.fits(ANY, parts, self.scene, deeds)

    def was_intended(self) -> bool:
        """Whether it tells of a plan that "but" may give up: "I was going to knock"."""
        return any(self.tokens[at].value in ("was going to", "were going to", "wanted to") for at in self.shape.leads)

    def retracts(self) -> bool:
        """Whether it takes back the clause before: "I open it, no wait, I listen"."""
        openers = takewhile(lambda token: token.type == "_OPENER", self.tokens)
        return " ".join(token.value for token in openers if token.value != COMMA) in word_class("retraction")

    def _question(self) -> Declaration:
        start = self.tokens[self.shape.head].start
        asked = f"{clipped().get(self.line.words[start], '')} {self.line.typed(start, self.end)}".lstrip()
        return Declaration("question", self.text, rest=asked + "?" * self.line.asks(self.end))

    def _command(self) -> Declaration:
        command = self.tokens[self.shape.head]
        exports = self.line.words[command.start] in ("export", "save") and command.value != "save"
        rest = self.line.following(command.end, self.end)
        return Declaration(command.value, self.text, command.value, rest=f"export {rest}".strip() if exports else rest)

    def _fragment(self) -> list[Declaration]:
        """Words with no verb are speech if quoted, and a journey if they point somewhere."""
        parts, extras = self._parts(self.shape), self._extras(self.shape)
        if self.shape.purpose:
            extras["purpose"] = _as_purpose(self._purpose(self.shape.purpose))
        if extras.get("speech"):
            return [Declaration("talk", self.text, "say", _phrases(parts), **extras)]
        words = [word for part in parts for name in part.names or ((part.link,),) for word in name]
        if words and DIRECTIONS.issuperset(words):
            joined = "".join(words)
            ways = [joined] if len(joined) > 2 and joined in DIRECTIONS else words
            return [Declaration("go", self.text, "go", (Phrase(names=((way,),)),), **extras) for way in ways]
        headed = parts[1:] and parts[0].names and words[0] in DIRECTIONS  # "west through the arch"
        link = parts[1 if headed else 0].link if parts else ""
        verb = "go" if link in word_class("path") else "follow" if link == "after" else UNCLEAR
        return [Declaration(verb, self.text, verb, _phrases(parts), **extras)]

    def _deed(self, shape: Clause) -> Declaration:
        verb, extras = self.tokens[shape.head], self._extras(shape)
        action, word, parts = self._action(verb, self._parts(shape), self._mood(shape))
        first = parts[0].names if parts else ()
        deed = Declaration(
            action,
            self.text,
            word,
            _phrases(parts),
            rest=self.line.typed(verb.start if verb.type == "POWER" else verb.end, self.end),
            deed=self.line.typed(verb.start, self.end),
            misspelt=self.line.words[verb.start] if verb.type == "GUESS" else "",
            strange=verb.type == "STRANGE",
            negated=bool(first) and first[0][0] in ("nothing", "nobody", "none", "neither"),
            **extras,
        )
        if action == "question":
            return Declaration("question", self.text, rest=f"{self.text}?")
        if shape.purpose:
            deed = _for_purpose(deed, verb.value, self._purpose(shape.purpose), self.scene)
        return self._for_finding(deed) if deed.purpose and shape is self.shape else deed

    def _for_finding(self, deed: Declaration) -> Declaration:
        """ "I check if there are tracks" is a search, and "I check if the door is hot" examines the door."""
        hope = name_words(deed.purpose)
        if _is_readied(deed, hope):
            return structs.replace(deed, verb="wait", word="hold")
        only_moves = deed.verb not in ("go", "touch", "push") and hope[:2] in (("and", "see"), ("to", "see"))
        if only_moves and self.leads_up_to("any"):
            deed = structs.replace(deed, verb="look", word="look", phrases=())
        if deed.verb not in ("look", "examine") or any(phrase.names for phrase in deed.phrases):
            return deed
        if action := _by_finding(hope):
            return structs.replace(deed, verb=action, phrases=())
        if subject := _SUBJECT.match(" ".join(hope)):
            name = tuple(_AS_OBJECT.get(subject[1], subject[1]).split())
            return structs.replace(deed, verb="examine", phrases=(Phrase(names=(name,)),))
        return deed

    def _action(self, verb: Token, parts: Parts, mood: str) -> tuple[str, str, Parts]:
        """The action, the player's own word for it, and the parts that are not idiom."""
        word = verb.value
        if verb.type == "POWER":
            name = tuple(word.split())
            action = "roll" if word in word_class("skill") and "power" not in self.scene.roles(*name) else "cast"
            return action, action, (Phrase(names=(name,)), *parts)
        if verb.type == "GUESS" and word in DIRECTIONS:
            return "go", "go", (Phrase(names=((word,),)), *parts)
        if verb.type == "GUESS" and word not in verbs():
            return next(iter(commands("alone").roles(word) or commands("leading").roles(word)), UNCLEAR), word, parts
        sense = meaning(word, parts, self.scene, mood)
        return sense.action, sense.action if word == "like" else _own_verb(word, sense.idiom), sense.parts

    def _purpose(self, shape: Clause) -> Declaration:
        return self._with_leads(self._deed(shape), shape)

    def _extras(self, shape: Clause) -> dict[str, Any]:
        """What the words after a verb say besides their objects."""
        found = {}
        for at in shape.extras:
            token = self.tokens[at]
            if token.type == "ASIDE":
                found["purpose"] = self.line.typed(token.start, token.end)
            elif token.type in ("MANNER", "ACTOR"):
                found[token.type.lower()] = token.value
            else:
                found["speech"] = self.line.quotation(token.start)
        return found

    def _with_leads(self, declaration: Declaration, shape: Clause) -> Declaration:
        changes: dict[str, Any] = {}
        for at in shape.leads:
            lead = self.tokens[at]
            if lead.type == "NOT" and declaration.verb != "release":  # "I stop raging" is a deed
                changes["negated"] = True
            elif lead.type == "SUBJECT" and self.line.words[lead.start - 1] == COMMA:
                changes.pop("negated", None)  # a fresh start: "I don't like this, I run"
            elif lead.type in ("MANNER", "ACTOR"):
                changes[lead.type.lower()] = lead.value
            elif lead.type == "PREFACE":
                changes["preface"] = self.line.typed(lead.start, lead.end)
        if declaration.word == "want" and changes.get("negated"):
            changes["verb"] = REMARK
        elif declaration.verb == "go" and changes.get("manner", declaration.manner) == "quietly":
            changes |= {"verb": "sneak", "manner": ""}
        return structs.replace(declaration, **changes)

    def _mood(self, shape: Clause) -> str:
        """The table of lexicon/moods.toml that the lead-ins call for, or "" for a bare command."""
        leads = [lead for at in shape.leads if (lead := self.tokens[at]).type in ("SUBJECT", "HELPER", "NOT")]
        if not leads:
            return ""
        kind, said, first = leads[-1].type, leads[-1].value, leads[-1].value.partition(" ")[0]
        if kind == "NOT":
            return "stopping" if said in ("stop", "quit") else "any"
        if first in ("can", "could", "may"):
            return "asking" if kind == "SUBJECT" else "any"
        if kind == "HELPER" or first == "let":
            return "wishing" if said == "would" else "intending"
        return "stating" if said in ("i", "we") else "any"

    def _parts(self, shape: Clause) -> Parts:
        parts = []
        for part in shape.parts:
            if isinstance(part, int):
                parts.append(Phrase(self.tokens[part].value))
            else:
                parts.append(Phrase("", tuple(map(self._name, part.named)), tuple(map(self._name, part.excepted))))
        return tuple(parts)

    def _name(self, span: slice) -> Words:
        words = self.line.words[self.tokens[span.start].start : self.tokens[span.stop - 1].end]
        return tuple(word for word in words if word != COMMA) if COMMA in words else words


def _is_readied(deed: Declaration, condition: Words) -> bool:
    """Whether something is only held in readiness: "I hold my axe until it shows"."""
    awaited = condition[:1] in (("until",), ("till",)) or deed.phrases[-1:] == (Phrase("for"),)  # "for when it shows"
    return awaited and deed.word in word_class("readying") and deed.verb in ("take", "equip", "cast")


def _by_finding(hope: Words) -> str:
    """The action that a look is, if it is made in this hope, or ""."""
    said, table = f" {' '.join(hope)} ", content.data("lexicon/findings")
    return next((action for action in table if any(f" {each} " in said for each in entries(table[action]))), "")


def _as_purpose(deed: Declaration) -> str:
    return f"{'not ' * deed.negated}to {deed.deed}"


def _for_purpose(means: Declaration, verb: str, purpose: Declaration, scene: Phrasebook) -> Declaration:
    """In "use the bar to force it" and "reach out to touch it", the purpose is the deed."""
    first = means.phrases[0].names[0] if means.phrases and means.phrases[0].names else ()
    explained = structs.replace(means, purpose=_as_purpose(purpose))
    if verb == "get" and (
        first and "person" in kinds_of(first, scene) or means.rest.lower().startswith(("him to", "them to"))
    ):
        return structs.replace(explained, verb="persuade", word="persuade")
    if purpose.verb == REMARK or purpose.word == "see" and not purpose.phrases:
        return explained
    if (
        (means.verb == "use" and verb != "try" or verb == "use" and means.verb in ("improvise", "roll"))
        and first
        and not purpose.negated
    ):
        phrases = (*(purpose.phrases or means.phrases[1:]), Phrase("with", means.phrases[0].names))
        return structs.replace(purpose, phrases=phrases, deed=means.deed, manner=purpose.manner or means.manner)
    going_nowhere = not any(phrase.names for phrase in means.phrases) and means.verb not in ("flee", "wait")
    only_effort = means.verb == "improvise" and not means.phrases[1:] and "effort" in kinds_of(first, scene)
    return purpose if going_nowhere and verb in word_class("reaching") or only_effort else explained


def _own_verb(verb: str, idiom: Words) -> str:
    """ "Pick it up" is "pick up", and "give it a shove" is "shove"."""
    if not idiom:
        return verb
    if verb in word_class("light_verb") and idiom[0] in verbs() and not function_words().roles(idiom[0]):
        return idiom[0]
    return f"{verb} {idiom[0]}"


def _phrases(parts: Parts) -> tuple[Phrase, ...]:
    """Each preposition joined to the objects after it."""
    phrases: list[Phrase] = []
    for part in parts:
        if part.names and phrases and not phrases[-1].names:
            phrases[-1] = Phrase(phrases[-1].link, part.names, part.excepted)
        else:
            phrases.append(part)
    return tuple(phrases)
