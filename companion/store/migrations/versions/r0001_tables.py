"""Tables, their logs, checkpoints and phones."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("watch_key", sa.Text, nullable=False, unique=True),
        sa.Column("host_key_hash", sa.Text, nullable=False),
        sa.Column("host_phone", sa.Text),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("access_version", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    _create_part(
        "entries",
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("action_id", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "action_id"),
    )
    _create_part("repeats", sa.Column("action_id", sa.Text, primary_key=True))
    _create_part(
        "checkpoints",
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("game_number", sa.Integer, nullable=False),
        sa.Column("shape", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    _create_part(
        "phones",
        sa.Column("phone", sa.Text, primary_key=True, index=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("player", sa.Integer),
        sa.Column("removed", sa.Boolean, nullable=False),
    )


def _create_part(name: str, *items: sa.schema.SchemaItem) -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(name, sa.Column("table_id", sa.Integer, owner, primary_key=True), *items)
