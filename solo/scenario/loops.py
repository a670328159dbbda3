"""Finds loops in a graph."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def loops(graph: Mapping[T, Iterable[T]]) -> Iterator[list[T]]:
    """Loops that share no node, each in order. networkx could find them, but would delay the first prompt."""
    seen: set[T] = set()
    for root in graph:
        if root in seen:
            continue
        trail = {root: iter(graph[root])}
        seen.add(root)
        while trail:
            ahead = next(trail[next(reversed(trail))], None)
            if ahead is None:
                trail.popitem()
            elif ahead in trail:
                loop = [trail.popitem()[0]]
                while loop[-1] != ahead:
                    loop.append(trail.popitem()[0])
                yield loop[::-1]
            elif ahead not in seen and ahead in graph:
                seen.add(ahead)
                trail[ahead] = iter(graph[ahead])


def chain(loop: list[str], link: str) -> str:
    """A loop in words: "a is in b, which is in a"."""
    others = loop[1:] if len(loop) < 7 else [*loop[1:4], "...", loop[-1]]
    return f"{loop[0]} {link} " + f", which {link} ".join([*others, loop[0]])
