from django.urls import path

from campaigns.library import views

urlpatterns = [
    path("tables/", views.show_library, name="tables"),
    path("tables/new/", views.add_tables, name="new-table"),
    path("tables/<slug:key>/", views.show_table, name="table"),
    path("tables/<slug:key>/edit/", views.edit_table, name="edit-table"),
    path("tables/<slug:key>/delete/", views.delete_table, name="delete-table"),
    path("tables/<slug:key>/pins/", views.pin_table, name="pin-table"),
    path("tables/<slug:key>/download/<slug:extension>/", views.download_table, name="download-table"),
]
