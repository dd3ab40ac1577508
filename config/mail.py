"""Reads the mail server's address from the environment."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.environment import Variable

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def mail_settings(*, knows_host: bool) -> dict[str, Any]:
    url, sender = Variable.EMAIL_URL.read(), Variable.EMAIL_FROM.read()
    if not url:
        return {}
    wrong = ImproperlyConfigured(
        "AFTERWORD_EMAIL_URL must look like smtp+tls://user:password@host:587, smtps://… or smtp://host:25."
    )
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme not in _PORTS or not parts.hostname or parts.path.strip("/") or parts.query:
        raise wrong
    if "@" not in parseaddr(sender)[1] or not sender.isprintable():
        raise ImproperlyConfigured("With AFTERWORD_EMAIL_URL, set AFTERWORD_EMAIL_FROM to the sender’s address.")
    if not knows_host:
        raise ImproperlyConfigured("With * in AFTERWORD_HOSTS, set AFTERWORD_URL, so that emailed links lead here.")
    return {
        "SENDS_MAIL": True,
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port or _PORTS[parts.scheme],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "DEFAULT_FROM_EMAIL": sender,
    }
