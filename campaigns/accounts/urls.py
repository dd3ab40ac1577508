from allauth.account import views
from django.contrib.auth.decorators import login_not_required
from django.urls import path, reverse_lazy

urlpatterns = [
    path("signup/", views.signup, name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", login_not_required(views.logout), name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path(
        "password/change/",
        views.PasswordChangeView.as_view(success_url=reverse_lazy("shelf")),
        name="account_change_password",
    ),
]
