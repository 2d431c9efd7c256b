from django.contrib import admin
from django.urls import include, path
from django.utils.functional import lazy
from django.views.i18n import set_language

from kostky_site import branding
from kostky_site.web.lan import pick_address
from kostky_site.web.manifest import manifest

admin.site.site_header = admin.site.site_title = lazy(lambda: branding.current().name, str)()

urlpatterns = [
    path("", include("games.urls")),
    path("", include("scores.urls")),
    path("language/", set_language, name="set_language"),
    path("address/", pick_address, name="pick_address"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("admin/", admin.site.urls),
]

handler400 = "kostky_site.web.errors.bad_request"
handler403 = "kostky_site.web.errors.forbidden"
handler404 = "kostky_site.web.errors.not_found"
handler500 = "kostky_site.web.errors.server_error"
