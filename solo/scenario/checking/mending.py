"""Applies each error's "did you mean" to a scenario's tables, in memory."""

import re
from typing import Any

from solo.model.convert import Fault, KeyPath, correction
from solo.model.terms import slug
from solo.scenario.problems import MOST_SHOWN


def mended(table: dict[str, Any], faults: list[Fault]) -> dict[str, Any]:
    for path, message in faults[:MOST_SHOWN]:
        if path and (fix := correction(message)):
            table = _replaced(table, path, *fix)
    return table


def _replaced(value: Any, path: KeyPath, wrong: str, right: str) -> Any:
    if not path:
        if not isinstance(value, str):
            return value
        word = rf"(?i)(?<![\w.-]){re.escape(wrong)}(?![\w.-])"
        return right if slug(value) == slug(wrong) else re.sub(word, lambda _: right, value)
    step, rest = path[0], path[1:]
    if isinstance(value, list) and isinstance(step, int):
        return [_replaced(each, rest, wrong, right) if index == step else each for index, each in enumerate(value)]
    if not isinstance(value, dict) or not isinstance(step, str) or step not in value:
        return value
    if not rest and slug(step) == slug(wrong):
        return {right if key == step and right not in value else key: each for key, each in value.items()}
    return value | {step: _replaced(value[step], rest, wrong, right)}
