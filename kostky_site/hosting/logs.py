"""The form of the log. A code, key, link or secret could be in any error's text, so few of those get in."""

import logging
import traceback

from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import IntegrityError, InterfaceError, NotSupportedError, OperationalError, ProgrammingError
from django.template import TemplateDoesNotExist, TemplateSyntaxError

# The first line of these names a part of the code, the database or the machine, and never a value.
SAFE_TO_QUOTE = (
    AttributeError,
    ImportError,
    ImproperlyConfigured,
    IntegrityError,
    InterfaceError,
    NameError,
    NotSupportedError,
    OperationalError,
    OSError,
    ProgrammingError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    TypeError,
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z")
        return f"{moment} {record.levelname} {_text_of(record)}"


def _text_of(record: logging.LogRecord) -> str:
    """Returns the text to log: the record's message, or for an exception its cause and any traceback.

    With an exception the message is left out, because Django and gunicorn put the visitor's path into it.
    """
    error = record.exc_info[1] if record.exc_info else None
    if error is None:
        return record.getMessage()
    is_a_bug = getattr(record, "status_code", 500) == 500
    if not is_a_bug:
        return _cause(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{_cause(error)}"


def _cause(error: BaseException) -> str:
    kind = type(error).__name__
    if isinstance(error, DisallowedHost):
        return f"{kind}: The site was opened under an unknown name. If that is its own, set KOSTKY_SITE_URL."
    if isinstance(error, SAFE_TO_QUOTE):
        first_line = str(error).partition("\n")[0]
        return f"{kind}: {first_line}"
    return kind


def has_exception(record: logging.LogRecord) -> bool:
    """Whether the record has an exception.

    Django logs each 5xx answer a second time, with its path. Without an exception, that says nothing new.
    """
    return bool(record.exc_info)
