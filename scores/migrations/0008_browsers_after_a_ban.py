"""Frees the browsers that signed in as a player who was already banned, so that they can sign out."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max


def free_browsers(apps: Apps, schema_editor: object) -> None:
    browsers = apps.get_model("games", "Browser").objects
    bans = apps.get_model("scores", "Decision").objects.filter(action="ban", player__banned=True)
    for player_id, banned_at in list(bans.values_list("player").annotate(Max("made_at"))):
        browsers.filter(player=player_id, created_at__gt=banned_at).update(came_after_ban=True)


class Migration(migrations.Migration):
    dependencies = [("scores", "0007_names_to_queue")]
    operations = [migrations.RunPython(free_browsers, migrations.RunPython.noop)]
