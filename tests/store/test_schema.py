import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, inspect
from sqlalchemy.schema import CreateIndex, CreateTable

from companion.app import close, create_app
from companion.settings import StartupError
from companion.store import schema
from companion.store.database import DATABASE_FILE
from companion.store.models import Base
from companion.web.site import site_of
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone
from tests.support.tables import ApiTable

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    op.create_table("added", sa.Column("id", sa.Integer, primary_key=True))
    {then}
"""


@pytest.fixture
def table(app):
    return ApiTable(Phone(app), "A B C").start("jester")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add(then="pass"):
        head = ScriptDirectory(str(schema.MIGRATIONS)).get_current_head()
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(NEXT_MIGRATION.format(head=head, then=then))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "_HEAD", "next")

    return add


def state_in(backup, settings, table):
    folder = backup.parent / "restored"
    folder.mkdir()
    shutil.copy(backup, folder / DATABASE_FILE)
    app = create_app(replace(settings, data=folder, database_url=None))
    state = ApiTable(Phone(app), code=table.code).state
    close(app)
    return state


def described(connection):
    reflected = MetaData()
    reflected.reflect(connection)
    parts = [CreateTable(table) for table in reflected.sorted_tables]
    parts += [CreateIndex(index) for table in reflected.sorted_tables for index in table.indexes]
    lines = (line for part in parts for line in str(part.compile(connection)).splitlines())
    revisions = connection.exec_driver_sql("SELECT * FROM alembic_version").all()
    return sorted(line.strip(", \t") for line in lines), revisions


def test_the_migrations_build_the_same_as_a_first_start(rooms):
    with rooms.database.writing() as connection:
        created = described(connection)
        Base.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        schema._upgrade(connection, "head")
        assert described(connection) == created
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_the_head_is_the_newest_migration():
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_current_head() == schema._HEAD


def test_a_backup_opens_as_a_laptops_database(rooms, table, settings, tmp_path):
    schema.back_up(rooms.database.engine, tmp_path / "copy")
    assert state_in(tmp_path / "copy", settings, table) == table.state
    with pytest.raises(StartupError, match="already exists"):
        schema.back_up(rooms.database.engine, tmp_path / "copy")


def test_a_migration_is_preceded_by_a_backup(table, make_app, settings, next_release):
    next_release()
    assert "added" in inspect(site_of(make_app()).rooms.database.engine).get_table_names()
    (backup,) = (settings.data / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT code FROM tables").fetchall() == [(table.code,)]
        assert copy.execute("SELECT * FROM alembic_version").fetchall() != [("next",)]


def test_a_migration_that_fails_changes_nothing(table, rooms, make_app, next_release):
    next_release(then='op.execute("SELECT * FROM missing")')
    with pytest.raises(StartupError, match="missing"):
        make_app()
    assert "added" not in inspect(rooms.database.engine).get_table_names()


def test_a_newer_database_is_refused(rooms, make_app):
    with rooms.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(StartupError, match="newer Paper Crown"):
        make_app()
