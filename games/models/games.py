"""A game and its history."""

from datetime import timedelta
from functools import cached_property
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.fields import DigitsField, six_faces
from games.models.deals import Deal
from games.models.ids import new_slug
from games.models.players import MASK, Player
from games.models.rooms import Member
from games.rules import dice
from games.rules.figures import Figure
from games.rules.opponents import Opponent, Outcome
from games.rules.position import ROLLS, Position
from games.rules.replay import Turn


class Mode(models.TextChoices):
    RANKED = "ranked", _("ranked")
    PRACTICE = "practice", _("practice")
    ROOM = "room", _("in a room")
    DAILY = "daily", _("today’s dice")


SOLO_MODES = (Mode.RANKED, Mode.PRACTICE)
"""The modes that a player can start alone, at any time. They have at most one open game of each."""
UNAIDED_MODES = (Mode.RANKED, Mode.ROOM, Mode.DAILY)


class Status(models.TextChoices):
    PLAYING = "playing", _("playing")
    FINISHED = "finished", _("finished")
    ABANDONED = "abandoned", _("abandoned")


class SlipLine(NamedTuple):
    """An accepted figure, and the number of the roll that formed it."""

    number: int
    figure: str
    points: int


class GameQuerySet(models.QuerySet["Game"]):
    def counted(self) -> Self:
        """Leaves out the games that a merge has set aside."""
        return self.filter(counts=True)


class Game(models.Model):
    """A game and its current position. Its rolls and accepted figures replay to this row."""

    slug = models.CharField(_("id"), max_length=32, unique=True, default=new_slug)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="games", db_index=False, verbose_name=_("player")
    )
    nickname = models.TextField(_("nickname"))
    folded_nickname = models.TextField()
    mode = models.CharField(_("mode"), max_length=8, choices=Mode, default=Mode.RANKED)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.PLAYING)
    secret = models.BinaryField(max_length=dice.SECRET_BYTES)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, blank=True, related_name="games")
    # False for one of two games on a deal, after their players have merged.
    counts = models.BooleanField(default=True, db_default=True)
    rival = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # It raced another player's game from its first roll, and that player has not dismissed the news.
    tells_rival = models.BooleanField(default=False, db_default=False)
    # One of the house's programs, or "". It is fixed at the first roll, and such a game has no rival.
    opponent = models.CharField(max_length=8, blank=True, default="", db_default="")
    # The opponent's whole game, written as `slip` is. It tells which rolls pay, so it stays on the server.
    opponent_slip = models.JSONField(default=list, db_default=[], blank=True)

    # A move is stored only if this counter still has the value that the player saw.
    move = models.PositiveSmallIntegerField(default=1)
    last_move = models.CharField(max_length=24, blank=True)
    dice = DigitsField()
    held = DigitsField(default=tuple, blank=True)
    rolls_left = models.PositiveSmallIntegerField(default=ROLLS - 1)
    accepted = models.BooleanField(default=False)
    score = models.PositiveSmallIntegerField(_("score"), default=0)
    # [roll number, figure, points] for each accepted figure, so that the table needs no other row.
    slip = models.JSONField(default=list, blank=True)
    # The `Basics` that its player has yet to learn. It is here so that a move writes no other row.
    untaught = models.PositiveSmallIntegerField(default=0, db_default=0)

    hidden = models.BooleanField(_("hidden"), default=False)
    masked = models.BooleanField(_("name masked"), default=False)
    # The game was open in a backup that was restored, so its secret may have been shown since.
    restored = models.BooleanField(default=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["player", "id"], name="games_of_player"),
            models.Index(fields=["ended_at"], condition=Q(tells_rival=True), name="races"),
            models.Index(fields=["player"], condition=Q(hidden=True) | Q(masked=True), name="moderated"),
            models.Index(
                fields=["player", "score", "id"],
                condition=Q(mode="ranked", status="finished"),
                name="best_games_of_player",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "mode"],
                condition=Q(status="playing", deal__isnull=True),
                name="one_open_game_per_mode",
            ),
            models.UniqueConstraint(
                fields=["player", "deal"],
                condition=Q(deal__isnull=False, counts=True),
                name="one_game_per_deal",
            ),
            models.CheckConstraint(
                condition=Q(opponent="") | Q(rival__isnull=True, deal__isnull=True),
                name="opponent_only_when_alone",
            ),
            models.CheckConstraint(condition=six_faces("dice"), name="game_shows_six_faces"),
            models.CheckConstraint(condition=Q(rolls_left__lt=ROLLS), name="game_has_rolled"),
            models.CheckConstraint(
                condition=Q(status="playing", ended_at__isnull=True)
                | Q(status="finished", ended_at__isnull=False, rolls_left=0)
                | Q(status="abandoned", ended_at__isnull=False, rolls_left__gt=0),
                name="game_status_fits",
            ),
        ]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def position(self) -> Position:
        return Position(self.dice, self.rolls_left, self.score, self.accepted)

    @property
    def is_open(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_sealed(self) -> bool:
        """Whether the secret could still help a move, in this game or in another on the same deal."""
        return self.is_open or (self.deal is not None and self.deal.is_sealed)

    @property
    def is_public(self) -> bool:
        """Whether anyone may see the game: it is no longer sealed, and no moderator has hidden it."""
        return not (self.is_sealed or self.hidden or self.player.banned)

    # Code asks a game what it may do, and never infers that from what it is not.
    # So a new mode can do nothing until it is named here.

    @property
    def is_ranked(self) -> bool:
        """Whether the game counts for the boards, the player's counts and the totals of thrown faces."""
        return self.mode == Mode.RANKED

    @property
    def gives_hints(self) -> bool:
        return self.mode == Mode.PRACTICE

    @property
    def is_solo(self) -> bool:
        """Whether the game can be given up, started again, and played against a rival or an opponent."""
        return self.mode in SOLO_MODES

    @property
    def is_in_room(self) -> bool:
        return self.mode == Mode.ROOM

    @property
    def is_daily(self) -> bool:
        return self.mode == Mode.DAILY

    @property
    def is_practice(self) -> bool:
        """Whether pages call it a practice game. To learn what it may do, ask the properties above."""
        return self.mode == Mode.PRACTICE

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def was_cut_short(self) -> bool:
        """Whether giving up, the close of its deal or a merge ended the game, and not a move."""
        return not self.is_open and not self.position.is_over

    @property
    def opponent_score(self) -> int | None:
        """The opponent's final score. It is None until the game has ended, and in a game with no opponent."""
        if self.is_open or not self.opponent:
            return None
        return sum(SlipLine(*line).points for line in self.opponent_slip)

    @property
    def outcome(self) -> Outcome | None:
        """How a finished game against an opponent went for its player. Any other game has no outcome."""
        if not self.is_finished or self.opponent_score is None:
            return None
        return Opponent(self.opponent).outcome(self.score - self.opponent_score)

    @property
    def counts_for_ladder(self) -> bool:
        return self.is_ranked and bool(self.opponent)

    @property
    def slip_lines(self) -> list[SlipLine]:
        return [SlipLine(*line) for line in self.slip]

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes(self.secret))

    @property
    def revealed_secret(self) -> str | None:
        """The secret in hex, or None while it is sealed. No page may read the secret another way."""
        return None if self.is_sealed else self.secret.hex()

    @property
    def public_nickname(self) -> str:
        return MASK if self.masked else self.nickname

    @property
    def shown_name(self) -> str:
        """What the game's pages call its player. In a room, that is what the room calls them."""
        if not self.is_in_room:
            return self.public_nickname
        return self.member.shown_name if self.member and self.member.name else self.player.public_nickname

    @cached_property
    def member(self) -> Member | None:
        """The player's row in the room that the game is played in, if both still exist.

        Every move in a room asks, so the query is raw, for the reason that `quick_reads` gives.
        """
        query = "SELECT * FROM games_member WHERE room_id = %s AND player_id = %s"
        room_id = self.deal.room_id if self.deal else None
        return next(iter(Member.objects.raw(query, [room_id, self.player_id])), None)

    @property
    def reusable_nickname(self) -> str:
        return "" if self.masked else self.nickname

    @property
    def duration(self) -> timedelta | None:
        """How long the game took. It is never negative, even if the clock was set back meanwhile."""
        return max(self.ended_at - self.created_at, timedelta()) if self.ended_at else None

    def turns(self) -> list[Turn]:
        return [roll.turn for roll in self.history()]

    def history(self) -> list["Roll"]:
        """Returns the rolls with their figures as far as this row, even if the game has moved on since."""
        return [roll for roll in self.rolls.all() if roll.number <= self.position.roll_number]


