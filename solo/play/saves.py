"""A saved game: one SQLite file with a format version, the aged scenario, recent snapshots and the journal."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import DecodeError, Struct, json

from solo.errors import InputError
from solo.model.scenario import Scenario

FORMAT = 1
APPLICATION_ID = 0x534F4C4F  # "SOLO"
MOMENTS_KEPT = 50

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


class Entry(Struct, omit_defaults=True):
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
    except (sqlite3.Error, DecodeError, OSError) as error:
        causes = {
            "SQLITE_BUSY": "is open in another game of Solo; quit that one first",
            "SQLITE_FULL": "cannot be written, because the disk is full",
            "SQLITE_READONLY": "cannot be written, because it or its folder is read-only",
            "SQLITE_CANTOPEN": "cannot be opened; check that its folder exists and can be written to",
            "SQLITE_IOERR": "cannot be written; the disk may be full or failing",
            "SQLITE_NOTADB": "is not a saved game",
        }
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        cause = f"cannot be used: {error.strerror}" if isinstance(error, OSError) else "is damaged or cut short"
        raise SaveError(f"{path} {causes.get(code, cause)}.") from error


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
        return _summary(db, path)


def _summary(db: sqlite3.Connection, path: Path) -> Summary:
    if not (row := db.execute("SELECT summary FROM summary").fetchone()):
        raise SaveError(f"{path} is damaged or cut short.")
    return json.decode(row[0], type=Summary)


class Save:
    """Holds the file's lock until closed, so that a second game cannot write over this one."""

    def __init__(self, path: Path, new: bool = False) -> None:
        self.path = path
        if not new and not path.is_file():
            raise SaveError(f"There is no saved game at {path}.")
        with _explained(path):
            if new:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(exist_ok=False)
            self._db = db = _connect(path, "rw")
            try:
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("PRAGMA synchronous = NORMAL")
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
            contents = Contents(
                {epoch: json.decode(data, type=Scenario) for epoch, data in rows("SELECT * FROM scenarios")},
                [
                    (json.decode(data, type=Moment), state)
                    for _, data, state in rows("SELECT * FROM moments ORDER BY 1")
                ],
                [json.decode(data, type=Entry) for (data,) in rows("SELECT entry FROM journal ORDER BY id")],
                _summary(self._db, self.path),
            )
        if not contents.moments or not contents.scenarios:
            raise SaveError(f"{self.path} is damaged or cut short.")
        return contents

    def write(
        self,
        moment: Moment,
        state: bytes,
        summary: Summary,
        entries: Sequence[Entry],
        scenarios: Mapping[int, Scenario],
    ) -> None:
        """Make this the latest moment, all or nothing. Any later ones have been undone."""
        db, number = self._db, moment.number
        with _explained(self.path):
            try:
                if not db.in_transaction:
                    db.execute("BEGIN")
                db.execute("DELETE FROM moments WHERE number > ? OR number < ?", (number, number - MOMENTS_KEPT))
                db.execute("DELETE FROM journal WHERE moment > ?", (number,))
                db.execute("REPLACE INTO moments VALUES (?, ?, ?)", (number, json.encode(moment), state))
                db.execute("REPLACE INTO summary VALUES (1, ?)", (json.encode(summary),))
                for entry in entries:
                    db.execute("INSERT INTO journal VALUES (NULL, ?, ?)", (entry.moment, json.encode(entry)))
                for epoch, scenario in scenarios.items():
                    db.execute("REPLACE INTO scenarios VALUES (?, ?)", (epoch, json.encode(scenario)))
                db.execute("COMMIT")
            except BaseException:
                db.rollback()
                raise

    def copy_to(self, path: Path) -> None:
        with _explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            with closing(_connect(path, "rw")) as copy:
                self._db.backup(copy)

    def close(self) -> None:
        self._db.close()
