"""From a noun phrase to the things that it means, asking the player when only they can tell."""

from collections.abc import Callable, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from solo.gm import scope, tasks
from solo.gm import words as gist
from solo.gm.step import plan
from solo.language import naming
from solo.language.clarifying import ask_which
from solo.language.declarations import Words
from solo.language.lexicon import DIRECTIONS, number, ordinal, word_class
from solo.language.naming import BY_ADJECTIVE, Fits, fitting, telling
from solo.language.relatives import narrowed
from solo.language.scene import Scene
from solo.language.spelling import corrected, is_english
from solo.language.words import name_words, singulars
from solo.model.actions import Action, Detail, Target
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.fields import plain
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear, senses
from solo.rules.game import Game

Trial = Callable[[Target], Action]
"""The action that would be tried if the phrase meant this."""

_SELF = ("me", "myself", "self", "yourself", "us", "ourselves")
_EVERY = ("all", "every", "each", "both", "everything", "anything", "everyone", "everybody", "lot")
_PRONOUNS = {"it": "it", "this": "it", "that": "it", "one": "it", "them": "them", "these": "them", "those": "them"}
_PRONOUNS |= {"they": "them", "he": "he", "him": "he", "she": "she", "her": "she", "you": "you"}
_VIOLENT = ("attack", "ambush", "shove", "grapple")
_MEASURES = ("handful", "fistful", "pinch", "lump", "scoop")
# These refusals come of the thing's state, which the player may not know, and so say nothing of what was meant.
_OBSTACLES = ("locked", "sealed", "seized", "stuck", "guarded", "rubble", "too_dark", "authored", "overloaded")


class Wanted(Struct, frozen=True):
    """A noun phrase with its quantities and owner set aside."""

    words: Words
    count: int = 1
    every: bool = False
    nth: int = 0
    owner: Actor | None = None


