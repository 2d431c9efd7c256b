from django.urls import path

from games.views import training

urlpatterns = [
    path("train/", training.train, name="train"),
    path("train/answer/", training.answer, name="drill_answer"),
    path("train/verdict/", training.verdict, name="drill_verdict"),
    path("train/restart/", training.restart_course, name="restart_course"),
]
