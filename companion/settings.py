"""What the host can configure, and the secret that signs cookies."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

LARGEST_BODY = 64 * 1024
MEGABYTE = 1024 * 1024


class StartupError(Exception):
    """Something that the host must put right, said in one line."""


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8420
    data: Path = field(default_factory=lambda: platformdirs.user_data_path("companion", False))
    public_url: str | None = None
    database_url: str | None = field(default=None, repr=False)
    secret: str | None = field(default=None, repr=False)
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    htmx_file: Path | None = None
    import_megabytes: int = 32
    # Per address, and a whole convention may share one.
    new_tables_per_minute: int = 500
    wrong_codes_per_minute: int = 100
    streams_per_address: int = 2000
    streams: int = 5000
    closed: bool = False

    def body_limit(self, path: str) -> int:
        # The router overlooks extra slashes, so this must too.
        match [part for part in path.split("/") if part]:
            case ["import"] | ["t", _, "import"]:
                return self.import_megabytes * MEGABYTE
            case ["api", "imports"] | ["api", "tables", _, "imports"]:
                return self.import_megabytes * MEGABYTE
        return LARGEST_BODY


def prepare_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not with tempfile, which on Windows tries two billion names where it may not write.
        trial = folder / f"trial-{secrets.token_hex(8)}"
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise StartupError(
            f"Can't write to the data folder {folder} ({error.strerror}). "
            "Choose another with --data."
        ) from None


def load_secret(settings: Settings) -> str:
    if settings.secret:
        return settings.secret
    path = settings.data / "secret.key"
    try:
        if not path.exists():
            _create_secret(path)
        secret = path.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise StartupError(f"Can't use the secret key {path} ({error.strerror}).") from None
    if not secret:
        raise StartupError(f"The secret key {path} is empty. Delete it to get a new one.")
    return secret


def _create_secret(path: Path) -> None:
    """It appears whole or not at all, and the first of several starting processes wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(secrets.token_hex(32))
        file.flush()
        os.fsync(handle)
    try:
        with suppress(FileExistsError):
            os.link(draft, path)
    except OSError:
        Path(draft).replace(path)  # FAT has no links
    Path(draft).unlink(missing_ok=True)


def owner_key(secret: str) -> str:
    return hmac.digest(secret.encode(), b"owner", "sha256").hex()[:32]
