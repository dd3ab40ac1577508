import logging
import re

# Whoever reads the log must not be able to open a shared journal, or reset a password.
_SECRETS = re.compile(r"(/read/|/password/reset/key/)[\w%-]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1…", super().format(record))
