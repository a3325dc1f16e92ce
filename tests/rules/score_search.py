"""Scores the search on a file of questions: `python -m tests.rules.score_search FILE [--misses]`.

Below its headings, each row has a language, a question and the anchors of the right answers,
separated by tabs. Several anchors are joined by `|`, and `-` means that the rules have no answer.
"""

import csv
import os
import sys
from pathlib import Path
from typing import NamedTuple

import django
from django.utils import translation


class Asked(NamedTuple):
    language: str
    question: str
    right: list[str]
    shown: list[str]
    opened: bool

    @property
    def first_is_right(self):
        return bool(self.shown) and self.shown[0] in self.right

    @property
    def answerable(self):
        return self.right != ["-"]

    @property
    def missed(self):
        return not self.first_is_right if self.answerable else self.opened


def ask(path):
    """What the search makes of each question in the file, on the pages about Snap."""
    from snap.rules.search import search

    with path.open(encoding="utf-8-sig", newline="") as file:
        _headings, *rows = filter(None, csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for language, question, anchors in rows:
        with translation.override(language):
            answers = search(question)
        shown = [answer.section.anchor for answer in answers]
        opened = any(answer.sure for answer in answers)
        yield Asked(language, question, anchors.split("|"), shown, opened)


def report(asked):
    print("language  questions  first right  opened  opened and right  right one shown")
    for language in [*dict.fromkeys(one.language for one in asked), "all"]:
        these = [one for one in asked if one.answerable and language in (one.language, "all")]
        first = sum(one.first_is_right for one in these)
        opened = [one.first_is_right for one in these if one.opened]
        shown = sum(not set(one.shown).isdisjoint(one.right) for one in these)
        print(f"{language:8}{len(these):11}{first:13}{len(opened):8}{sum(opened):18}{shown:17}")
    if others := [one.opened for one in asked if not one.answerable]:
        print(f"Something was opened for {sum(others)} of {len(others)} questions with no answer.")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    everything = list(ask(Path(sys.argv[1])))
    if "--misses" in sys.argv:
        for miss in (one for one in everything if one.missed):
            print(miss.language, miss.question, miss.right, "but", miss.shown[:3], sep="\t")
    report(everything)
