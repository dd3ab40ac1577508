"""allauth's forms in this product's words."""

import unicodedata
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import ChangePasswordForm, LoginForm, ResetPasswordForm, ResetPasswordKeyForm, SignupForm
from django import forms
from django.core.validators import MaxLengthValidator, ProhibitNullCharactersValidator
from django.http import HttpRequest

from campaigns.accounts.models import MAX_TYPED_NAME, MAX_USERNAME, User, validate_username, without_joiners

PASSWORD_HELP = "At least 8 characters, and not a common password."
MAX_EMAIL = 254
# Any number of accounts may share an address.
MAX_LETTERS = 10


class UsernameField(forms.CharField):
    default_error_messages = {
        "required": "Type a name.",
        "max_length": "A name has at most %(limit_value)d characters; that is %(show_value)d.",
    }

    def __init__(self, help_text: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True})
        super().__init__(label="Name", help_text=help_text, max_length=MAX_USERNAME, widget=widget)
        # The browser would cut a pasted text short without a word.
        del self.widget.attrs["maxlength"]
        # A NUL gets the same advice as any other sign that a name cannot hold.
        self.validators = [each for each in self.validators if not isinstance(each, ProhibitNullCharactersValidator)]
        self.validators.append(validate_username)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if len(typed) > MAX_TYPED_NAME:
            lengths = {"limit_value": MAX_USERNAME, "show_value": len(typed)}
            raise forms.ValidationError(self.error_messages["max_length"], "max_length", lengths)
        return without_joiners(unicodedata.normalize("NFKC", typed))

    def prepare_value(self, value: Any) -> Any:
        return value.replace("\x00", "\ufffd") if isinstance(value, str) else value


def _reword(field: forms.Field, label: str, help_text: str = "") -> None:
    field.label = label
    field.help_text = help_text
    field.error_messages["required"] = "Type a password."
    field.widget.attrs.pop("placeholder", None)


class SignInForm(LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = UsernameField()
        _reword(self.fields["password"], "Password")


class SignUpForm(SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = UsernameField("You sign in with it. Readers of your logs never see it.")
        _reword(self.fields["password1"], "Password", PASSWORD_HELP)
        _reword(self.fields["email"], "Email (optional)", "Only for resetting a forgotten password.")
        # allauth allows more than the column holds.
        self.fields["email"].validators.append(MaxLengthValidator(MAX_EMAIL))


class PasswordForm(ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["oldpassword"], "Present password")
        _reword(self.fields["password1"], "New password", PASSWORD_HELP)
        _reword(self.fields["password2"], "New password again")


class ResetForm(ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["email"], "Your account’s email address")
        self.fields["email"].error_messages["required"] = "Type an address."

    def clean_email(self) -> str:
        email = super().clean_email()
        confirmed = User.objects.filter(is_active=True, emailaddress__email=email, emailaddress__verified=True)
        self.users = list(confirmed.order_by("pk")[:MAX_LETTERS])
        return email


class NewPasswordForm(ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["password1"], "New password", PASSWORD_HELP)
        _reword(self.fields["password2"], "New password again")


class ConfirmedForm(forms.Form):
    """Asks for the password again. Wrong ones count toward the limit on signing in."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        error_messages={"required": "Type your password."},
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        self.user = User.objects.get(username=request.user.get_username())

    def clean_password(self) -> None:
        adapter = get_adapter(self.request)
        if not adapter.authenticate(self.request, username=self.user.username, password=self.cleaned_data["password"]):
            raise adapter.validation_error("enter_current_password")


class EmailForm(ConfirmedForm):
    field_order = ["email"]

    email = forms.EmailField(
        required=False,
        max_length=MAX_EMAIL,
        label="Email (leave it empty for none)",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.initial["email"] = self.user.email
