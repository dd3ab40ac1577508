from django.urls import path

from campaigns.journal.timeline import entry_views, views

urlpatterns = [
    path("journal/", views.show_journal, name="journal"),
    path("contents/", views.show_contents, name="contents"),
    path("search/", views.find, name="search-campaign"),
    path("unwritten/", views.list_unwritten, name="unwritten"),
    path("catch-up/", views.catch_up, name="catch-up"),
    path("entries/<int:number>/", views.find_entry, name="entry"),
    path("entries/<int:number>/edit/", entry_views.edit_entry, name="edit-entry"),
    path("entries/<int:number>/title/", entry_views.title_entry, name="title-entry"),
    path("heading/", entry_views.add_heading, name="add-heading"),
]
