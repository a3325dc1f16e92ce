"""Static files, joined, hashed and compressed into the data folder: there is no build step."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from squarescores.server import joining

JOINERS = {".css": joining.join_styles, ".js": joining.join_scripts}
# django-htmx also ships htmx 4, extensions and unminified copies, which no page loads.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # For `import()`, which names a file to be fetched later.
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """Join our own files first, so that a hash changes with anything that its file imports."""
        for name, (source, path) in paths.items():
            join = JOINERS.get(Path(name).suffix)
            if join and Path(name).parts[0] == "snap" and not options.get("dry_run"):
                Path(self.path(name)).write_bytes(join(Path(source.path(path))).encode())
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)

    def stored_name(self, name: str) -> str:
        """Pages still render where nothing has been collected, as in tests and in a shell."""
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Files of earlier versions stay, for pages that were open during an upgrade."""
    stamp = Path(staticfiles_storage.path(".collected"))
    fingerprint = hashlib.sha256(repr(_sources()).encode()).hexdigest()
    with filelock.FileLock(stamp.with_suffix(".lock")):
        if stamp.exists() and stamp.read_text() == fingerprint:
            return
        # Django skips a source that is older than its copy, as after going back a version.
        for name, _ in _sources():
            staticfiles_storage.delete(name)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(fingerprint)


def _sources() -> list[tuple[str, bytes]]:
    return sorted(
        (name, Path(storage.path(name)).read_bytes())
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED)
    )
