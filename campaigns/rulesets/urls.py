from django.urls import path

from campaigns.rulesets import views

urlpatterns = [
    path("rulesets/", views.show_rulesets, name="rulesets"),
    path("rulesets/<slug:short>/", views.show_ruleset, name="ruleset"),
    path("rulesets/<slug:short>/download/", views.download_package, name="download-ruleset"),
    path("rulesets/<slug:short>/delete/", views.delete_package, name="delete-ruleset"),
    path("rulesets/<slug:short>/<path:id>/", views.show_entry, name="ruleset-entry"),
]
