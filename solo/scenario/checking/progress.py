"""The design faults that stop a party, or could: what is out of reach, dead ends, and goals that hang on one roll."""

from collections.abc import Iterator, Mapping
from itertools import islice

from solo.model.convert import KeyPath, suggestion, to_toml
from solo.model.effects import Effect
from solo.model.fields import Record
from solo.model.when import Test, parse_when, required
from solo.rules.world import NOWHERE, PARTY, World
from solo.scenario.checking.causes import ALWAYS, Cause, Fact, place_path
from solo.scenario.checking.reachability import ANYTHING, Possibilities, side
from solo.scenario.problems import Finding

_OPPOSITES = {"alive": "dead", "open": "closed", "locked": "unlocked", "armed": "disarmed", "hostile": "friendly"}
_MOST_COMPARED = 1000  # ids, so that the work stays linear
_MOST_TRIALS = 25  # of one lock or roll at a time, since each goes over the whole scenario


def progress_faults(world: World) -> Iterator[Finding]:
    rules = Possibilities(world)
    facts = rules.solve()
    yield from _out_of_reach(rules, facts)
    yield from _locks(rules, facts)
    yield from _doorless_locks(rules)
    yield from _goals(rules, facts)
    yield from _victories(rules, facts)
    yield from _dead_ends(rules, facts)
    yield from _single_rolls(rules, facts)


def _exit_path(world: World, id: str) -> KeyPath:
    room, _, direction = id.partition(".")
    return (*place_path(world, room), "exits", direction)


