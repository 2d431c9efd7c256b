"""Clears what has expired, so that the site needs no cron. It never touches a game."""

import logging
import threading
import time
from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.utils import timezone

from games.domain import erasing, throttle

INTERVAL_SECONDS = 60
CLOCK_SLACK = timedelta(minutes=1)  # By which the clocks of two machines may differ.
log = logging.getLogger("kostky.sweeping")


def sweep() -> None:
    throttle.clear_expired()
    SessionStore.clear_expired()
    now = timezone.now()
    # An attempt in the future was made before the clock was set back. It would lock admins out until then.
    recent = (now - settings.AXES_COOLOFF_TIME, now + CLOCK_SLACK)
    AccessAttempt.objects.exclude(attempt_time__range=recent).delete()


def start() -> None:
    threading.Thread(target=_keep_sweeping, name="sweeper", daemon=True).start()


def _keep_sweeping() -> None:
    while True:
        try:
            sweep()
            erasing.finish_erasing()
        except Error as error:
            log.warning("Expired rows were not cleared this time: %s", str(error).partition("\n")[0])
        finally:
            connection.close()
        time.sleep(INTERVAL_SECONDS)
