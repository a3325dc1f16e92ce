import pytest

from tests.play.scorer import Scorer


@pytest.fixture
def mum(family):
    return Scorer(family)


@pytest.fixture
def dad(family):
    return Scorer(family)
