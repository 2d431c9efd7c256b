"""The template tags that show moderators how much waits for them, and how much was played."""

from typing import Any

from django import template
from django.conf import settings

from scores.display import overview

register = template.Library()
register.simple_tag(overview.queue_lengths)
register.simple_tag(overview.played_this_week)


@register.inclusion_tag("scores/queue_notice.html", takes_context=True)
def queue_notice(context: template.Context) -> dict[str, Any]:
    """Tells a logged-in moderator how many rows wait in the queues.

    Only a log-in makes a session cookie, so a player's page makes no query here. Neither does an error page.
    """
    request = context.get("request")
    if not request or context.get("is_error") or settings.SESSION_COOKIE_NAME not in request.COOKIES:
        return {}
    is_moderator = request.user.is_staff and request.user.has_perm("scores.view_queuedentry")
    return {"waiting": overview.queue_lengths()} if is_moderator else {}
