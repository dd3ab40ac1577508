import secrets
import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.logins import end_logins

MAX_USERNAME = 40
INVITED_FOR = timedelta(days=7)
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


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_expiry() -> datetime:
    return timezone.now() + INVITED_FOR


class Invitation(models.Model):
    """Whoever has its link can sign up, once. Using it or revoking it deletes it."""

    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    name = models.CharField("for whom", max_length=MAX_USERNAME, blank=True, help_text="Only operators see this.")
    # Printed while there are no accounts. It makes an operator, and ends once there is any account.
    is_first = models.BooleanField(default=False, editable=False)
    expires_at = models.DateTimeField("expires", default=new_expiry, editable=False)

    def __str__(self) -> str:
        return f"For {self.name or 'anyone'}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @classmethod
    def for_first_account(cls) -> "Invitation | None":
        if User.objects.exists():
            return None
        return cls.usable().filter(is_first=True).first() or cls.objects.create(is_first=True)

    @classmethod
    def usable(cls) -> "models.QuerySet[Invitation]":
        is_overtaken = models.Q(is_first=True) & models.Exists(User.objects.all())
        return cls.objects.filter(expires_at__gt=timezone.now()).exclude(is_overtaken)
