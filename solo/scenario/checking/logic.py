"""A set of rules of the form "this follows from all of those", and what follows from them."""

from collections.abc import Collection, Iterable, Iterator

from solo.scenario.checking.causes import ALWAYS, Fact


class Logic:
    def __init__(self) -> None:
        self._rules: list[tuple[Fact, tuple[Fact, ...]]] = []
        self._needed_by: dict[Fact, list[int]] = {}
        self._grounds: dict[Fact, list[tuple[Fact, ...]]] = {}

    def rule(self, result: Fact, *needs: Fact) -> Fact:
        needs = tuple(dict.fromkeys(needs or [ALWAYS]))
        for need in needs:
            self._needed_by.setdefault(need, []).append(len(self._rules))
        self._rules.append((result, needs))
        self._grounds.setdefault(result, []).append(needs)
        return result

    def all_of(self, needs: Iterable[Fact]) -> Fact:
        facts = [fact for fact in needs if fact != ALWAYS] or [ALWAYS]
        return self.rule(("all", str(len(self._rules))), *facts) if facts[1:] else facts[0]

    def any_of(self, options: Iterable[Fact]) -> Fact:
        facts = list(options)
        if ALWAYS in facts or len(facts) == 1:
            return ALWAYS if ALWAYS in facts else facts[0]
        either = ("any", str(len(self._rules))) if facts else ("never", "")
        for fact in facts:
            self.rule(either, fact)
        return either

    def solve(self, without: Collection[Fact] = (), given: Collection[Fact] = ()) -> set[Fact]:
        """Every fact that follows, if those in `without` never do. Each rule is visited once for each of its needs."""
        unmet = [len(needs) for _, needs in self._rules]
        known, fresh = {ALWAYS, *without, *given}, [ALWAYS, *given]
        while fresh:
            for index in self._needed_by.get(fresh.pop(), ()):
                unmet[index] -= 1
                if not unmet[index] and (result := self._rules[index][0]) not in known:
                    known.add(result)
                    fresh.append(result)
        return known.difference(without)

    def rooms_behind(self, facts: Iterable[Fact]) -> Iterator[str]:
        """The rooms where the steps toward these facts are taken."""
        waiting = list(facts)
        seen = set(waiting)
        while waiting:
            fact = waiting.pop()
            if fact[0] == "in":
                yield fact[1]
                continue
            for need in (need for needs in self._grounds.get(fact, ()) for need in needs):
                if need not in seen:
                    seen.add(need)
                    waiting.append(need)
