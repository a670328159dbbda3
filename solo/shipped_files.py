"""Where the grammars and adventures are: inside the package in a wheel, beside it in a checkout."""

from functools import cache
from pathlib import Path

from lark import Lark

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

GRAMMARS = _ROOT / "grammar"
SCENARIOS = _ROOT / "scenarios"


@cache
def grammar(name: str) -> Lark:
    return Lark((GRAMMARS / f"{name}.lark").read_text(encoding="utf-8"), parser="lalr")
