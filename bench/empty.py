"""The yardstick: an empty Django view with no middleware, under the server and the options of `serve`."""

import argparse

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import re_path

from kostky_site.hosting.server import Server, listen


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(headers={"Content-Length": "0"})


urlpatterns = [re_path("", empty)]

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--bind")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    host, port = arguments.bind.split(":")
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=[host])
    Server(get_wsgi_application(), listen(host, int(port)), workers=arguments.workers).run()
