from django.apps import AppConfig
from django.core.checks import Tags, register
from django.utils.translation import pgettext_lazy

from kostky_site.hosting import checks


class SiteConfig(AppConfig):
    name = "kostky_site"
    verbose_name = pgettext_lazy("section of the admin", "Site")

    def ready(self) -> None:
        register(checks.names_are_spelled_right)
        register(checks.env_file_is_loaded)
        register(checks.secret_key_is_no_slip)
        register(checks.contact_has_no_comment)
        register(checks.site_is_on_https, Tags.security, deploy=True)
        register(checks.data_is_private, Tags.security, deploy=True)
