from django.urls import path

from games.views import players

urlpatterns = [
    path("me/name/", players.rename, name="rename"),
    path("me/switch/", players.switch, name="switch"),
    path("me/sign-out/", players.sign_out, name="sign_out"),
]
