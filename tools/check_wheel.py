"""Build the wheel, install it away from the checkout, and use it: `python -m tools.check_wheel`."""

import os
import re
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]


def _check_contents(wheel: Path) -> None:
    """A page shows no error when a game's style or emblem is missing, so look for each file."""
    wanted = {
        f"companion/{path.relative_to(ROOT).as_posix()}"
        for folder in ("static", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }
    with zipfile.ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")


def install(folder: Path) -> Path:
    build = [sys.executable, "-m", "build", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    venv.create(folder / "venv")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv", "install", "--quiet"]
    wheel = next(folder.glob("*.whl"))
    _check_contents(wheel)
    subprocess.run([*pip, "--no-compile", "-c", ROOT / "constraints.txt", wheel], check=True)
    return scripts / "companion"


def use(url: str) -> None:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
        created = http.post("/api/tables", json={"players": ["A", "B", "C"]}).raise_for_status()
        table = f"/t/{created.json()['code']}"
        page = http.get(table, headers={"Accept-Language": "de"}).raise_for_status().text
        assert 'lang="de"' in page
        for path in {*re.findall(r'"(/static/[^"#]+)', page), f"{table}/qr.png"}:
            http.get(path).raise_for_status()
        assert http.get("/print/hats.pdf").content.startswith(b"%PDF")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            install(Path(folder)),
            "--host=127.0.0.1",
            "--port=0",
            "--data=data",
            "--no-browser",
        ]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                use(re.search(r"http://[\d.:]+", server.stdout.readline())[0])
            finally:
                server.terminate()
    print("The installed wheel serves pages, translations, static files and hats.")


if __name__ == "__main__":
    main()
