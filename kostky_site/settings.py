"""Every setting. What a host may change comes from the environment: see docs/hosting.md."""

import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs
from django.http.request import split_domain_port

from kostky_site.hosting import env_file, environment, logs
from kostky_site.paths import BASE_DIR, IS_INSTALLED, PACKAGE_DIR

django_stubs_ext.monkeypatch()

env_file.load(Path(".env") if IS_INSTALLED else BASE_DIR / ".env")
KOSTKY_DATA_DIR = environment.data_dir(
    platformdirs.user_data_path("kostky") if IS_INSTALLED else BASE_DIR / "data"
)
KOSTKY_BIND = environment.bind()
KOSTKY_LAN_PORT = 0  # `serve --lan` sets it to the port that it listens on.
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
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "kostky_site.web.middleware.request_log",
    "kostky_site.web.middleware.checkpoint",
    "kostky_site.web.middleware.health",
    "kostky_site.web.lan.present_addresses",
    "kostky_site.web.proxies.forwarded",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "kostky_site.web.language.language_middleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "kostky_site.web.middleware.input_limits",
    "kostky_site.web.middleware.tidy_query",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "kostky_site.urls"
WSGI_APPLICATION = "kostky_site.wsgi.application"
CSRF_FAILURE_VIEW = "kostky_site.web.errors.csrf_failure"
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
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

LANGUAGE_CODE = "cs"
LANGUAGES = [("cs", "Čeština"), ("en", "English")]
# The second fills the gaps in Django's own Czech.
LOCALE_PATHS = [PACKAGE_DIR / "locale", PACKAGE_DIR / "django_czech"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "Europe/Prague"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if KOSTKY_SITE_URL:
    site_domain, _port = split_domain_port(urlsplit(KOSTKY_SITE_URL).netloc)
    ALLOWED_HOSTS.append(site_domain)
    CSRF_TRUSTED_ORIGINS = [KOSTKY_SITE_URL]

HTTPS = KOSTKY_SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = HTTPS
CSRF_COOKIE_SECURE = HTTPS
LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 183 * 24 * 3600 if HTTPS else 0
# These ask for HSTS on subdomains and for preloading, which would bind the host's other sites too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_COOKIE_HTTPONLY = True

SESSION_COOKIE_AGE = 12 * 3600
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "kostky_site.web.logins.network_of"
AXES_LOCKOUT_CALLABLE = "kostky_site.web.logins.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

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
    "formatters": {"discreet": {"()": "kostky_site.hosting.logs.Formatter"}},
    "filters": {"exceptions": {"()": "django.utils.log.CallbackFilter", "callback": logs.has_exception}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "kostky": {"level": "INFO"},
        "django": {"level": "ERROR"},
        "django.request": {"filters": ["exceptions"]},
        "django.server": {"level": "CRITICAL"},  # It would log what was typed.
        "gunicorn.error": {"handlers": ["stderr"]},
    },
}
