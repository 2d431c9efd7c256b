from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.models import Game, RateCounter
from kostky_site.hosting.sweeping import sweep
from tests.support.visitors import Visitor


def log_in(password, address="2001:db8::1", **headers):
    fields = {"username": "moderator", "password": password, "next": "/admin/"}
    return Visitor(REMOTE_ADDR=address, **headers).post("/admin/login/", fields, follow=False)


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_five_wrong_passwords_lock_a_network_out_for_a_quarter_of_an_hour(moderator):
    assert [log_in("wrong", f"2001:db8::{host}").status for host in range(5)] == [200] * 4 + [429]
    with later(minutes=14):
        page = log_in("a long password")
        assert page.status == 429
        assert page.alert
        assert page.response["Retry-After"] == "900"
        assert log_in("a long password", "192.0.2.1").status == 302
    with later(minutes=16):
        assert log_in("a long password").status == 302


def test_behind_a_proxy_that_adds_ports_only_the_guesser_is_locked_out(moderator, settings):
    settings.KOSTKY_PROXY_COUNT = 1
    for port in range(50001, 50006):
        last = log_in("wrong", HTTP_X_FORWARDED_FOR=f"203.0.113.3:{port}")
    assert last.status == 429
    assert log_in("a long password", HTTP_X_FORWARDED_FOR="203.0.113.4:50001").status == 302


@pytest.mark.parametrize("password", ["short one", "123456789012345", "password1234"])
def test_a_weak_password_is_refused(password):
    with pytest.raises(ValidationError):
        validate_password(password)


def test_a_sweep_clears_what_has_expired_and_never_a_game(staff):
    staff.start()
    log_in("wrong")

    def kept(**time):
        with later(**time):
            sweep()
        return [model for model in (AccessAttempt, RateCounter, Session, Game) if model.objects.exists()]

    assert kept(minutes=14) == [AccessAttempt, RateCounter, Session, Game]
    assert kept(minutes=59) == [RateCounter, Session, Game]
    assert kept(minutes=61) == [Session, Game]
    assert kept(days=4000) == [Game]
