"""Turns a drawn map into rooms and exits. Corridors are merged away, unless there is a reason to stand in one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from solo.errors import InputError
from solo.model.terms import OPPOSITE
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.describing import Area, Box, add_room
from solo.scenario.stocking.draft import Draft, Side, Table
from solo.scenario.stocking.routes import efforts

MOST_ROOMS = 5000
MOST_SPACES = 50_000  # which of them become rooms shows only once they are laid out, and that is slow

_WAYS_PER_STRETCH = 4  # a long corridor is cut into stretches, so that none has a bewildering list of exits
_NEIGHBOURS_TRIED = 300


@dataclass
class Door:
    exit: Table = field(default_factory=dict)
    trap: str = ""  # in the source's words
    cover: str = ""  # what hides it
    note: str = ""

    @property
    def bars(self) -> bool:
        return bool(self.trap or self.exit.keys() & {"door", "secret"})


@dataclass(slots=True)
class Join:
    """Two spaces that meet. With no door they simply run together, and have no wall to take a heading from."""

    ends: tuple[int, int]
    door: Door | None = None
    headings: tuple[str, str] = ("", "")  # on leaving each end

    def seen_from(self, end: int) -> "Join":
        return self if end == self.ends[0] else Join(self.ends[::-1], self.door, self.headings[::-1])

    @property
    def bars(self) -> bool:
        return self.door is not None and self.door.bars


@dataclass
class FloorPlan:
    """Spaces are numbered as they are added. One whose use is "passages" is a piece of corridor."""

    spaces: list[Area] = field(default_factory=list)
    joins: list[Join] = field(default_factory=list)
    kept: set[int] = field(default_factory=set)  # pieces of corridor with something in them
    rooms: int = 0  # the spaces that are not corridor

    def add(self, area: Area) -> int:
        if len(self.spaces) >= MOST_SPACES:
            raise InputError(f"it has more than the limit of {MOST_SPACES:,} rooms and pieces of corridor")
        if area.use != "passages":
            self.rooms += 1
            refuse_too_many(self.rooms)
        self.spaces.append(area)
        return len(self.spaces) - 1

    def join(self, space: int, other: int, door: Door | None = None, heading: str = "") -> None:
        if space != other:
            headings = (heading, OPPOSITE.get(heading, "")) if heading else ("", "")
            self.joins.append(Join((space, other), door, headings))

    def is_corridor(self, space: int) -> bool:
        return self.spaces[space].use == "passages"


@dataclass
class Built:
    rooms: dict[int, str]  # the room that each space became part of, if any
    doors: list[tuple[Side, Door]]


def refuse_too_many(rooms: int) -> None:
    if rooms > MOST_ROOMS:
        raise InputError(f"it has at least {rooms:,} rooms, and the limit is {MOST_ROOMS:,}")


def build(draft: Draft, plan: FloorPlan, start: int, summary: Summary) -> Built:
    """Add the plan's rooms and exits to the draft, with `start` as the way in."""
    leaders = _stretches(plan)
    kept = {leaders[space] for space in plan.kept}
    joins = _without_bare_corridors(plan, _joins_between(plan, leaders), kept)
    doorless = {frozenset(join.ends): join for join in joins if join.door is None}
    distinct = [join for join in joins if join.door or doorless[frozenset(join.ends)] is join]
    summary.guessed["open tunnels merged with another between the same two places"] += len(joins) - len(distinct)
    joins = distinct
    joined = {end for join in joins for end in join.ends}
    standing = [
        space
        for space in dict.fromkeys((start, *leaders))
        if not plan.is_corridor(space) or space in kept or space in joined
    ]
    refuse_too_many(len(standing))
    ids = {space: add_room(draft, plan.spaces[space]) for space in standing}
    draft.top["start"] = ids[start]

    doors = []
    # Secret doors come last, or a "north-2" with no "north" would give one away.
    for join in sorted(joins, key=lambda join: bool(join.door and join.door.exit.get("secret"))):
        here, there = (plan.spaces[end].box for end in join.ends)
        heading, back = join.headings[0] or bearing(here, there), join.headings[1] or bearing(there, here)
        door = join.door or Door()
        doors.append((draft.connect(ids[join.ends[0]], heading, ids[join.ends[1]], back, door.exit), door))
    uses = Counter(plan.spaces[space].use for space in standing)
    summary.converted.update(
        {
            "rooms": uses["rooms"] + uses["sanctums"],
            "corridors kept as places": uses["passages"],
            "ways in or out": uses["entrances"] + uses["back_doors"] + uses["stairs"],
            "connections": len(joins),
            "secret doors": sum("secret" in door.exit for _, door in doors),
        }
    )
    summary.guessed["names and descriptions of places"] += len(ids)
    _join_islands(draft, summary)
    return Built({space: ids[leader] for space, leader in enumerate(leaders) if leader in ids}, doors)


