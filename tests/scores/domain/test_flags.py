import pytest

from games.models import BlockedWord, Game
from scores.models import Entry
from tests.support.moderating import (
    QUEUE,
    act,
    listed,
    names,
    played_at,
    report,
)
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "pause", "flagged"), [(0.05, 0, True), (0.19, 600, True), (0.21, 0, False)])
def test_only_a_game_faster_than_a_person_is_flagged_and_it_still_stands(staff, pace, pause, flagged):
    played_at(pace, pause)
    reasons = staff.get(QUEUE).all("td.field-open_reports")
    too_fast = f"played too fast: {pace * 1000:.0f} ms a move, where a person needs 200"
    assert reasons == ([too_fast] if flagged else [])
    assert names() == ["Quick"]


@pytest.mark.slow
def test_a_flagged_entry_can_be_held_until_it_is_approved(staff, settings):
    settings.KOSTKY_HOLD_FLAGGED = True
    _player, page = played_at(0.05)
    assert names() == []
    assert "once a moderator has approved" in page.text
    act(staff, "approve_entries", Entry.objects.get(), at=QUEUE)
    report(Entry.objects.get())
    assert names() == ["Quick"]


def test_a_name_that_was_refused_during_its_game_reaches_the_queue(staff):
    games = [finished_game(100, nickname=name) for name in ("Trouba", "Ty vole", "Fine")]
    act(staff, "mask_names", entered(1, nickname="trouba"))
    BlockedWord.objects.create(word="vole", folded="vole")
    for game in games:
        Visitor().become(game.player).post(f"{game.get_absolute_url()}enter/")
    assert listed(staff) == ["Ty vole", "Trouba"]


def test_masking_releases_an_entry_that_was_held_for_its_name(staff, settings):
    settings.KOSTKY_HOLD_FLAGGED = True
    BlockedWord.objects.create(word="vole", folded="vole")
    entry = entered(100, nickname="Ty vole")
    assert names() == []
    assert listed(staff) == ["Ty vole"]
    act(staff, "mask_names", entry, at=QUEUE)
    assert names() == ["***"]
    assert listed(staff) == []


@pytest.mark.parametrize("hold_flagged", [False, True])
def test_a_game_that_was_open_across_a_restore_waits_for_approval_and_says_why(staff, settings, hold_flagged):
    settings.KOSTKY_HOLD_FLAGGED = hold_flagged
    game = finished_game(274)
    Game.objects.update(restored=True)
    page = Visitor().become(game.player).post(f"{game.get_absolute_url()}enter/")
    assert "restored from a backup" in page.text
    assert names() == []
    act(staff, "mask_names", Entry.objects.get(), at=QUEUE)
    assert names() == []
    act(staff, "approve_entries", Entry.objects.get(), at=QUEUE)
    assert names() == ["***"]
