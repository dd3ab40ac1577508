from django.urls import path

from campaigns.games.anygame import views

urlpatterns = [
    path("layouts/", views.show_layouts, name="layouts"),
    path("layouts/<uuid:key>/download/", views.download_layout, name="download-layout"),
    path("layouts/<uuid:key>/delete/", views.delete_layout, name="delete-layout"),
    path("campaigns/<uuid:code>/sheets/<int:number>/layout/", views.save_layout, name="save-layout"),
]
