"""Every setting. What a host may change comes from the environment: see docs/hosting.md."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs

from kostky_site import environment

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent

KOSTKY_DATA_DIR = environment.data_dir(
    platformdirs.user_data_path("kostky") if INSTALLED else BASE_DIR / "data"
)
KOSTKY_BIND = environment.text("KOSTKY_BIND", "127.0.0.1:8000")
KOSTKY_SITE_URL = environment.site_url()
KOSTKY_PROXY_COUNT = environment.count("KOSTKY_PROXY_COUNT", 0)
KOSTKY_STARTS_PER_HOUR = environment.count("KOSTKY_STARTS_PER_HOUR", 120)
KOSTKY_HOLD_FLAGGED = environment.switch("KOSTKY_HOLD_FLAGGED")
KOSTKY_CONTACT = environment.text("KOSTKY_CONTACT")

SECRET_KEY = environment.secret_key(KOSTKY_DATA_DIR)
DEBUG = sys.argv[1:2] == ["runserver"]
DATABASES = {"default": environment.database(KOSTKY_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "kostky_site",
    "scores",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "kostky_site.language.language_middleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "kostky_site.urls"
WSGI_APPLICATION = "kostky_site.wsgi.application"
CSRF_FAILURE_VIEW = "kostky_site.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = KOSTKY_DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "kostky_site.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

LANGUAGE_CODE = "cs"
LANGUAGES = [("cs", "Čeština"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "Europe/Prague"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if KOSTKY_SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(KOSTKY_SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [KOSTKY_SITE_URL]

HTTPS = KOSTKY_SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["stderr"], "level": "ERROR"}},
}
