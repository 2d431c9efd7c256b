import uuid

from django.apps.registry import Apps
from django.db import migrations, models


def give_the_site_an_id(apps: Apps, schema_editor: object) -> None:
    apps.get_model("kostky_site", "Identity").objects.create()


class Migration(migrations.Migration):
    dependencies = [
        ("kostky_site", "0003_own_backups"),
    ]

    operations = [
        migrations.DeleteModel(name="OwnBackup"),
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("site_id", models.UUIDField(default=uuid.uuid4, editable=False)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(give_the_site_an_id, migrations.RunPython.noop),
    ]
