"""Clears what has expired, so that the site needs no cron. It never touches a game."""

import logging
import threading
import time

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.utils import timezone

from games.domain import checkpoints, throttle
from scores.domain import private_links

INTERVAL_SECONDS = 60
log = logging.getLogger("kostky.sweeping")


def sweep() -> None:
    try:
        throttle.clear_expired()
        private_links.clear_expired()
        SessionStore.clear_expired()
        AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
    finally:
        checkpoints.empty_the_log()  # On a full disk, this may be what makes room.


def start() -> None:
    threading.Thread(target=_keep_sweeping, name="sweeper", daemon=True).start()


def _keep_sweeping() -> None:
    while True:
        try:
            sweep()
        except Error as error:
            log.warning("Expired rows were not cleared this time: %s", str(error).partition("\n")[0])
        finally:
            connection.close()
        time.sleep(INTERVAL_SECONDS)
