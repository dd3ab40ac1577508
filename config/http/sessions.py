from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError


# The class's name is part of what signs a session.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        """Django takes any failed write for a sign-out in another tab, and answers 400."""
        try:
            super().save(must_create)
        except UpdateError as error:
            # Only what the database itself reported has a cause.
            if (failure := error.__context__) and failure.__cause__:
                raise failure from failure.__cause__
            raise
