"""The product's settings, with addresses that go wrong on purpose."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.commands.faulty_urls"
