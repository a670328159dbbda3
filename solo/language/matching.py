"""What a noun phrase could mean, before any choice is made among its meanings."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from solo import content
from solo.gm import scope, tasks
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.language import naming, pronouns
from solo.language.declarations import Words
from solo.language.lexicon import DIRECTIONS, number, ordinal, word_class
from solo.language.naming import BY_ADJECTIVE, Fits, Labelled, fitting, telling
from solo.language.scene import Scene
from solo.language.spelling import corrected, is_english, slips
from solo.language.words import singulars
from solo.model.actions import Detail, Target
from solo.model.effects import Power
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import gear

_MEASURES = ("handful", "fistful", "pinch", "lump", "scoop")
_ROUGHLY = {"couple": 2, "few": 3, "several": 3}
_LENGTHS = ("foot", "ft", "inch", "yard")  # a ten foot pole is one pole


class Wanted(Struct, frozen=True):
    """A noun phrase with its quantities and owner set aside."""

    words: Words
    count: int = 1
    every: bool = False
    nth: int = 0
    owner: Actor | None = None


class Matcher:
    """It asks the player nothing and tries no deed. The verb says only what sorts of thing can be named."""

    def __init__(self, scene: Scene, verb: str) -> None:
        self.scene, self.game, self.verb = scene, scene.game, verb
        self._among: tuple[Labelled, dict[Words, Fits]] | None = None

    @property
    def labelled(self) -> Labelled:
        self._among = self._among or self.scene.among(self.verb)
        return self._among[0]

    def fitting(self, words: Words) -> Fits:
        labelled, known = self._among = self._among or self.scene.among(self.verb)
        if (fits := known.get(told := telling(words) or words)) is None:
            fits = known[told] = fitting(told, labelled)
        # "Word" is no name for healing word, unless it is being cast.
        return fits and [each for each in fits if each[1] > naming.BY_NOUN or self._is_guessable(each[0])]

    def _is_guessable(self, target: Target) -> bool:
        return not isinstance(target, Power) or self.verb in ("cast", "use", "release")

    def matches(self, words: Words) -> Fits:
        """What the words name just as they stand."""
        return self._matches(self.wanted(words))

    def names_something(self, words: Words) -> bool:
        least = BY_ADJECTIVE + (words[-1] != "one")  # "the gaunt one"
        return self.pronoun(words) != "" or any(fit >= least for _, fit in self.matches(words))

    def runner(self, words: Words) -> Target | None:
        """Whoever has just run off, if the words could mean them."""
        if self.scene.fled and (pronouns.pronoun_in(words) or fitting(words[-1:], self.scene.fled)):
            return self.scene.fled[0][0]
        return None

    def pronoun(self, words: Words) -> str:
        described = bool(words[-1] in ("one", "thing") and words[1:] and self.matches(words))  # "the scarred one"
        if words[-1] == "thing" and not word_class("gleaming").isdisjoint(words):  # never the door that was looked at
            described = described or not "".join(pronouns.stands_for(self.game, "it")).startswith("Thing:")
        return "" if described else pronouns.pronoun_in(words)

    def scenery(self, words: Words) -> Detail | None:
        """What the prose mentions. Any room has a north wall, and a deed may call the mud boiling."""
        told = telling(words)
        sided = told[1:] and (told[0].removesuffix("ern") in DIRECTIONS or told[0] in word_class("siding"))
        whole = scope.mentioned(self.game, " ".join(told))
        if not whole and told == ("water",) and self.game.room.mode == "dark":
            wet = filter(None, (scope.mentioned(self.game, word) for word in listed("wet").split()))
            return next((replace(each, name="water") for each in wet), None)
        if whole or not told[1:]:
            return whole or self._compound(told) or self._of_the_kind(told)
        if not (sided and told[-1] in word_class("sided") or self.verb in ("improvise", "throw") and "of" not in words):
            return None
        return scope.mentioned(self.game, told[-1])

    def _compound(self, noun: Words) -> Detail | None:
        """ "The prints" are the handprints."""
        said = [form for word in noun for form in (word, f"{word}s") if len(word) > 4]
        prose = gist.tokens(" ".join(scope.room_prose(self.game))) if said else []
        longer = next((word for word in prose for form in said if word[3:].endswith(form)), "")
        return scope.mentioned(self.game, longer) if longer else None

    def _of_the_kind(self, noun: Words) -> Detail | None:
        """ "The beds" are the bunks."""
        general = content.data("lexicon/scenery")
        sorts = (sort for word in noun for form in singulars(word) for sort in general.get(form, "").split())
        found = next(filter(None, (scope.mentioned(self.game, sort) for sort in sorts)), None)
        return found and replace(found, name=noun[-1])

    def rather_scenery(self, words: Words) -> Detail | None:
        """In a flooded room, "the water" is not what is in the waterskin."""
        found = self.matches(words)
        forms = set(singulars(words[-1]))
        only_gear = found and all(self.is_carried(each) and forms.isdisjoint(each.name.split()) for each, _ in found)
        return self.scenery(words) if only_gear and words[0] not in ("my", "our") else None

    def _is_a_slip(self, word: str, detail: Detail) -> bool:
        """Prose is matched by stems, so "grile" finds the mention of a grille, and not the grille itself."""
        spelled = is_english(word) or any(form in detail.text.lower() for form in singulars(word))
        return not spelled and self._mended(word) != word

    def _mended(self, word: str) -> str:
        known = [label.words for target, label in self.labelled if self._is_guessable(target)]
        if word in (every := frozenset[str]().union(*known)) or not (near := slips(word, every)):
            return word
        return corrected(word, (each for words in known for each in sorted(words.intersection(near)))) or word

    def wanted(self, words: Words) -> Wanted:
        for _, fit in self.fitting(words):
            if fit > naming.BY_NOUN and words[0] not in ("my", "another"):
                return Wanted(words)  # a name, whatever numbers and owners it holds
        if telling(words[:-1]) and words[-1] in word_class("resulting"):  # "push the slab open"
            return self.wanted(words[:-1])
        wanted, kept = Wanted(()), list[str]()
        for word, following in pairwise((*words, "")):
            owners = self._owners(tuple(kept), word) if word.endswith("'s") and word != words[-1] else []
            if word in pronouns.EVERY:
                wanted = replace(wanted, every=True)
            elif (count := number(word) or _ROUGHLY.get(word)) and not (kept or following in _LENGTHS):
                wanted = replace(wanted, count=count)
            elif nth := ordinal(word):
                wanted = replace(wanted, nth=nth)
            elif owners and isinstance(owners[0][0], Actor):
                wanted, kept = replace(wanted, owner=owners[0][0]), []
            elif telling((word,)) and word not in ("one", "ones", "stuff", "things", "it", "them", *_MEASURES):
                kept.append(word)
        if words[0] == "my" and not wanted.owner:
            wanted = replace(wanted, owner=tasks.doer(self.game, None))
        return replace(wanted, words=() if word_class("idle").issuperset(kept) and words[-1] == "one" else tuple(kept))

    def _owners(self, adjectives: Words, possessive: str) -> Fits:
        """As in "Jory's", "the ragged goblin's" and "the ragged one's"."""
        noun = () if possessive == "one's" else (possessive,)
        return fitting((*adjectives, *noun), self.scene.labelled) or fitting(noun, self.scene.labelled)

    def _matches(self, wanted: Wanted) -> Fits:
        found = self.fitting(wanted.words)
        if not found and (plainer := tuple(word for word in wanted.words if word not in word_class("idle"))):
            found = self.fitting(plainer)
        if wanted.owner:
            owned = [each for each in found if self._holds(wanted.owner, each[0])]
            carried = [each for each in found if self.is_carried(each[0])]
            found = owned or (carried if wanted.owner.ally else []) or found
        return self._among_the_living(found, wanted) if any(naming.is_dead(each) for each, _ in found) else found

    def is_for_the_living(self) -> bool:
        return self.verb in word_class("personal") or self.verb in ("question", "improvise", "touch", "give", "show")

    def _among_the_living(self, found: Fits, wanted: Wanted) -> Fits:
        """A blow or a word for a foe that has fallen is meant for the next of its kind."""
        if not self.is_for_the_living() or "dead" in wanted.words or found[0][1] < naming.BY_NOUN:
            return found
        kinds, fit = {each.stats.nature.name for each, _ in found if isinstance(each, Actor)}, found[0][1]
        alike: Fits = [(foe, fit) for foe in self.game.foes if foe.stats.nature.name in kinds]
        return [each for each in found if not naming.is_dead(each[0])] or alike or found

    def _holds(self, holder: Target | None, thing: Target) -> bool:
        return isinstance(thing, Thing) and self.game.holder_of(thing.id) == getattr(holder, "id", None)

    def is_carried(self, target: Target | None) -> bool:
        return isinstance(target, Thing) and gear.bearer(self.game, target.id) is not None
