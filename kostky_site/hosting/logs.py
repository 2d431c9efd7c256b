"""The form of the log, and what is kept out of it."""

import copy
import logging
import re

CONFIDENTIAL = re.compile(
    r"""
      (?<=/link/) [^\s/]+                # A private link, even a mistyped one.
    | (?<=/rooms/) [^\s/]+               # A room's code, which lets anyone in.
    | [0-9a-f]{24,}                      # A link anywhere else, a browser's key, a game's secret.
    | (?<=^DETAIL:) .* | ^LINE\ \d+: .*  # PostgreSQL quotes the failing row or statement.
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


class Formatter(logging.Formatter):
    """Censors the finished text, so that it covers tracebacks and other libraries' messages too."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if error and getattr(record, "status_code", 500) != 500:
            record = _without_traceback(record, error)
        return CONFIDENTIAL.sub("[hidden]", super().format(record))


def _without_traceback(record: logging.LogRecord, error: BaseException) -> logging.LogRecord:
    """An outage or a bad request is no bug, so its cause is enough."""
    cause = str(error).partition("\n")[0]
    # Django's advice names ALLOWED_HOSTS, which a host of Kostky cannot set.
    cause = re.sub(r"You may need to add .*", "If that is this site, set KOSTKY_SITE_URL.", cause)
    short = copy.copy(record)  # Other handlers get the same record.
    short.msg = f"{type(error).__name__}: {cause}"
    short.args = ()
    short.exc_info = None
    short.exc_text = None
    return short


def has_exception(record: logging.LogRecord) -> bool:
    """Django logs each 5xx answer again. Without an exception, that only repeats the request's line."""
    return bool(record.exc_info)
