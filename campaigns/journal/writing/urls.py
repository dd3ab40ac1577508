from django.urls import path

from campaigns.journal.writing import draft_views, recovery_views, views

urlpatterns = [
    path("entries/<int:number>/note/", views.add_note, name="add-note"),
    path("entries/<int:number>/tell/", views.tell_entry, name="tell"),
    path("drafts/<uuid:key>/", draft_views.keep_draft, name="draft"),
    path("recover/", recovery_views.list_recoverable, name="recover"),
    path("notes/preview/", views.preview_note, name="preview-note"),
    path("notes/<uuid:note_code>/", views.write_note, name="note"),
    path("notes/<uuid:note_code>/edit/", views.edit_note, name="edit-note"),
    path("notes/<uuid:note_code>/keep/", views.keep_note, name="keep-note"),
    path("notes/<uuid:note_code>/move/", views.move_note, name="move-note"),
    path("notes/<uuid:note_code>/delete/", views.delete_note, name="delete-note"),
    path("notes/<uuid:note_code>/versions/", recovery_views.restore_note, name="versions"),
]
