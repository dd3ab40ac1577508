"""What an operator needs: accounts, and taking a link or a campaign down. It shows nobody's writing."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator

from campaigns.accounts.models import User
from campaigns.accounts.resetting import reset_link
from campaigns.journal.models import Campaign
from campaigns.publishing.models import ShareLink


class Site(admin.AdminSite):
    """It has no ways of its own to sign in or to change a password, which would get round the limits on those."""

    site_header = site_title = "Afterword"
    index_title = "Operator’s pages"

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise Http404
        return redirect("admin:index") if request.user.is_authenticated else redirect_to_login(reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


site = Site()


class Overview(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(User, site=site)
class Accounts(Overview):
    list_display = ["username", "email", "campaign_count", "date_joined", "last_login", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "date_joined", "last_login", "is_active", "is_staff", "is_superuser"]
    readonly_fields = ["username", "email", "date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.annotate(campaign_count=Count("campaigns")).order_by("username")

    @admin.display(description="Campaigns", ordering="campaign_count")
    def campaign_count(self, user: Any) -> int:
        return int(user.campaign_count)

    @admin.action(description="Make a link to choose a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users[:10]:
            messages.info(request, f"For {user}: {reset_link(user)}")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every entry and note by name.
        names = [f"{user}, with every campaign, table and link" for user in objs]
        return names, {"accounts": len(names)}, set(), []


@admin.register(Campaign, site=site)
class Campaigns(Overview):
    list_display = fields = readonly_fields = ("title", "owner", "game", "created_at", "played_at", "binned_at")
    list_filter = ["game"]
    search_fields = ["title", "owner__username"]
    actions = ["move_to_bin"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Move to the owner’s bin", permissions=["change"])
    def move_to_bin(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        campaigns.update(binned_at=timezone.now())


@admin.register(ShareLink, site=site)
class Links(Overview):
    """A reported link is found by its token, which is never shown."""

    list_display = fields = readonly_fields = ("campaign", "created_at", "expires_at")
    list_select_related = ["campaign"]
    search_fields = ["token__exact", "campaign__title", "campaign__owner__username"]
    search_help_text = "A campaign, its owner, or the token in a link. Deleting a link revokes it."
