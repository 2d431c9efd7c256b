"""Where Kostky's own files are. Only the wheel has templates/ and static/ inside this package."""

from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if IS_INSTALLED else PACKAGE_DIR.parent
