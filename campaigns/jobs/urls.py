from django.urls import path

from campaigns.jobs import views

urlpatterns = [
    path("jobs/<uuid:code>/", views.show_job, name="job"),
    path("jobs/<uuid:code>/file/", views.download_result, name="job-file"),
    path("jobs/<uuid:code>/stop/", views.stop_job, name="stop-job"),
    path("jobs/<uuid:code>/remove/", views.remove_job, name="remove-job"),
    path("uploads/", views.receive_piece, name="upload-piece"),
]
