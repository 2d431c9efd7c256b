"""The site's name and notice. Each whole page reads them afresh, so all servers show a change at once."""

from kostky_site.models import Branding

_last_read = Branding()


def current() -> Branding:
    global _last_read
    _last_read = Branding.objects.first() or Branding()
    return _last_read


def last_read() -> Branding:
    """What this process last saw. It is for error pages, which may not touch the database."""
    return _last_read
