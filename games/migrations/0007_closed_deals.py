from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_starter_list"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="deal",
            name="one_open_round",
        ),
        migrations.RenameField(
            model_name="deal",
            old_name="settled",
            new_name="closed",
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed", False)), fields=("room",), name="one_open_round"
            ),
        ),
    ]
