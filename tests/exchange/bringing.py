"""Files and their results as plain values."""

import io
from pathlib import Path

import openpyxl

from snap.exchange.export import export
from snap.exchange.importing import store
from snap.exchange.log import Options
from snap.exchange.read import read as read_file
from snap.models import Game

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(content, **options):
    """In text, ` / ` stands for the end of a line."""
    if isinstance(content, str):
        content = content.replace(" / ", "\n").encode()
    return read_file(content, Options(**options))


def games(log):
    """`Mia* Ben, Mia Ben*` is two games, and a star marks a winner."""
    return ", ".join(" ".join(p.name + "*" * p.won for p in game.results) for game in log.games)


def days(log):
    return [str(game.at.date()) for game in log.games]


def bring(table, content, *, again=False, **options):
    log = read(content, zone=table.tzinfo, **options)
    return store.into_table(table, log, filename="scores.csv", again=again)


def new_table(content, **options):
    return store.into_new_table(read(content, **options), filename="scores.csv", zone="UTC")[0]


def exported(table, format):
    table.refresh_from_db()
    return b"".join(export(table, format=format))


def winners(table):
    """Each standing game's winners, in order."""
    stored = Game.objects.standing().filter(session__table=table).order_by("played_at", "id")
    won = (game.results.filter(won=True).order_by("player__name") for game in stored)
    return ["+".join(results.values_list("player__name", flat=True)) for results in won]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
