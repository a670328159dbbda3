"""The lexer: it gives each word the first of its readings that the grammar can accept where it stands."""

from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from solo.language import syntax
from solo.language.complements import ComplementTagger, Reading, Token
from solo.language.frames import verbs
from solo.language.kinds import DICE
from solo.language.lexicon import DIRECTIONS, clipped, commands, word_class
from solo.language.lookahead import MANNERS
from solo.language.spelling import common_verbs, corrected, is_english
from solo.language.words import COMMA, QUOTED, STOP

_NOT_SAID = ("let", "because", "go")


class Tagger(ComplementTagger):
    """Reads one line."""

    def tokens(self) -> list[Token]:
        """Raises lark.UnexpectedInput."""
        tokens = []
        stack, expected = syntax.start()
        at, words = 0, self.words
        while at < len(words):
            readings = self._before_verb(at) if "VERB" in expected else self._after_verb(at, "TEXT" in expected)
            for terminal, end, value in readings:
                if terminal in expected:
                    tokens.append(Token(terminal, value or " ".join(words[at:end]), at, end))
                    self._remember(tokens[-1])
                    stack, expected = syntax.after(stack, terminal)
                    at = end
                    break
            else:
                at += 1
        return tokens

    def _remember(self, token: Token) -> None:
        if token.type == "JOIN":
            self._clause, self._verb = [], ""
        elif token.type != "_OPENER":
            self._clause.append(token)
        if token.type in ("VERB", "GUESS", "COMMAND") and self._verb not in word_class("speech"):
            self._verb = token.value

    def _before_verb(self, at: int) -> Iterator[Reading]:
        word = self.word(at)
        if word == STOP and not self._is_named(at):
            yield "JOIN", at + 1, ""
        if word == COMMA:
            yield "_OPENER", at + 1, ""
        if word in _command_words():
            yield from self._commands(at)
        if at in self.roles or word in self.scene.first_words:
            start, end, deed = self.actor(at)
            if deed and not self._is_put_to(deed):
                yield "ACTOR", deed, " ".join(self.words[start:end])
        if end := self.power_end(at):
            yield "POWER", end, ""
        if word in clipped() and self._is_clipped_question(at) or word == "do" and self._is_general_question(at):
            yield "QUESTION", self.sentence_end(at), ""
        if at in self.roles or self.helper_end(at) or self.past_openers(at) > at:
            yield from self._leads(at)
        yield from self._verbs(at)
        if end := self._preface_end(at):
            yield "PREFACE", end, ""
        yield from self._unknown_verbs(at)
        if not self._clause and self._is_asked(at) and self.sentence_end(at) > at + 2:
            yield "QUESTION", self.sentence_end(at), ""
        yield from self._after_verb(at, False)
        yield "STRANGE", at + 1, ""  # a purpose must have its verb

    def _is_clipped_question(self, at: int) -> bool:
        if not self._is_fresh() or self.end_of(at, "helper", "opener"):
            return False
        return self._is_asked(at) or self.word(at + 1) in ("any", "anything")

    def _is_general_question(self, at: int) -> bool:
        """Whether "do" asks about a kind of thing: "do crabs bite?"."""
        plural = self.word(at + 1).endswith("s") and self.is_content(at + 1)
        return plural and self._is_fresh() and self._is_asked(at) and bool(self.verb(at + 2)[0])

    def _is_put_to(self, at: int) -> bool:
        """Whether a name is followed by a question, and not by an order: "Jory, do you know her?"."""
        end = self.end_of(at, "question")
        return end > self.subject_end(at) and self.word(at - 1) == COMMA and not self._is_command_to_act(at, end)

    def _commands(self, at: int) -> Iterator[Reading]:
        command, end = self.command(at)
        if self.word(at - 1) == "and" and self.word(at) in ("help", "explain", "suggest"):
            return  # "I run over and help"
        if command and (
            not self._clause or command not in ("yes", "no") and end > at + 1 or command in ("undo", "again")
        ):
            yield "COMMAND", end, command
        for command, end in commands("leading").at(self.words, at):
            anywhere = command in ("reroll", "note") or command == "control" and self.scene_end(end, "member")
            if anywhere or not self._clause:
                yield "COMMAND", end, command

    def _leads(self, at: int) -> Iterator[Reading]:
        """Of the readings as a lead-in or the start of a question, the one that covers most words."""
        found: list[Reading] = []
        if end := self.subject_end(at):
            found.append(("SUBJECT", end, ""))
            asked = self.end_of(at, "asking")
            if asked and self.word(asked) == COMMA and self.end_of(asked + 1, "question"):
                found.append(("_OPENER", asked, ""))
        if (end := self.end_of(at, "not")) and (not self.end_of(at, "ing_not") or self.word(end).endswith("ing")):
            found.append(("NOT", end, ""))
        if self.word(at) == "no" and self.verb(at + 1)[0] and self.ends_clause(at + 2):
            found.append(("NOT", at + 1, ""))  # "no shooting"
        if (end := self.end_of(at, "question")) and self._is_fresh() and not self._is_command_to_act(at, end):
            broken = 0 if self.subject_end(at) else self._restart(at)
            found.append(("_OPENER", broken, "") if broken else ("QUESTION", end, ""))
        if end := self.helper_end(at):
            found.append(("HELPER", end, ""))
        for role, end in self.roles.get(at, ()):
            if role in MANNERS and not self.is_last(end):
                found.append(("MANNER", end, role))
        if (end := self._opener_end(at)) and self._opens(at, end):
            found.append(("_OPENER", end, ""))
        if (end := self.end_of(at, "interjection")) and self.word(end) == COMMA:
            halting = self._clause and self.word(at - 1) == COMMA  # "I'm going to, wait, run"
            if halting or self.end_of(end + 1, "subject", "question", "opener", "not"):
                found.append(("_OPENER", end, ""))
        for terminal, end, value in sorted(found, key=itemgetter(1), reverse=True):
            yield terminal, self.sentence_end(at) if terminal == "QUESTION" else end, value

    def _is_fresh(self) -> bool:
        return all(token.type == "PREFACE" for token in self._clause)

    def _restart(self, at: int) -> int:
        """Where a question breaks off for a fresh start: "do I, can I search?"."""
        broken = next((end for end in range(at + 1, at + 5) if self.word(end) in (COMMA, STOP)), 0)
        subject = broken and self.word(broken) == COMMA and self.subject_end(self.past_openers(broken))
        return broken if subject and self.verb_ahead(subject, wary=False) else 0

    def _is_command_to_act(self, at: int, end: int) -> bool:
        """ "Will open it", "when it turns, run" and "can I tell him?" only look like questions."""
        if self.word(end - 1) == "tell" and self.word(end) in ("you", "him", "her", "them", "everyone", "my"):
            return True
        if self._is_asked(at):
            return False
        modal = self.end_of(at, "helper", "ing_helper")
        return bool(
            modal and self.verb_ahead(modal, wary=True) or self.end_of(at, "condition") and self._preface_end(at)
        )

    def _opener_end(self, at: int) -> int:
        return self.end_of(at, "opener", "filler") or (at + 1 if self.past_openers(at) > at else 0)

    def _opens(self, at: int, end: int) -> bool:
        """ "Second" opens "second, we run" and not "second door"."""
        after = self.past_openers(end)
        if self.word(at) in verbs() and end == at + 1 and self.end_of(end, "pronoun") and self._clause:
            return False  # "I double it"
        if self._clause or self.word(end) == COMMA:
            return not self.is_last(end)
        return not self._is_named(at) and bool(
            self.starts_clause(end, wary=False)
            or self.end_of(after, "question", "link", "article")
            or self.command(end)[0]
            or self.power_end(after)
            or self.end_of(at, "and", "then", "but")
        )

    def _verbs(self, at: int) -> Iterator[Reading]:
        if (after := self.end_of(at, "quotative")) and (self._clause or self.word(at - 1) == "and"):
            if self.word(after) == QUOTED or self.word(after) == COMMA and self._is_speech(after + 1):
                yield "VERB", after, "say"
        if self._clause and self.word(at) in word_class("uttering") and self._is_uttered(at + 1):
            yield "VERB", at + 1, "say"
        verb, end = self.verb(at)
        named = self.scene_end(at, "name")
        only_noun = self.word(end) == STOP and verb in word_class("nouny") and not verbs().stands_alone(verb)
        bare_name = named > end and self.is_last(named) or only_noun and not self.scene_end(at, "verb")
        if verb and (self._clause or self.word(at) not in DIRECTIONS and self.word(at) != "back" and not bare_name):
            yield "VERB", end, verb

    def _is_uttered(self, at: int) -> bool:
        """Whether words follow a cry, and not the next of several deeds: "I hiss, get down"."""
        if self.word(at) != COMMA:
            return self.word(at) == QUOTED
        told = self.is_gerund(at + 1) or {"and", "then", "my", "i"} & set(self.words[at : self.sentence_end(at)])
        return self._is_speech(at + 1) and not told

    def _is_speech(self, at: int) -> bool:
        if self.is_direction(at) or self._clause and self._clause[-1].value == "let us":
            return False
        narrated = self._clause[-1].value == "i" if self._clause else "i" in self.words[: at - 1]
        if narrated and self.word(at) in (
            "ok",
            "okay",
            "yeah",
            "really",
            "thanks",
            "thank",
            "maybe",
            "sorry",
            "please",
        ):
            return True  # "I go, okay", but not "let's go, okay"
        return not (self.is_last(at) or self.end_of(at, "filler", "and", "but", "then") or self.word(at) in _NOT_SAID)

    def _preface_end(self, at: int) -> int:
        """Where words that come before the real clause end: "if it moves, ...", "with that I ..."."""
        if self._clause or self.is_direction(at) or self.word(at) == QUOTED:
            return 0
        last = self.sentence_end(at)
        if self.word(at) in word_class("path") and self.words[last - 2 : last] in (("we", "go"), ("i", "go")):
            return 0  # "down the hatch we go"
        for end in range(at + 1, last):
            if self.word(end) == COMMA and (self.starts_clause(end, wary=False) or self.end_of(end + 1, "question")):
                return end
            relative = self.end_of(end - 1, "aside", "condition") or self.word(end - 1) == "way"  # "the way we came"
            subject = self.word(end) in ("i", "we", "let") and not relative
            if subject and self.verb_ahead(self.end_of(end, "subject") or end, wary=False):
                return end
        return 0

    def _unknown_verbs(self, at: int) -> Iterator[Reading]:
        word = self.word(at)
        if not self.is_content(at) or word in DIRECTIONS or self.scene_end(at, "name", "member") or at in self.roles:
            return
        if DICE.fullmatch(word):
            yield "VERB", at, "roll"
        if word.removesuffix("-check") in word_class("skill"):
            yield "POWER", at + 1, word.removesuffix("-check")
        if (meant := corrected(word, common_verbs())) and not is_english(word):
            yield "GUESS", at + 1, meant
        if self._clause and word in word_class("spell"):
            yield "POWER", at + 1, ""  # "I'll blight the tree"
        if self._clause and (end := self.style_end(at)):
            yield "_OPENER", end, ""
        announced = self._clause and (self._clause[-1].type == "HELPER" or self.end_of(at + 1, "link"))
        if word.isalpha() and (
            self.starts_object(at + 1) or announced or self._clause and self.end_of(at + 1, "quantity")
        ):
            yield "STRANGE", at + 1, ""


@cache
def _command_words() -> set[str]:
    return commands("alone").first_words | commands("leading").first_words
