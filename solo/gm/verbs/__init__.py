"""The verbs. Their words are in solo/content/lexicon, and their phrases in solo/content/phrases."""

from solo.gm.verbs import (  # noqa: F401
    asking,
    carrying,
    casting,
    closures,
    consuming,
    crossing,
    disarming,
    evading,
    fighting,
    giving,
    handling,
    improvising,
    invoking,
    lighting,
    moving,
    passing_time,
    perceiving,
    persuading,
    releasing,
    rolling,
    stealing,
    talking,
    using,
)

# isort: split
# Growth, the Wild and Recuperation build on the verbs above.
from solo.gm.age import verbs as _growth  # noqa: F401
from solo.gm.town import (  # noqa: F401
    advancing,
    alms,
    belongings,
    enquiring,
    errands,
    hiring,
    investing,
    lingering,
    resting,
    shopping,
    training,
)
from solo.gm.wild import activities, duties, leaving, travelling  # noqa: F401
