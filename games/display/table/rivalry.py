"""A game beside its rival: the pace while it runs, and who won."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.points import in_words
from games.domain.table import rivals
from games.models import Game, Player
from games.rules.pace import last_roll_shown, pace


def lead_in_words(lead: int) -> str:
    if lead > 0:
        words = _("%(gap)d ahead.")
    elif lead < 0:
        words = _("%(gap)d behind.")
    else:
        words = _("Neck and neck.")
    return words % {"gap": abs(lead)}


@dataclass
class Rivalry:
    game: Game
    rival: Game
    viewer: Player | None

    @cached_property
    def is_own_game(self) -> bool:
        return self.rival.player_id == self.game.player_id

    @property
    def friends_game(self) -> Game | None:
        """The rival, unless it is the player's own."""
        return None if self.is_own_game else self.rival

    @property
    def label(self) -> str:
        if not self.is_own_game:
            return self.rival.public_nickname
        return _("Pace") if self.game.is_open else _("Best")

    @cached_property
    def score(self) -> int:
        """The rival's pace, and in the end their total."""
        if not self.game.is_open:
            return self.rival.score
        return pace(self.rival.slip, last_roll_shown(self.game.position))

    @property
    def lead(self) -> int:
        return self.game.score - self.score

    @property
    def gap(self) -> int:
        return abs(self.lead)

    @property
    def progress(self) -> str:
        return lead_in_words(self.lead)

    @property
    def target(self) -> str:
        words = _("Your best: %(points)d.") if self.is_own_game else _("Target: %(points)d.")
        return words % {"points": self.rival.score}

    @property
    def winner(self) -> Game | None:
        if not self.lead:
            return None
        return self.game if self.lead > 0 else self.rival

    @property
    def viewer_has_won(self) -> bool:
        return bool(self.winner and self.viewer and self.winner.player_id == self.viewer.pk)

    @property
    def has_outcome(self) -> bool:
        """Whether the end says who won. A practice game is not measured against the player's own best."""
        return not (self.is_own_game and self.game.gives_hints)

    @property
    def outcome(self) -> str:
        if self.is_own_game:
            words = self._against_own_best
        elif self.viewer_has_won:
            words = _("You win by %(gap)s!")
        elif self.winner:
            words = _("%(name)s wins by %(gap)s.")
        else:
            words = _("It’s a draw.")
        name = isolated(self.winner.public_nickname) if self.winner else ""
        return words % {"gap": in_words(self.gap), "name": name}

    @property
    def _against_own_best(self) -> str:
        if self.lead > 0:
            return _("That beats your best by %(gap)s.")
        return _("%(gap)s short of your best.") if self.lead else _("That equals your best.")

    @property
    def is_viewers_rematch(self) -> bool:
        """Whether the viewer is the one who was raced, and can now race back."""
        return bool(self.viewer and self.rival.player_id == self.viewer.pk)

    @property
    def challenge(self) -> str:
        """The sentence that Share adds about the rival. It can go to anyone, so the rival must be public."""
        if self.is_own_game or not self.rival.is_public:
            return ""
        words = _("%(name)s has %(points)d. A rematch?")
        return words % {"name": isolated(self.rival.public_nickname), "points": self.rival.score}


def rivalry_of(game: Game, viewer: Player | None) -> Rivalry | None:
    """Returns the game beside its rival, or None if it has no rival that the viewer may see.

    The rival is read by a query of its own. A join would cost as much, and in every game.
    """
    try:
        rival = game.rival
    except Game.DoesNotExist:  # It was deleted since the game was read.
        return None
    if rival is None or not (game.is_open or game.is_finished) or not rivals.may_race(rival, viewer):
        return None
    is_mine = viewer is not None and viewer.pk == game.player_id
    if rival.player_id == game.player_id and not is_mine:
        return None  # Racing oneself is nobody else's news.
    return Rivalry(game, rival, viewer)
