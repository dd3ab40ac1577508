"""The limits on a package, and its refusal."""

MAX_FILE = 10 * 2**20
MAX_ENTRIES = 10_000
# Rows, fields, conditions and all other objects together.
MAX_OBJECTS = 200_000
MAX_ROWS = 2_000
# Of any other list, such as an asset's abilities.
MAX_ITEMS = 200
# Of stats, of meters, of impacts and of special tracks.
MAX_RULES = 40
MAX_DEPTH = 10
MAX_NAME = 120
MAX_KEY = 60
MAX_ID = 200
MAX_TEXT = 20_000
MAX_CREDIT = 500
MAX_NUMBER = 1_000_000
# Stars, brackets and the like. Each takes a step of the Markdown parser.
MAX_MARKS = 200_000
# Each pattern in `replaces` and `enhances` is tried on every entry.
MAX_WILDCARDS = 50
MAX_UNREAD = 100
# In a library, and in one campaign.
MAX_PACKAGES, MAX_TOGETHER = 100, 20
# Of a ruleset and its expansions together, which a process reads at once.
MAX_SIZE_TOGETHER, MAX_ENTRIES_TOGETHER = 25 * 2**20, 20_000


class BadPackage(ValueError):
    """Its message is one line for the player, with the cause and the place."""
