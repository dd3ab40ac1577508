from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from campaigns.accounts.forms import UsernameField
from campaigns.accounts.models import MAX_USERNAME, User
from campaigns.accounts.resetting import reset_link
from config.origin import origin
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Adds an account, even where sign-up is closed, and prints a link with which to choose its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name to sign in with")
        parser.add_argument("--admin", action="store_true", help="let it into /admin/; also for an existing account")

    def handle(self, *args: Any, name: str, admin: bool, **options: Any) -> None:
        try:
            shown = UsernameField().clean(name)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        prepare_database()
        user = User.objects.filter(username=User.normalize_username(shown)).first()
        if user and not admin:
            raise CommandError(f"Someone has the name {shown!r} already.")
        if user:
            User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)
            self.stdout.write(f"{user} can now open /admin/.")
        else:
            user = User.objects.create_user(shown, name=shown[:MAX_USERNAME], is_staff=admin, is_superuser=admin)
            self.stdout.write(reset_link(user, origin()))
