"""Applies each error's "did you mean" to a scenario's tables, in memory."""

import re
from typing import Any

from solo.model.convert import Fault, KeyPath, correction, join
from solo.model.terms import slug
from solo.scenario.problems import MOST_SHOWN


def mended(table: dict[str, Any], faults: list[Fault]) -> dict[str, Any]:
    # Innermost first, since mending a key would change the path to those inside it.
    for path, message in sorted(faults[:MOST_SHOWN], key=lambda fault: -len(fault.path)):
        if path and (fix := correction(message)):
            table = _replaced(table, path, *fix)
    return table


def echoes(faults: list[Fault], remaining: list[Fault]) -> set[str]:
    """The errors that go away once others are mended, as "'to' is missing" does when `too` is corrected."""
    causes = {message.partition("; ")[0] for _, message in remaining}
    return {message for _, message in faults if not correction(message) and message.partition("; ")[0] not in causes}


def _replaced(value: Any, path: KeyPath, wrong: str, right: str) -> Any:
    if not path:
        if not isinstance(value, str):
            return right if str(value).lower() == wrong.lower() else value
        word = rf"(?i)(?<![\w.-]){re.escape(wrong)}(?![\w.-])"
        return right if slug(value) == slug(wrong) else re.sub(word, lambda _: right, value)
    step, rest = path[0], path[1:]
    if isinstance(value, list) and isinstance(step, int):
        return [_replaced(each, rest, wrong, right) if index == step else each for index, each in enumerate(value)]
    if not isinstance(value, dict) or not isinstance(step, str) or step not in value:
        return value
    if not rest and slug(step) == slug(wrong):
        moved = value[step]
        for key in reversed(right.split(".") if "." not in wrong else [right]):
            moved = {key: moved}
        return join([{key: each for key, each in value.items() if key != step}, moved], [])
    return value | {step: _replaced(value[step], rest, wrong, right)}
