"""Chooses among the things that a noun phrase could mean, asking the player when only they can tell."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from solo.gm import features, powers, scope, tasks
from solo.gm import words as gist
from solo.gm.step import plan
from solo.gm.town import enquiring
from solo.language import naming, pronouns
from solo.language.clarifying import ask_which, is_meant
from solo.language.declarations import Words
from solo.language.kinds import is_any
from solo.language.lexicon import word_class
from solo.language.matching import Matcher, Wanted
from solo.language.naming import BY_ADJECTIVE, Fits, telling
from solo.language.relatives import narrowed, picked_out
from solo.language.scene import Scene
from solo.language.spelling import is_english
from solo.language.whereabouts import last_seen, met
from solo.language.words import name_words, singulars
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.fields import plain
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear, senses

Trial = Callable[[Target], Action]
"""The action that would be tried if the phrase meant this."""

_SELF = ("me", "myself", "self", "yourself", "us", "ourselves")
# These refusals come of the thing's state, which the player may not know, and so say nothing of what was meant.
_OBSTACLES = ("locked", "sealed", "seized", "stuck", "guarded", "rubble", "too_dark", "authored", "overloaded")


class Declined(Exception):
    """The player has said no to a guess."""


class Resolver(Matcher):
    def __init__(self, scene: Scene, verb: str, actor: Actor | None = None, aside: str = "") -> None:
        super().__init__(scene, verb)
        self.doer = actor or tasks.doer(self.game, None)
        self.aside = name_words(aside)  # it may be a relative clause

    def as_target(self, action: Action) -> Trial:
        return lambda each: replace(action, target=each)

    def known(self, words: Words) -> Target | None:
        """What the words most likely name, whatever is to be done with it."""
        return next(iter(self.default(words, lambda each: Action("examine", each))), None)

    def not_seen(self, words: Words) -> Refusal:
        if runner := self.runner(words):
            return Refusal("ran_off", who=runner)
        if self.game.mode == "recuperation" and enquiring.is_a_townsman(self.game, words[-1]):
            return Refusal("townsfolk", words=words[-1])  # a town is full of people who have no part in the story
        if words[-1] in word_class("folk"):
            return Refusal("nobody_like_that")
        named = " ".join(self.wanted(words).words + ("one",) * (words[-1] == "one") or words)
        if not senses.party_sight(self.game):
            return Refusal("not_seen_in_dark", words=named)
        if not self.game.state.fight and (who := met(self.scene, words, "met")) and who.life == "up":
            if who.name[:1].isupper() and who.place != self.game.state.room:
                return Refusal("elsewhere", who=who, room=self.game.world.places[who.place])
        room = last_seen(self.scene, words) if self.game.mode == "dark" else None
        return Refusal("seen_elsewhere" if room else "not_seen", words=named, room=room)

    def resolve(self, words: Words, trial: Trial, within: Target | None = None) -> list[Target]:
        """The things meant, or none if nothing in scope answers to the words."""
        if words[-1] in _SELF and len(words) == 1 and not (self.verb == "aid" and words[0] in word_class("ailing")):
            return [tasks.doer(self.game, None) if words == ("me",) else self.doer]
        if words[0].removesuffix("'s") == "whoever" and self.verb in word_class("helping"):
            return [powers.neediest(self.game.party)]
        wanted = self.wanted(words)
        if self.game.foes and (foes := picked_out(self, words)):
            return self.one_of(foes)
        if pronoun := self.pronoun(words):
            return pronouns.referents(self, pronoun, trial)
        if not wanted.words:
            things = self._everything(trial, within)
            if wanted.every or wanted.count > 1 or not things:
                return things[: None if wanted.every else wanted.count]
            return self.one_of(things)
        if self.verb in word_class("looking") and (detail := self.rather_scenery(words)):
            return [detail]
        found = self._matches(wanted)
        if found and found[0][1] == BY_ADJECTIVE:  # "a stone" is seldom the stone altar, nor "the thief" his tools
            loose = words[-1] in ("one", "thing") or self.verb not in ("throw", "improvise")
            found = [each for each in found if isinstance(each[0], Actor) or not is_any(words, "person", "coinage")]
            found = [each for each in found if loose and self.is_sensible(trial(each[0]))]
        if not found:
            if (detail := self.scenery(wanted.words)) and not self._is_a_slip(wanted.words[-1], detail):
                return [detail]
            if wanted.words[1:] and wanted.words[-1] in word_class("aspects") and self.verb in ("examine", "read"):
                return self.resolve(wanted.words[:-1], trial)  # "the flood marks"
            found = self._guesses(wanted, trial)
        found = [each for each in found if self._holds(within, each[0])] or found
        chosen = self._choose(found, wanted, trial) if found else []
        return chosen[:1] if words[:2] == ("some", "of") else chosen

    def default(self, words: Words, trial: Trial) -> list[Target]:
        """What the words would come down to before anyone was asked."""
        found = self.matches(words)
        return self.distinct(self._best(found, trial)) if found else []

    def _guesses(self, wanted: Wanted, trial: Trial) -> Fits:
        """Matches after mending the spelling, or after dropping adjectives that fit nothing."""
        told = telling(wanted.words)
        ways = [way for way in scope.ways_here(self.game) if (way.bearing,) == told[:-1]]
        if ways and is_any(told, "portal"):
            return [(ways[0], naming.BY_NAME)]  # "the east door", though that way has none
        mended = tuple(word if is_english(word) else self._mended(word) for word in told)
        found = self._matches(replace(wanted, words=mended)) if mended != told else []
        if found and self.verb not in word_class("harmful"):
            self.game.emit("understood", words=" ".join(mended))
            return found
        found = found or [each for each in self.fitting(mended[-1:]) if each[1] > BY_ADJECTIVE]
        described = [each for each in found if gist.keywords(" ".join(told[:-1])) <= self._description(each[0])]
        # Which is the true one is for the player to say, whatever its description may claim.
        undecided = not described or not word_class("judging").isdisjoint(told)
        if undecided and found and mended == told and self.distinct(self._best(found, trial))[1:]:
            return [] if self.verb in (*word_class("worded"), "improvise", "throw") else found
        if described and mended == told:
            return described
        if adjectival := self.fitting((*told[:-1], f"{told[-1].removesuffix('e')}ed")) if not found else []:
            return [each for each in adjectival if isinstance(each[0], Way)]  # the curtain is the curtained arch
        if self.verb == "throw":
            found = [each for each in found if self.is_carried(each[0]) and not is_any(told, "underfoot")]
        if not found or self.verb in (*word_class("worded"), "improvise"):
            return []
        guess = self._best(found, trial)[0]
        if not is_meant(self.game, f"{self.verb} {' '.join(told)}: {guess.name}", how="thing", what=guess):
            raise Declined
        return [(guess, naming.BY_NAME)]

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
        if self.is_for_the_living() and any(isinstance(each, Actor) and not each.ally for each in best):
            best = [each for each in best if not self.is_carried(each)]  # the walking armor, and not our own
        if self.verb == "put" and trial(best[0]).other is best[0]:  # on the market scale, and not on our scale mail
            best = [each for each in best if not self.is_carried(each) or getattr(each, "container", False)] or best
        # The pack is always there, so news comes first.
        if any(isinstance(each, Detail) or isinstance(each, Thing) and each.scenery for each in best):
            looking = self.verb in (*word_class("looking"), "pull", "push", "climb", "take")
            best = [
                each for each in best if not (self.is_carried(each) if looking else isinstance(each, Detail))
            ] or best
        return best

    def _choose(self, found: Fits, wanted: Wanted, trial: Trial) -> list[Target]:
        if wanted.nth:
            most = max(fit for _, fit in found)
            ordered = [target for target, fit in found if fit == most]
            return ordered[-1:] if wanted.nth < 0 else ordered[wanted.nth - 1 : wanted.nth]
        best = self._best(found, trial)
        if wanted.words[-1] == "lock":
            best = [
                each for each in best if isinstance(each, Way | Thing) and features.is_locked(self.game, each)
            ] or best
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

    def dearest(self, targets: list[Target], count: int) -> list[Target]:
        return sorted(targets, key=self._remoteness)[-count:]

    def _remoteness(self, target: Target) -> tuple[int, int]:
        if isinstance(target, Actor):
            return abs(target.at - self.doer.at) if self.game.state.fight else 0, 0
        burning = isinstance(target, Thing) and target.id in self.game.state.burning
        return burning and self.verb in ("drop", "give", "sell", "store"), not self._holds(self.doer, target)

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
