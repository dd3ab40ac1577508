from django.urls import path

from campaigns.publishing import downloads, edition, feed, links, moving, reader

urlpatterns = [
    path("campaigns/<uuid:code>/share/", links.share_campaign, name="share"),
    path("campaigns/<uuid:code>/share/edition/", edition.edit_edition, name="edition"),
    path("campaigns/<uuid:code>/share/<int:link>/revoke/", links.revoke_link, name="revoke-link"),
    path("campaigns/<uuid:code>/share/<int:link>/move/", moving.move_link, name="move-link"),
    path("campaigns/<uuid:code>/download/", downloads.download_campaign, name="download"),
    path("read/<slug:token>/", reader.read_opening, name="read"),
    path("read/<slug:token>/chapters/<int:number>/", reader.read_chapter, name="read-chapter"),
    path("read/<slug:token>/entries/<int:number>/", reader.read_entry, name="read-entry"),
    path("read/<slug:token>/new/", reader.read_news, name="read-news"),
    path("read/<slug:token>/pictures/<slug:key>/<int:size>/", reader.read_picture, name="read-picture"),
    path("read/<slug:token>/who/", reader.read_portrait, name="read-portrait"),
    path("read/<slug:token>/cast/", reader.read_cast, name="read-cast"),
    path("read/<slug:token>/chronicle/", reader.read_chronicle, name="read-chronicle"),
    path("read/<slug:token>/feed/", feed.read_feed, name="read-feed"),
]
