import pytest

from scores.models import Entry
from tests.support.moderating import (
    ENTRIES,
    LOG,
    act,
    played_at,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_the_list_counts_entries_on_and_off_the_boards(staff):
    hidden, banned, *_ = [entered(points) for points in (0, 100, 0, 100, 300)]
    act(staff, "hide_entries", hidden)
    act(staff, "ban_players", banned)
    assert staff.get(ENTRIES).all(".paginator") == ["Entries: 5"]
    assert staff.get(f"{ENTRIES}?listed__exact=0").all(".paginator") == ["Entries: 2"]
    assert staff.get(f"{ENTRIES}?q=nobody").all(".paginator") == ["Entries: 0"]


@pytest.mark.slow
def test_an_entrys_page_shows_its_game_roll_by_roll_with_timing_and_points_lost(staff):
    played_at(1.5)
    page = staff.get(f"{ENTRIES}{Entry.objects.get().pk}/change/")
    assert page.all("#replay td:nth-child(2)") == [""] + ["1.50"] * 19
    assert "Points lost against perfect play: " in page.text


def test_an_entrys_page_offers_the_actions_that_would_change_it(staff):
    entry = entered(100)
    act(staff, "hide_entries", entry, reason="a robot")
    offered = staff.get(f"{ENTRIES}{entry.pk}/change/").all(".row-actions button", "value")
    assert offered == ["approve_entries", "restore_entries", "mask_names", "ban_players", "export_csv"]
    assert len(staff.get(LOG, {"q": "robot"}).all("#result_list tbody tr")) == 1
    assert len(staff.get(LOG, {"q": "human"}).all("#result_list tbody tr")) == 0
    assert staff.post(ENTRIES, {"action": "hide_entries", "_selected_action": "x"}).status == 400


@pytest.mark.slow
def test_an_entrys_page_leads_to_its_players_log_and_only_to_a_public_page_that_exists(staff):
    act(staff, "hide_entries", entered(100), reason="another player")
    entry = entered(100)
    url = f"{ENTRIES}{entry.pk}/change/"
    assert staff.get(url).one(".viewsitelink", "href") == entry.game.get_absolute_url()
    act(staff, "hide_entries", entry, reason="this player")
    assert not staff.get(url).all(".viewsitelink")
    assert staff.get(staff.get(url).one("#log", "href")).all("td.field-reason") == ["this player"]
