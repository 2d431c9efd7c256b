"""What a class keeps from its pupils and from strangers."""

import pytest

from tests.support.rooms import Guest, gathered, places, play_round, standings, tally

pytestmark = pytest.mark.django_db
NAMES = ["Adam", "Bára", "Cyril", "Dana", "Emil", "Filip"]


@pytest.fixture
def ranked():
    """A season's first round has closed, with the pupils in the order of their names."""
    teacher, *pupils = gathered("Učitelka", *NAMES, kind="class")
    teacher.act("season", rounds=3, after=0)
    for place, pupil in enumerate(pupils):
        pupil.score(600 - 100 * place)
    return teacher, pupils


@pytest.mark.slow
def test_a_pupil_sees_the_first_three_and_their_own_line_and_a_stranger_the_first_three(ranked):
    teacher, pupils = ranked
    emil, stranger = pupils[4], Guest()
    stranger.code = teacher.code
    for visitor, shown in {teacher: pupils, emil: [*pupils[:3], emil], stranger: pupils[:3]}.items():
        tags = [pupil.tag for pupil in shown]
        room, one_round, results = (visitor.look(path) for path in ("", "rounds/1/", "results/"))
        assert standings(room, "member") == standings(one_round, "member") == list(tally(room)) == tags
        for page in (room, results):
            assert page.all("#season [data-member]", "data-member") == tags
        for page in (room, one_round, results, visitor.get("/")):
            for pupil in set(pupils) - set(shown):
                assert not any(word in page.source for word in (pupil.nickname, pupil.tag, pupil.url))
    assert emil.look("results/").all("#by-round tbody tr") == ["Emil 200"]
    assert [guest.look("results.csv").status for guest in (teacher, emil, stranger)] == [200, 403, 403]


def test_in_a_small_class_the_last_is_not_among_the_first_three():
    teacher, adam, bara = gathered("Učitelka", "Adam", "Bára", kind="class")
    play_round(teacher, {adam: 200, bara: 100})
    for page in (adam.look(), adam.look("rounds/1/"), adam.get("/"), adam.get(adam.url)):
        assert "Bára" not in page.source
    assert places(bara.look()) == [(1, "Adam", 200), (2, "Bára", 100)]


def test_a_pupils_phone_shows_no_standings_until_the_round_closes():
    teacher, adam, bara, cyril = gathered("Učitelka", "Adam", "Bára", "Cyril", kind="class")
    teacher.next_round(minutes=10)
    bara.score(200)
    assert adam.play().one("#place .countdown")
    assert not adam.roll().all("#standings")
    adam.score(100)
    table = adam.get(adam.url)
    assert not table.all("#standings, nav")
    assert table.all("#to-class a", "href") == [f"/rooms/{teacher.code}/", adam.url]
    for page in (adam.look(), adam.look("rounds/1/")):
        assert places(page) == [(None, "Adam", 100)]
    assert "Bára" not in adam.get("/").source
    cyril.score(50)
    assert adam.poll(table).one("#standings") == "2nd of 3"


def test_the_wall_leads_to_the_ranking_and_the_key_only_past_a_warning(ranked):
    teacher, _pupils = ranked
    wall = teacher.look("screen/")
    private = [f"/rooms/{teacher.code}/register/", f"/rooms/{teacher.code}/", "/me/link/"]
    assert wall.all("#projector-warning ~ p a", "href") == private
    assert [link for link in wall.all("a", "href") if link in private] == private
    assert "Filip" not in teacher.act("rounds", after=1, minutes=99, back="screen").source
    assert "Filip" not in teacher.look("rounds/9/lesson/").source


def test_opening_a_class_to_friends_says_first_that_everyone_will_see_all_results(ranked):
    teacher, pupils = ranked
    assert pupils[0].act("settings", kind="friends", ask=1).status == 403
    question = teacher.submit(teacher.look(), "#kind-form")
    assert question.status == 409
    assert "will see all results" in question.alert
    assert len(standings(pupils[0].look(), "member")) == 3
    teacher.submit(question, "main form")
    assert len(standings(pupils[0].look(), "member")) == 7
