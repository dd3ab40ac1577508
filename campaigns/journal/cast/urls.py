from django.urls import path

from campaigns.journal.cast import views

urlpatterns = [
    path("cast/new/", views.add_subject, name="add-subject"),
    path("cast/keep/", views.keep_subject, name="keep-subject"),
    path("cast/<int:number>/list/", views.list_subject, name="list-subject"),
    path("cast/<int:number>/edit/", views.edit_subject, name="edit-subject"),
    path("cast/<int:number>/delete/", views.delete_subject, name="delete-subject"),
]
