"""Binds a deed's target and its tool, container or recipient."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import features, scope, triggers
from solo.gm import words as gist
from solo.language import naming
from solo.language.authored import as_written
from solo.language.clarifying import ask_what
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.grouping import SOURCE, TOOL, roles
from solo.language.journeys import names_the_room
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, number, word_class
from solo.language.naming import telling
from solo.language.parsing import parse
from solo.language.refining import as_deed
from solo.language.resolving import Resolver
from solo.language.words import name_words
from solo.model.actions import Action, Detail, Target
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import direction
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import characters, gear

_PERSONS = (("him",), ("her",), ("them",))
_MEALS = ("breakfast", "lunch", "dinner", "supper", "meal", "snack", "bite", "something")
_NEEDING_TWO = ("put", "give", "show", "use", "cast")  # without their second object, these do something else
_FROM_STOCK = ("buy", "hire", "retrieve", "train", "advance")
_FOR_ALL = ("each", "apiece", "everyone", "everybody", "each of us", "all of us")
_SENSING = ("examine", "read", "listen", "smell")
_WOUNDING = ("attack", "break", "grapple", "shove")
_POSSESSORS = {"his": "him", "her": "her", "its": "it", "their": "them"}
_PEERING = ("look", "peer", "peek", "glance")
_WITH_TOOLS = ("unlock", "open", "lock", "pick", "break", "dig", "use")


class Objects:
    def __init__(self, resolver: Resolver, declaration: Declaration, action: Action, phrases: list[Phrase]) -> None:
        self.resolver, self.scene, self.game = resolver, resolver.scene, resolver.game
        self.declaration, self.action, self.phrases = declaration, action, phrases
        self.verb = action.verb

    def actions(self) -> Iterator[Action]:
        action = self.action
        main, second = roles(self.verb, [each for each in self.phrases if not self._is_for_all(each)])
        if self.verb in ("buy", "hire") and main:
            yield from self._purchases(main, second)
            return
        if (
            self.verb == "train"
            and main
            and second
            and (pupil := self.resolver.known(main.names[0])) in self.game.party
        ):
            action.actor, main, second = pupil, second, None  # "train Jory in medicine"
        self._describe(main.names[0] if main else ())
        if self.verb in ("look", "examine") and (sight := self._looked_toward()):
            yield structs.replace(action, verb="examine", target=sight)
            return
        if main is None and self.declaration.word == "leave it":
            self.game.emit("refrained")
            return
        if main is None and self.declaration.purpose.lower().startswith("whatever"):
            main = Phrase(names=(("everything",),))
        if main is None and self.declaration.word.startswith("pick pocket"):
            yield structs.replace(action, target=self._loot_in_pocket(), word="steal")
            return
        if main is None:
            action.other = self._other(second)
            main = self._asked_for() if self.resolver.refusal(action) in ("needs_target", "which_power") else None
        targets = [each for name in (main.names if main else ()) for each in self._targets(name, second)]
        if not targets:
            other = self._other(second) if main else action.other
            aimed = main and action.verb in ("persuade", "improvise")
            yield as_written(self.scene, structs.replace(action, **{"target" if aimed else "other": other}))
            return
        action.target = targets[0]
        action.other = self._other(second) or self._destination(second)
        tool = targets[0] if self.verb == "use" and action.other else action.other
        if (
            self.verb in _WITH_TOOLS
            and isinstance(tool, Thing)
            and not tool.fixed
            and not self.resolver.is_carried(tool)
        ):
            yield Action("take", tool, actor=action.actor)
        wanted = self._less_exceptions(targets)
        if wanted[1:] and action.word == "count" and not triggers.answering(self.game, action):
            self.game.emit("counted", things=wanted)
            return
        if sensing := wanted[1:] and self.verb in _SENSING:
            wanted = self.resolver.distinct(wanted)
        for target in wanted:
            if sensing and wanted[1:]:
                self.game.emit("considered", what=target)
            came_along = target is not wanted[0] and self.verb == "take" and self.resolver.is_carried(target)
            if not came_along:
                deed = self._finished(as_written(self.scene, structs.replace(action, target=target)), second)
                if self._must_be_fetched(deed):
                    yield Action("take", target, actor=action.actor)
                yield from self._with_a_look(deed)

    def _must_be_fetched(self, action: Action) -> bool:
        """Whatever is put somewhere is picked up first. The rule sees to that only for a plain container or surface."""
        thing, place = action.target, action.other
        if action.verb != "put" or not place or not isinstance(thing, Thing) or thing.fixed:
            return False
        plain = isinstance(place, Thing) and (place.container or place.surface) and not place.on and not thing.on
        return not plain and not self.resolver.is_carried(thing)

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
                    action.word in _PEERING or triggers.written_on(self.game, target)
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

    def _is_for_all(self, phrase: Phrase) -> bool:
        """As in "buy a torch each"."""
        return self.verb == "buy" and any(" ".join(name) in _FOR_ALL for name in phrase.names)

    def _purchases(self, wares: Phrase, second: Phrase | None) -> Iterator[Action]:
        owner = self.resolver.known(second.names[0]) if second else None
        if isinstance(owner, Actor) and owner.ally:
            self.action.actor = owner
        days = self.action.count if gist.mentions(self.declaration.rest, "day week") else 0
        for name in wares.names:
            self.action.count = 0
            self._describe(name)
            if days:  # "food for three days"
                self.action.count, self.action.text = days, f"days of {self.action.text}"
            elif gist.mentions(self.action.text, "week"):
                self.action.count *= 7
            elif any(map(self._is_for_all, self.phrases)):
                self.action.count = max(1, self.action.count) * len(gear.porters(self.game))
            yield structs.replace(self.action, target=next(iter(self._targets(name, None)), None))

    def _less_exceptions(self, targets: list[Target]) -> list[Target]:
        names = (name for phrase in self.phrases for name in phrase.excepted)
        excepted = {naming.key(each) for name in names for each, _ in self.resolver.matches(name)}
        if len(targets) > 1 and self.action.other:
            excepted.add(naming.key(self.action.other))
        if wanted := [each for each in targets if naming.key(each) not in excepted]:
            return wanted
        raise Refusal("nothing_for_that", verb=self.verb)

    def _describe(self, named: Words) -> None:
        """Give the action the words that its verb reads."""
        if self.verb in ("improvise", "throw", "break"):
            self.action.text = as_deed(self.declaration)
        elif self.verb in ("search", "bribe", "recruit", "advance") or self.declaration.rest.startswith("until "):
            self.action.text = self.declaration.rest
        elif self.verb in word_class("worded") and named:
            small = ("the", "a", "an", "some", "my", "our")
            self.action.text = " ".join(word for word in named if word not in small and number(word) is None)
            if self.verb in _FROM_STOCK and (count := self.resolver.wanted(named).count) > 1:
                self.action.count = count

    def _targets(self, name: Words, second: Phrase | None) -> list[Target]:
        known = self.resolver.known(second.names[0]) if second else None
        trial = self.resolver.as_target(structs.replace(self.action, other=known))
        if self.verb in ("sell", "invest", "store") and name[-1] in word_class("riches"):
            self.action.text = "treasure"  # the verb knows what can be spared
            return []
        if self.verb in _FROM_STOCK:
            offered = self.resolver.default(name, trial)[:1]
            return [
                each
                for each in offered
                if self.resolver.is_sensible(trial(each)) and not self.resolver.is_carried(each)
            ]
        within = known if second and second.link in SOURCE and self.verb in ("take", "examine", "read") else None
        if found := self.resolver.resolve(name, trial, within):
            return found
        if self.verb in _WOUNDING and (owner := self._whose_body(name)):
            return [owner]
        if self._needs_nothing_there(name):
            return []
        if self.verb == "cast":
            powers = [each.name for each in scope.known_powers(self.game)]
            raise Refusal("no_such_power", words=" ".join(telling(name)), powers=powers)
        if self.resolver.names_something(name) or name[-1] in ("something", "anything", "someone"):
            return self.resolver.resolve(self._asked_for().names[0], trial)
        raise self.resolver.not_seen(name)

    def _needs_nothing_there(self, name: Words) -> bool:
        """Whether the deed stands though its object is not in scope. A few become other deeds."""
        kindling = self.verb == "light" and name[-1].endswith("fire")
        self._check_prop(name)
        if kindling or self.verb in ("throw", "attack") and is_any(name, "underfoot"):
            self.action.verb, self.action.text = "improvise", as_deed(self.declaration)
        elif self.verb in ("eat", "drink") and name[-1] in _MEALS:
            return True
        elif self.action.word == "offer":
            self.action.verb, self.action.text = "persuade", self.declaration.rest
        elif self.verb in ("search", "sell") and self.game.mode == "dark":
            return is_any(name, "place")
        elif self.verb in ("take", "examine", "show") and self.game.mode in ("wild", "recuperation"):
            self.action.skill, self.action.verb, self.action.word = self.verb, "question", "unseen"
            self.action.text = " ".join(telling(name))
        elif self.verb == "examine":
            return name[-1] in DIRECTIONS
        else:
            unnamed = name in _PERSONS and self.verb not in word_class("plural")
            return unnamed or self.verb in (*word_class("worded"), "improvise")
        return True

    def _check_prop(self, name: Words) -> None:
        """An improvised deed may call on spirits, but cannot swing on a chain that is not there."""
        solid = is_any(name, "prop", "weapon", "rope", "flame", "portal")
        if self.verb == "improvise" and solid and self.action.word.partition(" ")[0] not in word_class("making"):
            raise self.resolver.not_seen(name)

    def _other(self, second: Phrase | None) -> Target | None:
        if second is None or second.link in SOURCE and self.verb == "take":
            return None
        name = second.names[0]
        if self.verb in ("throw", "improvise") and (owner := self._whose_body(name)):
            return owner
        needed = second.link in TOOL or self.verb in (*_NEEDING_TWO, "invest")
        if not needed and name[-1] != "one" and not self.resolver.names_something(name):
            if not (detail := self.resolver.scenery(name)):
                self._check_prop(name)
            return detail
        if self._is_own_means(name):
            self.action.skill = " ".join(telling(name))
            return None
        if self.verb == "improvise" and not needed and isinstance(way := self.resolver.known(name), Way):
            return way  # no ruling turns on which doorway
        found = next(iter(self.resolver.resolve(name, lambda each: structs.replace(self.action, other=each))), None)
        if name in _PERSONS:
            return found if isinstance(found, Actor) else None
        if found is None:
            self._do_without(second.link, name)
        return found

    def _whose_body(self, name: Words) -> Actor | None:
        """The creature that is meant by "the priest's eyes" or "her arm"."""
        if not is_any(name, "body"):
            return None
        if owner := self.resolver.wanted(name).owner:
            return None if name[0] == "my" else owner
        if name[0] not in _POSSESSORS:
            return None
        found = self.resolver.resolve((_POSSESSORS[name[0]],), lambda each: Action("attack", each))
        return next((each for each in found if isinstance(each, Actor)), None)

    def _is_own_means(self, name: Words) -> bool:
        """A limb, a skill or a trait is not a thing to be found in the room."""
        sheets = [member.sheet for member in self.game.party if member.sheet]
        known = [each for sheet in sheets for each in (*sheet.skills, *characters.traits(sheet, self.game.world))]
        own = is_any(name, "body", "notion", "skill") or gist.includes(" ".join(name), known)
        return own and not self.resolver.matches(name)

    def _do_without(self, link: str, name: Words) -> None:
        self._check_prop(name)
        if self.verb == "invest":
            self.action.text = self.declaration.rest
        elif self.verb == "put" and is_any(name, "container"):
            self.action.verb = "unequip" if self.resolver.is_carried(self.action.target) else "take"
        elif self.verb in ("bar", "light", "pick"):
            self.game.emit("making_do", words=" ".join(telling(name)))
        elif self.verb not in (*word_class("worded"), "improvise") and (self.verb != "cast" or link in ("on", "at")):
            raise self.resolver.not_seen(name)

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
        verb = self.action.word if len(self.action.word) > 2 and " " not in self.action.word else self.verb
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

    def _is_only_colour(self, action: Action, second: Phrase | None) -> bool:
        """Whether the rule has nothing to say, though the deed can be done: following footprints, tying a knot."""
        if action.verb == "follow":
            return isinstance(action.target, Thing | Detail)
        if action.verb == "put":
            return isinstance(action.target, Detail) and action.other is not None
        return action.verb == "tie" and second is not None and not self.resolver.is_sensible(action)

    def _finished(self, action: Action, second: Phrase | None) -> Action:
        """A few verbs change with what they turn out to be about."""
        link = second.link if second else ""
        if action.verb == "throw" and link == "to" and isinstance(action.other, Actor):
            return structs.replace(action, verb="give")  # thrown to them, and not at them
        downward = action.other and gist.includes(self.declaration.rest, ["down"]) and link in ("", "down")
        if action.verb == "drop" and downward and not triggers.answering(self.game, action):
            return structs.replace(action, verb="throw", text=as_deed(self.declaration))
        if action.verb == "put" and action.word == "push" and isinstance(action.target, Detail):
            return structs.replace(action, verb="push", other=None)  # "the slab in the wall"
        peering = action.verb == "search" and action.text.lower().startswith("in")
        if peering and isinstance(action.target, Thing) and features.is_locked(self.game, action.target):
            return structs.replace(action, verb="examine")
        if peering and action.word in _PEERING and isinstance(action.target, Thing):
            if action.target.container and not triggers.answering(self.game, action):
                verb = "examine" if features.is_open(self.game, action.target) else "open"
                return structs.replace(action, verb=verb, word=verb)
        if action.verb == "aid" and action.word.partition(" ")[0] in word_class("healing"):
            return action if triggers.answering(self.game, action) else structs.replace(action, word="heal")
        ending = structs.replace(action, verb="release")
        if action.verb == "cast" and action.word == "drop" and not action.other:
            protective = isinstance(action.target, Power) and action.target.target in ("self", "ally")
            return ending if protective or self.resolver.is_sensible(ending) else action
        if (
            action.word == "pick"
            and isinstance(action.target, Thing | Way)
            and features.is_locked(self.game, action.target)
        ):
            return structs.replace(action, verb="pick")
        if action.word == "down" and isinstance(action.target, Way):
            return structs.replace(action, verb="go")  # "down the chute!" is no toast
        if action.verb == "equip" and isinstance(action.target, Detail):
            return structs.replace(action, verb="take")
        if self._is_only_colour(action, second):
            return structs.replace(action, verb="improvise", text=as_deed(self.declaration))
        if action.verb == "give" and isinstance(action.target, Actor) and action.count:
            return structs.replace(action, target=None, other=action.target)
        if action.word == "pay" and isinstance(action.target, Actor) and self.game.mode != "recuperation":
            return structs.replace(action, verb="bribe")
        if action.verb == "improvise" and self.resolver.is_carried(action.target) and not action.other:
            authored = isinstance(action.target, Thing) and action.target.on
            return action if authored else structs.replace(action, target=None, other=action.target)
        return action
