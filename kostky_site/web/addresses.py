"""Corrects an address that was mistyped, or to which a chat has added punctuation."""

import re

from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path, iri_to_uri

CLOSING_MARKS = re.compile(r"[\W_]+\Z")
"""Chats take the end of a sentence for a part of its link."""
MARKS_AFTER_A_QUERY = ".,;:!?…)]}>*\"'“”‘’«»"
"""Fewer, since a value may itself end in a slash, a hyphen or an underscore."""
OTHER_WORDS_FOR_ROOMS = re.compile(r"\A/(join|room)/")


def meant_by(request: HttpRequest) -> str | None:
    """The site's own spelling of the address, if that differs. Nothing is looked up, so it tells no code."""
    bare = CLOSING_MARKS.sub("", request.path.lower())
    bare = OTHER_WORDS_FOR_ROOMS.sub("/rooms/", bare)
    path = next((path for path in (f"{bare}/", bare) if is_valid_path(path)), request.path)
    if path == request.path:
        return None
    query = iri_to_uri(request.META.get("QUERY_STRING", ""))
    return escape_uri_path(path) + (f"?{query}" if query else "")


def without_closing_marks(request: HttpRequest) -> str | None:
    """The address, if a chat has left marks at the end of its query.

    A program's address is taken as it is, and so is a moderator's search.
    """
    if not request.GET or request.path.endswith(".json") or request.path.startswith("/admin/"):
        return None
    name, values = list(request.GET.lists())[-1]
    bare = values[-1].rstrip(MARKS_AFTER_A_QUERY)
    if bare in ("", values[-1]) or not is_valid_path(request.path):
        return None
    query = request.GET.copy()
    query.setlist(name, [*values[:-1], bare])
    return f"{escape_uri_path(request.path)}?{query.urlencode()}"
