"""Bounds on what a password may cost."""

import threading
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError

MAX_PASSWORD = 1000
# Each hash takes 100 MB.
HASHES_AT_ONCE = 2

_turns = threading.BoundedSemaphore(HASHES_AT_ONCE)


class Hasher(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        with _turns:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turns:
            return super().verify(password, encoded)


class MaximumLengthValidator:
    """Only a new password is held to it, so a longer one from before still signs in."""

    def validate(self, password: str, user: Any = None) -> None:
        if len(password) > MAX_PASSWORD:
            raise ValidationError(self.get_help_text(), code="password_too_long")

    def get_help_text(self) -> str:
        return f"A password has at most {MAX_PASSWORD:,} characters."
