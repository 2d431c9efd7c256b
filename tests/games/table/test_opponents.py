"""Games against the house's opponents, and the ladder that they make."""

import json

import pytest

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import ladder, moves
from games.models import Game, Player
from games.rules import strategy
from games.rules.opponents import Opponent
from games.rules.position import Hold
from scores.domain import merging, personal_data
from tests.support.queries import count_queries
from tests.support.rigging import finished_game, greedy, secret_ending, secret_number, turns_played
from tests.support.visitors import HTMX, Visitor

pytestmark = pytest.mark.django_db
SECRET = secret_number(3)
NOVICES_TURNS = turns_played(SECRET, greedy)
NOVICES_SCORE = sum(turn.points for turn in NOVICES_TURNS)


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: SECRET)


@pytest.fixture
def player(visitor):
    return visitor.add_player("Eva")


def play(player, opponent, how, mode="ranked"):
    """Plays the last rolls of a game whose lead over the opponent is set beforehand."""
    game, _is_new = moves.start(player, "Eva", mode, opponent=Opponent(opponent))
    if how == "given up":
        moves.give_up(game)
        return game
    lead = {"won": 1, "drawn": 0, "lost": -1}[how]
    points = sum(turn.points for turn in Opponent(opponent).play(SECRET)) + lead
    Game.objects.filter(pk=game.pk).update(rolls_left=0, score=points)
    moves.give_up(game)  # With no roll left, this finishes the game.
    return game


def rungs(visitor):
    rows = [row.attributes for row in visitor.get("/me/").html.css("#ladder [data-opponent]")]
    return {row["data-opponent"]: (int(row["data-run"]), int(row["data-beaten"])) for row in rows}


def next_opponent(visitor):
    return visitor.get("/").one("#start [name=opponent]", "value")


def test_the_opponent_throws_the_players_dice_and_shows_only_its_pace_until_the_end(visitor):
    page = visitor.start(opponent="novice")
    while page.state[0] == "playing":
        shown_rolls = 20 - page.state[1] - (not visitor.game.accepted)
        assert page.one("#pace", "data-opponent") == "novice"
        assert int(page.one("#pace", "data-score")) == sum(
            turn.points for turn in NOVICES_TURNS[:shown_rolls]
        )
        assert not page.all("#outcome, #parting")
        page = visitor.accept(next(iter(page.offers))) if page.offers else visitor.roll()
    assert page.one("#outcome", "data-opponent-score") == str(NOVICES_SCORE)
    assert page.one("#outcome", "data-outcome") == "drawn"
    assert "same move at every roll" in visitor.get(visitor.url).one("#parting")
    assert visitor.enter().rows == [(1, "Žofie", NOVICES_SCORE)]


def test_nothing_that_a_player_can_fetch_depends_on_the_opponents_later_rolls(visitor):
    def everything():
        pages = [visitor.get(url) for url in (visitor.url, "/", "/me/", "/fairness/")]
        marks = [
            (page.text, page.all("[data-score]", "data-score"), page.all(".face path", "d")) for page in pages
        ]
        return marks, visitor.record(), "".join(personal_data.download(visitor.player))

    visitor.start(opponent="coach")
    before = everything()
    Game.objects.update(opponent_slip=[[1, "general", 36], [20, "general", 36]])
    assert everything() == before


@pytest.mark.parametrize(
    ("opponent", "how", "outcome", "words"),
    [
        ("sixes", "won", "won", "You win by 1 point!"),
        ("sixes", "lost", "lost", "Sixer wins by 1 point."),
        ("highs", "drawn", "drawn", "It’s a draw."),
        ("coach", "drawn", "won", "Level with the coach, and that is a win!"),
    ],
)
def test_the_end_says_who_won(visitor, player, opponent, how, outcome, words):
    page = visitor.get(play(player, opponent, how).get_absolute_url())
    assert page.one("#outcome", "data-opponent") == opponent
    assert (page.one("#outcome", "data-outcome"), page.one("#outcome")) == (outcome, words)


