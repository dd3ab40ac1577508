from django.urls import path

from campaigns.journal.pictures import views

urlpatterns = [
    path("pictures/", views.list_pictures, name="pictures"),
    path("pictures/<slug:key>/", views.show_picture, name="picture"),
    path("pictures/<slug:key>/<int:size>/", views.send_picture, name="picture-file"),
    path("pictures/<slug:key>/delete/", views.delete_picture, name="delete-picture"),
    path("cover/", views.choose_cover, name="cover"),
    path("cast/picture/", views.choose_portrait, name="portrait"),
    path("cast/<int:number>/pin/", views.pin_picture, name="pin-picture"),
]
