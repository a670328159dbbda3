"""From a typed line to its declarations."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedInput
from msgspec import structs

from solo.errors import InputError
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Vocabulary, Words
from solo.language.frames import Part, meaning, preliminaries, verbs
from solo.language.lexicon import DIRECTIONS, commands, function_words, word_class
from solo.language.tagging import Tagger
from solo.language.words import COMMA, name_words, split

LONGEST_LINE = 1000
Node = Any  # a Lark tree, whose children may be trees, tokens or None
_NO_SCENE = Vocabulary()
_REMARK = "remark"
_COMMENT = re.compile(r"(\w+ , )?(what an?|(this|that|it|s?he|they)( \w+)? (is|are|was|(look|seem|sound|feel)s?)) ")


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise InputError(f"a line can be at most {LONGEST_LINE:,} characters long")


def parse(line: str, vocabulary: Vocabulary | None = None) -> list[Declaration]:
    """The line's declarations in order. A clause that is not understood has the verb UNCLEAR."""
    check_length(line)
    if line.strip() == "?":
        return [Declaration("help", "?", "help")]
    return list(_declarations(line, vocabulary or _NO_SCENE))


@lru_cache(maxsize=1024)
def _declarations(line: str, vocabulary: Vocabulary) -> tuple[Declaration, ...]:
    return tuple(_Reader(line, vocabulary).declarations())


