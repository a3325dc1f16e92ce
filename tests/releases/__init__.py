"""What each release stored, made by playing in a browser. Never edit these files: add a folder."""

import json
from pathlib import Path

import pytest

each_release = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*.*.*/")), ids=lambda folder: folder.name
)


def read(file):
    return json.loads(file.read_text(encoding="utf-8"))
