"""Rules that are written in several modules, and tried in one order."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

R = TypeVar("R")


class Rulebook(Generic[R]):
    def __init__(self, *modules: str) -> None:
        """The modules are tried in this order, and each from the top down."""
        self._rules: dict[str, list[tuple[tuple[str, ...], R]]] = {module: [] for module in modules}
        self.under = lru_cache(maxsize=1024)(self._under)

    def rule(self, *keys: str) -> Callable[[R], R]:
        """With no keys, it comes under every one."""

        def register(function: R) -> R:
            self._rules[function.__module__.rpartition(".")[2]].append((keys, function))
            return function

        return register

    def _under(self, key: str) -> list[R]:
        return [each for rules in self._rules.values() for keys, each in rules if not keys or key in keys]