class Resolver:
    def __init__(self, scene: Scene, verb: str, actor: Actor | None = None, aside: str = "") -> None:
        self.scene, self.game, self.verb = scene, scene.game, verb
        self.doer = actor or tasks.doer(self.game, None)
        self.aside = name_words(aside)  # it may be a relative clause
        self.labelled, self._fits = scene.among(verb)

    def fitting(self, words: Words) -> Fits:
        if (fits := self._fits.get(words)) is None:
            fits = self._fits[words] = fitting(words, self.labelled)
        # "Word" is no name for healing word, unless it is being cast.
        return fits and [each for each in fits if each[1] > naming.BY_NOUN or self._is_guessable(each[0])]

    def _is_guessable(self, target: Target) -> bool:
        return not isinstance(target, Power) or self.verb in ("cast", "use", "release")

    def as_target(self, action: Action) -> Trial:
        return lambda each: replace(action, target=each)

    def known(self, words: Words) -> Target | None:
        """What the words most likely name, whatever is to be done with it."""
        return next(iter(self.default(words, lambda each: Action("examine", each))), None)

    def not_seen(self, words: Words) -> Refusal:
        how = "not_seen" if senses.party_sight(self.game) else "not_seen_in_dark"
        return Refusal(how, words=" ".join(self.wanted(words).words or words))

    def matches(self, words: Words) -> Fits:
        """What the words name just as they stand."""
        return self._matches(self.wanted(words))

    def names_something(self, words: Words) -> bool:
        return self._pronoun(words) != "" or any(fit > BY_ADJECTIVE for _, fit in self.matches(words))

    def resolve(self, words: Words, trial: Trial, within: Target | None = None) -> list[Target]:
        """The things meant, or none if nothing in scope answers to the words."""
        if words[-1] in _SELF and len(words) == 1:
            return [tasks.doer(self.game, None) if words == ("me",) else self.doer]
        wanted = self.wanted(words)
        if words[-1] == "one" and self.aside and self.game.foes and not self.matches(words):  # "the one that hit me"
            return self.one_of(narrowed(self.scene, self.game.foes, self.aside))
        if pronoun := self._pronoun(words):
            return self._referents(pronoun, trial)
        if not wanted.words:
            things = self._everything(trial, within)
            if wanted.every or wanted.count > 1 or not things:
                return things[: None if wanted.every else wanted.count]
            return self.one_of(things)
        found = self._matches(wanted)
        if found and found[0][1] == BY_ADJECTIVE:  # "a stone" is seldom the stone altar
            loose = self.verb not in ("throw", "improvise") or words[-1] == "one"
            found = [each for each in found if loose and self.is_sensible(trial(each[0]))]
        if not found:
            if (detail := self.scenery(wanted.words)) and not self._is_a_slip(wanted.words[-1], detail):
                return [detail]
            found = self._guesses(wanted, trial)
        found = [each for each in found if self._holds(within, each[0])] or found
        chosen = self._choose(found, wanted, trial) if found else []
        return chosen[:1] if words[:2] == ("some", "of") else chosen

    def scenery(self, words: Words) -> Detail | None:
        """What the prose mentions. Any room has a north wall and a far corner."""
        told = telling(words)
        sided = told[1:] and (told[0].removesuffix("ern") in DIRECTIONS or told[0] in word_class("siding"))
        whole = scope.mentioned(self.game, " ".join(told))
        if whole or not sided or told[-1] not in word_class("sided"):
            return whole
        return scope.mentioned(self.game, " ".join(told[1:]))

    def _is_a_slip(self, word: str, detail: Detail) -> bool:
        """Prose is matched by stems, so "grile" finds the mention of a grille, and not the grille itself."""
        spelled = is_english(word) or any(form in detail.text.lower() for form in singulars(word))
        return not spelled and self._mended(word) != word

    def wanted(self, words: Words) -> Wanted:
        for _, fit in self.fitting(words):
            if fit > naming.BY_NOUN and words[0] not in ("my", "another"):
                return Wanted(words)  # a name, whatever numbers and owners it holds
        wanted, kept = Wanted(()), list[str]()
        for word in words:
            owners = fitting((word,), self.scene.labelled) if word.endswith("'s") and word != words[-1] else []
            if word in _EVERY:
                wanted = replace(wanted, every=True)
            elif (count := number(word) or {"couple": 2, "few": 3, "several": 3}.get(word)) and not kept:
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

    def _matches(self, wanted: Wanted) -> Fits:
        found = self.fitting(wanted.words)
        if not found and (plainer := tuple(word for word in wanted.words if word not in word_class("idle"))):
            found = self.fitting(plainer)
        if wanted.owner:
            owned = [each for each in found if self._holds(wanted.owner, each[0])]
            carried = [each for each in found if self.is_carried(each[0])]
            found = owned or (carried if wanted.owner.ally else []) or found
        return self._among_the_living(found, wanted) if any(_is_dead(each) for each, _ in found) else found

    def _is_for_the_living(self) -> bool:
        return self.verb in word_class("personal") or self.verb in ("question", "improvise")

    def _among_the_living(self, found: Fits, wanted: Wanted) -> Fits:
        """A blow or a word for a foe that has fallen is meant for the next of its kind."""
        if not self._is_for_the_living() or "dead" in wanted.words or found[0][1] < naming.BY_NOUN:
            return found
        kinds, fit = {each.stats.nature.name for each, _ in found if isinstance(each, Actor)}, found[0][1]
        alike: Fits = [(foe, fit) for foe in self.game.foes if foe.stats.nature.name in kinds]
        return [each for each in found if not _is_dead(each[0])] or alike or found

    def _holds(self, holder: Target | None, thing: Target) -> bool:
        return isinstance(thing, Thing) and self.game.holder_of(thing.id) == getattr(holder, "id", None)

    def _guesses(self, wanted: Wanted, trial: Trial) -> Fits:
        """Matches after mending the spelling, or after dropping adjectives that fit nothing."""
        told = telling(wanted.words)
        mended = tuple(word if is_english(word) else self._mended(word) for word in told)
        found = self._matches(replace(wanted, words=mended)) if mended != told else []
        if found and self.verb not in word_class("harmful"):
            self.game.emit("understood", words=" ".join(mended))
            return found
        found = found or [each for each in self.fitting(mended[-1:]) if each[1] > BY_ADJECTIVE]
        described = [each for each in found if gist.keywords(" ".join(told[:-1])) <= self._description(each[0])]
        if described and mended == told:
            return described
        if not found or self.verb in (*word_class("worded"), "improvise", "throw"):
            return []
        guess = self._best(found, trial)[0]
        if not self.game.confirm("did_you_mean", how="thing", what=guess):
            raise Declined
        return [(guess, naming.BY_NAME)]

    def _mended(self, word: str) -> str:
        labels = [label for target, label in self.labelled if self._is_guessable(target)]
        if any(word in label.words for label in labels):
            return word
        return corrected(word, (known for label in labels for known in sorted(label.words))) or word

    def _description(self, target: Target) -> frozenset[str]:
        holder = target.stats.nature if isinstance(target, Actor) else getattr(target, "exit", target)
        return gist.keywords(plain(getattr(holder, "text", "")))

    def refusal(self, action: Action) -> str:
        """Why the GM would refuse the action, or ""."""
        try:
            plan(self.game, action)
        except Refusal as refusal:
            return str(refusal.event["how"])
        return ""

    def is_sensible(self, action: Action) -> bool:
        return self.refusal(action) in ("", *_OBSTACLES)

    def _best(self, found: Sequence[tuple[Target, int]], trial: Trial) -> list[Target]:
        """Those that make sense with the verb, and of those the ones that the words fit best."""
        if len(found) == 1:
            return [found[0][0]]
        found = [each for each in found if self.is_sensible(trial(each[0]))] or found
        if self.verb not in word_class("placed"):  # a room is often named after its chief thing
            found = [each for each in found if not isinstance(each[0], Room)] or found
        if self.verb in word_class("moving") and any(isinstance(each, Way) for each, _ in found):
            found = [each for each in found if not isinstance(each[0], Detail)]  # the stair, not the prose about it
        most = max(fit for _, fit in found)
        best = [target for target, fit in found if fit == most or most < naming.BY_NAME]
        if self.verb == "improvise" and any(isinstance(each, Actor) and not each.ally for each in best):
            best = [each for each in best if not self.is_carried(each)]  # the walking armor, and not our own
        if any(isinstance(each, Detail) for each in best):  # the pack is always there, so news comes first
            looking = self.verb in ("examine", "touch", "search", "pull", "push", "climb", "take")
            best = [
                each for each in best if not (self.is_carried(each) if looking else isinstance(each, Detail))
            ] or best
        return best

    def is_carried(self, target: Target | None) -> bool:
        return isinstance(target, Thing) and gear.bearer(self.game, target.id) is not None

    def _choose(self, found: Fits, wanted: Wanted, trial: Trial) -> list[Target]:
        if wanted.nth:
            most = max(fit for _, fit in found)
            ordered = [target for target, fit in found if fit == most]
            return ordered[-1:] if wanted.nth < 0 else ordered[wanted.nth - 1 : wanted.nth]
        best = self._best(found, trial)
        if self.aside and best[1:]:
            best = narrowed(self.scene, best, self.aside)
        several = self.verb in word_class("plural")
        last = wanted.words[-1]
        plural = len(singulars(last)) > 1 and last not in naming.label(self.game, best[0]).name
        if several and wanted.count > 1:
            return sorted(best, key=self._remoteness)[: wanted.count]
        if several and (wanted.every or plural):
            return best
        if plural and all(isinstance(each, Actor) for each in best):
            return [min(best, key=self._remoteness)]  # one of a band stands for it
        return self.one_of(best, several)

    def one_of(self, targets: list[Target], several: bool = False) -> list[Target]:
        distinct = self.distinct(targets)
        return distinct if len(distinct) == 1 else ask_which(self.scene, distinct, several)

    def distinct(self, targets: list[Target]) -> list[Target]:
        """One of each sort: the nearest creature, or the thing that will be least missed."""
        if len(targets) == 1:
            return targets
        sorts: dict[str, list[Target]] = {}
        for target in targets:
            sorts.setdefault(naming.likeness(self.game, target), []).append(target)
        return [min(alike, key=self._remoteness) for alike in sorts.values()]

    def _remoteness(self, target: Target) -> tuple[int, int]:
        if isinstance(target, Actor):
            return abs(target.at - self.doer.at) if self.game.state.fight else 0, 0
        burning = isinstance(target, Thing) and target.id in self.game.state.burning
        return burning and self.verb in ("drop", "give", "sell", "store"), not self._holds(self.doer, target)

    def default(self, words: Words, trial: Trial) -> list[Target]:
        """What the words would come down to before anyone was asked."""
        found = self.matches(words)
        return self.distinct(self._best(found, trial)) if found else []

    def _everything(self, trial: Trial, within: Target | None) -> list[Target]:
        if isinstance(within, Thing | Actor) and self.verb == "take":
            things = scope.showing(self.game, within) if isinstance(within, Thing) else scope.things_here(self.game)
        elif self.verb in ("take", "examine", "open", "close", "read"):
            things = scope.things_here(self.game)
            things = [thing for thing in things if self.verb != "take" or not scope.showing(self.game, thing)]
        elif self.verb in ("sell", "invest", "store"):
            things = [thing for thing in scope.things_carried(self.game) if gear.is_treasure(thing)]
        elif self.verb in word_class("plural"):
            things = list(self.game.contents(self.doer))
        else:
            return self.distinct([*scope.creatures_here(self.game)])[:1]
        sensible: list[Target] = [thing for thing in things if self.is_sensible(trial(thing))]
        if not sensible:
            raise Refusal("nothing_for_that", verb=self.verb)
        return sensible

    def _pronoun(self, words: Words) -> str:
        if words[-1] == "one" and words[1:] and self.matches(words):
            return ""  # "the scarred one"
        if len(words) > 1 and words[0] in (*_EVERY, "that", "this", "the"):
            words = words[-1:] if words[-1] in ("them", "those", "these", "one", "thing") else ()
        return _PRONOUNS.get("it" if words == ("thing",) else words[0], "") if len(words) == 1 else ""

    def _referents(self, pronoun: str, trial: Trial) -> list[Target]:
        here = {naming.key(target): target for target, _ in self.labelled}
        recalled = [
            target
            for key in self.game.state.referents.get(pronoun, ())
            if (target := here.get(key) or _detail(self.scene, key))
        ]
        creatures = [*scope.creatures_here(self.game), *scope.approaching(self.game)]
        if pronoun == "them" and (self.verb in word_class("personal") or creatures and self.verb == "question"):
            recalled = [each for each in recalled if each in (self.game.foes or creatures or self.game.party)]
        recalled = [each for each in recalled if each is not self.doer]
        if self.game.foes and self._is_for_the_living():
            recalled = [each for each in recalled if not _is_dead(each)]
        if self.verb in _VIOLENT and (self.game.foes or self.game.state.danger):
            recalled = [each for each in recalled if isinstance(each, Actor)]  # not the flask that was thrown at it
        if pronoun == "it" and self.verb in ("give", "show"):
            recalled += _latest_find(self.game)
        if self.verb not in word_class("helping") and any(each.stats.nature.pronoun == pronoun for each in creatures):
            recalled = [each for each in recalled if not getattr(each, "ally", False)]
        sensible = [each for each in recalled if self.is_sensible(trial(each))]
        sensible.sort(key=lambda each: isinstance(each, Detail) and each.passing and self.verb != "examine")
        if self.verb == "read":
            sensible.sort(key=lambda each: not getattr(each, "writing", ""))
        several = pronoun == "them" and self.verb in word_class("plural")
        if sensible:
            return sensible if several else sensible[:1]
        creatures.sort(key=lambda each: each not in self.game.foes)
        if pronoun in ("he", "she"):
            people = [*creatures, *(self.game.party if self.verb in word_class("helping") else ())]
            apt = [each for each in people if each.stats.nature.pronoun == pronoun and each is not self.doer]
            if not apt and self.verb == "take":
                return self._referents("it", trial)  # a ship or a statue may be "her"
            creatures = apt[:1] + creatures
        likely: list[Target] = [each for each in creatures if self.is_sensible(trial(each))]
        if likely and (pronoun != "it" or self.game.state.fight or not recalled) and not several:
            return likely[:1] if pronoun != "it" else self.one_of(likely)
        if recalled or likely:
            return (recalled or likely)[:1]
        return self._referents("it", trial) if several else []


