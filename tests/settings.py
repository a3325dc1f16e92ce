"""The real settings, with a scratch data folder so that tests never touch a family's data."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="squarescores-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["SQUARESCORES_DATA_DIR"] = _scratch
for _name in ("SQUARESCORES_URL", "SQUARESCORES_HOSTS", "SQUARESCORES_PASSPHRASE"):
    os.environ.pop(_name, None)

from squarescores.settings import *  # noqa: E402, F403
from squarescores.settings import DATABASES, HOST_NAMES  # noqa: E402

# A real file, which the servers that tests start can open too.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}

HOST_NAMES = [*HOST_NAMES, "testserver", "snap.test"]

# Only the real server collects static files. In this process they are served where they lie.
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
