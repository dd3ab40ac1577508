from django.urls import path

from campaigns.importer import views

urlpatterns = [
    path("campaigns/import/", views.import_files, name="import"),
    path("campaigns/import/journal/", views.import_journal, name="import-journal"),
]
