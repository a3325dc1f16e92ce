from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def data_folder(transactional_db, settings, tmp_path):
    """For this process, whose database a backup can read only once it is committed."""
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def let_pass(monkeypatch):
    """Stops Django's clock at the next noon, and then moves it by any period."""
    now = (timezone.now() + timedelta(days=1)).replace(hour=12)
    monkeypatch.setattr(timezone, "now", lambda: now)

    def let_pass(**period):
        nonlocal now
        now += timedelta(**period)

    return let_pass
