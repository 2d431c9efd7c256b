"""What must hold in a room after every act, over random histories. The facts are read from the pages."""

import csv
from collections import Counter
from random import Random

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from games.domain import new_games
from games.models import Game, Player, Room
from tests.games.rooms.history import History
from tests.support.rigging import secret_number
from tests.support.rooms import Guest, tally

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

WEIGHTS = {"move": 8, "finish_all": 4, "next_round": 4, "arrive": 3, "join": 3, "let_time_pass": 2}
WEIGHTS |= dict.fromkeys(["remove", "merge", "make_one", "confirm_claims", "move_on_a_shared_device"], 2)
WEIGHTS |= dict.fromkeys(
    ["say_here", "leave", "readmit", "ban", "delete", "move_today", "close", "season"], 1
)
WEIGHTS |= dict.fromkeys(["strike", "refuse_claim", "rename", "hand_over", "lock", "configure"], 1)
CHANGE_CLOSED_ROUNDS = {"strike", "make_one", "confirm_claims"}


def marks(page, selector):
    """Returns the `data-` attributes of each element, without that prefix."""
    return [
        {name.removeprefix("data-"): value or "" for name, value in node.attributes.items()}
        for node in page.html.css(selector)
    ]


class SeenRound:
    """A round as the room's owner sees it. A former member's tag is ""."""

    def __init__(self, page):
        self.page = page
        self.is_decided = page.one("#room", "data-decided") == "1"
        self.is_closed = page.one("#room", "data-round-status") == "closed"
        self.rows = marks(page, "#standings [data-score]")
        self.placed = [row for row in self.rows if "result" in row and "struck" not in row]
        self.best = max((int(row["score"]) for row in self.placed), default=0)
        has_winner = self.is_decided and len(self.placed) > 1
        self.winning_rows = [row for row in self.placed if has_winner and int(row["score"]) == self.best]
        self.winners = [row.get("member", "") for row in self.winning_rows]
        self.places = {row["result"]: (row.get("rank"), row["score"]) for row in self.rows if "result" in row}


