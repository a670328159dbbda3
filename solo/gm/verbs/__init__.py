"""The verbs. Their words are in solo/content/lexicon, and their phrases in solo/content/phrases."""

from solo.gm.verbs import (  # noqa: F401
    asking,
    carrying,
    closures,
    consuming,
    crossing,
    evading,
    fighting,
    handling,
    improvising,
    invoking,
    moving,
    passing_time,
    perceiving,
    persuading,
    talking,
)
