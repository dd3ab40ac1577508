from django.urls import include, path

from campaigns.games.postfactum import views

patterns = [
    path("", views.show_forecast, name="forecast"),
    path("advice/", views.show_advice, name="advice"),
    path("departures/<int:number>/", views.show_departure, name="departure-forecast"),
    path("switch/", views.switch_forecast, name="switch-forecast"),
]

urlpatterns = [path("campaigns/<uuid:code>/forecast/", include(patterns))]
