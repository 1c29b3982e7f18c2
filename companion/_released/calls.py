"""Released functions whose successors take other arguments."""

from sqlalchemy import Connection

from companion.store import checkpoints, log
from companion.table.reading import Wanted, convert
from companion.table.replay import Timeline, replay
from companion.table.state import Table


def shaped(data: object, shape: type[Wanted], *, from_form: bool = False) -> Wanted:
    return convert(data, shape, from_form=from_form)


def latest_game(connection: Connection, table_id: int, version: int) -> tuple[Timeline, bool]:
    if timeline := checkpoints.replay_latest_game(connection, table_id, version):
        return timeline, False
    timeline = replay(log.entries(connection, table_id, 0, version))
    return timeline, timeline.table.game is not None


def past_games(
    connection: Connection, table_id: int, current: Table, first: int, last: int
) -> list[Table]:
    numbers = range(first, last + 1)
    tables = checkpoints.read_games(connection, table_id, current.version, numbers)
    if tables is None:
        timeline = replay(log.entries(connection, table_id, 0, current.version))
        tables = [table for _, table in timeline.checkpoints() if table.game_number in numbers]
    return tables