def test_the_end_shows_the_stars_and_the_roll_at_which_the_games_parted_most(visitor):
    visitor.start(opponent="novice")
    game = visitor.game
    while game.is_open:
        moves.play(game, game.move, strategy.best_move(game.position))
    own = game.turns()
    # The novice throws all six every time, so the two part wherever the player holds from the same dice.
    partings = [at for at in range(19) if own[at].dice == NOVICES_TURNS[at].dice and own[at + 1].held]
    swings = {
        start + 1: sum(own[at].points - NOVICES_TURNS[at].points for at in range(start, end))
        for start, end in zip(partings, [*partings[1:], 20], strict=True)
    }
    roll = max(swings, key=lambda number: abs(swings[number]))
    for page in (visitor.get(visitor.url), visitor.get(f"{visitor.url}verdict/", headers=HTMX)):
        assert page.one("#parting p") == f"The games parted most at roll {roll}:"
        assert page.all("#parting b") == [f"+{abs(swings[roll])}"]
        assert page.one(".stars") == "★★★★★"


def test_a_move_against_an_opponent_costs_no_query_more(visitor):
    other = Visitor()
    other.start(opponent="coach")
    visitor.start()
    assert count_queries(other.roll) == count_queries(visitor.roll)


@pytest.mark.parametrize("opponent", ["Coach", "nobody", "\0", ["sixes", "pairs"]])
def test_an_unknown_opponent_is_refused_and_the_form_that_comes_back_works(visitor, opponent):
    refused = visitor.start(opponent=opponent)
    assert refused.status == 422
    assert "opponent" in refused.alert
    assert not Player.objects.exists()
    assert visitor.submit(refused, "#start").status == 200


@pytest.mark.parametrize("opponent", ["sixes", "none"])
def test_an_opponent_and_a_rival_together_are_refused(visitor, opponent):
    assert visitor.start(opponent=opponent, rival=finished_game(100).slug).status == 422


def test_with_no_opponent_there_is_no_rival_either_even_after_giving_up(visitor):
    table = visitor.become(finished_game(100).player).start(opponent="none")
    assert not table.all("#pace")
    assert not visitor.submit(table, "#give-up form").all("#pace")


def test_the_opponent_is_fixed_at_the_first_roll(visitor):
    visitor.start(opponent="highs")
    shared = finished_game(1)
    for fields in ({"opponent": "novice"}, {"opponent": "none"}, {"rival": shared.slug}):
        table = visitor.start(**fields)
        assert table.one("#pace", "data-opponent") == "highs"
        assert "cannot be changed" in table.one("[role=status]")
    assert visitor.get(shared.get_absolute_url()).one("#challenge .primary", "href") == visitor.url


@pytest.mark.parametrize(("last_game", "is_warned"), [("won", True), ("lost", False)])
def test_a_friends_game_warns_only_of_a_run_that_giving_up_would_end(visitor, player, last_game, is_warned):
    play(player, "sixes", last_game)
    moves.start(player, "Eva", opponent=Opponent.SIXES)
    challenge = visitor.get(finished_game(1).get_absolute_url()).one("#challenge")
    assert ("ends your run" in challenge) == is_warned


def test_no_game_gains_an_opponent_later(visitor):
    visitor.start()
    table = visitor.start(opponent="novice")
    assert not table.all("#pace")
    assert "only for a new one" in table.one("[role=status]")


@pytest.mark.parametrize(
    ("games", "rung"),
    [
        ("won, won", (2, 0)),
        ("won, won, won", (3, 1)),
        ("won, won, lost, won", (1, 0)),
        ("won, won, drawn", (0, 0)),
        ("won, won, given up", (0, 0)),
        ("won, won, won, lost", (0, 1)),
    ],
)
def test_three_wins_in_a_row_beat_an_opponent_for_good(visitor, player, games, rung):
    for how in games.split(", "):
        play(player, "pairs", how)
    assert rungs(visitor) == {opponent: rung if opponent == "pairs" else (0, 0) for opponent in Opponent}
    assert not list(ladder.unearned())


def test_practice_and_games_against_others_leave_a_run_alone(visitor, player):
    play(player, "sixes", "won")
    play(player, "sixes", "won", mode="practice")
    play(player, "sixes", "lost", mode="practice")
    play(player, "novice", "lost")
    assert rungs(visitor)["sixes"] == (1, 0)


