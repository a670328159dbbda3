"""The readings of the words that follow a verb, up to the end of its clause."""

from collections.abc import Iterator
from typing import NamedTuple

from solo.language.frames import verbs
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, Phrasebook, number, word_class
from solo.language.lookahead import MANNERS, Lookahead
from solo.language.words import COMMA, QUOTED, STOP, Line

Reading = tuple[str, int, str]  # a terminal, where its run of words ends, and its value if that is not those words

_RELATIVE = ("that", "which", "who", "where", "i", "we")
_SMALL_WORDS = {"except": "_EXCEPT", "link": "LINK", "quantity": "QUANTITY"}


class Token(NamedTuple):
    type: str
    value: str
    start: int  # in words
    end: int


class ComplementTagger(Lookahead):
    def __init__(self, line: Line, scene: Phrasebook) -> None:
        super().__init__(line.words, scene)
        self._line = line
        self._clause: list[Token] = []  # so far, without its openers
        self._verb = ""

    def _is_asked(self, at: int) -> bool:
        """Whether the sentence ends in a question mark."""
        return self._line.asks(self.sentence_end(at))

    def _is_narrated(self) -> bool:
        """Whether the clause is a deed told in a sentence, and neither a bare command nor speech."""
        return bool(self._verb) and self._verb not in word_class("speech") and self._clause[0].type == "SUBJECT"

    def _after_verb(self, at: int, raw: bool) -> Iterator[Reading]:
        word = self.word(at)
        if raw and self._verb in ("note", "journal", "save"):
            yield "TEXT", len(self.words), ""
        if (end := self.scene_end(at, "name", "power", "member")) > at + 1:
            yield "WORD", end, ""
        structural = at in self.roles or word in (STOP, COMMA, QUOTED)
        if word == COMMA:
            yield from self._commas(at)
        if structural and (end := self._join_end(at)):
            yield "JOIN", end, ""
        if raw:
            yield "TEXT", self._clause_end(at), ""
        if (end := self.spell_end(at)) > at + 1:
            yield "WORD", end, ""
        if structural or word in ("of", "way") or word.isdigit() or self.is_adverb(at):
            yield from self._joints(at)
        yield "WORD", at + 1, ""

    def _commas(self, at: int) -> Iterator[Reading]:
        """The readings of a comma that neither ends a clause nor carries on a list."""
        if (end := self.end_of(at + 1, "tag")) and self.is_last(end) and self._is_narrated():
            yield "_FILLER", end, ""
        if (end := self.end_of(at + 1, "hesitation")) and self.word(end) == COMMA:
            if self.end_of(at - 1, "article") or not self.starts_clause(end, wary=False):
                yield "_FILLER", end + 1, ""
        if end := self._pose_end(at + 1):
            yield "_FILLER", end, ""
        if end := self._vocative_end(at):
            yield "ACTOR", end, " ".join(self.words[at + 1 : end])
        if self._is_between_adjectives(at):
            yield "WORD", at + 2, ""

    def _pose_end(self, at: int) -> int:
        """Where words end that only tell how somebody looks: "weapons drawn", "my torch held high"."""
        noun = at + (self.word(at) in ("my", "our"))
        end = self.end_of(noun + 1, "pose")
        return end if end and self.ends_clause(end) and is_any((self.word(noun),), "weapon", "flame", "body") else 0

    def _joints(self, at: int) -> Iterator[Reading]:
        """The readings of a word or a mark that may hold phrases together."""
        word = self.word(at)
        if word == COMMA and self.is_last(self.past_openers(at)):
            yield "_FILLER", self.past_openers(at), ""  # ", right?"
        if word == QUOTED:
            yield "QUOTE", at + 1, ""
        if word == "to" and self._is_infinitive(at + 1):
            yield "_TO", at + 1, ""
        end = self.end_of(at + (word == COMMA), "and") or (at + 1 if word == COMMA else 0)
        if word == COMMA and self._is_afterthought(at + 1):
            yield "ASIDE", self._clause_end(at + 1), ""
        if end and self._starts_phrase(end) and self.end_of(at, "aside") <= end:
            yield "_AND", end, ""
        if word == "of" and self._starts_phrase(at + 1):
            yield "OF", at + 1, ""
        if word in ("right", "way") and self.end_of(at + 1, "link") and self._is_emphasis(at):
            yield "_FILLER", at + 1, ""
        if word == "one" and self._clause and self._clause[-1].type == "WORD" and not self.is_content(at + 1):
            yield "WORD", at + 1, ""  # "the big one"
        if self._is_inner_number(at) or word == "round" and self.word(at - 1) in ("next", "another", "last"):
            yield "WORD", at + 1, ""
        if word in ("all", "both") and self.word(at - 1) in ("it", "them") and self.end_of(at + 1, "link"):
            yield "_FILLER", at + 1, ""  # "put it all back"
        if word in ("closer", "deeper", "further") and self._is_attributive(at):
            yield "WORD", at + 1, ""
        if (end := self.end_of(at, "padding")) and self.word(end) == "a" and self._verb in word_class("light_verb"):
            yield "_FILLER", end, ""
        yield from self._small_words(at)
        if number(word) is not None:
            yield "QUANTITY", at + 1, ""
        if word == COMMA or self.end_of(at, "and", "but") or self.is_adverb(at) and not self.is_content(at + 1):
            yield "_FILLER", at + 1, ""

    def _is_afterthought(self, at: int) -> bool:
        """Whether what follows a comma in a sentence is no further object: "I give up, sir", "I run, it's fine"."""
        if not self._is_narrated():
            return False
        if self.end_of(at, "aside") > self.end_of(at, "link", "filler", *MANNERS) and self.end_of(at, "pronoun"):
            return True
        return self._clause[-1].type == "LINK" and self._starts_phrase(at) and not self.scene_end(at, "name", "member")

    def _small_words(self, at: int) -> Iterator[Reading]:
        if self.word(at) == "that" and self._clause[-1:] and self._clause[-1].type in ("WORD", "QUANTITY"):
            member = self.scene_end(at + 1, "member")
            end = member or self.end_of(at + 1, "filler") or at + 1
            if self.verb(end)[0] and (member or self._is_told_of(end)):
                yield "ASIDE", self._clause_end(end, relative=True), ""  # "the torch that Jory has"
        for role, end in self.roles.get(at, ()):
            if role == "aside":
                if self.word(at) != "after" or not self._is_pursuit(end):
                    yield "ASIDE", self._clause_end(end, relative=self.word(at) in _RELATIVE), ""
            elif role in MANNERS or role == "filler":
                if not self.is_content(end) or self.word(end - 1).endswith("ly") or self.word(end) in DIRECTIONS:
                    yield "_FILLER" if role == "filler" else "MANNER", end, role
            elif role == "article":
                if self.word(at - 1) in ("all", "both", "half") and self._takes_article(at, end):
                    yield "QUANTITY", end, ""  # "all the keys" is one phrase
                if self._takes_article(at, end):
                    yield "ARTICLE", end, ""
                elif not self.end_of(at, "pronoun", "quantity"):
                    yield "_FILLER", end, ""
            elif role == "pronoun":
                yield "PRONOUN", end, ""
            elif role in _SMALL_WORDS and (role != "except" or self._starts_phrase(end)):
                yield _SMALL_WORDS[role], end, ""

    def _is_pursuit(self, at: int) -> bool:
        """Whether "after" is a preposition, as in "run off after him", and not the start of "after he leaves"."""
        last = self._clause[-1].type if self._clause else "LINK"
        quarry = self.word(at) in ("him", "her", "them", "it") and not self.is_content(at + 1)
        return last == "VERB" or last == "LINK" and quarry

    def _vocative_end(self, at: int) -> int:
        """Where the name ends that makes an order of "open it, Jory"."""
        end = self.scene_end(at + 1, "member")
        is_order = end and self._clause and self._clause[0].type == "VERB" and not self.scene_end(at - 1, "member")
        spoken = self._verb in word_class("speech") or self._verb in word_class("greeting")
        return end if is_order and not spoken and self.is_last(end) else 0

    def _is_between_adjectives(self, at: int) -> bool:
        """Whether the comma is that of "a long, slow sip"."""
        before, after = self.word(at - 1), self.word(at + 1)
        return (
            before in word_class("adjective")
            and after in word_class("adjective")
            and (self.is_content(at + 2) or self.word(at + 2) == COMMA and self._is_between_adjectives(at + 2))
        )

    def _is_told_of(self, at: int) -> bool:
        """Whether this is the verb of "the goblin that hit me", and not the noun of "give the goblin that ring"."""
        if self.scene_end(at, "name") or self.word(at) in word_class("nouny"):
            return False
        return self.word(at) not in verbs() or self.starts_object(at + 1) or bool(self.scene_end(at + 1, "member"))

    def _is_attributive(self, at: int) -> bool:
        """Whether a comparative is in the middle of its phrase: "another closer look"."""
        before = self.word(at - 1)
        return self.is_content(at + 1) and (before in ("another", "even", "much") or before in word_class("adjective"))

    def _is_inner_number(self, at: int) -> bool:
        """Whether a number is in the middle of its phrase: "a natural 20", "a good ten feet"."""
        counts = number(self.word(at)) is not None or self.word(at) in ("few", "couple")
        before = self.word(at - 1)
        return counts and (
            before in ("level", "natural") or before in word_class("adjective") and self.word(at - 2) == "a"
        )

    def _is_emphasis(self, at: int) -> bool:
        """ "Right there" and "way up", but not "the way out"."""
        return self.word(at) == "right" or self.word(at - 1) == self._verb

    def _takes_article(self, at: int, end: int) -> bool:
        """ "That" and "her" can stand alone, so they need a plain word after them. "The" takes any."""
        if self.end_of(at, "pronoun", "quantity"):
            emphatic = self.word(end) == "right" and self.end_of(end + 1, "link")  # "push her right into it"
            return self.is_content(end) and self.word(end) != "of" and not emphatic
        return self.word(end) not in (STOP, COMMA, QUOTED)

    def _starts_phrase(self, at: int) -> bool:
        if self.end_of(at, "article"):
            return self._takes_article(at, at + 1) or bool(self.end_of(at, "pronoun", "quantity"))
        return self.is_content(at) or self._is_named(at) or bool(self.end_of(at, "pronoun"))

    def _is_named(self, at: int) -> bool:
        """Whether a name of several words from the scene starts here, to be kept whole whatever is in it."""
        return self.scene_end(at, "name", "power", "member") > at + 1

    def _is_infinitive(self, at: int) -> bool:
        if self._verb in word_class("speech") or self.end_of(at, "link", "article"):
            return False
        if self._verb in word_class("travelling") and self.is_last(at + 1):
            return False  # "travel to Ford"
        return self.verb_ahead(at, wary=self._verb != "use") and bool(self._clause)

    def _join_end(self, at: int) -> int:
        """Where the word that joins this clause to the next ends, or 0 if the clause goes on."""
        if self.word(at) == STOP:
            return at + 1
        start = at + (self.word(at) == COMMA)
        if (end := self.end_of(start, "then")) and not self.is_last(end):
            return end
        if self.is_last(at):
            return 0  # ", I guess"
        if self.word(start) in ("while", "whilst") and self._is_second_order(start + 1):
            return start + 1
        if self.word(start) == "so" and self._is_conclusion(start + 1):
            return start + 1
        end = self.end_of(start, "and", "but") or start
        if end == at or self.end_of(start, "aside") > end and not self.subject_end(start) or self._is_named(end):
            return 0
        greeted = end > start and self._verb == "say" and self._is_only_a_greeting(at)
        speaking = self._verb in word_class("speech") and all(token.type != "NOT" for token in self._clause)
        if speaking and self._clause[-1].type != "QUOTE" and not greeted:
            return (
                end
                if end > start and self.word(end) == "i" and COMMA not in self.words[self._clause[0].start : at]
                else 0
            )
        listing = bool(self._clause) and self._clause[-1].type == "WORD" and self.word(at - 1) not in DIRECTIONS
        listing = listing and not (self._is_narrated() and self._is_unlistable(at - 1))
        asks = self.end_of(end, "question") and self._is_asked(at)
        return end if self.starts_clause(end, wary=listing) or asks else 0

    def _is_only_a_greeting(self, end: int) -> bool:
        """Whether the words that end here are "goodbye", or "goodbye to Nan"."""
        starts = (end - 1, *(at - 1 for at in range(end - 4, end - 1) if self.word(at) == "to"))
        return any(self.word(at) in word_class("greeting") for at in starts)

    def _is_unlistable(self, at: int) -> bool:
        """Whether a noun is unlikely to head a list of things, as in "I shut my eyes and swing"."""
        if self.scene_end(at, "head") or is_any((self.word(at + 2),), "body"):
            return False
        return is_any((self.word(at),), "turn", "time", "occasion", "body")

    def _is_second_order(self, at: int) -> bool:
        """Whether somebody else is set to work after "while": "Jory hunts while Berrin forages"."""
        ordered = bool(self._clause) and self._clause[0].type == "ACTOR"
        subject = self.scene_end(at, "member") or ordered and self.end_of(at, "subject")
        if not subject or not self._verb or self._verb in word_class("speech"):
            return False
        verb = self.verb(self.past_openers(self.helper_end(subject) or subject))[0]
        return bool(verb) and verb not in word_class("standby")

    def _is_conclusion(self, at: int) -> bool:
        """Whether what follows "so" is a deed, as in "I'm hurt, so I run", and not the aim of "I duck so I live"."""
        if not (subject := self.subject_end(at)) or self.word(subject) in ("can", "could"):
            return False
        no_deed_yet = self._verb in word_class("stative") or any(token.type == "NOT" for token in self._clause)
        return no_deed_yet or self.word(at - 2) == COMMA and bool(self.end_of(subject, "helper"))

    def _clause_end(self, at: int, relative: bool = False) -> int:
        """Where an aside ends. A bare "and" ends only a relative clause, and not "to see if it opens and shuts"."""
        for end in range(at, len(self.words)):
            joined = self._join_end(end)
            if joined and (relative or self.word(end) != "and" or joined > end + 1 or self.subject_end(joined)):
                return end
        return len(self.words)