class Declined(Exception):
    """The player has said no to a guess."""


def _is_dead(target: Target) -> bool:
    return isinstance(target, Actor) and target.life == "dead"


def _latest_find(game: Game) -> list[Target]:
    """The last of the scenario's own things that the party picked up, which stays "it" from room to room."""
    finds = (id for id in reversed(game.state.where) if id in game.world.scenario.things and gear.bearer(game, id))
    return [game.thing(id) for id in islice(finds, 1)]


def _detail(scene: Scene, key: str) -> Detail | None:
    kind, _, name = key.partition(":")
    return scope.mentioned(scene.game, name) if kind == "Detail" else None


def remember(scene: Scene, targets: Sequence[Target], others: Sequence[Target] = ()) -> None:
    """Give the pronouns their meanings: "it" is the last thing acted on, or failing that anything else involved."""
    referents = scene.game.state.referents
    things = [
        each
        for each in (*targets[-1:], *others, *targets[-3:-1])
        if not isinstance(each, Actor) or each.stats.nature.pronoun == "it"
    ]
    if things:
        aside = targets and isinstance(targets[-1], Detail) and targets[-1].passing
        earlier = referents.get("it", [])[-2:] if aside else []  # a glance at its scratches is still about the altar
        referents["it"] = [naming.key(each) for each in things] + earlier
    for group in (others, targets):
        if len(group) > 1 or group and group[0].name.endswith("s"):
            referents["them"] = [naming.key(each) for each in group]
    for each in (*others, *targets):
        if isinstance(each, Actor):
            pronoun = each.stats.nature.pronoun
            referents["you"] = referents.get("you", []) if each.ally else [naming.key(each)]
            for word in {"it": () if each.ally else ("he", "she"), "they": ("he", "she", "them")}.get(
                pronoun, (pronoun,)
            ):
                referents[word] = [naming.key(each)]
