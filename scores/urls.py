from django.urls import path

from scores.views import boards, entries, home, links, own_data, players, reports

urlpatterns = [
    path("", home.home, name="home"),
    path("scores/", boards.leaderboard, name="board"),
    path("scores.json", boards.leaderboard_json, name="board_json"),
    path("games/<slug:slug>/enter/", entries.enter, name="enter"),
    path("games/<slug:slug>/report/", reports.report, name="report"),
    path("players/<slug:tag>/report/", reports.report_player, name="report_player"),
    path("rooms/<slug:code>/report/", reports.report_room, name="report_room"),
    path("players/<slug:tag>/", players.player_page, name="player"),
    path("me/races/dismiss/", home.dismiss_races, name="dismiss_races"),
    path("me/", players.me, name="me"),
    path("me/data.json", own_data.download, name="download"),
    path("me/delete/", own_data.delete, name="delete"),
    path("me/link/", links.own_key, name="own_key"),
    path("me/link/device/", links.own_link, name="own_link"),
    path("me/link/decline/", links.decline_key, name="decline_key"),
    path("link/", links.enter_key, name="enter_key"),
    path("link/<slug:token>/", links.follow_link, name="follow_link"),
    path("privacy/", own_data.privacy, name="privacy"),
]
