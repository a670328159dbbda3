"""Each limit, passed by as little as can be, at the very end of the largest input that is otherwise allowed."""

import json
from functools import cache

from solo.scenario.generating import generate
from solo.scenario.importing.floorplan import MOST_SPACES
from solo.scenario.importing.formats import LARGEST_FILE, MOST_PARTS
from solo.scenario.limits import MOST_BYTES, MOST_FILES, MOST_LINES, MOST_VALUES
from solo.scenario.outline import Outline
from solo.scenario.writing import dumps


def each(template, count):
    return "".join(template.replace("NEXT", str(number + 1)).replace("N", str(number)) for number in range(count))


def _includes(count):
    return "include = [" + each('"xN.toml",', count) + "]\n"


# Each is the lines at the end, words that the answer must hold, and any lines that have to come before all headings.
OFFENCES = {
    "bytes": ("", "10 MB", ""),
    "lines": ("", "600,000 lines", ""),
    "values": ("", "600,000 values", ""),
    "files": ("", "100 files", _includes(MOST_FILES)),
    "includes": ("", "10 deep", 'include = "chain0.toml"\n'),
    "rooms": (each("[rooms.zN]\n", 10_001), "10,000 rooms", ""),
    "exits": ("[rooms.z]\n" + each('exits.eN = "z"\n', 2001), "2,000 exits", ""),
    "ways in": ("[rooms.z]\n" + each('[towns.zN]\nexits.in = { to = "z" }\n', 2001), "2,000 exits", ""),
    "entries": (each("[traps.zN]\n", 50_001), "50,000 traps", ""),
    "a list": ("[rooms.z]\naka = [" + '"z",' * 50_001 + "]", "50,000 entries", ""),
    "creatures": ("[rooms.z]\n" + each('[creatures.zN]\nin = "z"\n', 201), "200 creatures", ""),
    "bands": ("[rooms.z]\n" + each('[creatures.zN]\nin = "z"\ncount = "20d3"\n', 6), "200 creatures", ""),
    "things": ("[rooms.z]\n" + each('[things.zN]\nIn = "Z"\n', 1001), "1,000 things", ""),
    "copies": (each("[things.zN]\ncount = 100\n", 1001), "counting copies", ""),
    "hexes": ('[region]\nmap = "' + "fen " * 40_001 + '"', "40,000 hexes", ""),
    "lists": ("[rooms.z]\naka = " + "[" * 31 + "]" * 31, "30 deep", ""),
    "tables": ("[rooms.z]\n" + "a." * 30 + "a = 1", "30 deep", ""),
    "containers": (each('[things.zN]\nin = "zNEXT"\n', 30) + "[things.z30]", "30 deep", ""),
    "kinds": (each('[bestiary.zN]\nkind = "zNEXT"\n', 30) + "[bestiary.z30]", "30 deep", ""),
    "a name": (f'[rooms.z]\nexits.up = {{ to = "z", name = "{"z" * 201}" }}', "200 characters", ""),
    "an id": (f"[classes.{'z' * 201}]", "200 characters", ""),
    "a long condition": (f'[[rooms.z.on]]\nwhen = "{"z" * 1001}"', "1000 characters", ""),
    "a deep condition": (f'[[rooms.z.on]]\nwhen = "{"not " * 31}z"', "30 deep", ""),
    "growth dice": ("", "100 growth dice", "age = 101\n"),
    "members": ('[[party]]\nclass = "rogue"\n' * 7, "6 members", ""),
    "dice": ('[creatures.z]\ncount = "1001d6"', "the most is 1000", ""),
    "sides": ('[bestiary.z]\nAttacks = ["1d6", "1D1001 fire"]', "1000 sides", ""),
    "long dice": (f'[items.z]\nweapon = "{"1 + " * 25}1"', "100 characters", ""),
    "errors throughout": ("", "5,000 errors", each("zN = 1\n", 5001)),
    "errors at the end": ("[classes.z]\n" + each("zN = 1\n", 5001), "5,000 errors", ""),
    "references at the end": (each('[traps.zN]\nin = "yN"\n', 5001), "5,000 errors", ""),
}
IN_CONVERSION = ("errors throughout", "errors at the end", "references at the end")
OF_SIZE = ("bytes", "lines", "values")  # these are passed only with the help of a full file


