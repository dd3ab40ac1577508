import unicodedata

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models

MAX_USERNAME = 40


def validate_username(name: str) -> None:
    # Django's own pattern refuses the vowel signs of Devanagari, Thai and other scripts.
    if not all(unicodedata.category(letter)[0] in "LMN" or letter in " .-_'@+" for letter in name):
        raise ValidationError("A name can hold letters, digits, spaces and . - _ ' @ +")


class User(AbstractUser):
    username = models.CharField(max_length=2 * MAX_USERNAME, unique=True, validators=[validate_username])
    # As the player typed it; `username` is its lower-case form.
    name = models.CharField(max_length=MAX_USERNAME, blank=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


USERNAME_VALIDATORS = [validate_username]
