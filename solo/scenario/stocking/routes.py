"""How hard each room is to get to, for deciding where things go."""

import heapq
from collections.abc import Container

from solo.scenario.stocking.draft import Draft, Side

_ROOM_COSTS = {"creatures": 2.0, "traps": 1.0}
_SECRET_COST = 4.0


def efforts(draft: Draft, start: str, barred: Container[str] = ()) -> dict[str, float]:
    """Each room that can be reached without the `barred` doors, easiest first, with the rough moves that it takes."""
    found: dict[str, float] = {}
    frontier = [(0.0, start)]
    while frontier:
        effort, room = heapq.heappop(frontier)
        if room in found:
            continue
        found[room] = effort
        effort += sum(cost for section, cost in _ROOM_COSTS.items() if draft.held(room, section))
        for side in draft.sides[room].values():
            if side.to not in found and side.id not in barred:
                heapq.heappush(frontier, (effort + _effort(side), side.to))
    return found


def _effort(side: Side) -> float:
    """A move for the step, and one for each try that a roll at +3 is likely to need."""
    difficulties = (int(side.exit.get(key, 0)) for key in ("locked", "stuck", "secret"))
    tries = sum(20 / max(1, min(20, 24 - difficulty)) for difficulty in difficulties if difficulty)
    return 1 + tries + (_SECRET_COST if side.exit.get("secret") else 0)


def secret_doors(draft: Draft, reach: dict[str, float]) -> list[Side]:
    """Each secret door, from the side that the party is likely to come to first."""
    nearer: dict[str, Side] = {}
    for room in reach:
        for side in draft.sides[room].values():
            if side.exit.get("secret"):
                nearer.setdefault(side.id, side)
    return list(nearer.values())
