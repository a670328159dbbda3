"""One clause as a declaration."""

from typing import Any

from msgspec import structs

from solo.language import syntax
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.frames import Parts, verbs
from solo.language.lexicon import DIRECTIONS, Phrasebook, commands, function_words, word_class
from solo.language.senses import is_preliminary, meaning
from solo.language.syntax import Clause
from solo.language.tagging import Token
from solo.language.words import COMMA, Line

REMARK = "remark"  # the verb of a clause that asks for nothing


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

    def leads_up(self) -> bool:
        """Whether it is only a movement towards whatever deed follows."""
        shape = self.shape
        return shape.kind == "deed" and is_preliminary(self.tokens[shape.head].value, self._parts(shape), self.scene)

    def _question(self) -> Declaration:
        asked = self.line.typed(self.tokens[self.shape.head].start, self.end)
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
        verb = "go" if parts and parts[0].link in word_class("path") else UNCLEAR
        return [Declaration(verb, self.text, verb, _phrases(parts), **extras)]

    def _deed(self, shape: Clause) -> Declaration:
        verb, extras = self.tokens[shape.head], self._extras(shape)
        action, word, parts = self._action(verb, self._parts(shape))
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
            negated=not {"nothing", "nobody", "none", "neither"}.isdisjoint([name[0] for name in first]),
            **extras,
        )
        if shape.purpose:
            return _for_purpose(deed, verb.value, self._purpose(shape.purpose))
        if extras and deed.purpose.lower().startswith("and see") and shape is self.shape and self.leads_up():
            return structs.replace(deed, verb="look", word="look", phrases=())  # "I turn and see if..."
        return deed

    def _action(self, verb: Token, parts: Parts) -> tuple[str, str, Parts]:
        """The action, the player's own word for it, and the parts that are not idiom."""
        word = verb.value
        if verb.type == "POWER":
            name = tuple(word.split())
            action = "roll" if word in word_class("skill") and "power" not in self.scene.roles(*name) else "cast"
            return action, action, (Phrase(names=(name,)), *parts)
        if verb.type == "GUESS" and word in DIRECTIONS:
            return "go", "go", (Phrase(names=((word,),)), *parts)
        if sense := meaning(word, parts, self.scene):
            return sense.action, _own_verb(word, sense.idiom), sense.parts
        guessed = (*commands("alone").roles(word), *commands("leading").roles(word)) if verb.type == "GUESS" else ()
        return next(iter(guessed), "improvise"), word, parts

    def _purpose(self, shape: Clause) -> Declaration:
        return self._with_leads(self._deed(shape), shape)

    def _extras(self, shape: Clause) -> dict[str, Any]:
        """What the words after a verb say besides their objects."""
        found = {}
        for at in shape.extras:
            token = self.tokens[at]
            if token.type == "ASIDE":
                found["purpose"] = self.line.typed(token.start, token.end)
            elif token.type == "MANNER":
                found["manner"] = token.value
            else:
                found["speech"] = self.line.quotation(token.start)
        return found

    def _with_leads(self, declaration: Declaration, shape: Clause) -> Declaration:
        leads = [self.tokens[at] for at in shape.leads]
        changes: dict[str, Any] = {}
        for lead in leads:
            if lead.type == "NOT":
                changes["negated"] = True
            elif lead.type in ("MANNER", "ACTOR"):
                changes[lead.type.lower()] = lead.value
            elif lead.type == "PREFACE":
                changes["preface"] = self.line.typed(lead.start, lead.end)
        return _in_the_light_of([lead.value for lead in leads], structs.replace(declaration, **changes))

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


def _as_purpose(deed: Declaration) -> str:
    return f"{'not ' * deed.negated}to {deed.deed}"


def _for_purpose(means: Declaration, verb: str, purpose: Declaration) -> Declaration:
    """In "use the bar to force it" and "reach out to touch it", the purpose is the deed."""
    first = means.phrases[0].names[0] if means.phrases and means.phrases[0].names else ()
    if means.verb == "use" and verb != "try" and first and purpose.verb != REMARK and not purpose.negated:
        tool = Phrase("with", means.phrases[0].names)
        phrases = (*(purpose.phrases or means.phrases[1:]), tool)
        return structs.replace(purpose, phrases=phrases, deed=means.deed, manner=purpose.manner or means.manner)
    going_nowhere = not any(phrase.names for phrase in means.phrases) and means.verb != "flee"
    if going_nowhere and verb in word_class("reaching") and purpose.verb != REMARK:
        return purpose
    return structs.replace(means, purpose=_as_purpose(purpose))


def _in_the_light_of(leads: list[str], declaration: Declaration) -> Declaration:
    """A few verbs mean something else after certain lead-ins."""
    verb, word, negated = declaration.verb, declaration.word, declaration.negated
    if word == "have" and verb == "take" and leads and leads[-1] in ("i", "we") or word == "want" and negated:
        return structs.replace(declaration, verb=REMARK)  # unlike "can I have it?" and "I want it"
    if word == "like" and "would" in leads:
        return structs.replace(declaration, verb="take")
    if verb == "go" and declaration.manner == "quietly":
        return structs.replace(declaration, verb="sneak", manner="")
    if word in ("concentrate", "rage", "be") and ("stop" in leads or "quit" in leads):
        return Declaration("release", declaration.text, "release", actor=declaration.actor)
    return declaration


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
