from allauth.account import views as allauth
from django.contrib.auth.decorators import login_not_required as public
from django.urls import path, re_path, reverse_lazy

from campaigns.accounts import views
from campaigns.accounts.known_browsers import remembering
from campaigns.accounts.pausing import pausing

urlpatterns = [
    path("signup/", remembering(pausing(allauth.signup)), name="account_signup"),
    path("invitation/<slug:invitation>/", remembering(pausing(allauth.signup)), name="invitation"),
    path("login/", remembering(pausing(allauth.login)), name="account_login"),
    path("logout/", public(remembering(allauth.logout)), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", views.change_email, name="account_email"),
    path("email/send/", views.send_confirmation, name="send-confirmation"),
    re_path(r"^email/confirm/(?P<key>[-:\w]+)/$", views.ConfirmView.as_view(), name="account_confirm_email"),
    path(
        "password/change/",
        remembering(allauth.PasswordChangeView.as_view(success_url=reverse_lazy("shelf"))),
        name="account_change_password",
    ),
    path("password/reset/", public(pausing(views.ResetView.as_view())), name="account_reset_password"),
    path("password/reset/done/", public(allauth.password_reset_done), name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        public(pausing(allauth.PasswordResetFromKeyView.as_view(success_url=reverse_lazy("account_login")))),
        name="account_reset_password_from_key",
    ),
]
