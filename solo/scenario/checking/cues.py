"""Triggers that never fire, never stop firing, or do not do what they seem to."""

from collections.abc import Iterator

from solo import content
from solo.model.convert import KeyPath, Notes
from solo.model.effects import Effect, Trigger
from solo.model.when import Test, parse_when
from solo.rules.world import World
from solo.scenario.checking.causes import ALWAYS, Cause, causes
from solo.scenario.checking.reachability import POOL_MOMENTS
from solo.scenario.loops import loops
from solo.scenario.problems import Finding


def trigger_faults(world: World, notes: Notes) -> Iterator[Finding]:
    unread = {fault.path for fault in notes.faults}
    for path, record in notes.records or ():
        if isinstance(record, Trigger):
            faults = [*(_of_a_moment if record.at else _of_a_deed)(world, path, record)]
            if record.failure and not record.roll and (*path, "roll") not in unread:
                faults.insert(0, ("failure", "this failure never happens, since there is no roll; add one"))
            yield from (Finding("warning", (*path, key), message) for key, message in faults)
    yield from _shadowed_triggers(world)
    yield from _trigger_loops(world)


def _of_a_moment(world: World, path: KeyPath, trigger: Trigger) -> Iterator[tuple[str, str]]:
    if trigger.do:
        yield "do", "a trigger with `at` ignores `do`; make them two triggers"
    for key in (key for key in ("otherwise", "instead") if getattr(trigger, key)):
        yield key, f"a trigger with `at` ignores `{key}`, which is for deeds"
    if trigger.at == "defeat" and path[0] in ("things", "items"):
        yield "at", 'a thing is never defeated; write do = "break"'
    if trigger.at in POOL_MOMENTS and not world.scenario.pool:
        yield "at", "this never fires, since the scenario has pool = false"


def _of_a_deed(world: World, path: KeyPath, trigger: Trigger) -> Iterator[tuple[str, str]]:
    for verb, others in content.data("guesses")["verbs"].items():
        if trigger.do and all(word in others and word not in world.scenario.verbs for word in trigger.do):
            yield "do", f"'{trigger.do[0]}' answers only that very word, and not '{verb}'; did you mean '{verb}'?"
    holder = world.thing(str(path[1])) if path[0] == "things" and path[1] in world.scenario.things else None
    if holder and trigger.do == ("put",) and not (holder.container or holder.surface or trigger.instead):
        taken = {id for effect in trigger.success for id in (*effect.remove, *effect.move)}
        if trigger.tool and taken.isdisjoint(trigger.tool):
            advice = "give it container = true or surface = true, or the trigger instead = true"
            yield "do", f"'{holder.id}' holds nothing, so the party keeps '{trigger.tool[0]}'; {advice}"


def _shadowed_triggers(world: World) -> Iterator[Finding]:
    """The first trigger that can answer a deed does, so one that always can hides those below it."""
    always: dict[KeyPath, set[str]] = {}
    for cause in causes(world):
        if (trigger := cause.trigger) and trigger.do and not (trigger.at or trigger.words or trigger.tool):
            answered = always.setdefault(cause.path[:-1], set())
            if answered.issuperset(trigger.do):
                message = f"an earlier trigger always answers '{trigger.do[0]}', so this never does; move it up"
                yield Finding("warning", cause.path, message)
            elif trigger.repeat and not trigger.when:
                answered.update(trigger.do)


def _trigger_loops(world: World) -> Iterator[Finding]:
    """Repeating triggers that are sure to set one another off."""
    repeating = [each for each in causes(world) if each.trigger and each.trigger.repeat and not each.trigger.roll]
    # Triggers and their cues are both nodes, so that the graph stays linear when many triggers share a cue.
    graph: dict[int | Test, list[int | Test]] = {}
    for index, cause in enumerate(repeating):
        graph[index] = [cue for effect in cause.effects if not effect.when for cue in _cues_given(effect)]
        if cue := _cue_awaited(cause):
            graph.setdefault(cue, []).append(index)
    for loop in loops(graph):
        cues = " and ".join(f"'{next(node.leaves()).words[0]}'" for node in loop[:10] if isinstance(node, Test))
        first = next(repeating[node] for node in loop if isinstance(node, int))
        message = f"a trigger loop: this sets itself off again through {cues}; remove a repeat, or add a when"
        yield Finding("error", first.path, message)


def _cues_given(effect: Effect) -> Iterator[Test]:
    yield from (Test("flag", (name,)) for name in effect.set)
    yield from (Test("not", parts=(Test("flag", (name,)),)) for name in effect.unset)
    if effect.go:
        yield Test("at", (effect.go,))
    yield from (Test("moment", (name,)) for name, given in (("noise", effect.noise), ("move", effect.moves)) if given)


def _cue_awaited(cause: Cause) -> Test | None:
    trigger = cause.trigger
    if trigger is None or trigger.is_deed:
        return None
    if trigger.at == "entry" and cause.scene[0] == "in" and not trigger.when:
        return Test("at", (cause.scene[1],))
    if trigger.at in ("noise", "move") and cause.scene == ALWAYS and not trigger.when:
        return Test("moment", (trigger.at,))
    return parse_when(trigger.when) if trigger.when and not trigger.at else None
