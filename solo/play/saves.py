"""A saved game: one SQLite file with a format version, the aged scenario, recent snapshots and the journal."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import DecodeError, Struct

from solo.errors import InputError
from solo.model.scenario import Scenario

R = TypeVar("R")
FORMAT = 1
APPLICATION_ID = 0x534F4C4F  # "SOLO"
MOMENTS_KEPT = 50
LARGEST_RECORD = 200_000_000  # bytes, once decompressed

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE scenarios (epoch INTEGER PRIMARY KEY, scenario BLOB NOT NULL);
CREATE TABLE moments (number INTEGER PRIMARY KEY, moment BLOB NOT NULL, state BLOB NOT NULL);
CREATE TABLE journal (id INTEGER PRIMARY KEY, moment INTEGER NOT NULL, entry BLOB NOT NULL);
CREATE INDEX journal_by_moment ON journal (moment);
CREATE TABLE summary (id INTEGER PRIMARY KEY, summary BLOB NOT NULL);
"""
DAMAGED = "is damaged or cut short"
_IN_USE = "is open in another game of Solo; quit that one first"
_GONE = "has been moved or deleted; to keep this game, type 'save as NAME', then quit and resume that name"
_CAUSES = {
    "SQLITE_BUSY": _IN_USE,
    "SQLITE_FULL": "cannot be written, because the disk is full",
    "SQLITE_READONLY_DBMOVED": _GONE,
    "SQLITE_READONLY": "cannot be written, because it or its folder is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check that you may read it and write to its folder",
    "SQLITE_IOERR": "cannot be read or written; the disk may be full or failing",
    "SQLITE_NOTADB": "is not a saved game",
}


class SaveError(InputError):
    pass


class Moment(Struct, omit_defaults=True):
    """The game after one line, and how that line got it there. `state` is stored beside it."""

    number: int
    line: str = ""
    answers: dict[int, str] = {}
    waiting: bool = False  # the line is stopped at a question
    own_dice: bool = False
    why: list[str] = []
    again: str = ""  # the last line that was understood, even if it was refused
    written: int = 0  # how many notes and files the line has made, which playing it again must not repeat


class Entry(Struct, omit_defaults=True, gc=False):
    """A line of the journal. A note belongs to moment 0, so that undo never takes the player's own words."""

    moment: int
    seconds: int
    kind: str  # a line's style, or "input" or "note"
    text: str


class Summary(Struct):
    """What a list of saved games shows."""

    title: str
    place: str
    seconds: int
    party: list[str]
    ending: str | None
    source: str = ""  # the scenario's name or path


class Contents(Struct):
    scenarios: dict[int, Scenario]
    moments: list[tuple[Moment, bytes]]
    journal: list[Entry]
    summary: Summary


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{path} cannot be used: {error.strerror}.") from error
    except (sqlite3.Error, zlib.error, DecodeError, UnicodeError) as error:
        code = getattr(error, "sqlite_errorname", "")
        cause = next((cause for name, cause in _CAUSES.items() if code.startswith(name)), DAMAGED)
        raise SaveError(f"{path} {cause}.") from error


def _sealed(data: bytes) -> bytes:
    """Less to flush each turn, and a checksum: SQLite keeps none, so a changed digit would load as another game."""
    return zlib.compress(data, level=1)


def _unsealed(blob: object) -> bytes:
    stream = zlib.decompressobj()
    data = stream.decompress(blob, LARGEST_RECORD) if isinstance(blob, bytes) else b""
    if not stream.eof:
        raise zlib.error("the record is incomplete")
    return data


def _packed(record: Moment | Entry | Summary) -> bytes:
    """These hold typed lines and file names, in which a byte that was not UTF-8 becomes a question mark."""
    return _sealed(json.dumps(msgspec.to_builtins(record), ensure_ascii=False).encode(errors="replace"))


def _unpacked(blob: object, kind: type[R]) -> R:
    return msgspec.json.decode(_unsealed(blob), type=kind)


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise SaveError(f"{path} is not a saved game.")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise SaveError(f"{path} was saved by a newer Solo (format {version}); upgrade to open it.")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=0, isolation_level=None)


def summary_of(path: Path) -> Summary:
    with _explained(path), closing(_connect(path, "rw")) as db:
        _check_format(db, path)
        return _summary(db)


