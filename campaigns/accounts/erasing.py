from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from campaigns.accounts.models import User


def erase(user: User) -> None:
    """Deletes the account, all that it owns, and its logins on every device."""
    key = str(user.pk)
    with transaction.atomic():
        # A step that is under way ends first, or it would add rows after they were listed for deletion.
        list(user.campaigns.select_for_update().order_by("pk").values_list("pk"))
        user.delete()
    # No column names a session's account.
    logins = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == key]
    for login in logins:
        Session.objects.filter(pk=login).delete()
