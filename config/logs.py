import logging
import re

from campaigns.common.outages import is_out_of_room, outage

# Whoever reads the log must not be able to open a shared journal, reset a password or sign up.
_SECRETS = re.compile(r"(/read/|/password/reset/key/|/invitation/|/email/confirm/)[\w%:-]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (trouble := _trouble(record.exc_info[1])):
            line = {"msg": f"{record.getMessage()}: {trouble}", "args": ()}
            record = logging.makeLogRecord(vars(record) | line | {"exc_info": None, "exc_text": None})
        return _SECRETS.sub(r"\1…", super().format(record))


def _trouble(error: BaseException | None) -> str:
    if cause := outage(error):
        return f"the database cannot be used: {cause}"
    return f"the disk cannot be written: {error}" if is_out_of_room(error) else ""
