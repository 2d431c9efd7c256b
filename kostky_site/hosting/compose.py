"""Checks that a file of settings means the same under Docker Compose as in a checkout.

Compose expands `$`, cuts values at ` #` and passes any name on, and Kostky's containers see only the result.
So the service `settings` runs this module on the file itself, with Compose's reading as its environment.
"""

import sys
from pathlib import Path

from kostky_site.hosting import env_file, environment
from kostky_site.hosting.env_file import BadSetting

COMPOSE_NAMES = ["HTTP_PORT", "HTTPS_PORT", "IPV6", "POSTGRES_PASSWORD", "WEB_REPLICAS"]
"""The settings that only docker-compose.yml reads."""


def check(path: Path) -> None:
    """Raises `BadSetting` for a line that a checkout would refuse, or that Compose has read differently."""
    last_lines = {name: (value, place) for name, value, place in env_file.settings_in(path)}
    for name, (value, place) in last_lines.items():
        try:
            env_file.refuse_a_wrong_name(name, [*env_file.SETTINGS, *COMPOSE_NAMES])
        except BadSetting as error:
            raise BadSetting(f"{place}:", str(error)) from None
        if name in env_file.SETTINGS and environment.tidied(value) != environment.text(name):
            raise BadSetting(
                f"{place}:", f"Compose reads {name} differently. Put its value in 'single quotes'."
            )


if __name__ == "__main__":
    file = Path(sys.argv[1])
    try:
        if file.exists():
            check(file)
    except BadSetting as error:
        sys.exit(str(error))
