"""The write-ahead log: whether it is the file's own, and whether it has lost anything.

SQLite applies any log that lies beside a file. So each commit stores a new random mark next to the
one before it. A log then holds the mark of every state that it can be applied to, and no other.
"""

import json
import os
import re
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from wishkey.store import files

_MARK = re.compile(rb"mark:[0-9A-F]{32}")
_UNMARKED = "mark:" + "0" * 32  # what a file is, before the schema step that marks it
_LOG_HEADER, _FRAME_HEADER = 32, 24
_MODE_AT, _ROLLBACK_MODE = 18, b"\1\1"  # in the database's header


def mark_commit(connection: sqlite3.Connection) -> int:
    """Mark the transaction that is open, and return the number of its commit."""
    sql = "UPDATE mark SET former = latest, latest = ?, commits = commits + 1 RETURNING commits"
    rows = connection.execute(sql, [f"mark:{secrets.token_hex(16).upper()}"]).fetchall()
    if not rows:
        raise sqlite3.DatabaseError("the mark is missing")
    return int(rows[0][0])


def keep_tally(path: Path, commits: int) -> None:
    """Note a commit outside the log. This needs no flush: a tally that lags raises no alarm."""
    with suppress(OSError):
        tally = os.open(files.beside(path, files.TALLY), os.O_WRONLY | os.O_CREAT, 0o644)
        try:
            os.write(tally, b"%020d" % commits)
        finally:
            os.close(tally)


def drop_tally(path: Path) -> None:
    with suppress(OSError):
        files.beside(path, files.TALLY).unlink()


def has_lost_commits(path: Path, connection: sqlite3.Connection) -> bool:
    try:
        tally = int(files.beside(path, files.TALLY).read_bytes())
    except (OSError, ValueError):
        return False
    return bool(connection.execute("SELECT 1 FROM mark WHERE commits < ?", [tally]).fetchall())


def is_foreign(path: Path) -> bool:
    """Say whether the log beside a file belongs to another file, or to another time."""
    with path.open("rb") as file:
        if file.read(_MODE_AT + 2)[_MODE_AT:] == _ROLLBACK_MODE:  # a copy that never had a log
            return True
    mark, marks = mark_of(path), _marks_in(files.beside(path, files.LOG))
    if mark != mark_of(path):  # a running wishkey has just folded its log in
        return False
    if mark is None or not marks or (mark == _UNMARKED and mark in marks):
        return _does_harm(path)
    return mark not in marks


def mark_of(path: Path) -> str | None:
    """Return the mark in the file itself, or None if it cannot be read without its log."""
    with suppress(sqlite3.DatabaseError), closing(files.connect(path, files.ALONE)) as alone:
        if not alone.execute("SELECT 1 FROM sqlite_master WHERE name = 'mark'").fetchall():
            return _UNMARKED
        for (mark,) in alone.execute("SELECT CAST(latest AS BLOB) FROM mark").fetchall():
            if mark and _MARK.fullmatch(mark):
                return str(mark.decode())
    return None


def _marks_in(log: Path) -> set[str]:
    try:
        data = log.read_bytes()
    except FileNotFoundError:
        return set()
    frame, salt = _FRAME_HEADER + int.from_bytes(data[8:12]), data[16:24]
    return {
        mark.decode()
        for start in range(_LOG_HEADER, len(data), frame)
        if data[start + 8 : start + 16] == salt  # the others are left from before a checkpoint
        for mark in _MARK.findall(data, start, start + frame)
    }


def _does_harm(path: Path) -> bool:
    """Judge a log without marks, as the first release wrote them, by what it does to the games."""
    before, after = _games(path, files.ALONE), _games(path, "ro")
    if before is None or after is None:
        return before is not None
    is_short = any(after.get(game, 0) < events for game, events in before.items())
    return is_short and not _was_deleting(path)


def _games(path: Path, mode: str) -> dict[str, int] | None:
    """Return each game's number of events, or None if anything is amiss."""
    try:
        with closing(files.connect(path, mode)) as reader:
            if reader.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return None
            if reader.execute("PRAGMA foreign_key_check").fetchall():
                return None
            # SQLite's checks do not see into a long text, which may now end in another's page.
            for (setup,) in reader.execute("SELECT facts FROM events WHERE number = 0"):
                json.loads(setup)
            rows = reader.execute(
                "SELECT id, count(*), max(events.number) FROM games"
                " LEFT JOIN events ON game = games.number GROUP BY games.number"
            ).fetchall()
    except (ValueError, TypeError):
        return None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise  # a busy or failing disk says nothing about whose the log is
        return None
    has_gap = any(last != events - 1 for _, events, last in rows)
    return None if has_gap else {game: events for game, events, _ in rows}


def _was_deleting(path: Path) -> bool:
    with closing(files.connect(path, "ro")) as reader:
        sql = "SELECT 1 FROM notes WHERE name = 'unwiped' AND value = 'true'"
        return bool(reader.execute(sql).fetchall())
