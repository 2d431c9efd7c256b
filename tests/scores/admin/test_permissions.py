import pytest
from django.contrib.auth.models import Permission

from games.models import Game
from scores.models import Decision, Entry
from tests.support.moderating import (
    QUEUE,
    act,
    names,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("model", ["scores/entry", "games/game", "games/player", "scores/decision"])
def test_not_even_a_superuser_adds_edits_or_deletes(admin_client, staff, model):
    entry = entered(100)
    act(staff, "hide_entries", entry)
    pk = {"scores/entry": entry.pk, "games/game": entry.game_id, "games/player": entry.player_id}.get(model)
    row = f"/admin/{model}/{pk or Decision.objects.get().pk}/"
    assert admin_client.get(f"{row}change/").status_code == 200
    for url in (f"/admin/{model}/add/", f"{row}change/", f"{row}delete/"):
        assert admin_client.post(url, {"points": 720, "score": 720, "post": "yes"}).status_code == 403
    assert Entry.objects.get().points == 100
    assert Game.objects.get().score == 100


def test_moderators_have_just_their_work(staff, moderator):
    assert staff.get("/admin/auth/user/").status == 403
    assert "The daily round" in staff.get(f"{QUEUE}guide/").text
    moderator.groups.get().permissions.remove(Permission.objects.get(codename="moderate"))
    act(staff, "hide_entries", entered(100))
    assert names() == ["Pavel"]
