from django.urls import include, path

from campaigns.play.views import cast, chronicle, history, moves, screen, shelf

patterns = [
    path("", screen.show_play, name="play"),
    path("moves/<slug:name>/", moves.show_or_make_move, name="move"),
    path("moves/<slug:name>/preview/", moves.preview_move, name="preview-move"),
    path("undo/", history.undo_step, name="undo"),
    path("redo/", history.redo_step, name="redo"),
    path("reopen/", history.reopen_roll, name="reopen"),
    path("entries/<int:number>/back/", history.go_back, name="go-back"),
    path("sheet/", screen.show_sheet, name="sheet"),
    path("previously/", screen.show_previously, name="previously"),
    path("cast/", cast.list_cast, name="cast"),
    path("cast/names/", cast.list_names, name="cast-names"),
    path("cast/find/", cast.find_subject, name="find-subject"),
    path("cast/<int:number>/", cast.show_subject, name="subject"),
    path("dice/", screen.switch_dice, name="switch-dice"),
    path("pins/", screen.pin_table, name="pin"),
    path("chronicle/", chronicle.show_chronicle, name="chronicle"),
    path("settings/", shelf.manage_campaign, name="manage"),
    path("archive/", shelf.archive_campaign, name="archive-campaign"),
    path("unarchive/", shelf.unarchive_campaign, name="unarchive-campaign"),
    path("bin/", shelf.bin_campaign, name="bin-campaign"),
    path("restore/", shelf.restore_campaign, name="restore-campaign"),
    path("destroy/", shelf.destroy_campaign, name="destroy-campaign"),
]

urlpatterns = [
    path("campaigns/", shelf.show_shelf, {"section": "shelf"}, name="shelf"),
    path("campaigns/archive/", shelf.show_shelf, {"section": "archive"}, name="archive"),
    path("campaigns/bin/", shelf.show_shelf, {"section": "bin"}, name="bin"),
    path("campaigns/new/", shelf.start_campaign, name="new-campaign"),
    path("campaigns/<uuid:code>/", include(patterns)),
]
