"""The web manifest, which names the site on a phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static

from games.web.responses import allows, private
from kostky_site import branding

ICONS = [
    ("img/icon.svg", "any", "image/svg+xml"),
    ("img/icon-192.png", "192x192", "image/png"),
    ("img/icon-512.png", "512x512", "image/png"),
]


@allows("GET")
def manifest(request: HttpRequest) -> HttpResponse:
    name = branding.current().name
    content = {
        "name": name,
        "short_name": name,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f1e6d0",
        "theme_color": "#3b2416",
        "icons": [{"src": static(path), "sizes": sizes, "type": kind} for path, sizes, kind in ICONS],
    }
    return private(JsonResponse(content, content_type="application/manifest+json"))
