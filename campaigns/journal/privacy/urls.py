from django.urls import path

from campaigns.journal.privacy import views

urlpatterns = [
    path("entries/<int:number>/show/", views.show_entry, name="show-entry"),
    path("private/", views.switch_private, name="switch-private"),
    path("cast/<int:number>/name/", views.decide_name, name="private-name"),
]
