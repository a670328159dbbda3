"""Questions about the words ahead, on which a word's reading depends."""

from solo.language.declarations import Words
from solo.language.frames import base_verb, verbs
from solo.language.kinds import is_any
from solo.language.lexicon import (
    DIRECTIONS,
    Phrasebook,
    base_forms,
    commands,
    function_words,
    well_known_powers,
    word_class,
)
from solo.language.words import COMMA, QUOTED, STOP

MANNERS = ("carefully", "quietly", "quickly")
_SMALL = ("link", "article", "pronoun", "and", "then", "aside", "filler", "but", *MANNERS)
_PARTICLES = ("up", "down", "back", "out", "off", "over", "away", "forward", "toward", "towards", "at", "past")
_DEEPEST = 50
_HELPERS = ("helper", "weak_helper", "ing_helper")


class Lookahead:
    def __init__(self, words: Words, scene: Phrasebook) -> None:
        self.words, self.scene = words, scene
        self._stopped = (*words, STOP)  # so that the word before the first is a stop too
        small = function_words()
        self.roles = {
            at: roles for at, word in enumerate(words) if word in small.first_words and (roles := small.at(words, at))
        }
        self._past_openers: dict[int, int] = {}
        self._verb_ahead: dict[tuple[int, bool], bool] = {}
        # Each helper asks about the next. Answering from the right keeps a long run of them off the stack.
        for at in range(len(words) - _DEEPEST, 0, -_DEEPEST):
            self.helper_end(at)

    def word(self, at: int) -> str:
        try:
            return self._stopped[at]
        except IndexError:
            return STOP

    def end_of(self, at: int, *roles: str) -> int:
        """Where the longest run of function words in one of these roles ends, or 0 if none starts here."""
        if at in self.roles:
            for role, end in self.roles[at]:
                if role in roles:
                    return end
        return 0

    def scene_end(self, at: int, *roles: str) -> int:
        return self.scene.end(self.words, at, roles) if self.scene.first_words else 0

    def is_content(self, at: int) -> bool:
        """Whether this is an ordinary word, which could be part of a name."""
        return not (self.end_of(at, *_SMALL) if at in self.roles else self.word(at) in (STOP, COMMA, QUOTED))

    def starts_object(self, at: int) -> bool:
        return bool(self.end_of(at, "article", "pronoun"))

    def ends_clause(self, at: int) -> bool:
        while end := self.end_of(at, "filler"):
            at = end
        return self.word(at) in (STOP, COMMA) or bool(self.end_of(at, "then", "and"))

    def sentence_end(self, at: int) -> int:
        return self.words.index(STOP, at) if STOP in self.words[at:] else len(self.words)

    def past_openers(self, at: int) -> int:
        if at not in self._past_openers:
            self._past_openers[at] = self._skip_openers(at)
        return self._past_openers[at]

    def _skip_openers(self, at: int) -> int:
        while True:
            if at in self.roles and (end := self.end_of(at, "opener", "filler", *MANNERS)):
                at = end
            elif (word := self.word(at)) == COMMA or self.is_adverb(at) or word == "like" and self._is_hedge(at):
                at += 1
            else:
                return at

    def _is_hedge(self, at: int) -> bool:
        """Whether "like" means nothing: "like, run", "I'm going to like run at him"."""
        after = self.word(at + 1)
        return (
            after == COMMA
            or self.word(at - 1) in ("to", "just", "of")
            and after in verbs()
            and after not in word_class("nouny")
        )

    def is_adverb(self, at: int) -> bool:
        word = self.word(at)
        return (
            word.endswith("ly") and len(word) > 5 and not base_verb(word) and not self.scene_end(at, "name", "member")
        )

    def is_gerund(self, at: int) -> bool:
        return self.word(at).endswith("ing") and base_verb(self.word(at)) not in ("", self.word(at))

    def verb(self, at: int) -> tuple[str, int]:
        """The verb that starts here, in its base form, and where it ends."""
        word = self.word(at)
        for form in base_forms(word):
            if form in self.scene.first_words:
                for role, length in self.scene.at((form, *self.words[at + 1 : at + 4]), 0):
                    if role == "verb":
                        return " ".join((form, *self.words[at + 1 : at + length])), at + length
            if form == base_verb(word):
                return form, at + 1
        return "", at

    def power_end(self, at: int) -> int:
        """Where the name of a spell, exploit or skill ends. One that is also a verb is left to be that."""
        end = max(self.scene_end(at, "power"), well_known_powers().end(self.words, at, ("named_spell", "skill")))
        return 0 if end == at + 1 and self.verb(at)[0] and self.word(end) != "check" else end

    def spell_end(self, at: int) -> int:
        """Where a well-known spell's name ends, so that "speak with animals" is not taken apart."""
        return well_known_powers().end(self.words, at, ("named_spell",))

    def style_end(self, at: int) -> int:
        """Where words end that only say how the next verb is done: "I reckless attack him", "I army crawl"."""
        for end in range(at + 1, at + 4):
            if not self.is_content(end - 1) or self.scene_end(end - 1, "name", "member"):
                break
            word = self.word(end)
            plain_verb = word in verbs() and word not in word_class("nouny") and not self.end_of(end, "link")
            if word in word_class("blow") or plain_verb and end == at + 1:
                return end
        return 0

    def command(self, at: int) -> tuple[str, int]:
        """A command to the program that is the whole of its clause."""
        for command, end in commands("alone").at(self.words, at):
            answer = command in ("yes", "no", "inventory", "again", "undo")  # these also open sentences
            if self.ends_clause(end) and (not answer or self.is_last(end) or self.end_of(end, "then")):
                return command, end
        return "", at

    def is_last(self, at: int) -> bool:
        """Whether nothing that matters is left of the sentence."""
        while end := self.end_of(at, "filler") or self.word(at) == COMMA and at + 1:
            at = end
        return self.word(at) == STOP

    def interruption_end(self, at: int) -> int:
        """Where words between commas end that hold up the verb: "I will, with my last attack, stab him"."""
        if (
            self.word(at) != COMMA
            or not self.end_of(self.past_openers(at), "link", "aside")
            and not self.end_of(at + 1, "link", "aside")
        ):
            return 0
        end = next((end for end in range(at + 2, self.sentence_end(at)) if self.words[end] == COMMA), 0)
        return end + 1 if end and self.verb_ahead(end + 1, wary=False) else 0

    def helper_end(self, at: int) -> int:
        """Where a word such as "will", "try to" or "start" ends, if it really has a verb to help."""
        if end := self._outlay_end(at):
            return end
        for role, end in self.roles.get(at, ()):
            if role == "helper" and (resumed := self.interruption_end(end)):
                return resumed
            if role in _HELPERS and self._helps("helper" if self._is_future(at) else role, at, end):
                return end
        return 0

    def _helps(self, role: str, at: int, end: int) -> bool:
        interrupted = self.word(end) == "and" or self.word(end) == COMMA and role != "helper"
        after = end if interrupted else self.past_openers(end)
        if role == "ing_helper":
            begun = self.word(at) in ("start", "begin") and self.word(after).endswith("ing") and self.is_content(after)
            return (
                begun
                or self._is_doing(after)
                or self.word(after) == "not"
                and end == at + 1
                and self.verb(at)[0] != "go"
            )
        if role == "weak_helper":
            return self.word(end) != "a" and self.verb_ahead(after, wary=True) and not self._is_errand(at, after)
        future = self.words[end - 2 : end] == ("going", "to")
        if future and self._is_place(after):
            return False
        journey = self.word(end - 1) == "to" and not future and self.word(at) in word_class("proceeding")
        new_verb = self.is_content(after) and (not journey or self.starts_object(after + 1))
        if future and (self.is_last(after) or self.word(end) == COMMA and not self.starts_object(after)):
            return True  # the sentence broke off, and nobody is going anywhere
        return self.verb_ahead(after, wary=False) or new_verb or self.word(after) in ("i", "we")

    def _is_doing(self, at: int) -> bool:
        """Whether a verb in -ing is here, even one that the lexicon lacks: "start unpicking the knot"."""
        return (
            self.is_gerund(at) or self.word(at).endswith("ing") and self.starts_object(at + 1) and self.is_content(at)
        )

    def _is_future(self, at: int) -> bool:
        """Whether this is the "going to" of "I'm just going to"."""
        start = max(0, at - 3)
        return self.word(at) == "going" and not {"am", "are", "is", "was"}.isdisjoint(self.words[start:at])

    def _outlay_end(self, at: int) -> int:
        """Where "use my bonus action to" or "spend the whole day" ends, if a deed follows."""
        if (verb := self.word(at)) not in word_class("spending"):
            return 0
        for end in range(at + 2, min(at + 8, self.sentence_end(at))):
            forgone = verb != "take" and self.word(end - 1) in ("attack", "attacks") and self.word(end) == "to"
            if forgone or is_any(self.words[end - 1 : end], "turn", "time", "occasion"):
                if self.word(end) in ("to", "and") and self._is_deed_ahead(end + 1):
                    return end + 1
                if self.word(end) != COMMA and self.is_gerund(self.past_openers(end)) and verb in ("spend", "waste"):
                    return end
            elif self.end_of(end - 1, "link", "and", "aside"):
                break
        return 0

    def _is_deed_ahead(self, at: int) -> bool:
        if self.word(at - 1) == "and":
            return self.verb_ahead(at, wary=True)
        return self.verb_ahead(at, wary=False) or self.is_content(at) and self.starts_object(at + 1)

    def _is_place(self, at: int) -> bool:
        named = self.scene_end(at, "name") and not self.starts_object(at + 1)
        return bool(named) or self.word(at) in word_class("errand") and self.is_last(at + 1)

    def _is_errand(self, at: int, verb: int) -> bool:
        """ "Go see the priest" is only going, and "go back" has no second verb."""
        word = self.word(verb)
        going = base_verb(self.word(at)) in ("go", "come", "move", "get")
        return going and (word in word_class("errand") or word != base_verb(word) or bool(self.end_of(verb, "link")))

    def verb_ahead(self, at: int, wary: bool) -> bool:
        """Whether a verb comes next. To be wary is to doubt one that could as well be a thing."""
        if (at, wary) not in self._verb_ahead:
            self._verb_ahead[at, wary] = self._is_verb_ahead(self.past_openers(at), wary)
        return self._verb_ahead[at, wary]

    def _is_verb_ahead(self, at: int, wary: bool) -> bool:
        if self.end_of(at, "not") or self.helper_end(at):
            return True
        verb, end = self.verb(at)
        if not verb:
            return not wary and bool(self.power_end(at) or self.style_end(at))
        if self.starts_object(end) or not wary:
            return True
        if named := self.scene_end(at, "name", "member"):
            return named == end and self.is_content(end)
        doubtful = verb in word_class("nouny") or verb in verbs() and not verbs().stands_alone(verb)
        if doubtful or self.word(at) != verb and self.word(at).endswith(("s", "ed")):
            return (
                self.is_content(end)
                and self.word(end) != "of"
                and self.word(at) == verb
                or self._is_particle(end)
                or self._is_heading(verb, end)
            )
        return True

    def _is_heading(self, verb: str, at: int) -> bool:
        """With no article before it, the "head" of "and head inside" is no noun."""
        return verb == "head" and (self.word(at) in word_class("path") or self.word(at) == "for")

    def _is_particle(self, at: int) -> bool:
        return self.word(at) in _PARTICLES

    def subject_end(self, at: int) -> int:
        end = self.end_of(at, "subject")
        return end if end and not self.is_last(end) else 0

    def actor(self, at: int) -> tuple[int, int, int]:
        """For "Brannoc, ..." or "tell Brannoc to ...": where the name starts and ends, and where the deed starts."""
        start = self.end_of(at, "order") or at
        if end := self.scene_end(start, "member") or self._stand_in_end(at):
            deed = end + (self.word(end) in (COMMA, "to"))
            if (
                self.verb_ahead(deed, wary=not self.scene_end(start, "member"))
                or self.subject_end(deed)
                or self.is_direction(deed)
                and self.scene_end(start, "member")
            ):
                return start, end, deed
        return 0, 0, 0

    def _stand_in_end(self, at: int) -> int:
        """Where "have him", "have my owl" or "have the big hand" ends."""
        if self.word(at) != "have":
            return 0
        if self.word(at + 1) in ("my", "the"):
            return at + 3 + (self.word(at + 2) in word_class("adjective"))
        return at + 2 if self.word(at + 1) in ("him", "her", "them", "it") else 0

    def is_direction(self, at: int) -> bool:
        return self.word(at) in DIRECTIONS and self.ends_clause(at + 1)

    def starts_clause(self, at: int, wary: bool) -> bool:
        start, at = at, self.past_openers(at)
        return bool(
            self.subject_end(start)
            or self.subject_end(at)
            or self.actor(at)[2]
            or self.verb_ahead(at, wary)
            or self.is_direction(at)
            or self.word(at) == QUOTED and not wary
            or self.command(at)[0] and not (wary and self.scene_end(at, "name"))
        )  # fmt: skip
