import asyncio
import os
import sys

import django

from bench import first_visit, live, neighbours, return_visit, scale, taps
from bench.report import missed

PARTS = {
    "taps": taps.run,
    "live": live.run,
    "scale": scale.run,
    "neighbours": neighbours.run,
    "first-visit": first_visit.run,
    "return-visit": return_visit.run,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    raise SystemExit(f"There is no part called {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
# For what this process reads from the project itself. It opens no database.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
for part in sys.argv[1:] or PARTS:
    asyncio.run(PARTS[part]())
raise SystemExit(f"Targets missed: {len(missed)}." if missed else 0)
