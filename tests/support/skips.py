"""A pytest plugin that sums up what was skipped, in a line for each reason."""

from collections import defaultdict
from pathlib import PurePosixPath

MOST_PLACES = 3


def pytest_terminal_summary(terminalreporter):
    by_reason = defaultdict(list)
    for report in terminalreporter.stats.get("skipped", []):
        _, _, reason = report.longrepr
        by_reason[reason.removeprefix("Skipped: ")].append(report.nodeid.partition("::")[0])
    if by_reason:
        terminalreporter.section("what was skipped, and why")
    for reason, files in sorted(by_reason.items(), key=lambda item: -len(item[1])):
        terminalreporter.line(f"{len(files):4} in {_places(files)}: {reason}")


def _places(files):
    if len(set(files)) == 1:
        return files[0]
    folders = sorted({str(PurePosixPath(file).parent) for file in files})
    return ", ".join(folders) if len(folders) <= MOST_PLACES else f"{len(folders)} folders"
