"""How much waits for the moderators."""

from django import template

from games.models import Player, Room
from scores.domain import queues
from scores.models import Entry

register = template.Library()


@register.simple_tag
def queue_lengths() -> dict[str, int]:
    return {
        "entries": Entry.objects.filter(queued=True).count(),
        "names": Player.objects.filter(queues.waiting_players()).count(),
        "rooms": Room.objects.filter(queues.waiting_rooms()).count(),
    }
