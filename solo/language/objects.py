"""Which of a declaration's phrases is the target, which the tool or recipient, and which a sum or a direction."""

import re
from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import routes, scope, triggers
from solo.gm import words as gist
from solo.gm.step import plan
from solo.gm.verb import VERB_NAMES
from solo.language import naming
from solo.language.clarifying import ask_what, ask_which
from solo.language.declarations import UNCLEAR, Declaration, Phrase, Words
from solo.language.frames import base_verb, is_of_class, verbs
from solo.language.lexicon import DIRECTIONS, Phrasebook, number, word_class
from solo.language.naming import Scene, telling
from solo.language.parsing import parse
from solo.language.resolving import Resolver
from solo.language.words import fold, name_words
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import SILVER_PER_GOLD, direction
from solo.model.things import Thing
from solo.rules import characters, gear, senses

_NO_SCENE = Phrasebook(())
_TOOL = ("with", "using", "by means of")
_SOURCE = ("from", "out of", "off", "off of", "in", "on", "inside")
_MOVING = ("go", "sneak", "climb", "jump", "swim", "flee", "fly", "squeeze", "burrow", "teleport", "travel", "scout")
_PERSONS = (("him",), ("her",), ("them",))
_RECIPIENT_FIRST = ("give", "show", "throw", "sell")
_SECOND_OBJECT = ("put", "give", "show", "use", "cast")  # without their second object, these do something else
_SILVER = {"gold": SILVER_PER_GOLD, "gp": SILVER_PER_GOLD, "platinum": 10 * SILVER_PER_GOLD}


