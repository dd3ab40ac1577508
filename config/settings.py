from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from config import environment
from config.environment import Variable
from config.mail import mail_settings

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

environment.check_names()
DATA_FOLDER = environment.data_folder()
PORT = environment.number(Variable.PORT, 8000, most=environment.MAX_PORT)
PUBLIC_URL = environment.public_url()
BACKUPS = environment.backups_folder(DATA_FOLDER)
FONTS_FOLDER = DATA_FOLDER / "fonts"
# Typst needs memory in step with a book's length, so a longer journal is set in volumes.
PDF_ENTRIES = 2_500
PDF_WORDS = 150_000
QUOTA = environment.number(Variable.QUOTA_MB, 2048) * 2**20
DEBUG = environment.flag(Variable.DEBUG)
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = environment.proxies()
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    environment.check_production(DEBUG, SECRET_KEY)
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Without a trusted proxy every request looks like plain HTTP, and a redirect would never end.
    SECURE_SSL_REDIRECT = bool(PROXIES)
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    # Subdomains, and a place in the browsers' preload list, are for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021", *(["security.W008"] if not PROXIES else [])]

# `afterword serve` also sets it, when it listens beyond loopback.
REACHES_FURTHER = bool(PUBLIC_URL or PROXIES or environment.hosts())
# Unset, it is open only to a server that does not reach further.
SIGNUP = environment.flag(Variable.SIGNUP) if Variable.SIGNUP.read() else None
SENDS_MAIL = False
EMAIL_TIMEOUT = 15
globals().update(mail_settings(knows_host=bool(PUBLIC_URL) or "*" not in ALLOWED_HOSTS))

INSTALLED_APPS = [
    "config",
    "oracle",
    "campaigns.jobs",
    "campaigns.accounts",
    "campaigns.journal",
    "campaigns.rulesets",
    "campaigns.library",
    "campaigns.play",
    "campaigns.games.postfactum",
    "campaigns.games.fate",
    "campaigns.games.anygame",
    "campaigns.publishing",
    "campaigns.archive",
    "campaigns.importer",
    "campaigns.offline",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    # Only what config/admin.py registers.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.middleware.GZipPages",
    "csp.middleware.CSPMiddleware",
    "config.http.middleware.never_store",
    "config.http.middleware.players_time_zone",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.http.middleware.BodyLimit",
    # Before the CSRF check, so that a tab whose login has ended is told just that.
    "config.http.middleware.LoginRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.http.middleware.forget_kept_fields",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "campaigns.journal.templatetags.kept",
                "campaigns.journal.templatetags.marks",
                "campaigns.play.templatetags.cards",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.pages.theme",
                "config.pages.accounts",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "base-uri": [NONE],
        "connect-src": [SELF],
        "font-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "img-src": [SELF],
        "manifest-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
    }
}

# Rate limits live in the cache, and must hold across processes.
CACHES = {
    "default": {
        "BACKEND": "config.database.cache.Cache",
        "LOCATION": "afterword_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # For results that any process can work out again.
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["campaigns.accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "campaigns.accounts.passwords.MaximumLengthValidator"},
]
SESSION_ENGINE = "config.http.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "shelf"
ACCOUNT_ADAPTER = "campaigns.accounts.adapter.Adapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_FORMS = {
    "login": "campaigns.accounts.forms.SignInForm",
    "signup": "campaigns.accounts.forms.SignUpForm",
    "change_password": "campaigns.accounts.forms.PasswordForm",
    "reset_password": "campaigns.accounts.forms.ResetForm",
    "reset_password_from_key": "campaigns.accounts.forms.NewPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
# SQLite folds only ASCII, so names are lowered in Python and compared exactly.
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SIGNUP_REDIRECT_URL = "new-campaign"
# Giving an address must not shut another account out, or tell who has it.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_USERNAME_VALIDATORS = "campaigns.accounts.models.USERNAME_VALIDATORS"

# The largest form has a tick for each danger in each broad expertise.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
DATA_UPLOAD_MAX_NUMBER_FILES = 300
# BodyLimit holds each view to a limit of its own, before anything is read.
DATA_UPLOAD_MAX_MEMORY_SIZE = None
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "config.http.uploads.UnnamedFileHandler",
]
# By default there is room for the zip of a full account, whose text unpacks to several times what it took to store.
IMPORT_SIZE = environment.number(Variable.IMPORT_MB, max(1100, QUOTA * 11 // 10 // 2**20)) * 2**20
ARCHIVE_UNPACKED_SIZE = environment.number(Variable.IMPORT_UNPACKED_MB, 10 * IMPORT_SIZE // 2**20) * 2**20
IMPORT_UNPACKED_SIZE = environment.number(Variable.IMPORT_UNPACKED_MB, 2048) * 2**20
# Much deeper, and reading would pass Python's limit on recursion.
IMPORT_DEPTH = environment.number(Variable.IMPORT_DEPTH, 32, most=200)

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.logs.Discreet", "format": "{asctime} {levelname} {name}: {message}", "style": "{"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move is an ordinary answer, and a queue of two requests no cause for alarm.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # Its threads would log a traceback at every look throughout an outage, which the worker reports once.
        "huey.consumer": {"level": "CRITICAL"},
    },
}
