from django.urls import path

from scores.views import boards, entries, links, players

urlpatterns = [
    path("", boards.home, name="home"),
    path("scores/", boards.leaderboard, name="board"),
    path("games/<slug:slug>/enter/", entries.enter, name="enter"),
    path("games/<slug:slug>/report/", entries.report, name="report"),
    path("players/<slug:tag>/", players.player_page, name="player"),
    path("me/", players.me, name="me"),
    path("me/data.json", players.download, name="download"),
    path("me/delete/", players.delete, name="delete"),
    path("me/link/", links.own_link, name="own_link"),
    path("link/<slug:token>/", links.follow_link, name="follow_link"),
    path("privacy/", players.privacy, name="privacy"),
]
