import io
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.domain import new_games
from games.domain.daily import spreads
from games.domain.players import naming
from games.domain.rooms import closing, tallies
from games.models import DailyScore, Deal, Game, Member, Mode, Result, Room
from tests.support.rigging import play_out, secret_number

pytestmark = pytest.mark.django_db


def new_deal(**fields):
    return Deal.objects.create(
        secret=secret_number(1), closes_at=timezone.now() + timedelta(hours=1), **fields
    )


def audited():
    out = io.StringIO()
    call_command("audit", stdout=out, verbosity=0)
    return out.getvalue()


@pytest.fixture
def day():
    """Today's dice with one finished game, beside a closed round that cut its one game short."""
    player = naming.new_player()
    room = Room.objects.create()
    Member.objects.create(room=room, player=player, is_owner=True)
    first_round = new_deal(room=room, number=1)
    new_games.create(player, Mode.ROOM, first_round)
    closing.close_round(first_round)
    deal = new_deal(day=date(2026, 5, 1))
    play_out(new_games.create(player, Mode.DAILY, deal))
    return deal


def test_true_deals_hold(day):
    assert audited() == "All 2 games hold.\n"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda: Deal.objects.update(secret=secret_number(2)), "its secret is not its deal's"),
        (lambda: Game.objects.filter(mode="room").update(status="playing", ended_at=None), "deal has closed"),
        (lambda: Game.objects.update(mode="ranked"), "has mode ranked, but should have room"),
        (lambda: Game.objects.update(deal=None), "has mode daily, but no deal"),
        (lambda: Member.objects.update(wins=3), "should have wins 0, total 0 and rounds 1"),
        (lambda: Member.objects.update(is_owner=False), "it has members, but no owner"),
        (lambda: Result.objects.update(points=9), "its result has points 9, but should have 0"),
        (lambda: DailyScore.objects.update(count=2), "The dice of 2026-05-01: the spread has 2 games"),
        (lambda: DailyScore.objects.all().delete(), "the spread has 0 games"),
    ],
)
def test_a_change_is_named(day, change, named):
    change()
    out = io.StringIO()
    with pytest.raises(CommandError):
        call_command("audit", stdout=out, verbosity=0)
    assert named in out.getvalue()


def test_a_game_that_ends_while_its_day_is_counted_is_no_fault(day, monkeypatch):
    game = new_games.create(naming.new_player(), Mode.DAILY, day)
    spread_of = spreads.spread_of

    def count_then_finish(games):
        monkeypatch.setattr(spreads, "spread_of", spread_of)
        counted = spread_of(games)
        play_out(game)
        return counted

    monkeypatch.setattr(spreads, "spread_of", count_then_finish)
    assert "games hold" in audited()


def test_a_round_that_closes_while_its_room_is_counted_is_no_fault(day, monkeypatch):
    member = Member.objects.get()
    second_round = new_deal(room=member.room, number=2)
    new_games.create(member.player, Mode.ROOM, second_round)
    count = tallies.scores_by_round

    def count_then_close(stored):
        monkeypatch.setattr(tallies, "scores_by_round", count)
        counted = count(stored)
        closing.close_round(second_round)
        return counted

    monkeypatch.setattr(tallies, "scores_by_round", count_then_close)
    assert "games hold" in audited()