class RollManager(models.Manager["Roll"]):
    def get_queryset(self) -> models.QuerySet["Roll"]:
        """Reads each roll with its figure, also through `prefetch_related("rolls")`."""
        return super().get_queryset().select_related("accepted")


class Roll(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveSmallIntegerField()
    held = DigitsField(default=tuple, blank=True)
    dice = DigitsField()
    created_at = models.DateTimeField(default=timezone.now)

    objects = RollManager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_roll_per_number"),
            models.CheckConstraint(condition=Q(number__range=(1, ROLLS)), name="roll_number_in_range"),
            models.CheckConstraint(condition=six_faces("dice"), name="roll_shows_six_faces"),
        ]

    def __str__(self) -> str:
        return f"roll {self.number}"

    @property
    def turn(self) -> Turn:
        if not hasattr(self, "accepted"):
            return Turn(self.number, self.held, self.dice)
        return Turn(self.number, self.held, self.dice, Figure(self.accepted.figure), self.accepted.points)


def turns_of(games: list[Game]) -> dict[int, list[Turn]]:
    """Returns the turns of many games by game id, in one query and without making a model of each roll."""
    turns: dict[int, list[Turn]] = {game.pk: [] for game in games}
    columns = ("game", "number", "held", "dice", "accepted__figure", "accepted__points")
    rolls = Roll.objects.filter(game__in=games).values_list(*columns)
    for game_id, number, held, faces, figure, points in rolls:
        turns[game_id].append(Turn(number, held, faces, Figure(figure) if figure else None, points or 0))
    return turns


class AcceptedFigure(models.Model):
    roll = models.OneToOneField(Roll, models.CASCADE, primary_key=True, related_name="accepted")
    figure = models.CharField(max_length=12)
    points = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(figure__in=[figure.value for figure in Figure]), name="figure_is_known"
            )
        ]

    def __str__(self) -> str:
        return f"{self.figure} ({self.points})"
