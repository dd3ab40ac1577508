from django.core.management import CommandError

from campaigns.accounts.models import User


def named_user(name: str) -> User:
    user = User.objects.filter(username=User.normalize_username(name)).first() if name.isprintable() else None
    if user is None:
        raise CommandError(f"No account has the name {name!r}.")
    return user