class Objects:
    def __init__(self, scene: Scene, declaration: Declaration, action: Action) -> None:
        self.scene, self.game, self.declaration, self.action = scene, scene.game, declaration, action
        self.verb = action.verb
        self.resolver = Resolver(scene, self.verb, action.actor)
        self.phrases = self._rejoined(self._without_amounts(declaration.phrases))
        action.word = self._authored_word()

    def actions(self) -> Iterator[Action]:
        action = self.action
        if self.verb in _MOVING:
            yield self._journey()
            return
        main, second = self._roles()
        self._describe(main)
        if main is None:
            action.other = self._other(second)
            main = self._asked_for()
        if main is None:
            yield structs.replace(action, target=self._answerer())
            return
        within = self._source(second)
        excepted = {
            naming.key(each)
            for phrase in self.phrases
            for name in phrase.excepted
            for each, _ in self.resolver.matches(name)
        }
        targets = [each for name in main.names for each in self._targets(name, second, within)]
        if not targets:
            other = self._other(second)
            aimed = action.verb in ("persuade", "improvise")
            yield (
                structs.replace(action, target=other or self._answerer())
                if aimed
                else structs.replace(action, other=other)
            )
            return
        action.target = targets[0]
        action.other = other = self._other(second) or self._destination(second)
        yield from self._fetched(other if action.verb != "use" else targets[0] if other else None)
        wanted = [
            each for each in targets if naming.key(each) not in excepted and (each is not other or len(targets) == 1)
        ]
        if not wanted:
            raise Refusal("nothing_for_that", verb=self.verb)
        for target in wanted:
            came_along = isinstance(target, Thing) and self.verb == "take" and gear.bearer(self.game, target.id)
            if target is wanted[0] or not came_along:
                yield self._finished(structs.replace(action, target=target))

    def _fetched(self, tool: Target | None) -> Iterator[Action]:
        """A key or a lever that is lying there is picked up first."""
        lying = isinstance(tool, Thing) and not tool.fixed and not gear.bearer(self.game, tool.id)
        if lying and self.verb in ("unlock", "open", "lock", "pick", "break", "dig", "use"):
            yield Action("take", tool, actor=self.action.actor)

    def _authored_word(self) -> str:
        """The player's verb as a writer would have listed it: "knock on", "knock", or "wish" for "make a wish"."""
        said, first = self.declaration.word, next(iter(self.declaration.phrases), Phrase())
        forms = [f"{said} {first.link}".strip(), said]
        if (stem := said.partition(" ")[0]) not in VERB_NAMES:
            forms.append(stem)
        if stem in word_class("light_verb") and first.names and self.verb == "improvise":
            forms.append(first.names[0][-1])
        authored = triggers.custom_verbs(self.game) if len(set(forms)) > 1 else ()
        return next((form for form in forms if form in authored), stem if self.verb == "attack" else said)

    def _answerer(self) -> Target | None:
        """The one thing here on which a writer has put the player's verb, for a bare "pray"."""
        if self.verb != "improvise" or triggers.answering(self.game, self.action):
            return None
        armed = triggers.armed(self.game, *self.scene.targets)
        owners = [each.owner for each in armed if self.action.word in each.trigger.do]
        return owners[0] if owners and all(owner is owners[0] for owner in owners) else None

    def _without_amounts(self, phrases: tuple[Phrase, ...]) -> list[Phrase]:
        """Set aside "10 gold", "20 feet" and "three days" as the action's count."""
        kept = []
        for phrase in phrases:
            words = phrase.names[0] if len(phrase.names) == 1 else ()
            count = next((count for word in words if (count := number(word))), 0)
            measured = (
                any(is_of_class(words, kind, _NO_SCENE) for kind in ("money", "time", "length")) if words else False
            )
            paying = self.verb in ("give", "bribe", "trade") and words[:1] in (("a",), ("some",))
            if not measured or not (count or paying or words[0] in ("a", "an")) or self._is_thing(words):
                kept.append(phrase)
            elif is_of_class(words, "money", _NO_SCENE):
                self.action.count = (count or 1) * next((_SILVER[word] for word in words if word in _SILVER), 1)
            elif self.verb in _MOVING or words[-1].startswith(("day", "night", "week")):
                self.action.count = (count or 1) * (7 if words[-1].startswith("week") else 1)
                kept += [Phrase(phrase.link)] if phrase.link != "for" else []
        return kept

    def _is_thing(self, words: Words) -> bool:
        """Coins on the floor can be taken, but a sum that is offered comes from the purse."""
        return self.verb not in ("give", "bribe", "trade", "buy", "invest") and bool(self.resolver.matches(words))

    def _rejoined(self, phrases: list[Phrase]) -> list[Phrase]:
        """Put together what names one thing, "the door to the crypt", and part what names two, "give dog bone"."""
        joined: list[Phrase] = []
        for phrase in phrases:
            last = joined[-1] if joined else Phrase()
            if last.names and len(phrase.names) < 2 and phrase.link not in _TOOL:
                whole = (*last.names[-1], *phrase.link.split(), *(phrase.names[0] if phrase.names else ()))
                if (phrase.names or phrase.link in DIRECTIONS) and self._is_one_name(whole, last.names[-1]):
                    joined[-1] = structs.replace(last, names=(*last.names[:-1], whole))
                    continue
            if phrase.link and len(phrase.names) == 1 and self._is_one_name((phrase.link, *phrase.names[0]), ()):
                phrase = Phrase(phrase.link * (not telling((phrase.link,))), ((phrase.link, *phrase.names[0]),))
            joined += self._parted(phrase)
        return joined

    def _is_one_name(self, whole: Words, first: Words) -> bool:
        longer = len(telling(whole)) > len(telling(first)) and (bool(first) or bool(telling(whole[:1])))
        found = naming.fitting(whole, self.resolver.labelled) if longer and (telling(first) or not first) else []
        return any(fit > naming.BY_ADJECTIVE for _, fit in found) and self.resolver.wanted(first or whole).words != ()

    def _parted(self, phrase: Phrase) -> list[Phrase]:
        if len(phrase.names) == 1 and not self.resolver.matches(words := phrase.names[0]):
            for at in range(1, len(words) if self.verb in (*_RECIPIENT_FIRST, "cast") else 0):
                if self.resolver.names_something(words[:at]) and self.resolver.names_something(words[at:]):
                    return [Phrase(phrase.link, (words[:at],)), Phrase("", (words[at:],))]
        return [phrase]

    def _roles(self) -> tuple[Phrase | None, Phrase | None]:
        named = [phrase for phrase in self.phrases if phrase.names]
        if self.verb == "search":
            named = [phrase for phrase in named if phrase.link != "for"]
        tool = next((phrase for phrase in named if phrase.link in _TOOL), None)
        if self.verb in ("trade", "recruit", "follow", "improvise") and named[:1] == [tool]:
            tool = None
        rest = [phrase for phrase in named if phrase is not tool]
        if self.verb in _RECIPIENT_FIRST and len(rest) > 1 and not rest[0].link and not rest[1].link:
            return rest[1], structs.replace(rest[0], link="to")
        if self.verb in ("give", "throw", "pour", "put") and rest and rest[0].link in ("to", "at", "on", "in", "into"):
            return None, rest[0]
        return next(iter(rest), None), tool or next(iter(rest[1:]), None)

    def _describe(self, main: Phrase | None) -> None:
        """Give the action the words that its verb reads."""
        if self.verb in ("improvise", "throw", "break"):
            self.action.text = as_deed(self.declaration)
        elif self.verb in ("search", "bribe", "recruit"):
            self.action.text = self.declaration.rest
        elif self.verb in word_class("worded"):
            named = main.names[0] if main else ()
            wanted = self.resolver.wanted(named) if named else None
            self.action.text = " ".join(
                word for word in named if word not in ("the", "a", "an", "some", "my", "our") and number(word) is None
            )
            if wanted and wanted.count > 1 and self.verb in ("buy", "retrieve", "hire"):
                self.action.count = wanted.count

    def _targets(self, name: Words, second: Phrase | None, within: Target | None) -> list[Target]:
        known = self.resolver.default(second.names[0], lambda each: Action("examine", each)) if second else []

        def trial(each: Target) -> Action:
            return structs.replace(self.action, target=each, other=known[0] if len(known) == 1 else None)

        if self.verb in ("buy", "hire", "retrieve", "train", "advance"):
            offered = [each for each in self.resolver.default(name, trial) if self.resolver.is_sensible(trial(each))]
            return [each for each in offered[:1] if not isinstance(each, Thing) or not gear.bearer(self.game, each.id)]
        if found := self.resolver.resolve(name, trial, within):
            return found
        self._check_prop(name)
        if self.verb == "throw" and is_of_class(name, "underfoot", _NO_SCENE):
            self.action.verb = "improvise"
            return []
        if self.action.word == "offer":
            self.action.verb, self.action.text = "persuade", self.declaration.rest
            return []
        if self.verb == "look" or self.verb == "examine" and telling(name)[-1:] in [(each,) for each in DIRECTIONS]:
            return []
        if self.verb in (*word_class("worded"), "improvise") and not (
            self.verb in ("search", "sell") and self._is_thing_word(name)
        ):
            return []
        if name in _PERSONS and self.verb not in word_class("plural"):
            return []
        if self.verb == "cast":
            raise Refusal(
                "no_such_power",
                words=" ".join(telling(name)),
                powers=[each.name for each in scope.known_powers(self.game)],
            )
        if self.resolver.names_something(name) or name[-1] in ("something", "anything", "someone"):
            asked = self._asked_for(insist=True)
            return self.resolver.resolve(asked.names[0], trial) if asked else []
        raise self._not_seen(name)

    def _check_prop(self, name: Words) -> None:
        """An improvised deed may call on spirits, but cannot swing on a chain that is not there."""
        solid = any(is_of_class(name, kind, _NO_SCENE) for kind in ("prop", "weapon", "rope", "flame", "portal"))
        if self.verb == "improvise" and solid and not gist.includes(self.action.word, word_class("making")):
            raise self._not_seen(name)

    def _is_thing_word(self, name: Words) -> bool:
        return not is_of_class(name, "place", _NO_SCENE) and self.game.mode == "dark"

    def _not_seen(self, name: Words) -> Refusal:
        how = "not_seen" if senses.party_sight(self.game) else "not_seen_in_dark"
        return Refusal(how, words=" ".join(self.resolver.wanted(name).words or name))

    def _source(self, second: Phrase | None) -> Target | None:
        if not second or second.link not in _SOURCE or self.verb not in ("take", "examine", "read"):
            return None
        return next(iter(self.resolver.default(second.names[0], lambda each: Action("examine", each))), None)

    def _other(self, second: Phrase | None) -> Target | None:
        if second is None or second.link in _SOURCE and self.verb == "take":
            return None
        name = second.names[0]
        needed = second.link in _TOOL or self.verb in _SECOND_OBJECT
        if not needed and not self.resolver.names_something(name):
            if not (detail := scope.mentioned(self.game, " ".join(telling(name)))):
                self._check_prop(name)
            return detail
        if any(is_of_class(name, kind, _NO_SCENE) for kind in ("body", "notion", "skill")) or self._is_skill(name):
            if not self.resolver.matches(name):
                self.action.skill = " ".join(telling(name))
                return None
        if found := self.resolver.resolve(name, lambda each: structs.replace(self.action, other=each)):
            return found[0] if isinstance(found[0], Actor) or name not in _PERSONS else None
        if name in _PERSONS:
            return None
        if self.verb == "put" and is_of_class(name, "container", _NO_SCENE):
            carried = isinstance(self.action.target, Thing) and gear.bearer(self.game, self.action.target.id)
            self.action.verb = "unequip" if carried else "take"
            return None
        self._check_prop(name)
        if self.verb in (*word_class("worded"), "improvise") or self.verb == "cast" and second.link not in ("on", "at"):
            return None
        if self.verb in ("bar", "light", "pick"):
            self.game.emit("making_do", words=" ".join(telling(name)))
            return None
        raise self._not_seen(name)

    def _is_skill(self, name: Words) -> bool:
        sheets = [member.sheet for member in self.game.party if member.sheet]
        known = [each for sheet in sheets for each in (*sheet.skills, *characters.traits(sheet, self.game.world))]
        return gist.includes(" ".join(name), known)

    def _destination(self, second: Phrase | None) -> Target | None:
        if self.verb != "put" or second or self.phrases[1:] or self.action.word not in ("put", "insert"):
            return None
        holders = [each for each in self.scene.targets if isinstance(each, Thing) and (each.container or each.surface)]
        name = ask_what(self.scene, "where", self.action.word, list(holders), self._is_name)
        return self._other(Phrase("in", (name[1:] if name[0] in (*_SOURCE, "into") and name[1:] else name,)))

    def _asked_for(self, insist: bool = False) -> Phrase | None:
        """The object that the verb cannot do without, from the player."""
        if not insist and self._refusal() not in ("needs_target", "which_power"):
            return None
        things = [each for each, _ in (self.scene.powers if self.verb == "cast" else self.scene.labelled)]
        likely = [each for each in things if self.resolver.is_sensible(structs.replace(self.action, target=each))]
        verb = self.action.word if len(self.action.word) > 2 else self.verb
        return Phrase("", (ask_what(self.scene, "object", verb, self.resolver.distinct(likely), self._is_name),))

    def _refusal(self) -> str:
        try:
            plan(self.game, self.action)
        except Refusal as refusal:
            return str(refusal.event["how"])
        return ""

    def _is_name(self, line: str) -> bool:
        """Whether a line is an answer, and not a new command."""
        words = name_words(line)
        if not words or words[0] in DIRECTIONS and len(words) == 1:
            return False
        exact = any(fit > naming.BY_NOUN for _, fit in self.resolver.matches(words))
        bare = all(each.verb == UNCLEAR for each in parse(line)) or words[0] in _SOURCE
        known = (
            self.resolver.matches(words) or self.resolver.names_something(words) or words[0] in ("all", "everything")
        )
        return exact or bare and bool(known or scope.mentioned(self.game, line))

    def _finished(self, action: Action) -> Action:
        """A few verbs change with what they turn out to be about."""
        action.word = self._synonym(action)
        own = (each.trigger.do for each in triggers.armed(self.game, action.target))
        if not action.other and action.word not in VERB_NAMES and any(action.word in do for do in own):
            return structs.replace(action, verb="improvise", text=action.word)  # a rug that is lifted is not taken
        if action.verb == "give" and isinstance(action.target, Actor) and action.count:
            return structs.replace(action, target=None, other=action.target)
        if action.verb == "trade" and action.count and action.word == "pay" and self.game.mode != "recuperation":
            return structs.replace(action, verb="bribe")
        if action.verb == "improvise" and isinstance(action.target, Thing) and not action.other:
            held = gear.bearer(self.game, action.target.id) and action.word not in triggers.custom_verbs(self.game)
            return structs.replace(action, target=None, other=action.target) if held else action
        return action

    def _synonym(self, action: Action) -> str:
        """A gong that a writer lets be struck can be hit."""
        authored = [verb for trigger in triggers.written_on(self.game, action.target) for verb in trigger.do]
        if action.word in authored or action.verb in (*authored, "improvise"):
            return action.word
        meanings = ((verb, verbs().sense(verb, (Phrase("", (("it",),)),), _NO_SCENE)) for verb in authored)
        return next((verb for verb, sense in meanings if sense and sense.action == action.verb), action.word)

    def _journey(self) -> Action:
        action, headings = self.action, content.data("lexicon/headings")
        named = [(phrase.link, name) for phrase in self.phrases if phrase.link not in _TOOL for name in phrase.names]
        said = [word for phrase in self.phrases for word in (phrase.link, *map(" ".join, map(telling, phrase.names)))]
        said = [word.replace(" ", "") if word.replace(" ", "") in DIRECTIONS else word for word in said]
        compass = [direction(word) for word in said if word in DIRECTIONS and word not in ("in", "out")]
        vague = [headings[word] for word in (*said, *action.word.split()) if word in headings]
        action.text = "back" if action.word == "back" else next(iter(compass or vague), "")
        for link, name in named:
            spelled = "".join(telling(name))
            if spelled in DIRECTIONS or spelled in headings or spelled == "way" and action.text:
                continue
            leaving = link in ("from", "out of", "off") or not link and action.word in ("leave", "exit")
            found = (
                self.resolver.resolve(name, lambda each: structs.replace(action, target=each))
                if not self._is_afield(name)
                else []
            )
            if leaving and found and isinstance(found[0], Thing) and gear.bearer(self.game, found[0].id):
                return structs.replace(action, verb="drop", target=found[0])
            if leaving:
                action.text = action.text or "out"
            elif (
                found
                and not (compass and isinstance(found[0], Detail))
                and not (found[0] is self.game.room and action.text)
            ):
                ahead = isinstance(found[0], Room | Actor) or action.text == "back" and isinstance(found[0], Thing)
                return structs.replace(action, target=found[0], text="" if ahead else action.text)
            elif self.game.mode in ("wild", "recuperation") and not compass:
                return structs.replace(action, text=" ".join(word for word in name if word not in ("the", "a")))
            elif not action.text and not is_of_class(name, "stairs", _NO_SCENE):
                if action.word in triggers.custom_verbs(self.game) or self.verb == "flee":
                    return action
                if self.verb in ("climb", "jump", "swim"):
                    if any(routes.obstacle(way) == self.verb for way in scope.ways_here(self.game)):
                        return action
                    raise self._not_seen(name)
                raise Refusal(
                    "unknown_place", words=" ".join(name), ways=[way.bearing for way in scope.ways_here(self.game)]
                )
        ways = scope.ways_here(self.game)
        way: Target | None = next((way for way in ways if way.direction == action.text), None)
        if not way and self._refusal() == "which_way":
            way = ask_which(self.scene, list(ways))[0]
        return structs.replace(action, target=way, text="") if way else action

    def _is_afield(self, name: Words) -> bool:
        """Outside the dungeon, a place that is not in view is for the verb to find on the map."""
        return self.game.mode in ("wild", "recuperation") and not self.resolver.matches(name)


def as_deed(declaration: Declaration) -> str:
    """The deed in words that can follow "you"."""
    first, _, rest = (declaration.deed or declaration.text).partition(" ")
    persons = content.data("lexicon/forms")["second_person"]
    text = f"{base_verb(fold(first)) or first.lower()} {rest}".strip()
    return re.sub(r"\b\w+(?:['’]\w+)?", lambda word: str(persons.get(word[0].lower().replace("’", "'"), word[0])), text)
