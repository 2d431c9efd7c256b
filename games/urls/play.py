from django.urls import path

from games.views import pages, play, starting

urlpatterns = [
    path("games/<slug:slug>/roll/", play.roll, name="roll"),
    path("games/<slug:slug>/accept/", play.accept, name="accept"),
    path("games/", starting.start, name="start"),
    path("games/<slug:slug>/", play.table, name="game"),
    path("games/<slug:slug>/replay/", play.replay, name="replay"),
    path("games/<slug:slug>/record.json", play.record, name="record"),
    path("games/<slug:slug>/review/", pages.review, name="review"),
    path("rules/", pages.rules, name="rules"),
    path("strategy/", pages.rules_of_thumb, name="strategy"),
    path("fairness/", pages.fair_dice, name="fairness"),
]
