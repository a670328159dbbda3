"""Fuzzes one reader with atheris: python -m tests.hardening.fuzz TARGET [-max_total_time=180]

A reader may refuse with InputError. Any other error is shown once for each place that raises it, and its input is kept.
"""

import json
import random
import re
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import atheris
import tomli
import tomli_w

with atheris.instrument_imports(include=["solo"]):
    from solo.errors import InputError

    from .readers import READERS

AWKWARD = (
    0, -1, 1, 2, 100, 10**6, 2**62, 0.5, -0.0, 1e308, float("inf"), float("nan"), True, False, "", " ", "0", "1d0",
    "-1", "1000d1000", "party", "nowhere", "north", "#camp", "a#1", "a.b", "{x}", "İ", [], {}, [[]], [{}], [""],
)  # fmt: skip
_CODECS = ((json.loads, json.dumps), (tomli.loads, tomli_w.dumps))


def _slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _slots(node[key])


def _rearrange(document, whim):
    """Changed bytes seldom get past the syntax, so values are swapped, copied and removed as well."""
    slots = list(_slots(document))
    (node, key), (donor, donated) = whim.choice(slots), whim.choice(slots)
    alike = [each[name] for each, name in slots if type(each[name]) is type(node[key])]
    namesakes = [each[name] for each, name in slots if name == key]
    value = whim.choice(whim.choice((AWKWARD, alike, namesakes, [donor[donated]])))
    if whim.random() < 0.15:
        del node[key]
    elif isinstance(node, dict) and whim.random() < 0.3:
        node[str(donated)] = json.loads(json.dumps(donor[donated]))
    else:
        node[key] = json.loads(json.dumps(value))


def mutate(data, most, seed):
    whim = random.Random(seed)
    for loads, dumps in _CODECS if whim.random() < 0.8 else ():
        with suppress(ValueError, TypeError, IndexError, RecursionError):
            _rearrange(document := loads(data.decode()), whim)
            return dumps(document).encode()[:most]
    return atheris.Mutate(data, most)


def main(target, *flags):
    (read, examples), folder, seen = READERS[target], Path(tempfile.mkdtemp(prefix=f"fuzz-{target}-")), set()
    (corpus := folder / "corpus").mkdir()
    for number, example in enumerate(examples()):
        (corpus / str(number)).write_text(example, encoding="utf-8")

    def attempt(data):
        try:
            read(data.decode(errors="replace"))
        except InputError:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (frame.filename, frame.lineno, re.sub(r"\d|'.*'", "", str(error.__cause__))[:50])) not in seen:
                seen.add(kind)
                (kept := folder / f"fault-{len(seen)}").write_bytes(data)
                print(f"Fault, kept as {kept}\n{traceback.format_exc(-3)}", flush=True)

    usual = ["-max_total_time=180", "-timeout=20", "-max_len=60000", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *usual, *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(READERS)}")
    main(*sys.argv[1:])
