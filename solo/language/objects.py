"""Binds a deed's target and its tool, container or recipient."""

import re
from collections.abc import Iterator

from msgspec import structs

from solo.gm import fetching, scope, triggers
from solo.gm import words as gist
from solo.gm.verbs import talking
from solo.language import absences, naming
from solo.language.authored import as_written
from solo.language.clarifying import ask_what
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.grouping import SOURCE, TOOL, roles
from solo.language.journeys import names_the_room
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, number, word_class
from solo.language.naming import telling
from solo.language.parsing import parse
from solo.language.pronouns import stands_for
from solo.language.purchases import plainly
from solo.language.recasting import PEERING, Said, recast
from solo.language.resolving import Resolver
from solo.language.retelling import as_deed
from solo.language.spelling import common_verbs
from solo.language.words import name_words
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import direction
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import characters, gear

_NEEDING_TWO = ("put", "give", "show", "use", "cast")  # without their second object, these do something else
_SENSING = ("examine", "read", "listen", "smell")
_WOUNDING = ("attack", "break", "grapple", "shove")
_DRAWING = ("draw", "ready", "unsheathe", "brandish")
_OF_VALUE = re.compile(r"(?i)(everything|anything) (that looks )?(valuable|of value|worth \w+)")
_POSSESSORS = {"his": "him", "her": "her", "its": "it", "their": "them"}


def text_for(verb: str, declaration: Declaration, named: Words) -> str:
    """The words that a verb reads, besides its objects."""
    if verb in ("improvise", "throw", "break"):
        return as_deed(declaration)
    if verb in ("search", "bribe", "recruit") or declaration.rest.startswith("until "):
        return declaration.rest
    return plainly(named) if verb in word_class("worded") else ""


