"""The strings that the code marks for translation, and a made-up language for them."""

import os
import re
import shutil
import subprocess
import sys

import polib

from tests.servers import ROOT

LOCALE = ROOT / "snap/locale"
MADE_UP = "qq"
PLACEHOLDER = r"%\(\w+\)[sd]|%[sd%]|\{\w+\}|<[^>]+>|&\w+;"

# No letter stays ASCII, so any English left on a page was never marked.
_FOREIGN = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒğĥíĵķĺɱñóþǫŕšţúʋŵχýžÁƁÇĐÉƑĞĤÍĴĶĹΜÑÓÞǪŔŠŢÚƲŴΧÝŽ",
)


def extract(folder):
    """Runs `makemessages` on a copy of the source, and returns what it finds."""
    for name in ("snap", "squarescores", "templates"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("locale", "*.pyc")
        )
    (folder / "locale").mkdir()
    command = ["-m", "django", "makemessages", "--locale", MADE_UP, "--extension", "py,html,svg"]
    subprocess.run(
        [sys.executable, *command], cwd=folder, env={"PATH": os.environ["PATH"]}, check=True
    )
    return polib.pofile(str(folder / f"locale/{MADE_UP}/LC_MESSAGES/django.po"))


def made_up(text):
    """The same text with foreign letters, and some vowels doubled to make its words long."""
    parts = re.split(f"({PLACEHOLDER})", text)
    parts[::2] = [re.sub("[aeo]", r"\g<0>\g<0>", part).translate(_FOREIGN) for part in parts[::2]]
    return "".join(parts)


def compile_made_up(marked, folder):
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=n != 1;",
    }
    for entry in marked:
        copy = polib.POEntry(msgid=entry.msgid, msgctxt=entry.msgctxt)
        if entry.msgid_plural:
            copy.msgid_plural = entry.msgid_plural
            copy.msgstr_plural = {0: made_up(entry.msgid), 1: made_up(entry.msgid_plural)}
        else:
            copy.msgstr = made_up(entry.msgid)
        catalogue.append(copy)
    messages = folder / MADE_UP / "LC_MESSAGES"
    messages.mkdir(parents=True)
    catalogue.save_as_mofile(str(messages / "django.mo"))
