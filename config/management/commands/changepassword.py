from typing import Any

from django.contrib.auth.management.commands import changepassword

from campaigns.accounts.models import User
from config.preparation import prepare_database


class Command(changepassword.Command):
    """Django's own, for a name in any letter case."""

    help = "Asks at the terminal for an account's new password."

    def handle(self, *args: Any, username: str | None, **options: Any) -> Any:
        prepare_database()
        return super().handle(*args, username=User.normalize_username(username), **options)
