from django.apps.registry import Apps
from django.db import migrations, models


def note_backups_of_earlier_releases(apps: Apps, schema_editor: object) -> None:
    oldest = apps.get_model("games", "Player").objects.order_by("pk").first()
    if oldest:
        apps.get_model("kostky_site", "OwnBackup").objects.create(oldest_player_at=oldest.created_at)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("kostky_site", "0002_last_backup"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnBackup",
            fields=[("oldest_player_at", models.DateTimeField(primary_key=True, serialize=False))],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(note_backups_of_earlier_releases, migrations.RunPython.noop),
    ]
