from django.urls import path

from campaigns.library import collection_views, views

urlpatterns = [
    path("tables/", views.show_library, name="tables"),
    path("tables/new/", views.add_tables, name="new-table"),
    path("tables/collections/<uuid:key>/", collection_views.show_collection, name="table-collection"),
    path("tables/collections/<uuid:key>/delete/", collection_views.delete_collection, name="delete-collection"),
    path("tables/from/<slug:short>/", collection_views.copy_tables, name="copy-tables"),
    path("campaigns/<uuid:code>/collections/", collection_views.choose_collections, name="choose-collections"),
    path("tables/<slug:key>/", views.show_table, name="table"),
    path("tables/<slug:key>/edit/", views.edit_table, name="edit-table"),
    path("tables/<slug:key>/delete/", views.delete_table, name="delete-table"),
    path("tables/<slug:key>/pins/", views.pin_table, name="pin-table"),
    path("tables/<slug:key>/download/<slug:extension>/", views.download_table, name="download-table"),
]
