"""One campaign's file. Each method opens and closes it, so it may be deleted at any moment.

The methods block, and are meant for a thread. Rows pass in and out as one JSON text: a thread that
took them one at a time would wait for the interpreter's lock at each.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Raw, json

from rollbook_projections.rows import Projection

ENTRIES = "entries"
SCHEMA = (files(__package__) / "schema.sql").read_text("utf-8")

LAYOUT = sha256(SCHEMA.encode() + Path(__file__).read_bytes()).hexdigest()[:8]

ROWS_AN_ENTRY = 1 << 20
"""A row's `id` is its entry's `seq` times this, plus its number there."""

_LOCK_SECONDS = 60


class Checkpoint(NamedTuple):
    """A table has the rows of the entries up to `seq`. One with a `failure` is set aside.

    Those rows follow every amendment and erasure up to the entry `known`, which may be later.
    """

    seq: int = 0
    hash: str = ""
    known: int = 0
    failure: str | None = None


Checkpoints = dict[str, Checkpoint]


class EntryRow(NamedTuple):
    """As in `schema.sql`."""

    seq: int
    at: str
    session: int | None
    scene: str
    aside: bool
    actor: str
    type: str
    secret: bool
    automatic: bool
    backstage: bool
    audience: list[str] | None
    amends: int | None


@dataclass
class Batch:
    """The rows of the entries after `start` and up to `end`, for the tables that are at `start`."""

    found: Checkpoints
    """The file's, as they were when the batch was begun."""
    start: Checkpoint
    end: Checkpoint
    entries: list[EntryRow] | None = None
    undone: list[tuple[int, int]] = field(default_factory=list)
    rows: dict[Projection, dict[int, list[Raw]]] = field(default_factory=dict)
    """By entry. Those of an entry up to `start` replace the ones that it had."""
    has_erasure: bool = False
    failures: dict[Projection, str] = field(default_factory=dict)


def table_of(projection: Projection) -> str:
    """Two versions have two tables, so that processes that differ do not undo each other's work."""
    return f"{projection.name}/{projection.version}"


def value_of(name: str, row: str = "") -> str:
    """The SQL for a field of a row."""
    return f"json_extract({row + '.' if row else ''}data, '$.{name}')"


class RowFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def checkpoints(self) -> Checkpoints:
        return self.select([], 0, "", {}, lambda seq, audience: False)[0]

    def select(
        self,
        tables: Iterable[str],
        seq: int,
        sql: str,
        values: Mapping[str, Any],
        sees: Callable[[int, str], bool],
    ) -> tuple[Checkpoints, str | None]:
        """The one value that `sql` gives, if those tables have all come as far as `seq`."""
        if not self.path.exists():
            return {}, None
        with self._transaction("DEFERRED") as db:
            found = _checkpoints(db)
            reached = (found.get(name, Checkpoint()) for name in tables)
            is_ready = all(each.seq >= seq and not each.failure for each in reached)
            db.create_function("sees", 2, sees)
            return found, db.execute(sql, values).fetchone()[0] if sql and is_ready else None

    def write(self, batch: Batch) -> None:
        """All or nothing: nothing if another process has written meanwhile."""
        with self._transaction("IMMEDIATE") as db:
            found = _checkpoints(db)
            if not found:
                for statement in SCHEMA.split(";"):
                    db.execute(statement)
            names = [*map(table_of, batch.rows), *([] if batch.entries is None else [ENTRIES])]
            if any(found.get(name) != batch.found.get(name) for name in names):
                return
            if batch.entries is None and found.get(ENTRIES, Checkpoint()).seq < batch.end.seq:
                return
            if batch.entries is not None:
                db.execute(_ADD_ENTRIES, [_json(batch.entries)])
                db.execute(_PLACE_AMENDMENTS, [batch.start.seq])
                db.execute(_ADD_UNDONE, [_json(batch.undone)])
            for projection, rows in batch.rows.items():
                _write_rows(db, projection, rows, batch)
            ends = dict.fromkeys(names, batch.end)
            for projection, failure in batch.failures.items():
                _drop(db, table_of(projection))  # Its rows could no longer follow an erasure.
                ends[table_of(projection)] = batch.end._replace(failure=failure)
            for name, end in ends.items():
                db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", [name, *end])

    def drop(self, table: str) -> None:
        with self._transaction("IMMEDIATE") as db:
            _drop(db, table)

    def remove(self) -> None:
        for suffix in ("", "-journal"):
            with suppress(FileNotFoundError, NotADirectoryError):
                Path(f"{self.path}{suffix}").unlink()

    def _create(self) -> None:
        """Exclusively, since closing a file that exists would drop other threads' locks on it."""
        try:
            for folder in (self.path.parents[1], self.path.parent):
                folder.mkdir(0o700, exist_ok=True)
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            pass
        except OSError as error:
            raise sqlite3.OperationalError(error.strerror) from error

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        """There is no write-ahead log, which would keep erased words."""
        if kind == "IMMEDIATE" and not self.path.exists():
            self._create()
        address = f"{self.path.as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, _LOCK_SECONDS, isolation_level=None, uri=True)) as db:
            db.executescript(f"{_PRAGMAS}; BEGIN {kind}")
            yield db
            db.commit()


