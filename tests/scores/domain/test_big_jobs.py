"""Decisions in steps: they follow a merge, survive being cut off, and leave the boards right."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.domain import steps
from games.domain.players import naming
from games.models import Game
from scores.boards import derived
from scores.boards.board import Board
from scores.domain import entries, merging, moderation
from scores.models import Action, Career, Decision, Entry, ScoreCount
from tests.support.moderating import PLAYERS, fresh
from tests.support.rigging import entered, entered_at_once, finished_game

pytestmark = pytest.mark.django_db


def derived_data():
    counts = ScoreCount.objects.exclude(count=0).values_list("board", "points", "count")
    return (
        list(Entry.objects.order_by("pk").values()),
        set(counts),
        list(Career.objects.order_by("pk").values()),
    )


@pytest.fixture
def flood(monkeypatch):
    """A player's entries, too many for one step."""
    monkeypatch.setattr(steps, "BATCH_SIZE", 2)
    monkeypatch.setattr(moderation, "ENTRIES_WITH_THE_DECISION", 2)
    player = naming.new_player()
    games = [finished_game(points, player) for points in (100, 150, 150, 90, 200)]
    entered_at_once(games)
    return games


def cut_off_at_second_step(patch):
    refresh = derived.refresh
    calls = []

    def failing(game_ids):
        calls.append(game_ids)
        if len(calls) == 2:
            raise ConnectionError
        refresh(game_ids)

    patch.setattr(derived, "refresh", failing)


@pytest.mark.parametrize(("action", "decisions"), [(Action.HIDE, 5), (Action.BAN, 1)])
def test_an_action_that_was_cut_off_is_finished_by_running_it_again(flood, action, decisions):
    with pytest.MonkeyPatch.context() as patch:
        cut_off_at_second_step(patch)
        with pytest.raises(ConnectionError):
            moderation.decide(action, flood, None, "test")
    assert Board().size() == Entry.objects.filter(listed=True).count() == 3
    moderation.decide(action, flood, None, "test")
    assert Board().size() == 0
    assert Decision.objects.count() == decisions


@pytest.mark.parametrize("still_listed", [True, False])
@pytest.mark.parametrize(("action", "banned"), [("ban_players", True), ("unban_players", False)])
def test_repeating_a_ban_that_was_cut_off_finishes_it_and_says_so(staff, flood, action, banned, still_listed):
    player = flood[0].player
    if not banned:
        moderation.decide(Action.BAN, [player], None, "test")
    url = PLAYERS if still_listed else f"{PLAYERS}?banned__exact={int(not banned)}"
    fields = {"action": action, "_selected_action": player.pk, "select_across": 1, "reason": "a bot"}
    with pytest.MonkeyPatch.context() as patch:
        cut_off_at_second_step(patch)
        with pytest.raises(ConnectionError):
            staff.post(url, fields)
    assert staff.post(url, fields).all(".messagelist li") == [
        "An earlier action had been cut off. It is finished, with 3 more entries updated."
    ]
    assert Board().size() == (0 if banned else 5)
    assert "Nothing changed" in staff.post(url, fields).text


@pytest.mark.parametrize("action", [Action.HIDE, Action.BAN])
def test_an_undoing_that_was_cut_off_is_finished_by_running_it_again(flood, action):
    before = derived_data()
    moderation.decide(action, flood, None, "test")
    decisions = list(Decision.objects.all())
    with pytest.MonkeyPatch.context() as patch:
        cut_off_at_second_step(patch)
        with pytest.raises(ConnectionError):
            moderation.undo(decisions, None, "test")
    moderation.undo(decisions, None, "test")
    assert derived_data() == before
    assert Decision.objects.count() == 2 * len(decisions)


def test_hiding_and_undoing_in_steps_restores_the_boards(flood):
    before = derived_data()
    moderation.decide(Action.HIDE, flood, None, "test")
    moderation.undo(Decision.objects.all(), None, "test")
    assert derived_data() == before


def test_masking_all_of_a_players_entries_is_one_decision(flood):
    assert moderation.decide(Action.MASK, flood, None, "test") == 1
    assert not Game.objects.filter(masked=False).exists()


@pytest.mark.parametrize("action", [Action.HIDE, Action.BAN])
def test_a_decision_follows_an_entry_whose_player_has_merged(action):
    entry = entered(100)
    target = naming.new_player()
    merging.merge(entry.player, target)
    assert moderation.decide(action, [entry.game], None, "test") == 1
    assert not fresh(entry).listed
    assert Decision.objects.get().player == target


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", [Action.HIDE, Action.BAN])
def test_a_decision_that_races_a_merge_is_never_dropped(action):
    def merge(source, target, start):
        start.wait()
        try:
            merging.merge(source, target)
        finally:
            connection.close()

    for _ in range(10):
        entry = entered(100)
        start = threading.Barrier(2)
        merger = threading.Thread(target=merge, args=(fresh(entry.player), naming.new_player(), start))
        merger.start()
        start.wait()
        moderation.decide(action, [entry.game], None, "test")
        merger.join()
        assert not fresh(entry).listed


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_entering_during_rebuilds_never_fails_and_leaves_the_boards_right():
    regular = naming.new_player()
    games = [finished_game(100 + number, regular if number % 2 else None) for number in range(20)]

    def enter_all():
        try:
            for game in games:
                entries.enter(game)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        entering = thread.submit(enter_all)
        while not entering.done():
            derived.rebuild()
            steps.give_way()
        entering.result()
    left = derived_data()
    derived.rebuild()
    assert derived_data() == left
    assert Board().size() == len(games)


def test_a_rebuild_mends_a_count_while_someone_enters(monkeypatch):
    entered(100)
    ScoreCount.objects.update(count=7)
    miscount = derived.miscount
    latecomers = [150]

    def enter_after_the_count(board):
        error = miscount(board)
        if latecomers:
            entered(latecomers.pop())
        return error

    monkeypatch.setattr(derived, "miscount", enter_after_the_count)
    derived.rebuild()
    assert set(ScoreCount.objects.values_list("points", "count")) == {(100, 1), (150, 1)}
