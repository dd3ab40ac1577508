from django.urls import include, path

from campaigns.journal import account_views
from campaigns.journal.timeline import views as timeline_views

urlpatterns = [
    path("accounts/", account_views.show_account, name="account"),
    path("search/", timeline_views.find, name="search"),
    path("campaigns/<uuid:code>/", include("campaigns.journal.timeline.urls")),
    path("campaigns/<uuid:code>/", include("campaigns.journal.writing.urls")),
    path("campaigns/<uuid:code>/", include("campaigns.journal.cast.urls")),
    path("campaigns/<uuid:code>/", include("campaigns.journal.pictures.urls")),
    path("campaigns/<uuid:code>/", include("campaigns.journal.privacy.urls")),
]
