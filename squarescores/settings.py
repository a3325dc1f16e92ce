"""Django settings. Everything has a default; docs/settings.md lists what can be changed."""

import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

from squarescores import environment

PUBLIC_URL = environment.public_url()
TRUSTED_PROXIES = environment.trusted_proxies()
PASSPHRASE = environment.passphrase()
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DEBUG = sys.argv[1:2] == ["runserver"]

# Django's list cannot say "any IP address", so `addresses.known_hosts_only` does the checking.
ALLOWED_HOSTS = ["*"]
HOST_NAMES = [socket.gethostname(), *environment.host_names()]
# True in a server that listens on loopback, where no phone can reach it.
THIS_COMPUTER_ONLY = False

INSTALLED_APPS = [
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "snap",
    "squarescores",
]
MIDDLEWARE = [
    "squarescores.server.health.healthz",
    "squarescores.server.addresses.known_hosts_only",
    "squarescores.server.headers.utf8_only",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "squarescores.server.content_policy.AllowInlinedFiles",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "snap.tables.dashboards.views.allow_framing",
    "squarescores.languages.choose_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "snap.web.middleware.ExplainErrors",
]
ROOT_URLCONF = "snap.urls"

# An editable install also gets a frozen copy inside the package, so prefer the checkout's.
_package = Path(__file__).resolve().parent
_checkout = _package.parent
_templates = (_checkout if (_checkout / "manage.py").exists() else _package) / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "loaders": [
                ("django.template.loaders.cached.Loader", ["squarescores.unindented.Loader"])
            ],
            "builtins": ["snap.templatetags.dates"],
        },
    },
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "squarescores.server.static.Storage"},
}

# The front has an upload in memory already, and a killed server would leave a copy on the disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = 11 * 1024 * 1024

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "snap.web.errors.stale_form"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:"],  # The picture of an ending is drawn on the phone.
        "object-src": ["'none'"],
    }
}

# A tab opened from a dashboard's tile inherits its sandbox, and refuses any page with this header.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
if PUBLIC_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind other sites on the owner's domain.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"no_links": {"()": "squarescores.server.logs.WithoutLinks"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "no_links"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "WARNING"},
        "django.server": {"handlers": [], "propagate": True},
        # A mistyped address or a form with a mistake in it is not news.
        "django.request": {"level": "ERROR"},
    },
}

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("es", "Español"), ("fr", "Français"), ("de", "Deutsch")]
LOCALE_PATHS = [_checkout / "snap/locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60  # The longest that Chrome allows.
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