class Objects:
    def __init__(self, resolver: Resolver, declaration: Declaration, action: Action, phrases: list[Phrase]) -> None:
        self.resolver, self.scene, self.game = resolver, resolver.scene, resolver.game
        self.declaration, self.action, self.phrases = declaration, action, phrases
        self.verb = action.verb

    def actions(self) -> Iterator[Action]:
        main, second = roles(self.verb, self.phrases)
        self.action.text = text_for(self.verb, self.declaration, main.names[0] if main else ()) or self.action.text
        if self.verb in ("look", "examine") and (sight := self._looked_toward()):
            yield structs.replace(self.action, verb="examine", target=sight)
        elif main is None and self.declaration.word.startswith("pick pocket"):
            self.action.word = "steal"
            yield from self._done_to([self._loot_in_pocket()], None)
        elif not (main := main or self._unstated(second)):
            yield recast(as_written(self.scene, self.action), Said(self.game, self.resolver, self.declaration, second))
        elif targets := [each for name in main.names if name[0] != "including" for each in self._targets(name, second)]:
            yield from self._done_to(targets, second)
        else:
            other, aimed = self._other(second), self.action.verb in ("persuade", "improvise")
            yield as_written(self.scene, structs.replace(self.action, **{"target" if aimed else "other": other}))

    def _unstated(self, second: Phrase | None) -> Phrase | None:
        """The object of a deed that names none, if it needs one."""
        if self.declaration.purpose.lower().startswith("whatever") and self.verb not in ("search", "listen", "smell"):
            return Phrase(names=(("everything",),))
        other = self._other(second)
        self.action.other = other
        return self._asked_for() if self.resolver.refusal(self.action) in ("needs_target", "which_power") else None

    def _done_to(self, targets: list[Target], second: Phrase | None) -> Iterator[Action]:
        self.action.target = targets[0]
        other = self._other(second) or self._destination(second)
        self.action.other = other
        wanted = self._less_exceptions(targets)
        if wanted[1:] and self.action.word == "count" and not triggers.answering(self.game, self.action):
            self.game.emit("counted", things=wanted)
            return
        if self.verb == "give" and self.action.count and isinstance(wanted[0], Actor):
            wanted = wanted[:1]  # a sum that is offered to a band is offered once
        if self.verb == "equip" and "weapons" in self.declaration.rest:
            wanted = wanted[:1]  # "we draw our weapons" does not mean every one of them
        if sensing := wanted[1:] and self.verb in _SENSING:
            wanted = self.resolver.distinct(wanted)
        said = Said(self.game, self.resolver, self.declaration, second)
        room = self.game.state.room
        for target in wanted:
            if self.game.state.room != room:
                return  # the rest were named in the room that has been left
            if sensing and wanted[1:]:
                self.game.emit("considered", what=target)
            came_along = target is not wanted[0] and self.verb == "take" and self.resolver.is_carried(target)
            if not came_along:
                target = self._as_called(target)
                deed = recast(as_written(self.scene, structs.replace(self.action, target=target)), said)
                if target is not wanted[-1] and self.resolver.refusal(deed).startswith("already_"):
                    continue  # which is no reason to leave the rest
                yield from fetching.first_steps(self.game, deed)
                yield from self._with_a_look(deed)

    def _as_called(self, target: Target) -> Target:
        """A writer may describe a barge and its flags together, but it is the flags that are pulled."""
        if not isinstance(target, Detail) or self.verb not in ("push", "pull", "turn", "take", "drop"):
            return target
        said = self.declaration.rest
        name = next((each for each in (target.name, *target.aka) if gist.includes(said, [each])), target.name)
        return structs.replace(target, name=name)

    def _with_a_look(self, action: Action) -> Iterator[Action]:
        """Nobody looks behind a thing without seeing it, and what is in a scripted thing is for its writer to say."""
        target = action.target
        written = isinstance(target, Thing) and target.text or isinstance(target, Detail) and not target.passing
        if (
            action.verb == "search"
            and action.word != "search"
            and not (action.word == "find" and self.resolver.is_carried(target))
            and written
            and not triggers.answering(self.game, action)
        ):
            if isinstance(target, Detail) or isinstance(target, Thing) and not (target.container or target.surface):
                yield structs.replace(action, verb="examine", word="examine")
                if action.text.lower().startswith("in") and (
                    action.word in PEERING or triggers.written_on(self.game, target)
                ):
                    return
        yield action

    def _looked_toward(self) -> Target | None:
        """What "look down", "peek through" or "look around the yard" is about."""
        for phrase in self.phrases[:1]:
            if phrase.link in ("around", "round", "about") and any(
                names_the_room(self.resolver, name) for name in phrase.names
            ):
                return self.game.room
        if self.declaration.rest.lower() in ("through", "inside", "in"):
            return next(iter(self.resolver.resolve(("it",), self.resolver.as_target(self.action))), None)
        heading = direction(self.declaration.rest.lower()) if self.declaration.rest.lower() in DIRECTIONS else ""
        return next((way for way in scope.ways_here(self.game) if way.direction == heading), None)

    def _loot_in_pocket(self) -> Target:
        held = [thing for each in scope.creatures_here(self.game) for thing in scope.things_held_by(self.game, each)]
        if not held:
            raise Refusal("nothing_for_that", verb="steal")
        return self.resolver.one_of(list(held))[0]

    def _less_exceptions(self, targets: list[Target]) -> list[Target]:
        excepted: set[str] = set()
        for name in (name for phrase in self.phrases for name in phrase.excepted):
            named, count = [each for each, _ in self.resolver.matches(name)], number(name[0])
            if count:  # "except two" keeps those that would be most missed
                named = self.resolver.dearest([each for each in targets if each in named or not name[1:]], count)
            excepted.update(map(naming.key, named))
        if len(targets) > 1 and self.action.other:
            excepted.add(naming.key(self.action.other))
        if wanted := [each for each in targets if naming.key(each) not in excepted]:
            return wanted
        raise Refusal("nothing_for_that", verb=self.verb)

    def _is_for_treasure(self, name: Words) -> bool:
        said = _OF_VALUE.search(self.declaration.rest.partition("except")[0])
        return self.verb == "take" and said is not None and name[-1] == said[1].lower()

    def _valuables(self, targets: list[Target]) -> list[Target]:
        if treasure := [each for each in targets if isinstance(each, Thing) and gear.is_treasure(each)]:
            return list(treasure)
        raise Refusal("nothing_valuable")

    def _targets(self, name: Words, second: Phrase | None) -> list[Target]:
        known = self.resolver.known(second.names[0]) if second else None
        trial = self.resolver.as_target(structs.replace(self.action, other=known))
        if self.verb in ("sell", "invest", "store") and name[-1] in word_class("riches"):
            self.action.text = "treasure"  # the verb knows what can be spared
            return []
        within = known if second and second.link in SOURCE and self.verb in ("take", "examine", "read") else None
        if self.verb == "take" and self._is_off_a_body(name):
            raise Refusal("stripped", who=scope.bodies_here(self.game))
        if self.verb in ("equip", "unequip") and name[-1] in ("weapon", "weapons") and (wielded := self._wielded(name)):
            return wielded
        if found := self.resolver.resolve(name, trial, within):
            return self._valuables(found) if self._is_for_treasure(name) else found
        if self.verb in (*_WOUNDING, "aid", "improvise") and (owner := self._whose_body(name)):
            return [owner]
        if deed := absences.without_object(self.resolver, self.declaration, self.action, name):
            self.action = deed
            return []
        if self.verb == "cast":
            powers = [each.name for each in scope.known_powers(self.game)]
            raise Refusal("no_such_power", words=" ".join(telling(name)), powers=powers)
        if self.resolver.names_something(name) or name[-1] in ("something", "anything", "someone"):
            return self.resolver.resolve(self._asked_for().names[0], trial)
        raise self.resolver.not_seen(name)

    def _wielded(self, name: Words) -> list[Target]:
        """A bare "my weapon" is the one that is in hand, and is no order to change it."""
        doer = self.resolver.doer
        if (
            name[:-1] not in ((), ("my",), ("our",), ("his",), ("her",))
            or self.verb == "equip"
            and self.action.word not in _DRAWING
        ):
            return []
        in_hand: list[Target] = [each for each in self.game.contents(doer) if each.weapon and each.id in doer.equipped]
        return in_hand[:1]

    def _is_off_a_body(self, name: Words) -> bool:
        """ "Take his sword" is not the party's own sword, though a creature's weapons are no things."""
        if name[0] not in _POSSESSORS or not name[1:] or not scope.bodies_here(self.game):
            return False
        friends = {naming.key(each) for each in self.game.party}
        if name[0] in ("his", "her") and friends & set(stands_for(self.game, "he" if name[0] == "his" else "she")):
            return False
        return all(self.resolver.is_carried(each) for each, _ in self.resolver.matches(name))

    def _other(self, second: Phrase | None) -> Target | None:
        if second is None or second.link in SOURCE and self.verb == "take":
            return None
        name = second.names[0]
        if second.link == "to" and name != ("one",) and all(map(number, name)):
            return None  # "move the peg to forty"
        if self.verb in ("throw", "improvise", "break", "pour", "aid") and (owner := self._whose_body(name)):
            return owner
        needed = (
            second.link in TOOL
            or self.verb in (*_NEEDING_TWO, "invest")
            or (self.verb, second.link) == ("equip", "for")
            and name[0] == "my"
        )
        if not needed and name[-1] != "one" and not self.resolver.names_something(name):
            if not (detail := self.resolver.scenery(name)):
                absences.check_setting(self.resolver, self.declaration, self.action, second.link, name)
            return detail
        if name in (("it",), ("them",)) and second.link == "to" and self.verb in ("give", "show", "throw"):
            creature = talking.listener(self.game)
            if creature or self.declaration.rest.startswith("it "):
                return creature  # "toss it the ham"
        if self._is_own_means(name):
            self.action.skill = " ".join(telling(name))
            return None
        if self.verb == "improvise" and not needed and isinstance(way := self.resolver.known(name), Way):
            return way  # no ruling turns on which doorway
        found = next(iter(self.resolver.resolve(name, lambda each: structs.replace(self.action, other=each))), None)
        if name in absences.PERSONS:
            spoken_to = found and naming.key(found) in stands_for(self.game, "he" if name == ("him",) else "she")
            return found if isinstance(found, Actor) or spoken_to else None
        if found is None:
            self.action = absences.without_second(self.resolver, self.declaration, self.action, second.link, name)
        return found

    def _whose_body(self, name: Words) -> Actor | None:
        """The creature that is meant by "the priest's eyes" or "her arm"."""
        if not is_any(name, "body", "vitals", "wound", "ailing"):
            return None
        if owner := self.resolver.wanted(name).owner:
            return None if name[0] == "my" and self.verb != "aid" else owner
        if name[0] not in _POSSESSORS:
            return None
        deed = "aid" if self.verb == "aid" else "attack"
        found = self.resolver.resolve((_POSSESSORS[name[0]],), lambda each: Action(deed, each))
        return next((each for each in found if isinstance(each, Actor)), None)

    def _is_own_means(self, name: Words) -> bool:
        """A limb, a skill or a trait is not a thing to be found in the room."""
        sheets = [member.sheet for member in self.game.party if member.sheet]
        known = [each for sheet in sheets for each in (*sheet.skills, *characters.traits(sheet, self.game.world))]
        own = is_any(name, "body", "notion", "skill") or gist.includes(" ".join(name), known)
        return own and not self.resolver.matches(name)

    def _destination(self, second: Phrase | None) -> Target | None:
        if self.verb != "put" or second or self.phrases[1:] or self.action.word not in ("put", "insert"):
            return None
        holders = [each for each in self.scene.targets if isinstance(each, Thing) and (each.container or each.surface)]
        name = ask_what(self.scene, "where", self.action.word, list(holders), self._is_name)
        return self._other(Phrase("in", (name[1:] if name[0] in (*SOURCE, "into") and name[1:] else name,)))

    def _asked_for(self) -> Phrase:
        """The object that the verb cannot do without, from the player."""
        trial = self.resolver.as_target(self.action)
        named = self.scene.powers if self.verb == "cast" else self.scene.labelled
        likely = self.resolver.distinct([each for each, _ in named if self.resolver.is_sensible(trial(each))])
        if len(likely) == 1 and self.verb in ("pick", "unlock", "disarm"):
            return Phrase("", (name_words(likely[0].name),))
        word = self.action.word  # "swing" and "come" are no verbs to ask an object for
        verb = word if word in common_verbs() and word != "look" or self.verb == "improvise" and word else self.verb
        return Phrase("", (ask_what(self.scene, "object", verb, likely, self._is_name),))

    def _is_name(self, line: str) -> bool:
        """Whether a line is an answer, and not a new command."""
        words = name_words(line)
        if not words or words[0] in DIRECTIONS and len(words) == 1:
            return False
        fits = [fit for _, fit in self.resolver.matches(words)]
        verbless = words[0] in SOURCE or all(each.verb == UNCLEAR for each in parse(line))
        known = fits or self.resolver.names_something(words) or words[0] in ("all", "everything")
        return max(fits, default=0) > naming.BY_NOUN or verbless and bool(known or scope.mentioned(self.game, line))
