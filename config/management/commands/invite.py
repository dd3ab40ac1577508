from typing import Any

from django.core.management import BaseCommand

from campaigns.accounts.models import Invitation
from config.origin import origin
from config.preparation import prepare_database


class Command(BaseCommand):
    help = "Prints a link with which one player can sign up, even where sign-up is closed. It works for seven days."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        invitation = Invitation.for_first_account() or Invitation.objects.create()
        self.stdout.write(origin() + invitation.get_absolute_url())
