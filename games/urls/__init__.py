from games.urls import play, players, together, training

urlpatterns = [*play.urlpatterns, *players.urlpatterns, *together.urlpatterns, *training.urlpatterns]