def bearing(here: Box, there: Box) -> str:
    dx, dy = (there[axis] + there[axis + 2] / 2 - here[axis] - here[axis + 2] / 2 for axis in (0, 1))
    up_or_down = "" if abs(dy) * 2 < abs(dx) else "south" if dy > 0 else "north" if dy < 0 else ""
    sideways = "" if abs(dx) * 2 < abs(dy) else "east" if dx > 0 else "west" if dx < 0 else ""
    return up_or_down + sideways or ("north" if here < there else "south")


def _stretches(plan: FloorPlan) -> list[int]:
    """For each space, the one that stands for its stretch of corridor. A room stands for itself."""
    neighbours: dict[int, list[int]] = defaultdict(list)
    outlets: dict[int, list[Join]] = defaultdict(list)
    for join in plan.joins:
        inside = not join.bars and all(map(plan.is_corridor, join.ends))
        for end, other in (join.ends, join.ends[::-1]):
            if inside:
                neighbours[end].append(other)
            else:
                outlets[end].append(join.seen_from(end))

    leaders = list(range(len(plan.spaces)))
    parents: dict[int, int] = {}
    for root in filter(plan.is_corridor, range(len(leaders))):
        if root in parents:
            continue
        parents[root], order = root, [root]
        for space in order:
            fresh = [other for other in dict.fromkeys(neighbours[space]) if other not in parents]
            parents.update(dict.fromkeys(fresh, space))
            order += fresh
        # A cave's whole side can lie open to a tunnel, and is still one way out of it.
        ways: dict[int, set[int]] = defaultdict(set)
        cuts = {root}
        for space in reversed(order[1:]):
            own = ways.pop(space, set()) | {id(join) if join.door else ~join.ends[1] for join in outlets.get(space, ())}
            if len(own) >= _WAYS_PER_STRETCH:
                cuts.add(space)
            ways[parents[space]] |= {~space} if space in cuts else own
        for space in order:
            leaders[space] = space if space in cuts else leaders[parents[space]]
    return leaders


def _joins_between(plan: FloorPlan, leaders: list[int]) -> list[Join]:
    joins: dict[object, Join] = {}
    for number, join in enumerate(plan.joins):
        ends = (leaders[join.ends[0]], leaders[join.ends[1]])
        if ends[0] != ends[1]:
            joins.setdefault(number if join.door else frozenset(ends), Join(ends, join.door, join.headings))
    return list(joins.values())


def _without_bare_corridors(plan: FloorPlan, joins: list[Join], kept: set[int]) -> list[Join]:
    """Drop open dead ends, and make one exit of a corridor with two ends, unless both have doors."""
    live = dict(enumerate(joins))
    touching: dict[int, list[int]] = defaultdict(list)
    for number, join in live.items():
        for end in join.ends:
            touching[end].append(number)
    waiting = list(touching)
    for space in waiting:
        numbers = [number for number in touching[space] if number in live]
        if not plan.is_corridor(space) or space in kept or not 0 < len(numbers) <= 2:
            continue
        ways = [live[number].seen_from(space) for number in numbers]
        first, last = ways[0], ways[-1]
        leads_on = first.ends[1] != last.ends[1]
        if sum(way.bars for way in ways) > leads_on:
            continue
        for number in numbers:
            del live[number]
        if leads_on:
            door = max(ways, key=lambda way: (way.bars, bool(way.door and way.door.exit))).door
            live[numbers[0]] = Join((first.ends[1], last.ends[1]), door, (first.headings[1], last.headings[1]))
            touching[last.ends[1]].append(numbers[0])
        else:
            waiting.append(first.ends[1])
    return list(live.values())


def _join_islands(draft: Draft, summary: Summary) -> None:
    reached = efforts(draft, draft.top["start"])
    mainland = list(reached)
    for room, table in draft.rooms.items():
        if room not in reached:
            island = efforts(draft, room)
            x, y = table["position"][:2]
            near = min(
                mainland[-_NEIGHBOURS_TRIED:],
                key=lambda id: abs(draft[id]["position"][0] - x) + abs(draft[id]["position"][1] - y),
            )
            heading = bearing(draft[near]["position"], table["position"])
            draft.connect(near, heading, room, OPPOSITE[heading], {"name": "crawlway"})
            reached |= island
            mainland += island
            summary.guessed["crawlways to parts that the map leaves cut off"] += 1
