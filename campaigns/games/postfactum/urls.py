from django.urls import include, path

from campaigns.games.postfactum import views
from campaigns.games.postfactum.settings import SETTINGS, keep_setting
from campaigns.play.views import kept

patterns = [
    path("", views.show_forecast, name="forecast"),
    path("advice/", views.show_advice, name="advice"),
    path("departures/<int:number>/", views.show_departure, name="departure-forecast"),
    path("switch/", views.switch_forecast, name="switch-forecast"),
]

urlpatterns = [
    path("campaigns/<uuid:code>/forecast/", include(patterns)),
    path("campaigns/<uuid:code>/keep-setting/", keep_setting, name="keep-setting"),
    *kept.patterns("post-factum/settings/", SETTINGS),
]
