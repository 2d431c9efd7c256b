"""The site's own settings, on a throw-away data folder. Of the environment only DATABASE_URL counts."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("KOSTKY_")]:
    del os.environ[name]
os.environ["KOSTKY_ENV_FILE"] = os.devnull
os.environ["KOSTKY_DATA_DIR"] = tempfile.mkdtemp(prefix="kostky-test-")
atexit.register(shutil.rmtree, os.environ["KOSTKY_DATA_DIR"], ignore_errors=True)

from kostky_site.settings import *  # noqa: E402, F403
from kostky_site.settings import DATABASES, KOSTKY_DATA_DIR, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir(exist_ok=True)
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = True
# Otherwise WhiteNoise reads every static file's details anew for each test client.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: threads that race need its locks.
    DATABASES["default"]["TEST"] = {"NAME": str(KOSTKY_DATA_DIR / "test.sqlite3")}
