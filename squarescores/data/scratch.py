"""Temporary files, made beside their destination so that moving them there is one step."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".squarescores-"
ABANDONED_SECONDS = 60 * 60


@contextmanager
def file_in(folder: Path) -> Iterator[Path]:
    clear_abandoned(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=PREFIX) as scratch:
        file = Path(scratch) / "copy.sqlite3"
        file.touch(mode=0o600)  # It will hold every link.
        yield file


def clear_abandoned(folder: Path) -> None:
    """Remove what a killed backup or restore left. The folder may be a person's own."""
    # `tempfile` adds eight characters.
    for scratch in folder.glob(f"{PREFIX}????????"):
        with suppress(OSError):
            files = list(scratch.iterdir())
            idle = time.time() - max(path.stat().st_mtime for path in [scratch, *files])
            if idle > ABANDONED_SECONDS and all(file.stem == "copy" for file in files):
                shutil.rmtree(scratch)
