"""A room's part of the key: what to read aloud, who and what is there, its traps and its exits."""

from typing import TypeVar

from msgspec import structs

from solo.export.document import Entry, Section
from solo.export.wording import Wording, capital, roll, sentence
from solo.model.effects import Trigger
from solo.model.fields import Text
from solo.model.places import Exit, Room, Town
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules.world import World

Closure = TypeVar("Closure", Exit, Thing)
_DEEPEST = 8  # containers within containers; anything deeper is listed at this depth


def _with_its_lock(closure: Closure) -> Closure:
    """As it is met in play: a key implies a lock, and a door that has rotted through has none."""
    if isinstance(closure, Exit) and closure.decay == "useless":
        return structs.replace(closure, locked=0, key=(), stuck=0)
    return structs.replace(closure, locked=True) if closure.key and not closure.locked else closure


class Places:
    def __init__(self, world: World, words: Wording) -> None:
        self._world, self._words = world, words

    def section(self, room: Room, number: int = 0) -> Section:
        words = self._words
        facts = [room.light, *words.facts(room, "room"), *(f"trait: {trait}" for trait in room.traits)]
        details = [Entry(capital(names.split(",")[0]), words.text(text)) for names, text in room.details.items()]
        exits = [self._exit(way) for way in self._world.ways[room.id].values()]
        entries = [
            *self._texts({"GM": room.notes, "Also": room.also, "Sound": room.sound, "Smell": room.smell}),
            *self.contents(room.id),
            *map(self._trap, self._world.traps_in.get(room.id, ())),
            *self.triggers(room.on),
            *(self._trade(room) if isinstance(room, Town) else ()),
            *[Entry("Details", entries=details)] * bool(details),
            *[Entry("Exits", entries=exits)] * bool(exits),
        ]
        return Section(room.name, number, facts, words.text(room.text), entries)

    def triggers(self, triggers: tuple[Trigger, ...]) -> list[Entry]:
        return [Entry(*self._words.trigger(trigger)) for trigger in triggers]

    def contents(self, holder: str) -> list[Entry]:
        """The creatures and things in a place, each with what it holds."""
        world, top, seen = self._world, list[Entry](), {holder}
        queue = [(holder, top, 0)]
        for id, entries, depth in queue:
            held = [(creature, self._creature(creature)) for creature in world.creatures_in.get(id, ())]
            written = [
                world.scenario.things[thing] for thing in world.things_in.get(id, ()) if thing in world.scenario.things
            ]
            held += [(each.id, self.thing(world.thing(each.id), each.count)) for each in written]
            for inner, entry in held:
                entries.append(entry)
                if inner not in seen and inner not in world.places:
                    seen.add(inner)
                    queue.append((inner, entry.entries if depth < _DEEPEST else entries, depth + 1))
        return top

    def _texts(self, texts: dict[str, Text]) -> list[Entry]:
        return [Entry(label, self._words.text(text)) for label, text in texts.items() if text]

    def thing(self, thing: Thing, count: int = 1) -> Entry:
        words = self._words
        facts = words.facts(_with_its_lock(thing), "thing")
        facts += [f"{thing.slots:g} load slots"] if thing.slots and thing.slots > 1 else []
        facts += words.facts(thing.weapon, "weapon") if thing.weapon else []
        facts = [f"{fact} each" if count > 1 and fact.startswith("worth") else fact for fact in facts]
        texts = {"Read": thing.writing, "Sound": thing.sound, "Smell": thing.smell, "Gives": words.perks(thing.perks)}
        entries = self._texts(texts | {"Use": words.power(thing.power) if thing.power else ""})
        label = capital(thing.name) + f" × {count}" * (count > 1)
        return Entry(label, words.text(thing.text), facts, entries + self.triggers(thing.on))

    def _creature(self, id: str) -> Entry:
        words, creature = self._words, self._world.creature(id)
        faction = self._world.factions.get(creature.faction)
        written = self._world.scenario.creatures[id].attitude
        attitude = written or (faction and faction.attitude) or creature.attitude or "neutral"
        topics = [
            Entry(
                f"Asked about {subject.split(',')[0].replace('-', ' ')}",
                sentence(words.text(topic.say), words.effects(topic.then)),
                ["a secret"] * topic.secret + ([f"only if {words.when(topic.when)}"] if topic.when else []),
            )
            for subject, topic in creature.topics.items()
        ]
        texts = {"From afar": creature.omen, "Wants": creature.wants, "Greeting": creature.greeting}
        return Entry(
            capital(creature.name) + f" × {creature.count}" * (creature.count != "1"),
            sentence(words.text(creature.doing), words.text(creature.text)),
            [attitude, *words.facts(creature, "creature")],
            self._texts(texts) + topics + self.triggers(creature.on),
        )

    def _trap(self, trap: Trap) -> Entry:
        words = self._words
        facts = [f"find at {trap.hidden}" if trap.hidden else "in plain view", f"disarm at {trap.disarm}"]
        texts: dict[str, Text] = {
            "Clue": trap.clue,
            "Sprung": trap.avoid and f"Roll {roll(trap.avoid)}.",
            "Success": words.effects(trap.success),
            "Failure": words.effects(trap.harm),
        }
        return Entry(f"Trap: {trap.name}", words.text(trap.text), facts + words.facts(trap, "trap"), self._texts(texts))

    def _exit(self, way: Way) -> Entry:
        words = self._words
        name = way.door or way.exit.name
        return Entry(
            f"{capital(way.direction.replace('-', ' '))} to {words.place(way.to)}",
            words.text(way.exit.text),
            [name] * bool(name) + words.facts(_with_its_lock(way.exit), "exit"),
            self._texts({"If impassable": way.exit.otherwise}) + self.triggers(way.exit.on),
        )

    def _trade(self, town: Town) -> list[Entry]:
        items = [self._world.item(id) for id in town.shop or ()]
        wares = ", ".join(f"{item.name} ({item.price:g} silver)" for item in items)
        hires = ", ".join(
            f"{each.name} (level {each.level} {each.first_class})".strip() for each in town.hirelings or ()
        )
        return self._texts(
            {
                "For sale": "All common gear." if town.shop is None else wares,
                "For hire": hires,
                "Causes": "; ".join(town.causes),
            }
        )
