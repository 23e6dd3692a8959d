"""Opens a bank's SQLite file safely and brings its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from artifact_bank.errors import ReasonerError

MEMORY = ":memory:"
WAIT_SECONDS = 600
LARGEST_ID = 2**63 - 1
IN_LIST = "IN (SELECT value FROM json_each(?))"

_MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
FORMAT_VERSION = len(_MIGRATIONS)

_APPLICATION_ID = int.from_bytes(b"RSNR")
_CACHE_KIB = 65536


def connect(location: str) -> sqlite3.Connection:
    """Opens the bank at `location`, creating it if there is no file."""
    with explained(location):
        if location != MEMORY:
            _claim(Path(location))
        connection = sqlite3.connect(location, timeout=WAIT_SECONDS, isolation_level=None)
        try:
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            _migrate(connection, location)
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def transaction(
    connection: sqlite3.Connection, *, write: bool, exclusive: bool = False
) -> Iterator[None]:
    connection.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


@contextmanager
def explained(location: str) -> Iterator[None]:
    """Turns a failure of the database into an error that names the bank."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        remedies = {
            "SQLITE_BUSY": "Another command is still writing to it. Try again when that ends.",
            "SQLITE_FULL": "Free some disk space and try again.",
            "SQLITE_IOERR_WRITE": "The disk may be full. Free some space and try again.",
            "SQLITE_CORRUPT": "Restore it from a backup.",
        }
        usual = "Check the path and its permissions, or name another bank with --bank."
        remedy = remedies.get(getattr(error, "sqlite_errorname", ""), usual)
        raise ReasonerError(f"{location}: {error}. {remedy}") from error


def _claim(path: Path) -> None:
    """Creates the file for its owner alone, or checks that it is a bank."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
        if path.is_file() and path.stat().st_size == 0:
            path.chmod(0o600)
            return
    except OSError as error:
        message = f"{path}: {error.strerror}. Name a bank that you can open with --bank."
        raise ReasonerError(message) from error
    if not is_bank(path):
        raise ReasonerError(
            f"{path}: this is not a bank, so it was left alone. "
            "Name a bank or a new file with --bank; to add a file to a bank, use load."
        )


def is_bank(path: Path) -> bool:
    """Looks through an immutable connection, which never recovers another program's journal.

    Reading the header with open() would drop this process's locks on the file when it closed.
    """
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as peek:
        try:
            # A bank in the middle of a write looks short of pages, which this lets pass.
            peek.execute("PRAGMA writable_schema = ON")
            return bool(peek.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID)
        except sqlite3.DatabaseError:
            return False


def _version(connection: sqlite3.Connection, location: str) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise ReasonerError(
            f"{location}: this bank has format {version}, from a newer version of reasoner than "
            f"this one, which reads up to format {FORMAT_VERSION}. Upgrade teachable-reasoner."
        )
    return version


def _migrate(connection: sqlite3.Connection, location: str) -> None:
    if _version(connection, location) == FORMAT_VERSION:
        return
    with transaction(connection, write=True):
        for migration in _MIGRATIONS[_version(connection, location) :]:
            # executescript would commit first, and so give up the lock.
            for statement in migration.read_text(encoding="utf-8").split(";\n"):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
