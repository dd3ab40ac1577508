from django.urls import path

from campaigns.archive import views

urlpatterns = [
    path("campaigns/<uuid:code>/entries/<int:number>/branch/", views.branch_campaign, name="branch"),
    path("accounts/download/", views.download_account, name="download-account"),
    path("campaigns/<uuid:code>/archive.zip", views.download_archive, name="download-archive"),
]
