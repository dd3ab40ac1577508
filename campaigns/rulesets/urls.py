from django.urls import path

from campaigns.rulesets import views

urlpatterns = [
    path("rulesets/", views.show_rulesets, name="rulesets"),
    path("rulesets/<slug:short>/", views.show_ruleset, name="ruleset"),
]
