"""What an operator needs: accounts, and taking a link or a campaign down. It shows nobody's writing."""

import logging
import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator

from campaigns.accounts.models import Invitation, User
from campaigns.accounts.resetting import reset_link
from campaigns.common.requests import origin
from campaigns.common.wording import counted
from campaigns.jobs.submitting import ends_soon
from campaigns.journal.models import Campaign, Storage
from campaigns.publishing.models import ShareLink
from config.tasks import begin_erasing

logger = logging.getLogger(__name__)

# Each word adds to the query.
MAX_SEARCH = 300


class Site(admin.AdminSite):
    """It has no ways of its own to sign in or to change a password, which would get round the limits on those."""

    site_header = site_title = "Afterword"
    index_title = "Operator’s pages"
    enable_nav_sidebar = False
    empty_value_display = "–"

    def get_urls(self) -> Any:
        # That one leads from a share link's row to its secret address.
        return [each for each in super().get_urls() if getattr(each, "name", "") != "view_on_site"]

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise Http404
        return redirect("admin:index") if request.user.is_authenticated else redirect_to_login(reverse("admin:index"))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


site = Site()


class Overview(admin.ModelAdmin):  # type: ignore[type-arg]
    """Changes go to the server's log, by number. Django's own table of them would keep a deleted account's name."""

    view_on_site = False
    show_facets = admin.ShowFacets.NEVER
    title: str
    # Not search_help_text, with which axe finds the search box unlabelled.
    subtitle = ""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.title, "subtitle": self.subtitle})

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if len(search_term) > MAX_SEARCH:
            messages.error(request, f"A search has at most {MAX_SEARCH} characters; that is {len(search_term):,}.")
            return queryset.none(), False
        return super().get_search_results(request, queryset, search_term)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Or a page with nothing to edit would offer to save it.
        is_fixed = obj is not None and self.fields == self.readonly_fields
        return not is_fixed and super().has_change_permission(request, obj)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        logger.warning("%s changed %s %s: %s", request.user, self.opts.verbose_name, obj.pk, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            logger.warning("%s deleted %s %s", request.user, self.opts.verbose_name, row.pk)


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    is_active = forms.BooleanField(
        required=False, label="Active", help_text="If not, it is signed out, and its links are closed."
    )
    is_superuser = forms.BooleanField(required=False, label="Operator", help_text="It can open these pages.")

    def save(self, commit: bool = True) -> Any:
        # Either of Django's two flags is of no use without the other.
        self.instance.is_staff = self.instance.is_superuser
        return super().save(commit)


@admin.register(User, site=site)
class Accounts(Overview):
    title = "Accounts"
    form = AccountForm
    list_display = [
        "username",
        "email",
        "campaign_count",
        "storage",
        "date_joined",
        "last_login",
        "is_active",
        "operator",
    ]
    list_filter = ["is_active"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "date_joined", "last_login", "is_active", "is_superuser"]
    readonly_fields = ["username", "email", "date_joined", "last_login"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        used = Subquery(Storage.objects.filter(owner=OuterRef("pk")).values("used"))
        whole = Count("campaigns", filter=Q(campaigns__is_hidden=False))
        return User.objects.annotate(campaign_count=whole, used=Coalesce(used, 0)).order_by("username")

    @admin.display(description="Campaigns", ordering="campaign_count")
    def campaign_count(self, user: Any) -> int:
        return int(user.campaign_count)

    @admin.display(ordering="used")
    def storage(self, user: Any) -> str:
        return f"{filesizeformat(user.used)} ({user.used / settings.QUOTA:.0%})"

    @admin.display(ordering="is_superuser")
    def operator(self, user: User) -> str:
        return "Operator" if user.is_superuser else ""

    @admin.action(description="Make a link to choose a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            messages.info(request, f"For {user}: {reset_link(user, origin(request))}")
            self.log_change(request, user, "a link to choose a new password")

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        job = begin_erasing(obj)
        # Django's page is one transaction, and the job starts only after it.
        transaction.on_commit(lambda: ends_soon(job))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        jobs = [begin_erasing(user) for user in queryset]
        ends_soon(jobs[-1])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every entry and note by name.
        names = [f"{user}, with every campaign, table and link" for user in objs]
        return names, {"accounts": len(names)}, set(), []


@admin.register(Invitation, site=site)
class Invitations(Overview):
    title = "Invitations"
    subtitle = "Each lets one player sign up, within seven days. Deleting one revokes it."
    list_display = ["__str__", "expires_at"]
    fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.usable()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_superuser)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return super().add_view(
            request, form_url, {"show_save_and_add_another": False, "show_save_and_continue": False}
        )

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        logger.warning("%s made invitation %s", request.user, obj.pk)

    def response_add(self, request: HttpRequest, obj: Invitation, post_url_continue: Any = None) -> HttpResponse:
        messages.info(request, f"{obj}: {origin(request)}{obj.get_absolute_url()}")
        return redirect("admin:accounts_invitation_changelist")


@admin.register(Campaign, site=site)
class Campaigns(Overview):
    title = "Campaigns"
    list_display = fields = readonly_fields = ("title", "owner", "game", "created_at", "played_at", "binned_at")
    list_filter = ["game"]
    search_fields = ["title", "owner__username"]
    actions = ["move_to_bin"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Move to the owner’s bin", permissions=["change"])
    def move_to_bin(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        for campaign in campaigns:
            self.log_change(request, campaign, "moved to the bin")
        moved = campaigns.update(binned_at=timezone.now())
        messages.success(request, f"Moved {counted(moved, 'campaign')} to the bin.")


@admin.register(ShareLink, site=site)
class Links(Overview):
    """A reported link is found by its address, which is never shown."""

    title = "Share links"
    subtitle = "Search for a campaign, its owner, or a link itself. Deleting a link revokes it."
    list_display = fields = readonly_fields = ("campaign", "owner", "created_at", "expires_at")
    list_select_related = ["campaign__owner"]
    search_fields = ["token__exact", "campaign__title", "campaign__owner__username"]

    def owner(self, link: ShareLink) -> User:
        return link.campaign.owner

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        pasted = re.search(r"/read/([\w-]+)", search_term)
        return super().get_search_results(request, queryset, pasted[1] if pasted else search_term)