class Inspector:
    def __init__(self, history):
        self.history = history
        self.rounds = {}

    def check(self, act):
        owner = self.history.owner
        room = owner.look()
        latest = int(room.one("#room", "data-round"))
        before, self.rounds = (
            self.rounds,
            {n: SeenRound(owner.look(f"rounds/{n}/")) for n in range(1, latest + 1)},
        )
        for number, seen in self.rounds.items():
            self._each_game_has_one_row_in_its_right_place(number, seen)
            if number in before:
                assert seen.is_decided or not before[number].is_decided
            if number in before and before[number].is_closed and act not in CHANGE_CLOSED_ROUNDS:
                assert seen.places == before[number].places
        self._all_pages_agree_on_who_won(owner, room, self.rounds[latest])
        self._whoever_has_gone_has_no_game_under_way()
        self._whoever_was_removed_stays_out()
        if room.one("#room", "data-kind") == "class":
            self._a_class_keeps_its_ranking_private(owner, room, latest)
        call_command("audit", verbosity=0)

    def _each_game_has_one_row_in_its_right_place(self, number, seen):
        assert len(seen.rows) == len(self.history.games_begun.get(number, ()))
        rivals = seen.placed if seen.is_decided else [row for row in seen.rows if "struck" not in row]
        for row in seen.placed:
            assert int(row["rank"]) == 1 + sum(int(other["score"]) > int(row["score"]) for other in rivals)

    def _all_pages_agree_on_who_won(self, owner, room, latest):
        wall = owner.look("screen/")
        for seen, page in [*((seen, seen.page) for seen in self.rounds.values()), (latest, wall)]:
            assert [row.get("member", "") for row in marks(page, "#podium [data-rank='1']")] == seen.winners[
                :4
            ]
        for seen, page in [*((seen, seen.page) for seen in self.rounds.values()), (latest, room)]:
            assert len(page.all("#headline .listed")) == len(seen.winners[:4])
            assert page.all("#headline bdi") == [
                row["nickname"] for row in seen.winning_rows[:4] if "member" in row
            ]

        wins, totals = self._sums(self.rounds)
        assert {tag: sums for tag, sums in tally(room).items() if any(sums)} == {
            tag: (wins[tag], totals[tag]) for tag in wins | totals if tag
        }
        if room.one("#season", "data-status") == "running":
            wins, _totals = self._sums(
                self.history.room.seasons.latest("number").rounds.values_list("number", flat=True)
            )
            in_table = Counter()
            for row in marks(room, "#season tbody tr"):
                in_table[row.get("member", "")] += int(row["wins"])
            assert in_table == wins
        self._the_results_agree(owner)
        self._the_home_page_agrees(owner)

    def _sums(self, numbers):
        wins, totals = Counter(), Counter()
        for seen in (self.rounds[number] for number in numbers if self.rounds[number].is_decided):
            wins.update(seen.winners)
            for row in seen.placed:
                totals[row.get("member", "")] += int(row["score"])
        return wins, totals

    def _the_results_agree(self, owner):
        closed = [number for number, seen in self.rounds.items() if seen.is_closed]
        lines = owner.look("results/").html.css("#by-round tbody tr")
        for column, number in enumerate(closed[::-1][:12]):
            starred = [line for line in lines if "★" in line.css("td")[column].text()]
            assert sorted(line.attributes.get("data-member", "") for line in starred) == sorted(
                self.rounds[number].winners
            )
        _heading, *rows = csv.reader(owner.look("results.csv").source.splitlines(), delimiter=";")
        assert sorted((int(row[0]), row[4], row[6]) for row in rows) == sorted(
            (number, f"#{row['member']}", row.get("rank", ""))
            for number in closed
            for row in self.rounds[number].rows
            if "member" in row
        )

    def _the_home_page_agrees(self, owner):
        for line in owner.get("/").html.css("[data-room] .result"):
            seen = self.rounds[int(line.text().split()[1].rstrip(":"))]
            assert max(int(each.text().split()[-1]) for each in line.css(".listed")) == seen.best
            assert ("draw" in line.text()) == (len(seen.winners) == len(seen.placed) == 2)

    def _whoever_has_gone_has_no_game_under_way(self):
        present = [guest.player for guest in self.history.present]
        assert not Game.objects.filter(mode="room", status="playing").exclude(player__in=present).exists()

    def _whoever_was_removed_stays_out(self):
        for guest in self.history.removed:
            assert guest.join(self.history.code, who="same", returning=0).status == 403

    def _a_class_keeps_its_ranking_private(self, owner, room, latest):
        pupil = self.history.random.choice(
            [guest for guest in self.history.present if guest is not owner] or [None]
        )
        number = self.history.random.randint(1, latest)
        for visitor in filter(None, [pupil, Guest()]):
            visitor.code = self.history.code
            own = {visitor.tag} if visitor is pupil else set()
            assert [visitor.look(path).status for path in ("results.csv", "register/")] == [403, 403]
            for path, whole in {
                "": room,
                f"rounds/{number}/": self.rounds[number].page,
                "results/": room,
                "screen/": room,
            }.items():
                page = visitor.look(path)
                assert page.status == (403 if self.history.room.locked and not own else 200)
                most = 8 if path == "screen/" else 3
                assert set(page.all("#by-round [data-member]", "data-member")) <= own
                for table in ("#standings", "#tally", "#season"):
                    others = [
                        row for row in marks(page, f"{table} [data-member]") if row["member"] not in own
                    ]
                    assert len(others) <= most
                    assert not {row["member"] for row in others} & self._last_in(whole, table)
                assert not set(page.all("#podium [data-member]", "data-member")) & self._last_in(
                    whole, "#standings"
                )

    def _last_in(self, page, table):
        """Returns the tags of those in last place and of those with none, unless all are equal."""
        rows = marks(page, f"{table} tbody tr")
        merits = {row.get("member", index): self._merit(row, table) for index, row in enumerate(rows)}
        played = [merit for merit in merits.values() if merit is not None]
        last = min(played) if len(set(played)) > 1 else None
        return {tag for tag, merit in merits.items() if merit == last and last is not None}

    def _merit(self, row, table):
        if table == "#standings":
            return int(row["score"]) if "rank" in row else None
        wins, total = int(row["wins"]), int(row["total"])
        return (wins, total) if table == "#tally" else (total, wins)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["friends", "class"])
def test_every_invariant_holds_after_each_act(kind, seed, monkeypatch, settings, moderator):
    random = Random(f"{kind} {seed}")
    settings.KOSTKY_STARTS_PER_HOUR = 0
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(random.randrange(10**9)))
    acts = [*WEIGHTS, *random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=35)]
    random.shuffle(acts)
    with time_machine.travel(timezone.now().replace(2027, 3, 1, 9, 0)) as traveller:
        history = History(random, kind, traveller, moderator)
        inspector = Inspector(history)
        history.keep_it_going()
        for act in ["next_round", *acts]:
            getattr(history, act)(random.choice(history.guests))
            history.keep_it_going()
            inspector.check(act)
        for player in Player.objects.all():
            Guest().become(player).post("/me/delete/", {"confirm": player.tag})
    assert not Room.objects.exists()
