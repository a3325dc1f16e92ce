import pytest
from django.core.management import call_command


@pytest.fixture
def run(capsys):
    def run(*words):
        call_command(*map(str, words))
        out, err = capsys.readouterr()
        return out.splitlines(), err

    return run
