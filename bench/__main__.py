import asyncio
import sys

from bench import live, scale, taps
from bench.report import missed

PARTS = {"taps": taps.run, "live": live.run, "scale": scale.run}

if unknown := set(sys.argv[1:]) - set(PARTS):
    raise SystemExit(f"There is no part called {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    asyncio.run(PARTS[part]())
raise SystemExit(f"Targets missed: {len(missed)}." if missed else 0)
