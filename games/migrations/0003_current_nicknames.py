"""Gives each player the name of their latest game."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery


def name_players_after_their_latest_games(apps: Apps, schema_editor: object) -> None:
    Game, Player = apps.get_model("games", "Game"), apps.get_model("games", "Player")
    latest = Game.objects.filter(player=OuterRef("pk")).order_by("-id")[:1]
    Player.objects.filter(Exists(latest)).update(
        **{field: Subquery(latest.values(field)) for field in ("nickname", "folded_nickname", "masked")}
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_playing_together")]

    operations = [migrations.RunPython(name_players_after_their_latest_games, migrations.RunPython.noop)]