def refuse_if_in_use(path: Path) -> None:
    """Whatever else the file may be, it is not a game that someone is playing."""
    try:
        with closing(_connect(path, "ro")) as db:
            db.execute("PRAGMA application_id")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise SaveError(f"{path} {_IN_USE}.") from None


def _summary(db: sqlite3.Connection) -> Summary:
    return _unpacked(db.execute("SELECT (SELECT summary FROM summary)").fetchone()[0], Summary)


@contextmanager
def _created(path: Path) -> Iterator[None]:
    """A new, empty file, which is removed again if filling it fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(exist_ok=False)
    try:
        yield
    except BaseException:
        path.unlink()
        raise


class Save:
    """Holds the file's lock until closed, so that a second game cannot write over this one."""

    def __init__(self, path: Path, new: bool = False) -> None:
        self.path = path
        self._stored: dict[int, tuple[Moment, bytes]] = {}  # the file's moments, oldest first
        if not new and not path.is_file():
            raise SaveError(f"There is no saved game at {path}.")
        with _explained(path), _created(path) if new else nullcontext():
            self._db = db = _connect(path, "rw")
            try:
                self._place, self._file = path.absolute(), path.stat()
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("PRAGMA secure_delete = OFF")  # some builds would write zeros over each old snapshot
                if new:
                    db.executescript(_SCHEMA)  # its transaction is committed with the opening turn
                else:
                    _check_format(db, path)
                    db.executescript("BEGIN EXCLUSIVE; COMMIT;")
            except BaseException:
                db.close()
                raise

    def read(self) -> Contents:
        rows = self._db.execute
        with _explained(self.path):
            if rows("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise SaveError(f"{self.path} {DAMAGED}.")
            moments = rows("SELECT moment, state FROM moments ORDER BY number")
            contents = Contents(
                {epoch: _unpacked(blob, Scenario) for epoch, blob in rows("SELECT epoch, scenario FROM scenarios")},
                [(_unpacked(moment, Moment), _unsealed(state)) for moment, state in moments],
                [_unpacked(blob, Entry) for (blob,) in rows("SELECT entry FROM journal ORDER BY id")],
                _summary(self._db),
            )
        if not contents.moments or not contents.scenarios:
            raise SaveError(f"{self.path} {DAMAGED}.")
        self._stored = {each[0].number: each for each in contents.moments}
        return contents

    def write(
        self,
        moment: Moment,
        state: bytes,
        summary: Summary,
        entries: Sequence[Entry],
        scenarios: Mapping[int, Scenario],
        oldest: int,
    ) -> None:
        """Make this the latest moment, all or nothing. Later ones are undone, and those before `oldest` go."""
        db, number = self._db, moment.number
        stored, is_latest = self._stored.get(number), number + 1 not in self._stored
        # A line that is no turn, such as `quit` or `save as`, must still work when nothing can be written.
        idle = stored and stored[0] == moment and is_latest and not entries and not scenarios
        with suppress(SaveError) if idle else nullcontext(), _explained(self.path):
            try:
                if not self.is_in_place():
                    raise SaveError(f"{self.path} {_GONE}.")
                if not db.in_transaction:
                    db.execute("BEGIN")
                db.execute("DELETE FROM moments WHERE number > ? OR number < ?", (number, oldest))
                db.execute("DELETE FROM journal WHERE moment > ?", (number,))
                if stored != (moment, state):
                    db.execute("REPLACE INTO moments VALUES (?, ?, ?)", (number, _packed(moment), _sealed(state)))
                db.execute("REPLACE INTO summary VALUES (1, ?)", (_packed(summary),))
                for entry in entries:
                    db.execute("INSERT INTO journal VALUES (NULL, ?, ?)", (entry.moment, _packed(entry)))
                for epoch, scenario in scenarios.items():
                    db.execute("REPLACE INTO scenarios VALUES (?, ?)", (epoch, _sealed(msgspec.json.encode(scenario))))
                db.execute("COMMIT")
                kept = {at: each for at, each in self._stored.items() if oldest <= at < number}
                self._stored = kept | {number: (moment, state)}
            except BaseException:
                db.rollback()
                raise

    def is_in_place(self) -> bool:
        """While it holds the lock, SQLite looks only once, and would go on writing to a file that is gone."""
        try:
            return os.path.samestat(self._file, self._place.stat())
        except OSError:
            return False

    def copy_to(self, path: Path) -> None:
        with _explained(path), _created(path), closing(_connect(path, "rw")) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        self._db.close()
