import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_closed_deals")]

    operations = [
        migrations.RenameField("browser", "key_hash", "token_hash"),
        # A private link that a player has saved becomes their key.
        migrations.RenameModel("PrivateLink", "PrivateKey"),
        migrations.RenameField("privatekey", "token_hash", "key_hash"),
        migrations.AlterField(
            "privatekey",
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="keys", to="games.player"
            ),
        ),
        migrations.AddField(
            "player", "key_offer", models.CharField(db_default="ahead", default="ahead", max_length=5)
        ),
        migrations.CreateModel(
            name="DeviceLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="device_links",
                        to="games.player",
                    ),
                ),
                (
                    "used_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.browser",
                    ),
                ),
            ],
        ),
    ]
