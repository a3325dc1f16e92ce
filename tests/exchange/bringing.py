"""Files and their results as plain values."""

import io
from pathlib import Path

import openpyxl

from snap.exchange.export import export
from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.question import Answers
from snap.exchange.limits import FileLimits
from snap.exchange.log import Log, Unreadable
from snap.exchange.read import read as read_file
from snap.exchange.reading import Reading
from snap.models import Game, Import, Player, Receipt, Result, Seat, Session, Table

SAMPLES = Path(__file__).parent / "samples"
USUAL = FileLimits()


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(content, *, limits=USUAL, remembered=None, asking=False, **said):
    """In text, ` / ` stands for the end of a line. Unless `asking`, a question is a refusal."""
    if isinstance(content, str):
        content = content.replace(" / ", "\n").encode()
    log = read_file(content, Log(Reading(**said), limits, remembered or {}))
    if log.unanswered and not asking:
        raise Unreadable(log.unanswered[0].text)
    return log


def games(log):
    """`Mia* Ben, Mia Ben*` is two games, and a star marks a winner."""
    return ", ".join(" ".join(p.name + "*" * p.won for p in game.results) for game in log.games)


def days(log):
    return [str(game.at.date()) for game in log.games]


def offer(table, content, *, name="scores.csv", again=False, replace=False, add=False, **said):
    """`replace` and `add` are the command's options."""
    log = read(content, zone=table.zone, remembered=store.remembered(table), **said)
    return Offer(log, table, name, Answers(replace_versions=replace, keep_others=add), again)


def bring(table, content, **options):
    return store.accept(offer(table, content, **options))[1]


def new_table(content, *, name="scores.csv", **options):
    return store.accept(Offer(read(content, **options), None, name))[0]


def asked(table, content, **options):
    """The earlier imports that a person is asked about, with what replacing each would do."""
    offered = offer(table, content, **options)
    return {log.filename: losses for log, losses in offered.losses(offered.undecided)}


def exported(table, format):
    table.refresh_from_db()
    return b"".join(export(table, format=format))


def winners(table):
    """Each standing game's winners, in order."""
    stored = Game.objects.standing().filter(session__table=table).order_by("played_at", "id")
    won = (game.results.filter(won=True).order_by("player__name") for game in stored)
    return ["+".join(results.values_list("player__name", flat=True)) for results in won]


def everything():
    models = Import, Player, Session, Seat, Game, Result, Receipt
    return [list(model.objects.order_by("id").values()) for model in models], Table.objects.count()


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
