"""How far a scenario's counters could ever go."""

from collections import Counter
from collections.abc import Sequence
from math import gcd

from solo.model.when import required
from solo.rules.world import World
from solo.scenario.checking.causes import Cause

_ENDLESSLY = 2**64


def furthest_counts(world: World, causes: Sequence[Cause], sense: int) -> Counter[str]:
    """How far each could go upward or, with a `sense` of -1, how far downward. It errs on the far side."""
    furthest: Counter[str] = Counter({name: sense * int(value) for name, value in world.scenario.flags.items()})
    further: Counter[str] = Counter()  # what can be added however far it has gone already
    for cause in causes:
        for effect in cause.effects + cause.failure:
            for names, value in ((effect.unset, 0), (effect.set, sense)):
                for name in names:
                    furthest[name] = max(furthest[name], value)
        for effects, times in ((cause.effects, 1 if cause.once else _ENDLESSLY), (cause.failure, _ENDLESSLY)):
            steps: Counter[str] = Counter()
            for effect in effects:
                steps.update({name: max(0, sense * number) for name, number in effect.add.items()})
            for name, step in steps.items():
                if times > 1 and (gate := _gate(cause.when, name, sense)) is not None:
                    furthest[name] = max(furthest[name], gate + step)
                else:
                    further[name] += step * times
    furthest.update(further)
    return furthest


def strides(world: World, causes: Sequence[Cause]) -> Counter[str]:
    """Each counter only ever differs from where it began by a multiple of this."""
    common: Counter[str] = Counter()
    for effect in (effect for cause in causes for effect in cause.effects + cause.failure):
        for names, value in ((effect.unset, 0), (effect.set, 1)):
            for name in names:
                common[name] = gcd(common[name], value - int(world.scenario.flags.get(name, 0)))
        for name, number in effect.add.items():
            common[name] = gcd(common[name], number)
    return common


def _gate(when: str, name: str, sense: int) -> int | None:
    """The furthest that a counter can be while a condition holds, if that limits it."""
    strictly = "<" if sense > 0 else ">"
    limits = (
        sense * int(test.words[2]) - (test.words[1] == strictly)
        for test in required(when)
        if test.op == "compare" and test.words[0] == name and test.words[1] in (strictly, f"{strictly}=", "==")
    )
    return min(limits, default=None)