class _Reader:
    def __init__(self, line: str, vocabulary: Vocabulary) -> None:
        self.line = line
        self.words = split(line)
        self.tagger = Tagger(line, self.words, vocabulary)

    def declarations(self) -> list[Declaration]:
        try:
            children: list[Any] = self.tagger.tree().children
        except UnexpectedInput:
            return [Declaration(UNCLEAR, self.line.strip())]
        joins = children[1::2]
        starts = [0, *(join.end_pos for join in joins)]
        ends = [*(join.start_pos for join in joins), len(self.words)]
        found: list[Declaration] = []
        leads_up = False
        for clause, join, start, end in zip(children[::2], [None, *joins], starts, ends, strict=True):
            *leads, core = clause.children
            if core is None:
                continue
            earlier = found[-1] if found and join != "." else None
            for declaration in self._core(core, end):
                declaration = self._with_leads(declaration, leads, self._typed(start, end), earlier, join)
                if _is_comment(declaration):
                    declaration = structs.replace(declaration, verb=_REMARK)
                elif earlier and not declaration.rest and declaration.verb in word_class("elliptical"):
                    declaration = structs.replace(declaration, phrases=_last_object(earlier))
                if leads_up and earlier and declaration.verb not in (UNCLEAR, _REMARK) and not declaration.negated:
                    declaration = _with_antecedent(declaration, found.pop())
                found.append(declaration)
                leads_up = self._leads_up(core)
        meant = [each for each in found if each.verb != _REMARK]
        return meant or [Declaration(UNCLEAR, each.text) for each in found[:1]]

    def _typed(self, start: int, end: int) -> str:
        """The line from one word up to another, with any signs between them that are not words."""
        if start >= end:
            return ""
        stop = self.words[end].start if end < len(self.words) else len(self.line)
        return self.line[self.words[start].start : max(stop, self.words[end - 1].end)].strip(" ,:\t")

    def _after(self, start: int, end: int) -> str:
        """The same, but from where the word before ends, so that no leading sign is lost."""
        stop = self.words[end].start if end < len(self.words) else len(self.line)
        return self.line[self.words[start - 1].end : stop].strip(" ,:\t")

    def _with_leads(
        self, declaration: Declaration, leads: list[Token], text: str, earlier: Declaration | None, join: str | None
    ) -> Declaration:
        changes: dict[str, Any] = {"text": text}
        if earlier and not any(lead.type in ("SUBJECT", "ACTOR") for lead in leads):
            changes["actor"] = earlier.actor
            changes["negated"] = earlier.negated and join == "and"
        for lead in leads:
            if lead.type == "NOT":
                changes["negated"] = True
            elif lead.type in ("MANNER", "ACTOR"):
                changes[lead.type.lower()] = lead.value
            elif lead.type == "PREFACE":
                changes["preface"] = self._typed(*_span(lead))
        changes["negated"] = changes.get("negated") or declaration.negated
        return _in_the_light_of(leads, structs.replace(declaration, **changes))

    def _core(self, core: Node, end: int) -> Iterator[Declaration]:
        first = core.children[0]
        if core.data == "question":
            mark = self.line[self.words[end].start : self.words[end].end] if end < len(self.words) else ""
            yield Declaration("question", "", rest=self._typed(first.start_pos, end) + "?" * ("?" in mark))
        elif core.data == "command":
            exports = self.words[first.start_pos].text in ("export", "save") and first.value != "save"
            rest = self._after(first.end_pos, end)
            yield Declaration(first.value, "", first.value, rest=f"export {rest}".strip() if exports else rest)
        elif core.data == "fragment":
            yield from self._fragment(self._complement(core.children, end)[0], _parts(core.children))
        else:
            deed = self._deed(core, end)
            looking = deed.purpose.lower().startswith("and see") and self._leads_up(core)  # "I turn and see if..."
            yield structs.replace(deed, verb="look", word="look", phrases=()) if looking else deed

    def _deed(self, deed: Node, end: int) -> Declaration:
        verb, *complement = deed.children
        word, parts = verb.value, _parts(complement)
        declaration, purpose = self._complement(complement, end)
        if deed.data == "power":
            name = tuple(word.split())
            is_skill = word in word_class("skill") and "power" not in self.tagger.scene.roles(*name)
            action, word = ("roll", "roll") if is_skill else ("cast", "cast")
            parts = (Phrase(names=(name,)), *parts)
        elif word in DIRECTIONS and verb.type == "GUESS":
            action, word, parts = "go", "go", (Phrase(names=((word,),)), *parts)
        elif sense := meaning(word, parts, self.tagger.scene):
            action, parts = sense.action, sense.parts
            word = _own_verb(word, sense.idiom)
        else:
            action = next(iter(commands("alone").roles(word) or commands("leading").roles(word)), "improvise")
            action = action if verb.type == "GUESS" else "improvise"
        declaration = structs.replace(
            declaration,
            verb=action,
            word=word,
            phrases=_phrases(parts),
            rest=self._typed(verb.start_pos if deed.data == "power" else verb.end_pos, end),
            deed=self._typed(verb.start_pos, end),
            misspelt=self.words[verb.start_pos].text if verb.type == "GUESS" else "",
            strange=verb.type == "STRANGE",
            negated=any(
                name[0] in ("nothing", "nobody", "none", "neither") for part in parts[:1] for name in part.names
            ),
        )
        return self._for_purpose(declaration, verb.value, purpose) if purpose else declaration

    def _complement(self, children: list[Any], end: int) -> tuple[Declaration, Declaration | None]:
        """What the words after a verb say besides their objects, and the deed that is their purpose."""
        found: dict[str, Any] = {}
        purpose = None
        for child in children:
            if isinstance(child, Tree) and child.data == "purpose":
                *leads, deed = list[Node](child.children)
                purpose = self._with_leads(self._deed(deed, end), leads, "", None, None)
                found["purpose"] = f"{'not ' * purpose.negated}to {purpose.deed}"
            elif isinstance(child, Token) and child.type == "ASIDE":
                found["purpose"] = self._typed(*_span(child))
            elif isinstance(child, Token) and child.type == "MANNER":
                found["manner"] = child.value
            elif isinstance(child, Token) and child.type == "QUOTE":
                quote = self.words[_span(child)[0]]
                found["speech"] = self.line[quote.start + 1 : quote.end].rstrip("\"'”’»“").strip()
        return Declaration(UNCLEAR, "", **found), purpose

    def _for_purpose(self, means: Declaration, verb: str, purpose: Declaration) -> Declaration:
        """In "use the bar to force it" and "reach out to touch it", the purpose is the deed."""
        first = means.phrases[0].names[0] if means.phrases and means.phrases[0].names else ()
        if means.verb == "use" and verb != "try" and first and purpose.verb != _REMARK and not purpose.negated:
            tool = Phrase("with", means.phrases[0].names)
            phrases = (*(purpose.phrases or means.phrases[1:]), tool)
            return structs.replace(purpose, phrases=phrases, deed=means.deed, manner=purpose.manner or means.manner)
        going_nowhere = not any(phrase.names for phrase in means.phrases) and means.verb != "flee"
        if going_nowhere and verb in word_class("reaching") and purpose.verb != _REMARK:
            return purpose
        return means

    def _fragment(self, said: Declaration, parts: tuple[Part, ...]) -> Iterator[Declaration]:
        """Words with no verb are speech if quoted, and a journey if they point somewhere."""
        words = [word for part in parts for name in part.names or ((part.link,),) for word in name]
        if said.speech:
            yield structs.replace(said, verb="talk", word="say", phrases=_phrases(parts))
        elif words and all(word in DIRECTIONS for word in words):
            joined = "".join(words)
            for word in [joined] if len(joined) > 2 and joined in DIRECTIONS else words:
                yield structs.replace(said, verb="go", word="go", phrases=(Phrase(names=((word,),)),))
        elif parts and parts[0].link in word_class("path"):
            yield structs.replace(said, verb="go", word="go", phrases=_phrases(parts))
        else:
            yield structs.replace(said, phrases=_phrases(parts))

    def _leads_up(self, core: Node) -> bool:
        if core.data != "deed" or core.children[0].value not in preliminaries():
            return False
        return bool(preliminaries().sense(core.children[0].value, _parts(core.children[1:]), self.tagger.scene))