@cache
def _generated(rooms):
    return dumps(generate(1, rooms))


def dungeon(values, size):
    """As large a generated dungeon as fits. A room has about 50 values in 1,000 bytes."""
    return _generated(min(values // 50, size // 1000) // 100 * 100)


def dense(values, size):
    """As many small entries as fit, each in or of the one before, and then rows of tables and comments."""
    chain = "[S.aN]\n" + "".join(f'[S.a{"a" * depth}N]\nK = "{"a" * depth}N"\n' for depth in range(1, 4))
    text = 'title = "T"\n' + each("[rooms.rN]\n", min(9_000, values // 60))
    chains = min(12_000, (values - Outline(text).values()) // 44)
    for section, key in (("things", "in"), ("items", "kind"), ("bestiary", "kind")):
        text += each(chain.replace("S", section).replace("K", key), chains)
    text += "[tables]\n" + each("tN = [" + '"x",' * 1000 + "]\n", (values - Outline(text).values()) // 1003)
    return text + f"# {'padding ' * 9}\n" * ((size - len(text)) // 75)


def awkward(values, size):
    """What is slow to judge: wordy conditions, dice that all differ, and ids and keys in every spelling."""
    text, count = 'title = "T"\n', min(values // 30, size // 400)
    text += each('[goals."É N"]\nwhen = "' + "in north-door or " * 12 + 'fN"\n', count)
    for number in range(count):
        key = "_" * (number % 30) + "In" + "_" * (number // 30 % 30)
        text += f'[things.t{number}]\n{key} = "Room {number}"\n'
        text += f'[creatures.c{number}]\nin = "r{number // 6}"\ncount = "1d6 - {number}"\n'
    return text


def padded(values, size):
    """Most of its lines say nothing."""
    text = dungeon(values, size // 2)
    return text + " # \n" * (MOST_LINES - text.count("\n") - 60_000)


def write_scenario(folder, name, filler, spread, share=1):
    """The main file, with the offence after a filler that takes this share of the room that is left."""
    last, _, first = OFFENCES[name]
    taken = first + last + "\n" * MOST_LINES * (name in OF_SIZE)
    text = filler(
        int((MOST_VALUES - Outline(taken).values() - 200) * share), int((MOST_BYTES - len(taken) - 3000) * share)
    )
    if name == "bytes":
        last = "#" * (MOST_BYTES - len(text))
    elif name == "lines":
        last = "\n" * (MOST_LINES - text.count("\n"))
    elif name == "values":
        last = "[rooms.z]\naka = [" + "1," * (MOST_VALUES - Outline(text).values()) + "]"
    files = {f"chain{number}": f'include = "chain{number + 1}.toml"' for number in range(11)}
    files |= {f"x{number}": "" for number in range(MOST_FILES)}
    parts = _cut(text, 80) if spread else [text]
    parts[-1] += f"\n{last}\n"
    if spread:
        files |= {f"part{number}": part for number, part in enumerate(parts[1:])}
        names = each('"partN.toml",', len(parts) - 1)
        files["last"], first = first * first.startswith("include"), first * (not first.startswith("include"))
        first += f'include = [{names} "last.toml"]\n'
    for stem, written in (files | {"main": first + parts[0]}).items():
        (folder / f"{stem}.toml").write_text(written, encoding="utf-8")
    return folder / "main.toml"


def _cut(text, count):
    """Into about that many parts, each at a heading that is not of an item in a list."""
    parts, step = [], len(text) // count
    while (end := text.find("\n[", step)) > 0:
        while text.startswith("\n[[", end):
            end = text.find("\n[", end + 1)
        parts.append(text[: end + 1])
        text = text[end + 1 :]
    return [*filter(None, parts), text]


def _parts(text):
    return sum(map(text.count, "[{,:"))


def _list(first, last, share):
    """JSON's items: as many of the first as there is room for, and then the last."""
    count = min(
        (LARGEST_FILE - len(last) - 1000) // (len(first) + 1), (MOST_PARTS - _parts(last) - 1000) // (_parts(first) + 1)
    )
    return f"[{f'{first},' * int(count * share)}{last}]"


def _rect(x, y, w=1, h=1):
    return f'{{"x":{x},"y":{y},"w":{w},"h":{h}}}'


def _donjon(cells, rooms=1, words="", stairs=0):
    room = {"id": 1, "north": 0, "south": 0, "west": 0, "east": 0, "contents": {"summary": words}}
    rest = json.dumps({"rooms": [room] * rooms, "stairs": [{"row": 0, "col": 0, "key": "up"}] * stairs})
    return f'{{"cells":{cells},{rest[1:]}'


def _maze(side):
    """Corridors that cross at every other cell."""
    return json.dumps([[4 * (x % 2 == 0 or y % 2 == 0) for x in range(side)] for y in range(side)])


def _hall(corridors, share):
    """One vast room, and then this many cells of corridor."""
    cells = [0x42] * int((490_000 - corridors) * share) + [4] * corridors
    return json.dumps([cells[start : start + 700] for start in range(0, len(cells), 700)])


def _watabou_stairs(depth):
    stairs = [{"x": n % 1000, "y": n // 1000 * 2, "dir": {"x": 0, "y": 1}, "type": 8} for n in range(5000)]
    corridors = [{"x": n % 1000, "y": -2 - n // 1000, "w": 1, "h": 1} for n in range(depth * 48)]
    return json.dumps({"doors": stairs, "rects": [{"x": 0, "y": 0, "w": 1000, "h": depth}, *corridors]})


def _oracle(rows):
    return '{"oracle_type":"table","rows":[' + ",".join(['{"min":1,"max":1,"text":"A bell"}'] * rows) + "]}"


_WATABOU = r'{"title":"\ud83d\udd14","story":null,"doors":[],"rects":'  # an emoji and a null each cost a search
_MONSTER = '{"name":"pike","hit_points":1,"desc":"' + "Teeth. " * 50 + '"}'
# Each makes its text, given the share of the full size that is wanted.
IMPORTS = {
    "bytes": (lambda _: "1 x" * (LARGEST_FILE // 3 + 1), "20 MB"),
    "objects": (lambda _: '{"rects":[' + "{}," * (MOST_PARTS // 2) + "{}]}", "keys and values"),
    "Watabou rooms": (
        lambda share: _WATABOU + _list(_rect(0, 0), ",".join([_rect(0, 0, 2, 2)] * 5001), share) + "}",
        "limit is 5,000",
    ),
    "Watabou cells": (
        lambda share: _WATABOU + _list(_rect(0, 0), _rect(0, 0, 1000, 1000), share) + "}",
        "1,000,000 cells",
    ),
    "Watabou corridors": (lambda share: _WATABOU + _list(_rect(0, 0), _rect(0, 0), max(share, 0.3)) + "}", "corridor"),
    "Watabou stairs": (lambda share: _watabou_stairs(int(900 * share)), "limit is 5,000"),
    "donjon rooms": (lambda share: _donjon(_maze(707), 5001, "Dust. " * int(570 * share)), "limit is 5,000"),
    "donjon cells": (
        lambda share: _donjon(_list(str([0] * 700).replace(" ", ""), "[0]", max(share, 0.3))),
        "500,000 cells",
    ),
    "donjon corridors": (lambda share: _donjon(_hall(MOST_SPACES, share)), "pieces of corridor"),
    "donjon stairs": (lambda share: _donjon(_hall(int((MOST_SPACES - 5010) * share), share), stairs=5000), "5,000"),
    "rows": (lambda share: each("NEXT " + "x" * int(380 * share) + "\n", 50_001), "50,000 rows"),
    "a row": (lambda share: each("NEXT " + "x" * int(370 * share) + "\n", 49_000) + "x" * 1_000_001, "1,000,000 char"),
    "oracle rows": (lambda share: _list(_oracle(100), _oracle(50_001), share), "50,000 rows"),
    "result": (lambda _: each("NEXT " + "x" * 220 + "\n", 50_000), "too large to open again"),
    "monsters": (lambda share: "[" + ",".join([_MONSTER] * 50_001) + "]", "50,000 monsters"),
}
