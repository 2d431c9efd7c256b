from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.utils.translation import pgettext_lazy


class SiteConfig(AppConfig):
    name = "kostky_site"
    verbose_name = pgettext_lazy("section of the admin", "Site")


@checks.register(checks.Tags.security, deploy=True)
def site_is_on_https(**options: Any) -> list[checks.Warning]:
    """Returns a warning if the site's address is not https.

    Django's own warnings about that name settings which a host cannot change, so this one names ours.
    """
    if settings.HTTPS:
        return []
    hint = "Set it to the site's https:// address. That also turns on what the security warnings ask for."
    return [checks.Warning("KOSTKY_SITE_URL is not an https:// address.", hint, id="kostky.W001")]