def _in_the_light_of(leads: list[Token], declaration: Declaration) -> Declaration:
    """A few verbs mean something else after certain lead-ins."""
    verb, word, negated = declaration.verb, declaration.word, declaration.negated
    if word == "have" and verb == "take" and leads and leads[-1] in ("i", "we") or word == "want" and negated:
        return structs.replace(declaration, verb=_REMARK)  # unlike "can I have it?" and "I want it"
    if word == "like" and "would" in leads:
        return structs.replace(declaration, verb="take")
    if verb == "go" and declaration.manner == "quietly":
        return structs.replace(declaration, verb="sneak", manner="")
    if word in ("concentrate", "rage", "be") and ("stop" in leads or "quit" in leads):
        return Declaration("release", declaration.text, "release", actor=declaration.actor)
    return declaration


def _is_comment(declaration: Declaration) -> bool:
    """ "This is creepy" and "what a mess" ask for nothing, and must not hold up the rest of the line."""
    if declaration.verb not in (UNCLEAR, "question") or declaration.rest.endswith("?"):
        return False
    said = name_words(declaration.rest or declaration.text)
    return not word_class("exclaiming").isdisjoint(said[:1]) or _COMMENT.match(" ".join(said)) is not None


def _span(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def _last_object(declaration: Declaration) -> tuple[Phrase, ...]:
    """What is left unsaid in "take the potion and drink"."""
    return tuple(Phrase(names=phrase.names[-1:]) for phrase in declaration.phrases if phrase.names)[-1:]


def _with_antecedent(declaration: Declaration, preliminary: Declaration) -> Declaration:
    """ "I take my staff and swing it" is "I swing my staff"."""
    named = [name for phrase in preliminary.phrases for name in phrase.names]
    for at, phrase in enumerate(declaration.phrases):
        if named and phrase.names in ((("it",),), (("them",),), (("him",),), (("her",),)):
            phrases = list(declaration.phrases)
            phrases[at] = structs.replace(phrase, names=(named[-1],))
            return structs.replace(declaration, phrases=tuple(phrases))
    return declaration


def _own_verb(verb: str, idiom: Words) -> str:
    """ "Pick it up" is "pick up", and "give it a shove" is "shove"."""
    if not idiom:
        return verb
    if verb in word_class("light_verb") and idiom[0] in verbs() and not function_words().roles(idiom[0]):
        return idiom[0]
    return f"{verb} {idiom[0]}"


def _parts(children: list[Any]) -> tuple[Part, ...]:
    parts = []
    for child in children:
        if isinstance(child, Tree) and child.data == "objects":
            named, excepted = child.children
            parts.append(Phrase("", _names(named), _names(excepted) if excepted else ()))
        elif isinstance(child, Token) and child.type == "LINK":
            parts.append(Phrase(child.value))
    return tuple(parts)


def _names(group: Node) -> tuple[Words, ...]:
    return tuple(tuple(_leaves(phrase)) for phrase in group.children)


def _leaves(phrase: Node) -> Iterator[str]:
    while phrase:
        children, phrase = phrase.children, None
        for child in children:
            if isinstance(child, Tree):
                phrase = child
            else:
                yield from (word for word in child.value.split() if word != COMMA)


def _phrases(parts: tuple[Part, ...]) -> tuple[Phrase, ...]:
    """Each preposition joined to the objects after it."""
    phrases: list[Phrase] = []
    for part in parts:
        if part.names and phrases and not phrases[-1].names:
            phrases[-1] = structs.replace(part, link=phrases[-1].link)
        else:
            phrases.append(part)
    return tuple(phrases)