_PRAGMAS = "PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY"


def _items(count: int) -> list[str]:
    return [f"json_extract(value, '$[{at}]')" for at in range(count)]


_ADD_UNDONE = f"INSERT INTO undone SELECT {', '.join(_items(2))} FROM json_each(?)"
_ENTRY_ITEMS = ", ".join(_items(len(EntryRow._fields)))
_ADD_ENTRIES = f"INSERT INTO entries SELECT {_ENTRY_ITEMS} FROM json_each(?)"
_PLACE_AMENDMENTS = """
    UPDATE entries SET (scene, aside) =
        (SELECT scene, aside FROM entries p WHERE p.seq = entries.amends)
    WHERE seq > ? AND amends IS NOT NULL"""


def _json(value: object) -> str:
    return json.encode(value).decode()


def _checkpoints(db: sqlite3.Connection) -> Checkpoints:
    if not db.execute("PRAGMA schema_version").fetchone()[0]:
        return {}
    sql = "SELECT json_group_object(name, json_array(seq, hash, known, failure)) FROM checkpoints"
    return json.decode(db.execute(sql).fetchone()[0], type=Checkpoints)


def _write_rows(
    db: sqlite3.Connection, projection: Projection, rows: dict[int, list[Raw]], batch: Batch
) -> None:
    table = table_of(projection)
    if not batch.start.seq:
        for statement in _definitions(projection):
            db.execute(statement)
    for seq in [seq for seq in rows if seq <= batch.start.seq]:
        ids = [seq * ROWS_AN_ENTRY, (seq + 1) * ROWS_AN_ENTRY]
        db.execute(f'DELETE FROM "{table}" WHERE id >= ? AND id < ?', ids)
    numbered = [
        (seq * ROWS_AN_ENTRY + number, seq, bytes(row).decode())
        for seq, each in sorted(rows.items())
        for number, row in enumerate(each)
    ]
    id, source, data = _items(3)
    seq_ = f"json_extract({data}, '$.{projection.about}')" if projection.about else source
    sql = f'INSERT INTO "{table}" SELECT {id}, {seq_}, {source}, {data} FROM json_each(?)'
    db.execute(sql, [_json(numbered)])
    if batch.has_erasure and projection.text:
        # The index only marks a row as deleted, until its parts are merged.
        db.execute(f'INSERT INTO "{table}/text" ("{table}/text") VALUES (\'optimize\')')


def _definitions(projection: Projection) -> Iterator[str]:
    """A row is listed under the entry `seq`, and came from the entry `source`."""
    table = table_of(projection)
    yield f'CREATE TABLE "{table}" (id INTEGER PRIMARY KEY, seq INTEGER, source INTEGER, data TEXT)'
    yield f'CREATE INDEX "{table}/seq" ON "{table}" (seq)'
    if projection.key:
        values = ", ".join(map(value_of, projection.key))
        yield f'CREATE INDEX "{table}/key" ON "{table}" ({values})'
    if projection.index:
        values = ", ".join(map(value_of, projection.index))
        yield f'CREATE INDEX "{table}/index" ON "{table}" ({values}, seq)'
    if projection.text:
        text, columns = f'"{table}/text"', ", ".join(f'"{name}"' for name in projection.text)
        new, old = (
            ", ".join(value_of(name, row) for name in projection.text) for row in ("new", "old")
        )
        yield f"""CREATE VIRTUAL TABLE {text}
            USING fts5({columns}, content='', columnsize=0, tokenize='trigram case_sensitive 1')"""
        yield f"""CREATE TRIGGER "{table}/added" AFTER INSERT ON "{table}" BEGIN
            INSERT INTO {text} (rowid, {columns}) VALUES (new.id, {new}); END"""
        yield f"""CREATE TRIGGER "{table}/deleted" AFTER DELETE ON "{table}" BEGIN
            INSERT INTO {text} ({text}, rowid, {columns}) VALUES ('delete', old.id, {old}); END"""


def _drop(db: sqlite3.Connection, table: str) -> None:
    db.execute(f'DROP TABLE IF EXISTS "{table}"')
    db.execute(f'DROP TABLE IF EXISTS "{table}/text"')
    db.execute("DELETE FROM checkpoints WHERE name = ?", [table])
