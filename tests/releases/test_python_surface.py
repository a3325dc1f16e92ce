"""A program written against a release still finds every name, and can still call it as it did."""

import inspect
import pkgutil
from inspect import Parameter
from pathlib import Path

import pytest

RELEASED = [
    line
    for listing in sorted(Path(__file__).parent.glob("python-*.txt"))
    for line in listing.read_text().splitlines()
    if line and not line.startswith("#")
]


def find(name):
    try:
        return pkgutil.resolve_name(name)
    except AttributeError:
        # A dataclass's field with no default is not an attribute of the class.
        owner, _, field = name.rpartition(".")
        if ":" in owner and field in getattr(find(owner), "__dataclass_fields__", {}):
            return None
        raise


def takes(function, arguments):
    """Whether every call that suited a function of these arguments means the same to this one."""
    old = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
    new = inspect.signature(function)
    by_position = [each.name for each in old if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
    by_name = {each.name: None for each in old if each.kind is Parameter.KEYWORD_ONLY}
    try:
        new.bind(**{each.name: None for each in old if each.default is Parameter.empty})
        new.bind(*by_position, **by_name)
    except TypeError:
        return False
    return list(new.parameters)[: len(by_position)] == by_position


def fault(line):
    name, bracket, arguments = line.removesuffix(")").partition("(")
    try:
        found = find(name)
    except (AttributeError, ImportError):
        return f"{name} is gone"
    if bracket and not (callable(found) and takes(found, arguments)):
        return f"{name} no longer takes ({arguments})"
    return None


def test_every_released_name_is_there_and_takes_its_arguments():
    assert "snap.models:Table" in RELEASED
    assert [found for found in map(fault, RELEASED) if found] == []


@pytest.mark.parametrize(
    "line",
    [
        "snap.rules.gone:name",
        "snap.models:gone",
        "snap.models:Table.gone",
        "snap.rules.count:Count.gone",
        "snap.models:Table.tzinfo(self)",
    ],
)
def test_a_name_that_has_gone_or_cannot_be_called_is_noticed(line):
    assert fault(line)


@pytest.mark.parametrize(
    ("function", "compatible"),
    [
        (lambda a, b=1, *, c=1: None, True),
        (lambda a=1, b=1, added=1, c=1: None, True),
        (lambda renamed, b=1, *, c=1: None, False),
        (lambda b=1, a=1, *, c=1: None, False),
        (lambda a, b, *, c=1: None, False),
        (lambda a, *, b=1, c=1: None, False),
        (lambda a, b=1: None, False),
        (lambda a, b=1, *, c=1, added: None, False),
    ],
)
def test_only_optional_arguments_may_be_added(function, compatible):
    assert takes(function, "a, b=..., *, c=...") is compatible
