from django.urls import include, path

from campaigns.journal.views import account, cast, drafting, headings, pictures, privacy, reading, recovering, writing

patterns = [
    path("journal/", reading.show_journal, name="journal"),
    path("contents/", reading.show_contents, name="contents"),
    path("search/", reading.find, name="search-campaign"),
    path("unwritten/", reading.list_unwritten, name="unwritten"),
    path("catch-up/", reading.catch_up, name="catch-up"),
    path("entries/<int:number>/", reading.find_entry, name="entry"),
    path("entries/<int:number>/note/", writing.add_note, name="add-note"),
    path("entries/<int:number>/tell/", writing.tell_entry, name="tell"),
    path("entries/<int:number>/edit/", headings.edit_entry, name="edit-entry"),
    path("entries/<int:number>/show/", privacy.show_entry, name="show-entry"),
    path("private/", privacy.switch_private, name="switch-private"),
    path("cast/<int:number>/name/", privacy.decide_name, name="private-name"),
    path("heading/", headings.add_heading, name="add-heading"),
    path("pictures/", pictures.list_pictures, name="pictures"),
    path("pictures/<slug:key>/", pictures.show_picture, name="picture"),
    path("pictures/<slug:key>/<int:size>/", pictures.send_picture, name="picture-file"),
    path("pictures/<slug:key>/delete/", pictures.delete_picture, name="delete-picture"),
    path("cover/", pictures.choose_cover, name="cover"),
    path("cast/picture/", pictures.choose_portrait, name="portrait"),
    path("cast/<int:number>/pin/", pictures.pin_picture, name="pin-picture"),
    path("drafts/<uuid:key>/", drafting.keep_draft, name="draft"),
    path("recover/", recovering.list_recoverable, name="recover"),
    path("notes/preview/", writing.preview_note, name="preview-note"),
    path("notes/<uuid:note_code>/", writing.write_note, name="note"),
    path("notes/<uuid:note_code>/edit/", writing.edit_note, name="edit-note"),
    path("notes/<uuid:note_code>/keep/", writing.keep_note, name="keep-note"),
    path("notes/<uuid:note_code>/move/", writing.move_note, name="move-note"),
    path("notes/<uuid:note_code>/delete/", writing.delete_note, name="delete-note"),
    path("notes/<uuid:note_code>/versions/", recovering.restore_note, name="versions"),
    path("cast/new/", cast.add_subject, name="add-subject"),
    path("cast/keep/", cast.keep_subject, name="keep-subject"),
    path("cast/<int:number>/list/", cast.list_subject, name="list-subject"),
    path("cast/<int:number>/edit/", cast.edit_subject, name="edit-subject"),
    path("cast/<int:number>/delete/", cast.delete_subject, name="delete-subject"),
]

urlpatterns = [
    path("accounts/", account.show_account, name="account"),
    path("accounts/work/", account.follow_work, name="work"),
    path("search/", reading.find, name="search"),
    path("campaigns/<uuid:code>/", include(patterns)),
]
