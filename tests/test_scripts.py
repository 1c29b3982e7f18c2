"""The scripts' models have unit tests of their own, in tests/scripts."""

import subprocess

import pytest

from tests.support.machine import ROOT, program

FILES = sorted((ROOT / "tests/scripts").glob("*.test.mjs"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_model(file):
    done = subprocess.run([program("node"), "--test", file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
