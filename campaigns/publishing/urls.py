from django.urls import path

from campaigns.publishing import links, reader

urlpatterns = [
    path("campaigns/<uuid:code>/share/", links.share_campaign, name="share"),
    path("campaigns/<uuid:code>/share/<int:link>/revoke/", links.revoke_link, name="revoke-link"),
    path("read/<slug:token>/", reader.read_opening, name="read"),
    path("read/<slug:token>/chapters/<int:number>/", reader.read_chapter, name="read-chapter"),
]
