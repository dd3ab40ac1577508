"""Ending an account's logins on every device."""

from django.contrib import auth
from django.contrib.sessions.models import Session


def end_logins(account: int) -> None:
    # No column names a session's account.
    key = str(account)
    for login in [each.pk for each in Session.objects.iterator() if each.get_decoded().get(auth.SESSION_KEY) == key]:
        Session.objects.filter(pk=login).delete()
