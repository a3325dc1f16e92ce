"""Static files, hashed and compressed into the data folder so that there is no build step."""

import hashlib
from pathlib import Path

import filelock
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# django-htmx also ships htmx 4, extensions and unminified copies, which no page loads.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # Each pass settles the hashes of one more level of imports.
    max_post_process_passes = 20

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
