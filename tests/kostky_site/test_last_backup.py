from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils import timezone

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_the_host_is_told_the_age_of_the_last_backup_that_succeeded(staff, tmp_path):
    assert not staff.get("/admin/").all("#last-backup")
    User.objects.update(is_superuser=True)
    assert staff.get("/admin/").one("#last-backup") == "No backup of this site is recorded."
    for days in (9, 3):
        with time_machine.travel(timezone.now() - timedelta(days=days, minutes=1)):
            call_command("backup", str(tmp_path / f"{days}.gz"), verbosity=0)
    with pytest.raises(CommandError):
        call_command("backup", str(tmp_path / "no such folder" / "backup.gz"), verbosity=0)
    assert staff.get("/admin/").one("#last-backup time").split() == ["3", "days"]
