from django.urls import path

from games.views import comparison, daily, room_actions, rooms

urlpatterns = [
    path("games/<slug:slug>/race/", rooms.race, name="race"),
    path("rooms/", room_actions.make, name="rooms"),
    path("join/", rooms.join_by_code, name="join_by_code"),
    path("rooms/<str:code>/", rooms.room, name="room"),
    path("rooms/<str:code>/screen/", rooms.screen, name="screen"),
    path("rooms/<str:code>/rounds/<int:number>/", rooms.round_results, name="round"),
    path("rooms/<str:code>/join/", room_actions.join, name="join_room"),
    path("rooms/<str:code>/rounds/", room_actions.next_round, name="next_round"),
    path("rooms/<str:code>/play/", room_actions.play, name="play_round"),
    path("rooms/<str:code>/close/", room_actions.close, name="close_round"),
    path("rooms/<str:code>/lock/", room_actions.lock, name="lock_room"),
    path("rooms/<str:code>/settings/", room_actions.configure, name="configure_room"),
    path("rooms/<str:code>/remove/", room_actions.remove, name="remove_member"),
    path("compare/", comparison.compare, name="compare"),
    path("daily/", daily.days_dice, name="daily"),
]
