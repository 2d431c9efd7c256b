from datetime import datetime

from django import template

from kostky_site.models import LastBackup

register = template.Library()


@register.simple_tag
def time_of_last_backup() -> datetime | None:
    return LastBackup.objects.values_list("made_at", flat=True).first()
