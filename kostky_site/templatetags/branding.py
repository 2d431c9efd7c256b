from django import template

from kostky_site import branding
from kostky_site.models import Branding

register = template.Library()


@register.simple_tag
def site_branding(*, from_memory: object = False) -> Branding:
    """Returns the site's name and notice.

    This is a tag and not a context processor, so that a move, which draws no whole page, makes no query for
    it.
    """
    return branding.last_read() if from_memory else branding.current()
