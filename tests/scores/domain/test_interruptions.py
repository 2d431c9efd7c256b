"""The next start finishes a decision that was interrupted after it had been logged."""

from contextlib import contextmanager
from unittest.mock import Mock, patch

import pytest

from scores.boards import derived
from scores.domain import flags, interruptions, moderation, word_lists
from scores.models import Action, Decision
from tests.support.moderating import NAME_QUEUE, listed, named_player, names, report
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@contextmanager
def crashing_in(module, function):
    with patch.object(module, function, Mock(side_effect=ConnectionError)), pytest.raises(ConnectionError):
        yield


@pytest.fixture
def entries(monkeypatch):
    """Three entries of one player, of which a decision's own transaction reaches only one."""
    monkeypatch.setattr(moderation, "ENTRIES_WITH_THE_DECISION", 1)
    first = entered(100)
    return [first, entered(90, first.player), entered(80, first.player)]


def test_a_ban_and_its_lifting_reach_the_rest_of_the_entries(entries):
    for action, at_the_crash, afterwards in [(Action.BAN, 2, 0), (Action.UNBAN, 1, 3)]:
        with crashing_in(derived, "catch_up"):
            moderation.decide(action, [entries[0].player], None, "a reason")
        assert len(names()) == at_the_crash
        interruptions.finish_decisions()
        assert len(names()) == afterwards


def test_a_mask_and_its_lifting_reach_the_rest_of_the_reported_entries(staff, entries):
    for entry in entries:
        report(entry, "name")
    for action, at_the_crash, afterwards in [(Action.MASK, 2, 0), (Action.UNMASK, 1, 3)]:
        with crashing_in(derived, "catch_up"):
            moderation.decide(action, [entries[0].game], None, "a reason")
        assert len(listed(staff)) == at_the_crash
        interruptions.finish_decisions()
        assert len(listed(staff)) == afterwards


def test_those_who_use_a_masked_name_or_a_blocked_word_are_queued(staff, moderator):
    masked, _namesake, _rude = map(named_player, ["Zloduch", "zloduch", "Ty mamlas"])
    with crashing_in(flags, "flag_players"):
        moderation.decide(Action.MASK, [masked], None, "a reason")
    word_lists.block(["mamlas"], moderator)
    assert listed(staff, NAME_QUEUE) == []
    interruptions.finish_decisions()
    assert listed(staff, NAME_QUEUE) == ["Ty mamlas", "zloduch"]
    assert not Decision.objects.filter(names_to_queue=True).exists()
