"""The product's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["AFTERWORD_DATA"] = _folder = tempfile.mkdtemp(prefix="afterword-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [each for each in os.environ if each.startswith("AFTERWORD_")]:
    if not _name.startswith(("AFTERWORD_DATA", "AFTERWORD_TEST_")):
        del os.environ[_name]
# Playwright keeps an event loop running in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_FOLDER, DATABASES, STATIC_ROOT  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since a database in memory locks in another way.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = True
# Otherwise each new test client lists every static file, which takes longer than its requests.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
