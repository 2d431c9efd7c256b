"""Prevents this fault: after an admin action, Back shows the browser's error about resending a form.

A page that asks for a reason, or shows a form's errors, is the answer to a POST. Django forbids storing any
page of the admin, so the browser would have to send that POST again to show it.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


def keep_for_back(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_admin_post = request.method == "POST" and request.path.startswith("/admin/")
        if is_admin_post and isinstance(response, TemplateResponse):
            response["Cache-Control"] = "private, max-age=0"
        return response

    return middleware
