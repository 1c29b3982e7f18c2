"""What a user's machine may lack, and CI's may not."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def lacking(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test, but {reason}")
    pytest.skip(reason)


def program(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or lacking(f"{names[0]} is not installed")


def need_from_npm(*files):
    if not all(file.exists() for file in files):
        lacking("files from npm are missing, which run.py fetches once Node.js is installed")


@pytest.fixture(name="database_url", params=["sqlite", "postgresql"])
def on_both_databases(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
