import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.accounts.logins import end_logins

MAX_USERNAME = 40
# Normalising takes time by the square of a text's length. No name is typed this long, with all its accents and joiners.
MAX_TYPED_NAME = 10 * MAX_USERNAME
# Persian and the Indic scripts shape letters with these. They are shown, but don't tell two names apart.
JOINERS = "\u200c\u200d"
_PUNCTUATION = " .-_'@+’·・་׳״"


def without_joiners(name: str) -> str:
    return " ".join(name.translate(dict.fromkeys(map(ord, JOINERS))).split())


def validate_username(name: str) -> None:
    # Django's own pattern refuses the vowel signs of Devanagari, Thai and other scripts.
    if not all(unicodedata.category(letter)[0] in "LMN" or letter in _PUNCTUATION for letter in name):
        raise ValidationError("A name can hold letters, digits, spaces and . - _ ' @ +")


class User(AbstractUser):
    username = models.CharField(max_length=2 * MAX_USERNAME, unique=True, validators=[validate_username])
    # As the player typed it; `username` is its lower-case NFKC form, without joiners.
    name = models.CharField(max_length=MAX_USERNAME, blank=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Switching it off or on ends its logins. Django would only ignore them while it is off."""
        may_change = self.pk and "is_active" in (kwargs.get("update_fields") or ["is_active"])
        is_switched = may_change and User.objects.filter(pk=self.pk).exclude(is_active=self.is_active).exists()
        super().save(*args, **kwargs)
        if is_switched:
            end_logins(self.pk)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        if isinstance(username, str) and len(username) > MAX_TYPED_NAME:
            return username
        name = super().normalize_username(username)
        return without_joiners(name).lower() if isinstance(name, str) else name

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def device_key(self) -> str:
        """Names it in a browser's storage. The date tells it from another database's account at the same address."""
        return f"{self.pk}-{self.date_joined.timestamp():.0f}"

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


USERNAME_VALIDATORS = [validate_username]
