"""Find the player's own folder, and keep other accounts out of it."""

import os
import stat
from pathlib import Path

import click


def home_folder() -> Path:
    """Return the folder for lists, community data and caches. It may not exist yet."""
    return Path(os.environ.get("SG40K_HOME") or click.get_app_dir("sg40k")).expanduser()


def private_file(folder: Path, name: str) -> Path:
    """Make the folder and the file if they are missing, and leave both to their owner alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A sticky folder, such as /tmp, is everyone's, and already stops them deleting the file.
    if not folder.stat().st_mode & stat.S_ISVTX:
        folder.chmod(0o700)
    path = folder / name
    if not path.exists():
        path.touch(mode=0o600)
    path.chmod(0o600)
    return path
