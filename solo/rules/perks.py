"""Adding up perks."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from msgspec import structs

from solo.model.effects import Perks


def combined(sources: Sequence[Perks]) -> Perks:
    if len(sources) == 1:
        return sources[0]
    total: dict[str, Any] = {}
    for perks in sources:
        values = structs.astuple(perks)
        for name, value in compress(zip(perks.__struct_fields__, values, strict=True), values):
            if (so_far := total.get(name)) is None or isinstance(value, (bool, str)):
                total[name] = value
            elif isinstance(value, dict):
                join = sum if name == "bonus" else max
                total[name] = {key: join((so_far.get(key, 0), value.get(key, 0))) for key in so_far | value}
            else:
                total[name] = max(so_far, value) if name == "light" else so_far + value
    return Perks(**total)
