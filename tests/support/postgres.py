"""A PostgreSQL of our own on loopback, and empty databases in it."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg


def programs():
    """The folder of PostgreSQL's server programs, if installed. Debian keeps it off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


def _user():
    """PostgreSQL refuses to run as root."""
    return "nobody" if os.name == "posix" and os.getuid() == 0 else None


def _run(program, *arguments):
    command = [programs() / program, *arguments]
    subprocess.run(command, user=_user(), cwd="/", stdout=subprocess.DEVNULL, check=True)


@contextmanager
def temporary_server(*, synced):
    """Gives its address. Tests need not wait for the disk, but benchmarks must."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="companion-postgres-") as folder:
        if _user():
            shutil.chown(folder, _user())
        made = ("--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C")
        _run("initdb", *made, folder)
        Path(folder, "postgresql.auto.conf").write_text(
            f"listen_addresses = '127.0.0.1'\nport = {port}\n"
            f"unix_socket_directories = ''\nfsync = {synced}\n"
        )
        _run("pg_ctl", "start", "--pgdata", folder, "--log", Path(folder, "log"))
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            _run("pg_ctl", "stop", "--pgdata", folder, "--mode=immediate")


@contextmanager
def empty_database(server):
    name = f"companion_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
