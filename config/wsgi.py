import os

import django

from config.http.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from campaigns.archive.leftovers import sweep_in_background  # noqa: E402 (it needs the models)

application = Handler()
sweep_in_background()
