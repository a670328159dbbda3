"""The die results that the rows of a random table cover."""

import re

from solo.model.effects import Row

_RANGE = re.compile(r"([0-9]{1,9})(?:\s*(?:[-–—]|to)\s*([0-9]{1,9}))?")


def span(row: Row) -> range:
    """Empty if the row has no range that can be read. 00 on percentile dice is 100."""
    if not (found := _RANGE.fullmatch(row.range)):
        return range(0)
    first, last = (int(end) or 100 for end in (found[1], found[2] or found[1]))
    return range(first, last + 1)
