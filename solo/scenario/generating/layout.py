"""The floor plan of a generated dungeon: a tree grown on a grid, then cross-linked into loops."""

from dataclasses import dataclass, field
from typing import Literal

from solo.dice.stream import Stream

Cell = tuple[int, int]
Sort = Literal["plain", "loop", "gate", "secret"]

HEADINGS = {
    (0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west", (1, 1): "southeast", (-1, -1): "northwest",
}  # fmt: skip
_STEPS = tuple(HEADINGS)[:4]
_ONWARD = ((1, 0), (0, 1), (1, 1))  # one diagonal only, so that no two passages cross
_DEEPEST_GOAL = 8  # any farther, and the pool wears a party down before it arrives
_LARGEST_INNER = 5
_ROOMS_PER_LOOP = 5
_ROOMS_PER_HOARD = 25
_ATTEMPTS = 30


@dataclass
class Layout:
    """Rooms are numbered from the entrance, 0. A room's parent always has a lower number."""

    cells: list[Cell]
    parents: list[int]
    sanctum: int = 0
    inner: list[int] = field(default_factory=list)  # the rooms behind the gate
    hoards: list[int] = field(default_factory=list)  # the rooms behind a secret door alone
    links: list[tuple[int, int, Sort]] = field(default_factory=list)

    def merit(self) -> int:
        """How many it has of a loop, a hidden room and a secret way round the gate."""
        sorts = [sort for _, _, sort in self.links]
        return 2 * ("loop" in sorts) + bool(self.hoards) + (sorts.count("secret") > len(self.hoards))


def lay_out(rooms: int, dice: Stream) -> Layout:
    """A small plan can lack room for some of its features, so several are tried."""
    best = _attempt(rooms, dice)
    for _ in range(_ATTEMPTS):
        if best.merit() == 4 or rooms > _ROOMS_PER_HOARD * 4:
            break
        best = max(best, _attempt(rooms, dice), key=Layout.merit)
    return best


def _attempt(rooms: int, dice: Stream) -> Layout:
    layout = _grown(rooms, dice)
    _wall_off_sanctum(layout)
    inner, parents = set(layout.inner), set(layout.parents)
    leaves = [room for room in range(1, rooms) if room not in parents and room not in inner]
    layout.hoards = dice.shuffled(leaves)[: (rooms > 6) + rooms // _ROOMS_PER_HOARD]
    hoards = set(layout.hoards)
    for room, parent in enumerate(layout.parents[1:], 1):
        is_gate = room in inner and parent not in inner
        layout.links.append((parent, room, "gate" if is_gate else "secret" if room in hoards else "plain"))

    numbers = {cell: room for room, cell in enumerate(layout.cells) if room not in hoards}
    pairs = [
        (room, other)
        for (x, y), room in numbers.items()
        for dx, dy in _ONWARD
        if (other := numbers.get((x + dx, y + dy))) is not None
        and room != layout.parents[other]
        and other != layout.parents[room]
    ]
    pairs = dice.shuffled(pairs)
    loops = [pair for pair in pairs if (pair[0] in inner) == (pair[1] in inner)]
    bypasses = [pair for pair in pairs if (pair[0] in inner) != (pair[1] in inner) and 0 not in pair]
    layout.links += [(room, other, "loop") for room, other in loops[: max(1, rooms // _ROOMS_PER_LOOP)]]
    layout.links += [(room, other, "secret") for room, other in bypasses[:1]]
    return layout


def _grown(rooms: int, dice: Stream) -> Layout:
    layout = Layout([(0, 0)], [0])
    taken, growing = {(0, 0)}, [0]
    while len(layout.cells) < rooms:
        # Carrying on from the newest room makes long runs, and starting from any other makes branches.
        index = len(growing) - 1 if dice.chance(3, 5) else dice.die(len(growing)) - 1
        x, y = layout.cells[parent := growing[index]]
        # Nothing lies south of the entrance, so that it opens on the outside.
        free = [(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) not in taken and y + dy <= 0]
        if not free:
            growing[index] = growing[-1]
            growing.pop()
            continue
        taken.add(cell := dice.pick(free))
        growing.append(len(layout.cells))
        layout.cells.append(cell)
        layout.parents.append(parent)
    return layout


def _wall_off_sanctum(layout: Layout) -> None:
    count = len(layout.cells)
    depths, sizes = [0] * count, [1] * count
    for room in range(1, count):
        depths[room] = depths[layout.parents[room]] + 1
    for room in range(count - 1, 0, -1):
        sizes[layout.parents[room]] += sizes[room]
    leaves = [room for room in range(count) if sizes[room] == 1]
    first = layout.sanctum = min(leaves, key=lambda room: abs(depths[room] - _DEEPEST_GOAL))
    while (parent := layout.parents[first]) and sizes[parent] <= min(_LARGEST_INNER, count // 4):
        first = parent
    layout.inner = [first]
    for room in range(first + 1, count):
        if layout.parents[room] in layout.inner:
            layout.inner.append(room)
