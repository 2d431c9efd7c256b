from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_untaught_basics"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="opponent",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="game",
            name="opponent_slip",
            field=models.JSONField(blank=True, db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="player",
            name="ladder",
            field=models.JSONField(blank=True, db_default={}, default=dict),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("opponent", ""),
                    models.Q(("deal__isnull", True), ("rival__isnull", True)),
                    _connector="OR",
                ),
                name="opponent_only_when_alone",
            ),
        ),
    ]
