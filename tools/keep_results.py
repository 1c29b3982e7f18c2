"""Keep games played by each new version of a game's rules: `python -m tools.keep_results`.

The tests import and replay them, and so notice a change of rules that lacks a new version.
"""

import random
import tempfile
from pathlib import Path

from companion.app import close, create_app
from companion.games.registry import GAMES
from companion.settings import Settings
from tests.support.stranger import Stranger

RESULTS = Path(__file__).resolve().parents[1] / "tests/released/results"


def keep(kind: str, stem: Path) -> None:
    with tempfile.TemporaryDirectory() as data:
        app = create_app(Settings(data=Path(data)))
        stranger = Stranger(app, kind, random.Random(1)).play_an_evening(games=8)
        for ending in ("json", "csv"):
            export = stranger.phone.get(f"{stranger.table.page}/export.{ending}")
            stem.with_suffix(f".{ending}").write_bytes(export.data)
        close(app)


def main() -> None:
    for kind, game in GAMES.items():
        stem = RESULTS / f"{kind}-{game.rules_version}"
        if not stem.with_suffix(".json").exists():
            print(f"Playing {stem.name}", flush=True)
            keep(kind, stem)


if __name__ == "__main__":
    main()
