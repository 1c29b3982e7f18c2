"""The database's tables. `entries` is the truth; `checkpoints` can be rebuilt from it."""

from typing import TYPE_CHECKING

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import ForeignKey, Text, UniqueConstraint, func, select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry, relationship, synonym


class Base(DeclarativeBase):
    registry = registry(type_annotation_map={str: Text})


db = SQLAlchemy(model_class=Base)

# mypy can't follow a base class that is made while the program runs.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model


class TableRow(Model):
    __tablename__ = "tables"
    # Caches and streams go by id, so a deleted table's id must never come back.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    host_key_hash: Mapped[str]
    host_phone: Mapped[str | None]
    locked: Mapped[bool]
    # Counts the changes that are not in the log: those to this row and to the phones.
    access_version: Mapped[int]

    phones: Mapped[list["PhoneRow"]] = relationship(
        order_by="PhoneRow.number", cascade="all, delete-orphan", passive_deletes=True
    )


class PartOfTable(Model):
    __abstract__ = True

    table_id: Mapped[int] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class EntryRow(PartOfTable):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("table_id", "action_id"),)

    version: Mapped[int] = mapped_column(primary_key=True)
    action_id: Mapped[str]
    format: Mapped[int]
    body: Mapped[str]


class RepeatRow(PartOfTable):
    """The id of an action that only repeated what held, so that a late retry does nothing."""

    __tablename__ = "repeats"

    action_id: Mapped[str] = mapped_column(primary_key=True)


class CheckpointRow(PartOfTable):
    """The table just before a game's start, which is also how the game before it ended."""

    __tablename__ = "checkpoints"

    version: Mapped[int] = mapped_column(primary_key=True)
    game_number: Mapped[int]
    # Those that `state` depends on. The column and the synonym keep the released name.
    versions: Mapped[str] = mapped_column("shape", key="versions")
    state: Mapped[str]

    shape = synonym("versions")


class PhoneRow(PartOfTable):
    __tablename__ = "phones"

    phone: Mapped[str] = mapped_column(primary_key=True, index=True)
    number: Mapped[int]
    device: Mapped[str]
    player: Mapped[int | None]
    removed: Mapped[bool]


# Of the table in the query around them. The revision is `Room.revision`.
LATEST_VERSION = (
    select(func.max(EntryRow.version)).where(EntryRow.table_id == TableRow.id).scalar_subquery()
)
REVISION = (TableRow.access_version + LATEST_VERSION).label("revision")
