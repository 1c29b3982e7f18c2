"""Bringing a database up to date at start, and backing it up.

Alembic is slow to load and takes 11 MB, so it is imported only to migrate an older database.
"""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, MetaData, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from companion.settings import StartupError
from companion.store.models import Base

MIGRATIONS = Path(__file__).with_name("migrations")
# The newest of the migrations.
_HEAD = "0001"
_MIGRATION_LOCK = 0x50415045
_RESTORE = "It was left untouched. Restore a backup, or choose another folder with --data."


def prepare(engine: Engine, backups: Path) -> None:
    """Refuse a damaged or newer database; back up and migrate an older one."""
    try:
        if engine.dialect.name == "sqlite":
            _check_file(Path(str(engine.url.database)))
        with engine.connect() as connection:
            _take_turn(connection)
            current = _known_revision(connection)
            if current is None:
                _create(connection)
            elif current != _HEAD:
                now = datetime.now(UTC)
                back_up(engine, backups / f"before-upgrade-{now:%Y%m%d-%H%M%S}.sqlite3")
                _upgrade(connection, "head")
            connection.commit()
    except DBAPIError as error:
        raise StartupError(f"Can't open the database: {_first_line(error.orig)}") from None


def _check_file(path: Path) -> None:
    if not path.exists():
        return
    # Read-only, because even choosing the journal mode writes to the file.
    reader = create_engine("sqlite://", poolclass=NullPool, creator=lambda: _open_read_only(path))
    try:
        with reader.connect() as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            if verdict == "ok" and not _known_revision(connection):
                foreign = inspect(connection).get_table_names()
                verdict = "it belongs to another program" if foreign else verdict
    except DBAPIError as error:
        verdict = str(error.orig)
    if verdict == "database is locked":
        raise StartupError(f"Another program has locked the database {path}.")
    if verdict in ("unable to open database file", "disk I/O error"):
        raise StartupError(
            f"Can't open the database {path} ({verdict}). Check that you may read and write it "
            "and that its drive is connected, or choose another folder with --data."
        )
    if verdict != "ok":
        cause = " ".join(str(verdict).split())
        raise StartupError(f"The database {path} is damaged ({cause}). {_RESTORE}")


def _open_read_only(path: Path) -> sqlite3.Connection:
    # Not `as_uri`, which makes a host of a network path's server, and SQLite refuses a host.
    return sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?mode=ro", uri=True)


def _take_turn(connection: Connection) -> None:
    """Begin the transaction in which one process at a time looks at the schema."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def _known_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    query = "SELECT version_num FROM alembic_version"
    current: str | None = connection.exec_driver_sql(query).scalar()
    if current and current != _HEAD and current not in _all_revisions():
        raise StartupError(
            "The database is from a newer Paper Crown, and was left untouched. Update this one."
        )
    return current


def _all_revisions() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()}


def _create(connection: Connection) -> None:
    """What all the migrations would build, down to Alembic's own note of the revision."""
    Base.metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql(
        "CREATE TABLE IF NOT EXISTS alembic_version "
        "(version_num VARCHAR(32) NOT NULL CONSTRAINT alembic_version_pkc PRIMARY KEY)"
    )
    connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{_HEAD}')")


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def back_up(engine: Engine, target: Path) -> None:
    """Write a consistent copy, as one SQLite file, while the server may be writing."""
    if target.exists():
        raise StartupError(f"{target} already exists. Choose a new name for the backup.")
    draft = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        try:
            if engine.dialect.name == "sqlite":
                _copy_file(Path(str(engine.url.database)), draft)
            else:
                _copy_rows(engine, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise StartupError(f"Can't write the backup {target}: {_first_line(error)}") from None


def _copy_file(source: Path, target: Path) -> None:
    if not source.exists():
        raise StartupError(f"There is no database at {source}. Is --data right?")
    with closing(_open_read_only(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode=DELETE")


def _copy_rows(engine: Engine, target: Path) -> None:
    copy = create_engine(URL.create("sqlite", database=str(target)), poolclass=NullPool)
    snapshot = engine.execution_options(isolation_level="REPEATABLE READ")
    with snapshot.connect() as reader, copy.begin() as writer:
        revision = _known_revision(reader)
        if revision is None:
            raise StartupError("That database holds no tables yet. Is --database-url right?")
        _upgrade(writer, revision)
        schema = MetaData()
        schema.reflect(writer, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            for rows in reader.execute(table.select()).mappings().partitions(1000):
                writer.execute(table.insert(), [dict(row) for row in rows])


def _first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]
