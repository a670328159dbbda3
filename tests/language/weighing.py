"""Works out lexicon/leanings.toml from the labelled lines: python -m tests.language.weighing (needs scikit-learn)."""

from collections import Counter
from pathlib import Path

import tomli_w

from solo import content
from solo.language.hunches import ALWAYS, SCALE, VERB, cues, split
from solo.language.parsing import as_framed

FEWEST_USES, FEWEST_OF_A_VERB = 2, 10
WEIGHTS = {"table_speech.txt": 1, "lines.txt": 4}  # the tests hold the parser to every line of the second
HEADING = """\
# How far each cue leans toward each action, in tenths of log-odds. tests/language/weighing.py writes this file.
# ^take is the verb, i^ a word of the lead-in, <weapon> a kind of noun, (take) any verb with that plain sense,
# and $ the end of the line.
"""


def labelled(name):
    """Each line of a file, after the actions that are accepted for it."""
    rows = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    pairs = (row.split(": ", 1) for row in rows if row and not row.startswith("#"))
    return [(accepted.split(","), line) for accepted, line in pairs]


def examples_of(lines):
    for accepted, line in lines:
        first = next((each for each in as_framed(line) if each.deed), None)
        if first and (parts := split(first, line))[0] and parts[1]:
            yield cues(*parts), accepted


def is_common(cue, uses):
    return uses >= (FEWEST_OF_A_VERB if cue.startswith(VERB) else FEWEST_USES)


def leanings(lines):
    """One logistic regression for each action, with a penalty that leaves most cues at nothing."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MultiLabelBinarizer

    examples = list(examples_of(lines))
    uses = Counter(cue for found, _ in examples for cue in found)
    columns = MultiLabelBinarizer(sparse_output=True)
    matrix = columns.fit_transform({cue for cue in found if is_common(cue, uses[cue])} for found, _ in examples)
    table = {cue: [] for cue in columns.classes_}
    actions = Counter(action for _, accepted in examples for action in accepted if action not in ("question", "-"))
    for action in sorted(action for action, count in actions.items() if count >= 5 * FEWEST_OF_A_VERB):
        model = LogisticRegression(l1_ratio=1, solver="liblinear", fit_intercept=False, random_state=0)
        model.fit(matrix, [action in accepted for _, accepted in examples])
        for cue, weight in zip(columns.classes_, model.coef_[0], strict=True):
            if (tenths := round(SCALE * weight)) or cue == ALWAYS:
                table[cue].append(f"{action} {tenths}")
    return {cue: " ".join(entries) for cue, entries in table.items() if entries or cue.startswith(VERB)}


if __name__ == "__main__":
    lines = [each for name, weight in WEIGHTS.items() for each in labelled(name) * weight]
    (content.FOLDER / "lexicon/leanings.toml").write_text(HEADING + tomli_w.dumps(leanings(lines)), encoding="utf-8")
