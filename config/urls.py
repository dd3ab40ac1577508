from django.urls import include, path

from config import admin, erasing, pages
from config.http import health, outages

handler400 = pages.show_bad_request
handler403 = pages.show_forbidden
handler404 = pages.show_not_found
handler500 = outages.show_failure

urlpatterns = [
    path("", pages.show_front, name="front"),
    path("rules/", pages.show_rules, name="rules"),
    path("rules/<slug:key>/", pages.show_rules, name="game-rules"),
    path("credits/", pages.show_credits, name="credits"),
    path("theme/", pages.switch_theme, name="theme"),
    path("health/", health.check_health, name="health"),
    path("manifest.webmanifest", pages.show_manifest, name="manifest"),
    path("admin/", admin.site.urls),
    path("accounts/delete/", erasing.delete_account, name="delete-account"),
    path("accounts/", include("campaigns.accounts.urls")),
    path("", include("campaigns.jobs.urls")),
    path("", include("campaigns.archive.urls")),
    path("", include("campaigns.importer.urls")),
    path("", include("campaigns.offline.urls")),
    path("", include("campaigns.play.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.library.urls")),
    path("", include("campaigns.rulesets.urls")),
    path("", include("campaigns.games.postfactum.urls")),
    path("", include("campaigns.games.anygame.urls")),
    path("", include("campaigns.publishing.urls")),
]
