"""An account's email address. It gets a password reset only once its owner has confirmed it."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from campaigns.accounts.models import User


def awaits_confirming(user: User) -> bool:
    if not (settings.SENDS_MAIL and user.email):
        return False
    return not EmailAddress.objects.filter(user=user, email=user.email.lower(), verified=True).exists()


@transaction.atomic
def change(user: User, email: str) -> None:
    user.email = email.lower()
    user.save(update_fields=["email"])
    # allauth's copy, which would go on receiving resets.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()


def send_link(request: HttpRequest, user: User) -> None:
    email = user.email.lower()
    # Anyone can type any address, so neither an account nor a mailbox gets letters without limit.
    if not (
        ratelimit.consume(request, action="manage_email")
        and ratelimit.consume(request, action="confirm_email", key=email)
    ):
        messages.error(request, "A link was sent a moment ago. If none comes, ask again in three minutes.")
        return
    EmailAddress.objects.add_email(request, user, email).send_confirmation(request)
    get_adapter().add_message(request, messages.INFO, "account/messages/email_confirmation_sent.txt", {"email": email})
