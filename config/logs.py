import logging
import re

from config.outages import outage

# Whoever reads the log must not be able to open a shared journal, or reset a password.
_SECRETS = re.compile(r"(/read/|/password/reset/key/)[\w%-]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (cause := outage(record.exc_info[1])):
            line = {"msg": f"{record.getMessage()}: the database cannot be used: {cause}", "args": ()}
            record = logging.makeLogRecord(vars(record) | line | {"exc_info": None, "exc_text": None})
        return _SECRETS.sub(r"\1…", super().format(record))
