from django.urls import include, path

from campaigns.journal import views

patterns = [
    path("journal/", views.show_journal, name="journal"),
    path("unwritten/", views.list_unwritten, name="unwritten"),
    path("entries/<int:number>/", views.find_entry, name="entry"),
    path("notes/<uuid:note_code>/", views.write_note, name="note"),
    path("notes/<uuid:note_code>/edit/", views.edit_note, name="edit-note"),
    path("notes/<uuid:note_code>/keep/", views.keep_note, name="keep-note"),
    path("notes/<uuid:note_code>/move/", views.move_note, name="move-note"),
    path("notes/<uuid:note_code>/delete/", views.delete_note, name="delete-note"),
]

urlpatterns = [path("campaigns/<uuid:code>/", include(patterns))]