def _out_of_reach(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    world, scenario = rules.world, rules.scenario
    doorways = {way.to: way for ways in world.ways.values() for way in ways.values() if ("in", way.room) in facts}
    for id in world.places:
        if id[0] == "#" or ("in", id) in facts:
            continue
        if (way := doorways.get(id)) is None:
            cause = f"no way leads to it from {world.start}; give it an exit from a room that can be reached"
            if advice := _misheaded(scenario.rooms, id):
                cause = f"no way leads to it{advice}"
            cause = cause if id in scenario.rooms else "it is cut off on the map, or hidden and never revealed"
        elif ("near", way.id) not in facts:
            cause = f"the way from {way.room} has secret = true, and nothing reveals it; give secret a difficulty"
        elif way.id in rules.locks and ("opened", way.id) not in facts:
            cause = f"the {way.door} from {way.room} can never be opened"
        else:
            cause = f"the way from {way.room} needs '{way.exit.when}', which never comes true"
        yield Finding("warning", place_path(world, id), f"the room '{id}' is unreachable: {cause}")

    for section, entries in (("things", scenario.things), ("creatures", scenario.creatures)):
        for id, entry in entries.items():
            if ("near", id) in facts or (scenario.growth.aged and not entry.place):  # ageing takes some offstage
                continue
            if not entry.place and not any((how, id) in facts for how in ("placed", "moved")):
                advice = _misheaded(entries, id) or f'; add a line such as in = "{world.start}"'
                yield Finding("warning", (section, id), f"'{id}' is nowhere, and nothing brings it into play{advice}")
            elif ("placed", id) in facts:
                cause = f"'{id}' has hidden = true, and nothing reveals it; give hidden a difficulty, or add a reveal"
                yield Finding("warning", (section, id, "hidden"), cause)
    for id, trap in scenario.traps.items():
        if not (trap.place or trap.on):
            yield Finding("warning", ("traps", id), f"the trap '{id}' guards nothing; say what it is `in` or `on`")


def _misheaded(entries: Mapping[str, Record], id: str) -> str:
    """An entry that has only triggers was most likely made by a slip in their heading."""
    only_triggers = id in entries and list(to_toml(entries[id])) == ["on"] and len(entries) <= _MOST_COMPARED
    return suggestion(id, (each for each in entries if each != id)) if only_triggers else ""


def _locks(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    world = rules.world
    keyed = {id: keys for id, keys in rules.locks.items() if keys and ("near", id) in facts}
    unpicked = rules.solve([("picked", id) for id in keyed]) if keyed else facts
    for id in islice((id for id in keyed if ("opened", id) not in unpicked), _MOST_TRIALS):
        is_thing = id in world.scenario.things
        path, name = (
            (("things", id), world.thing(id).name) if is_thing else (_exit_path(world, id), world.doors[id].door)
        )
        shut = rules.solve([("picked", id)])
        if ("opened", id) in shut:
            continue
        opened = rules.solve(given=[("opened", id)])
        key = next((key for key in keyed[id] if ("carrying", key) not in shut), keyed[id][0])
        where = "inside it" if is_thing else "behind its own door"
        if ("carrying", key) not in opened:
            if ("opened", id) not in facts:
                yield Finding("warning", (*path, "key"), f"the {name} never opens: its key '{key}' cannot be got")
        elif ("opened", id) in facts:
            cause = f"the key '{key}' is {where}, so the {name} must be picked or forced first; move the key"
            yield Finding("warning", (*path, "key"), cause)
        else:
            cause = f"the key '{key}' is {where}, and there is no other way past the {name}"
            yield Finding("error", (*path, "key"), f"{cause}; move the key, or give locked a difficulty")
    for id, keys in rules.locks.items():
        if not keys and id in world.scenario.things and ("near", id) in facts and ("opened", id) not in facts:
            if any(("near", held) not in facts for held in world.things_in.get(id, ())):
                yield Finding("warning", ("things", id, "locked"), f"'{id}' is locked, and nothing opens it; add a key")


def _doorless_locks(rules: Possibilities) -> Iterator[Finding]:
    for _, cause, effect in rules.happenings:
        for id in effect.lock:
            if (way := rules.world.doors.get(rules.meant(id, cause))) and not way.door:
                yield Finding(
                    "warning", cause.path, f"this locks '{id}', which has no door to bar the way; give it one"
                )


def _slammed_behind(rules: Possibilities, facts: set[Fact]) -> set[tuple[str, str]]:
    """Each door that locks for good as the party enters a room, with that room."""
    effects = [(cause, effect) for happens, cause, effect in rules.happenings if happens in facts]
    undone = {rules.meant(id, cause) for cause, effect in effects for id in (*effect.open, *effect.unlock)}
    slammed = set()
    for cause, effect in effects:
        if cause.scene[0] == "in" and cause.trigger and cause.trigger.at == "entry" and not (cause.when or effect.when):
            for way in filter(None, (rules.world.doors.get(rules.meant(id, cause)) for id in effect.lock)):
                pickable = way.exit.locked and way.exit.locked is not True
                if way.door and not (way.exit.key or pickable or undone & {way.id, ANYTHING}):
                    slammed.add((way.id, cause.scene[1]))
    return slammed


def _victories(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    """Those that are written as effects, where there is no other way to win."""
    wins = [(happens, cause) for happens, cause, effect in rules.happenings if effect.ending == "victory"]
    if not any(happens in facts for happens, _ in wins):
        for cause in (cause for _, cause in wins if cause.path[0] != "goals"):
            yield Finding("warning", cause.path, "this victory can never come about, and there is no other")


def _goals(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    for id, goal in rules.scenario.goals.items():
        if ("done", id) not in facts:
            reason = _obstacle(rules, facts, parse_when(goal.when))
        elif not (reason := _contradiction(goal.when)):
            continue
        yield Finding("error", ("goals", id, "when"), f"the goal '{id}' can never be met: {reason}")


def _contradiction(when: str) -> str:
    """Why the parts of a condition cannot all hold at once, or ""."""
    tests = required(when)
    rooms = list(dict.fromkeys(test.words[0] for test in tests if test.op == "at"))
    if rooms[1:]:
        return f"the party cannot be in both '{rooms[0]}' and '{rooms[1]}'; did you mean 'visited {rooms[0]}'?"
    for test in tests:
        denied = Test("not", parts=(test,)) in tests and test.op != "chance" and not test.parts
        if denied or (test.op == "is" and Test("is", (test.words[0], _OPPOSITES.get(test.words[1], ""))) in tests):
            return f"it asks two opposite things of '{test.words[0]}'; remove one, or join them with 'or'"
    return ""


def _obstacle(rules: Possibilities, facts: set[Fact], test: Test) -> str:
    while test.parts:
        test = next((part for part in test.parts if rules.tested.get(part, ALWAYS) not in facts), test.parts[0])
    id = test.words[0]
    if test.op in ("at", "visited"):
        return f"the room '{id}' is unreachable"
    if test.op == "flag":
        return f"nothing that can happen sets '{id}'"
    if test.op == "compare":
        return f"nothing that can happen brings '{id}' to {test.words[2]}"
    if test.op == "is":
        return f"'{id}' can never be {test.words[1]}" + "; give it light = 20, or set a flag" * (test.words[1] == "lit")
    if test.op == "inside" and test.words[1] in rules.scenario.things and not rules.holds_things(test.words[1]):
        return f"'{test.words[1]}' holds nothing; give it surface = true or container = true"
    if ("near", id) in facts and ("carrying", id) not in facts:
        if id in rules.scenario.things and not rules.world.thing(id).fixed:
            return f"a trigger with `instead` answers every taking of '{id}'; add give = \"{id}\" to its success"
        return f"'{id}' is fixed, so it cannot be carried"
    return f"'{test.words[-1] if ('near', id) in facts else id}' is out of reach"


def _stated_rooms(cause: Cause, effect: Effect) -> list[str]:
    return [test.words[0] for when in (cause.when, effect.when) for test in required(when) if test.op == "at"]


def _dead_ends(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    world = rules.world
    ways = [way for ways in world.ways.values() for way in ways.values() if ("passes", side(way)) in facts]
    slammed = _slammed_behind(rules, facts)
    steps = [(way.room, way.to, _exit_path(world, way.id)) for way in ways if (way.id, way.room) not in slammed]
    safe = {*world.entrances, *(id for id in world.places if id not in world.scenario.rooms)}
    endings, rescues = [], []
    for happens, cause, effect in rules.happenings:
        if happens not in facts or not (effect.go or effect.ending):
            continue
        stated = _stated_rooms(cause, effect)
        if effect.ending:
            safe.update(stated)
            endings += [] if stated else [happens]
        elif rooms := stated or _fixed_rooms(world, cause):
            steps += [(room, effect.go, cause.path) for room in rooms]
        else:
            rescues.append(effect.go)
    safe.update(rules.rooms_behind(endings))

    leading_to: dict[str, list[str]] = {}
    for room, to, _ in steps:
        leading_to.setdefault(to, []).append(room)
    waiting = list(safe)
    while waiting:
        fresh = [room for room in leading_to.pop(waiting.pop(), ()) if room not in safe]
        safe.update(fresh)
        waiting += fresh
    if safe.isdisjoint(rescues):
        for room, to, path in steps:
            if room in safe and to not in safe:
                message = f"a one-way dead end: from '{to}' there is no way back, out or to an ending; give it an exit"
                yield Finding("warning", path, message)


def _fixed_rooms(world: World, cause: Cause) -> list[str]:
    """Where something must be set off, or nothing if it could be anywhere."""
    kind, id = cause.scene
    if kind == "in":
        return [id]
    if kind != "near" or (id in world.scenario.things and not world.thing(id).fixed):
        return []
    if trap := world.scenario.traps.get(id):
        id = trap.on or trap.place
    if way := world.doors.get(id):
        return [way.room, way.to]
    room = id if id in world.places else world.room_of(id)
    return [] if room in (NOWHERE, PARTY) else [room]


def _single_rolls(rules: Possibilities, facts: set[Fact]) -> Iterator[Finding]:
    effects = [effect for *_, effect in rules.happenings]
    restored = {id for each in effects for id in (*each.give, *each.reveal, *each.move)}
    raised = {name for each in effects for name in (*each.set, *each.add)}
    lowered = {name for each in effects for name in (*each.unset, *(n for n, by in each.add.items() if by < 0))}
    gambles: list[tuple[Cause, list[Fact]]] = []  # each roll that cannot be tried again, with what failing it loses
    for index, cause in enumerate(rules.causes):
        trigger = cause.trigger
        if ("fires", str(index)) not in facts or not (trigger.roll if trigger else cause.path[0] == "traps"):
            continue
        certain = [effect for effect in cause.failure if not effect.when]
        lost = {rules.meant(id, cause) for each in certain for id in (*each.remove, *each.hide)} - restored
        barring = [Test("not", parts=(Test("flag", (name,)),)) for each in certain for name in {*each.set} - lowered]
        barring += [Test("flag", (name,)) for each in certain for name in {*each.unset} - raised]
        final = (
            trigger is None
            or trigger.at == "start"
            or any(effect.ending for effect in certain)
            or cause.owner in lost
            or (bool(trigger.tool) and lost.issuperset(trigger.tool))
            or any(test in barring for test in required(cause.when))
        )
        if final:
            gone = [(how, id) for id in sorted(lost) for how in ("near", "carrying")] if trigger else []
            gambles.append((cause, [("fires", str(index)), *gone]))

    # A secret goal that ends nothing is a bonus, and may fairly be missed.
    wanted = (goal for goal in rules.scenario.goals.values() if goal.ending == "victory" or not goal.secret)
    goals = [goal.id for goal in wanted if ("done", goal.id) in facts]
    unlucky = rules.solve([fact for _, losses in gambles for fact in losses]) if gambles else facts
    if at_risk := [id for id in goals if ("done", id) not in unlucky]:
        for cause, losses in gambles[: 4 * _MOST_TRIALS]:
            after = rules.solve(losses)
            for id in (id for id in at_risk if ("done", id) not in after):
                advice = "failing it closes the way for good; allow another try, or add another way"
                yield Finding("warning", (*cause.path, "roll"), f"the goal '{id}' hangs on this single roll: {advice}")
