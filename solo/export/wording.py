"""Effects, triggers and conditions in plain words."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from solo import content
from solo.model.articles import the
from solo.model.convert import default_of, fields
from solo.model.effects import Effect, Perks, Power, Row, Trigger
from solo.model.fields import Form, Record, Text
from solo.model.terms import USUAL_DIFFICULTY, parse_check
from solo.model.when import CIRCUMSTANCES, Test, parse_when
from solo.narration.nouns import joined
from solo.rules.world import World

_PRONOUNS = {"party": "the party", "here": "the party's room", "target": "the target", "self": "it"}
_BLANK = re.compile(r"\{([\w-]+)\}")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    return joined(list(words) or [""], joiner)


def sentence(*parts: str) -> str:
    """Joins whole sentences, leaving out the empty ones."""
    return " ".join(part.strip() for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def roll(text: str) -> str:
    check = parse_check(text)
    tags = f" ({', '.join(check.tags)})" if check.tags else ""
    abilities = " or ".join(map(capital, check.abilities))
    return f"{'Group ' * check.group}{abilities}{tags} at {check.difficulty or USUAL_DIFFICULTY}"


class Wording:
    def __init__(self, world: World, numbers: dict[str, int]) -> None:
        self._world, self._numbers = world, numbers
        self._phrases = content.data("export")
        self.kinds: dict[str, None] = {}  # every kind of creature mentioned so far, so that each gets a stat block

    def place(self, id: str) -> str:
        name = self._world.places[id].name
        return f"{name} ({self._numbers[id]})" if id in self._numbers else name

    def name(self, id: str) -> str:
        """Whatever has this id, by the name that the key gives it."""
        world = self._world
        if id in world.scenario.things:
            return the(world.thing(id).name)
        if id in world.scenario.creatures:
            return the(world.creature(id).name)
        if id in world.places:
            return self.place(id)
        if way := world.doors.get(id):
            return f"{the(way.name)} in {self.place(way.room)}"
        if other := world.traps.get(id) or world.factions.get(id):
            return the(other.name)
        if id in world.items:
            return world.item(id).name
        return _PRONOUNS.get(id) or id.replace("-", " ")

    def kind(self, id: str) -> str:
        self.kinds[id] = None
        return self._world.kind(id).name

    def text(self, text: Text) -> str:
        if isinstance(text, str):
            return _BLANK.sub(_blank, text.strip())
        usual = " / ".join(self.text(variant.text) for variant in text if not variant.when)
        return sentence(usual, *(f"[If {self.when(each.when)}: {self.text(each.text)}]" for each in text if each.when))

    def when(self, text: str) -> str:
        return self._test(parse_when(text), negated=False)

    def _test(self, test: Test, negated: bool) -> str:
        if test.op == "not":
            return self._test(test.parts[0], not negated)
        if test.parts:
            parts = [f"({words})" if part.parts and part.op != "not" else words
                     for part in test.parts for words in [self._test(part, negated)]]  # fmt: skip
            return (" and " if (test.op == "all") != negated else " or ").join(parts)
        op, (first, *rest) = test.op, test.words
        if op == "flag" and first in CIRCUMSTANCES:
            op, words = "circumstance", [first.replace("dark", "in darkness")]
        elif op in ("flag", "compare"):
            words = [_flag(first), *(self._phrases["sign"].get(word, word) for word in rest)]
        elif op == "inside" and rest[0] in self._world.scenario.creatures:
            op, words = "held", [self.name(rest[0]), self.name(first)]
        elif op in ("at", "visited"):
            words = [self.place(first) if first in self._world.places else first]
        else:
            words = [self.name(first), *(map(self.name, rest) if op == "inside" else rest)]
        return str(self._phrases["test"][op][negated].format(*words))

    def facts(self, record: Record, section: str, **values: str) -> list[str]:
        """A phrase from a section of export.toml for each key that the record sets. `values` overrides a wording."""
        phrases, found = self._phrases[section], []
        keys = {field.name: field for field in fields(type(record))}
        for key, phrase in phrases.items():
            if key in keys and (value := getattr(record, key)) != default_of(keys[key]):
                if isinstance(value, bool):
                    phrase = phrases.get(f"true-{key}", phrase) if value else phrases.get(f"not-{key}")
                if phrase:
                    found.append(phrase.format(values.get(key) or self._value(key, keys[key].type, value)))
        return found

    def _value(self, key: str, kind: Any, value: Any) -> Any:
        if key == "say":
            return self.text(value)
        if key == "on_hit":
            return self.effects(value).rstrip(".")
        if key == "push":
            return f"{abs(value)} feet {'back' if value > 0 else 'closer'}"
        if key == "move":
            return listed(f"{self.name(id)} to {self.name(place)}" for id, place in value.items())
        if key in ("add", "bonus"):
            return listed(f"{number:+} to {_flag(name) if key == 'add' else name}" for name, number in value.items())
        if key == "detect" and isinstance(value, str):
            return self._phrases["detect"][value]
        if key == "hex":
            return ",".join(map(str, value))
        if isinstance(value, dict):
            return ", ".join(f"{name} {feet} feet" for name, feet in value.items())
        if isinstance(value, tuple):
            return listed(self._value(key, get_args(kind)[0], each) for each in value)
        match next((rule.name for rule in get_args(kind) if isinstance(rule, Form)), ""):
            case "place" if value in self._world.places:
                return self.place(value)
            case "thing" | "creature" | "feature" | "faction" | "item":
                return self.name(value)
            case "kind":
                return self.kind(value)
            case "flag" | "table":
                return _flag(value)
            case "roll":
                return roll(value)
            case "when":
                return self.when(value)
        return value

    def effects(self, effects: Iterable[Effect]) -> str:
        return sentence(*map(self._effect, effects))

    def _effect(self, effect: Effect) -> str:
        values = {"to": self._phrases["to"].get(effect.to, "")}
        for key, kind in (("kind", effect.kind), ("summon", effect.summon)):
            if kind:
                called = f", called {effect.name}" if isinstance(effect, Row) and effect.name else ""
                values[key] = f"{self.kind(kind)}{f' × {effect.count}' * (effect.count != '1')}{called}"
        words = sentence(*map(capital, self.facts(effect, "effect", **values)))
        return f"[If {self.when(effect.when)}: {words}]" if effect.when and words else words

    def perks(self, perks: Perks | None) -> str:
        found = self.facts(perks, "perks") if perks else []
        return f"{capital('; '.join(found))}." if found else ""

    def power(self, power: Power) -> str:
        aim = [] if power.target == "self" else [f"{power.target} within {power.range} feet"]
        limits = [*aim, *[f"{power.uses} a {power.per}"] * bool(power.uses), *self.facts(power, "power")]
        terms = f"({'; '.join(limits)})" if limits and power.effects else ""
        return sentence(terms, power.text, self.effects(power.effects), self.perks(power.perks))

    def trigger(self, trigger: Trigger) -> tuple[str, str]:
        """What sets it off, and what follows."""
        tool = f" with {listed(map(self.name, trigger.tool), 'or')}" if trigger.tool else ""
        words = f" {listed((f'“{word}”' for word in trigger.words), 'or')}" if trigger.words else ""
        if trigger.do or words or tool:
            cause = f"{capital(listed(trigger.do or ['say' if words else 'use'], 'or'))}{words}{tool}"
        else:
            cause = self._phrases["moment"].get(trigger.at, capital(trigger.at or "As soon as it can"))
        success, failure = self.effects(trigger.success), self.effects(trigger.failure)
        return cause, sentence(
            trigger.when and f"Only if {self.when(trigger.when)}.",
            trigger.roll and f"Roll {roll(trigger.roll)}.",
            "Noisy." * trigger.noisy,
            f"Success: {success}" if trigger.roll and success else success,
            failure and f"Failure: {failure}",
            "This replaces the deed itself." * trigger.instead,
            "It can happen again." * trigger.repeat,
            f"Otherwise, say: “{self.text(trigger.otherwise)}”" if trigger.otherwise else "",
        )


def _blank(found: re.Match[str]) -> str:
    """What play would fill in is left for the GM to."""
    return {"who": "[the character]", "target": "[the target]"}.get(found[1], f"[the count of {_flag(found[1])}]")


def _flag(name: str) -> str:
    return f"‘{name.replace('-', ' ')}’"
