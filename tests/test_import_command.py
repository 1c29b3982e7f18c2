import re

import pytest

from companion import cli, import_command

EITHER_WAY = "Date,Game,North,East\n1/2/2025,Whist,5,8\n7/8/2025,Whist,9,4\n"


@pytest.fixture
def run(tmp_path, settings, capsys):
    def run(text, *options):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        status = cli.main(["import", str(tmp_path / "file"), f"--data={settings.data}", *options])
        return status, "".join(capsys.readouterr())

    return run


def test_without_a_terminal_a_doubt_is_refused_and_a_preview_stores_nothing(run, settings):
    status, said = run(EITHER_WAY)
    assert (status, "--dates=dmy, --dates=mdy" in said) == (1, True)
    status, said = run(EITHER_WAY, "--dates", "DMY", "--preview")
    assert (status, "2025-02-01 Whist: North 5, East 8; won by East" in said) == (0, True)
    assert not settings.data.exists()


def test_at_a_terminal_it_asks_until_it_has_an_answer(run, monkeypatch):
    answers = iter(["perhaps", " MDY "])
    monkeypatch.setattr(import_command, "_has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    status, said = run(EITHER_WAY)
    assert (status, "2025-01-02 Whist" in said, "2 players and 2 games" in said) == (0, True, True)


def test_an_older_copy_is_named(run):
    sheet = "Date,A,B\n2025-11-14,7,3\n"
    code = re.search(r"Code: (\S+)", run(sheet)[1])[1]
    assert "or both will count:\n  game 1" in run(sheet.replace("7", "1"), "--table", code)[1]


def test_into_a_table(run, rooms):
    code = re.search(r"Code: (\S+)", run(EITHER_WAY, "--dates=dmy")[1])[1]
    status, said = run(EITHER_WAY + "20/8/2025,Nap,1,2\n", "--table", code.lower())
    assert (status, "Added 1 game" in said, "already has 2 games" in said) == (0, True, True)
    assert rooms.listed(None, 0, 9)[0].table.game_count == 3
    assert "No table has that code" in run(EITHER_WAY, "--table=ZZZZZZZZ")[1]
