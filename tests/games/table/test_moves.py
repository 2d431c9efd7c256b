"""Any moves at all, legal or not, against the stored game."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.domain import new_games
from games.domain.players import naming
from games.domain.refusals import Refusal
from games.domain.table import moves
from games.models import Game
from games.rules.figures import Figure
from games.rules.position import Accept, Hold
from games.rules.replay import replay
from scores.domain.audit import faults_of
from tests.support.rigging import greedy

MOVES = st.builds(Hold, st.frozensets(st.integers(0, 5))) | st.builds(Accept, st.sampled_from(Figure))


class StoredGame(RuleBasedStateMachine):
    patch = None
    seen_statuses = set()

    @initialize(secret=st.binary(min_size=32, max_size=32))
    def start(self, secret):
        self.patch.setattr(new_games, "new_secret", lambda: secret)
        self.pk = moves.start(naming.new_player(), "Žofie")[0].pk
        self.old_tab = self.game()

    def game(self):
        return Game.objects.get(pk=self.pk)

    def stored(self):
        return Game.objects.values().get(pk=self.pk), self.game().turns()

    def play(self, game, seen, move):
        before = self.stored()
        try:
            moves.play(game, seen, move)
        except Refusal:
            assert self.stored() == before
        else:
            assert self.game().move == seen + 1
            assert self.game().last_move == str(move)

    @rule(move=MOVES, lag=st.sampled_from([0, 0, 0, 1, 2, -1]))
    def any_move(self, move, lag):
        self.play(self.game(), self.game().move - lag, move)

    @rule(times=st.integers(1, 6))
    def sound_moves(self, times):
        for _ in range(times):
            game = self.game()
            self.play(game, game.move, greedy(game.position))

    @rule(move=MOVES)
    def move_on_a_row_read_earlier(self, move):
        if self.old_tab.move + 1 >= self.game().move and str(move) != self.old_tab.last_move:
            self.play(self.old_tab, self.old_tab.move, move)
        self.old_tab = self.game()

    @rule(really=st.integers(0, 9))
    def give_up(self, really):
        if really == 9:
            moves.give_up(self.old_tab)

    @invariant()
    def the_history_replays_to_the_row(self):
        game = self.game()
        assert replay(bytes(game.secret), game.turns()) == game.position
        assert not list(faults_of(game))
        self.seen_statuses.add(game.status)


@pytest.mark.django_db
@pytest.mark.slow
def test_the_history_always_replays_and_a_refused_move_changes_nothing(monkeypatch):
    StoredGame.patch = monkeypatch
    run_state_machine_as_test(StoredGame, settings=settings(max_examples=25, stateful_step_count=40))
    assert StoredGame.seen_statuses == {"playing", "finished", "abandoned"}
