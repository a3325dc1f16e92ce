"""Prints the seconds and the peak megabytes that Python needs for one table's records page.

The server's own size would hide the second figure, so the view runs in this process.
"""

import sys
import timeit
import tracemalloc
from statistics import median

import django
from django.test import Client

if __name__ == "__main__":
    django.setup()
    client = Client(headers={"host": "localhost"})

    def open_records() -> None:
        if client.get(f"{sys.argv[1]}records/?year=all").status_code != 200:
            raise SystemExit("The records page did not open.")

    seconds = median(timeit.repeat(open_records, number=1, repeat=7))
    tracemalloc.start()
    open_records()
    print(seconds, tracemalloc.get_traced_memory()[1] / 1e6)
