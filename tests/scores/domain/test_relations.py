"""Whatever points to a player is found by merging, by deletion and by the download.

A new relation to Player needs a line in ROWS, which makes one such row. The tests then say what is missing.
"""

import json

import pytest

from games.domain.players import keys, naming, tokens
from games.models import DrillAnswer, Member, Player, RefusedName, Room
from scores.domain import merging, personal_data, private_links
from scores.models import Decision, EntryReport, NameReport, RoomReport
from tests.support.rigging import entered, finished_game

pytestmark = pytest.mark.django_db


def someone():
    player = naming.new_player()
    naming.rename(player, "Pavel")
    return player


ROWS = {
    "games.Browser.player": tokens.add_browser,
    "games.PrivateKey.player": keys.replace,
    "games.DeviceLink.player": private_links.make,
    "games.Game.player": lambda player: finished_game(100, player),
    "games.Member.player": lambda player: Member.objects.create(player=player, room=Room.objects.create()),
    "games.RefusedName.player": lambda player: RefusedName.objects.create(player=player, name_hash="0"),
    "games.DrillAnswer.player": lambda player: DrillAnswer.objects.create(
        player=player, drill="112356", is_right=True
    ),
    "scores.Entry.player": lambda player: entered(100, player),
    "scores.Career.player": lambda player: entered(100, player),
    "scores.Decision.player": lambda player: Decision.objects.create(player=player, action="unban"),
    "scores.EntryReport.reporter": lambda player: EntryReport.objects.create(
        reporter=player, entry=entered(1)
    ),
    "scores.NameReport.player": lambda player: NameReport.objects.create(player=player, name="Pavel"),
    "scores.NameReport.reporter": lambda player: NameReport.objects.create(reporter=player, player=someone()),
    "scores.RoomReport.reporter": lambda player: RoomReport.objects.create(
        reporter=player, room=Room.objects.create()
    ),
}
NEEDED_FOR_A_BAN = {"games.Browser.player", "games.RefusedName.player", "scores.Decision.player"}

RELATIONS = {
    str(relation.field): relation.field
    for relation in Player._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete
}
every_relation = pytest.mark.parametrize("relation", sorted(ROWS))


def rows_of(player, relation):
    field = RELATIONS[relation]
    return field.model.objects.filter(**{field.name: player.pk})


def download_of(player):
    return json.loads("".join(personal_data.download(Player.objects.get(pk=player.pk))))


def test_every_relation_to_a_player_is_tried_here():
    assert sorted(RELATIONS) == sorted(ROWS)


@every_relation
def test_a_merge_hands_it_over(relation):
    source, target = someone(), someone()
    ROWS[relation](source)
    merging.merge(source, target)
    assert rows_of(target, relation).exists()


@every_relation
@pytest.mark.parametrize("banned", [False, True])
def test_a_deletion_leaves_only_what_a_ban_needs(relation, banned):
    player = someone()
    ROWS[relation](player)
    Player.objects.filter(pk=player.pk).update(banned=banned)
    personal_data.delete(player)
    assert rows_of(player, relation).exists() == (banned and relation in NEEDED_FOR_A_BAN)


@every_relation
def test_the_download_shows_it(relation):
    player = someone()
    before = download_of(player)
    ROWS[relation](player)
    assert download_of(player) != before
