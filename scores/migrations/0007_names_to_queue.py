from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_browsers_after_a_ban"),
        ("scores", "0006_hashes_of_reported_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="names_to_queue",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="entryreport",
            name="ground",
            field=models.CharField(
                choices=[
                    ("name", "offensive name"),
                    ("doubtful", "doubtful name"),
                    ("masked", "name masked for another player"),
                    ("cheating", "cheating"),
                    ("speed", "played too fast"),
                    ("restored", "was open in a restored backup"),
                    ("abuse", "abuse in the room"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="namereport",
            name="ground",
            field=models.CharField(
                choices=[
                    ("name", "offensive name"),
                    ("doubtful", "doubtful name"),
                    ("masked", "name masked for another player"),
                    ("cheating", "cheating"),
                    ("speed", "played too fast"),
                    ("restored", "was open in a restored backup"),
                    ("abuse", "abuse in the room"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="roomreport",
            name="ground",
            field=models.CharField(
                choices=[
                    ("name", "offensive name"),
                    ("doubtful", "doubtful name"),
                    ("masked", "name masked for another player"),
                    ("cheating", "cheating"),
                    ("speed", "played too fast"),
                    ("restored", "was open in a restored backup"),
                    ("abuse", "abuse in the room"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("names_to_queue", True)), fields=["action"], name="names_to_queue"
            ),
        ),
    ]
