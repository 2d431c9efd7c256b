from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_opponents"),
    ]

    operations = [
        migrations.AddField(
            model_name="browser",
            name="came_after_ban",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