def test_a_last_move_that_is_sent_twice_counts_once(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=False))
    visitor.start(opponent="novice")
    Game.objects.update(rolls_left=1, score=700)
    for _time in range(2):
        assert visitor.roll(move=1).state[0] == "finished"
    assert rungs(visitor)["novice"] == (1, 0)


def test_play_takes_no_opponent_at_first_and_then_the_lowest_that_is_not_beaten(visitor, player):
    assert next_opponent(visitor) is None
    finished_game(100, player)
    for opponent in Opponent:
        assert next_opponent(visitor) == opponent
        games = [play(player, opponent, "won") for _win in range(3)]
    assert next_opponent(visitor) == "coach"
    assert visitor.get(games[-1].get_absolute_url()).one("#news") == "Three wins in a row!"
    assert not visitor.get(games[0].get_absolute_url()).all(".run")


def test_play_again_keeps_the_opponent_until_it_is_beaten(visitor, player):
    for expected in ("highs", "highs", "novice"):
        end = visitor.get(play(player, "highs", "won").get_absolute_url())
        assert end.one("form:has(#again) [name=opponent]", "value") == expected


def test_the_home_page_shows_the_run_and_brings_it_up_to_date(visitor, player):
    play(player, "novice", "won")
    home = visitor.get("/")
    assert home.all("main .primary", "id") == ["play"]
    assert home.one("#next-opponent .run") == "Wins in a row: 1 of 3"
    play(player, "novice", "won")
    news = visitor.get(home.one("#waiting", "hx-get"), headers=HTMX)
    assert news.one("#start[hx-swap-oob] .run") == "Wins in a row: 2 of 3"
    assert visitor.submit(home, "#start").one("#pace", "data-opponent") == "novice"
    assert visitor.get("/").one("#play", "href") == player.games.get(status="playing").get_absolute_url()


@pytest.mark.parametrize("opponent", Opponent)
def test_a_player_who_keeps_losing_is_pointed_to_a_lesson(visitor, player, opponent):
    ends = [visitor.get(play(player, opponent, "lost").get_absolute_url()) for _loss in range(3)]
    assert [len(end.all(".to-lesson")) for end in ends] == [0, 0, 1]
    url = ends[-1].one(".to-lesson", "href")
    assert visitor.get(url).one(".topics [aria-current] a", "href") == url


def test_the_ladder_is_private(player):
    game = play(player, "novice", "won")
    assert not Visitor().get(player.get_absolute_url()).all("#ladder")
    shown = Visitor().get(game.get_absolute_url())
    assert shown.one("#outcome") == "Butterfingers loses by 1 point."
    assert not shown.all(".run")


def test_a_merge_keeps_each_opponent_that_either_has_beaten_and_adds_no_runs_up(visitor, player):
    other = naming.new_player()
    for who, opponent, wins in [
        (other, "sixes", 3),
        (player, "highs", 3),
        (other, "pairs", 2),
        (player, "pairs", 1),
    ]:
        for _win in range(wins):
            play(who, opponent, "won")
    merging.merge(other, player)
    assert list(rungs(visitor).values()) == [(0, 0), (3, 1), (2, 0), (3, 1), (0, 0)]


def test_the_download_has_the_ladder_and_each_games_opponent(player):
    play(player, "novice", "won")
    data = json.loads("".join(personal_data.download(Player.objects.get(pk=player.pk))))
    assert data["player"]["ladder"]["novice"]["run"] == 1
    assert (data["games"][0]["opponent"], data["games"][0]["opponent_score"]) == ("novice", NOVICES_SCORE)


def test_the_audit_finds_a_changed_opponents_game_and_an_unearned_run(player):
    game, _is_new = moves.start(player, "Eva", opponent=Opponent.SIXES)
    moves.play(game, game.move, Hold())
    assert not list(ladder.faults_of(game))
    game.opponent_slip = game.opponent_slip[1:]
    assert list(ladder.faults_of(game)) == ["its opponent's slip does not follow from its secret"]
    Player.objects.update(ladder={"coach": {"beaten": True}})
    assert list(ladder.unearned()) == [f"the ladder of {player} needs 3 wins over coach, but has 0"]
