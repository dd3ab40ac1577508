from django.urls import path

from campaigns.games.anygame import views
from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.play.views import kept

urlpatterns = [
    *kept.patterns("layouts/", LAYOUTS),
    path("campaigns/<uuid:code>/sheets/<int:number>/layout/", views.save_layout, name="save-layout"),
]
