import secrets
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.fields import DigitsField, six_faces
from games.rules import dice
from games.rules.figures import Figure
from games.rules.position import ROLLS, Position
from games.rules.replay import Turn

MASK = "***"
# No vowels, so that it spells no word, and nothing that looks like another character.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"


def new_tag() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(6))


def new_slug() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(22))


# These two routes are fixed for good, and a board needs a hundred of them: too many for `reverse`.
def player_url(tag: str) -> str:
    return f"/players/{tag}/"


def game_url(slug: str) -> str:
    return f"/games/{slug}/"


class Player(models.Model):
    tag = models.CharField(_("tag"), max_length=12, unique=True, default=new_tag)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    banned = models.BooleanField(_("banned"), default=False)
    # Both count ranked games only.
    games_started = models.PositiveIntegerField(_("games started"), default=0)
    games_abandoned = models.PositiveIntegerField(_("games abandoned"), default=0)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return f"#{self.tag}"

    def get_absolute_url(self) -> str:
        return player_url(self.tag)

    def last_nickname(self) -> str:
        """The name to offer for the next game."""
        game = self.games.only("nickname", "masked", "player").order_by("-id").first()
        return game.reusable_nickname if game else ""


class Browser(models.Model):
    """One of a player's browsers, known by the hash of the key in its cookie."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    key_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"browser {self.pk}"


class PrivateLink(models.Model):
    """Known by its token's hash. A player has several only after a merge, which keeps each side's."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"link {self.pk}"


class Mode(models.TextChoices):
    RANKED = "ranked", _("ranked")
    PRACTICE = "practice", _("practice")


class Status(models.TextChoices):
    PLAYING = "playing", _("playing")
    FINISHED = "finished", _("finished")
    ABANDONED = "abandoned", _("abandoned")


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

    hidden = models.BooleanField(_("hidden"), default=False)
    masked = models.BooleanField(_("name masked"), default=False)
    # The game was open in a backup that was restored, so its secret may have been shown since.
    restored = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["player", "id"], name="games_of_player"),
            models.Index(fields=["player"], condition=Q(hidden=True) | Q(masked=True), name="moderated"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "mode"], condition=Q(status="playing"), name="one_open_game_per_mode"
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
        return game_url(self.slug)

    @property
    def position(self) -> Position:
        return Position(self.dice, self.rolls_left, self.score, self.accepted)

    @property
    def is_open(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_public(self) -> bool:
        """Others see a game once it has ended, unless it is moderated."""
        return not (self.is_open or self.hidden or self.player.banned)

    @property
    def is_practice(self) -> bool:
        return self.mode == Mode.PRACTICE

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes(self.secret))

    @property
    def revealed_secret(self) -> str | None:
        """The only way by which a secret leaves the server."""
        return None if self.is_open else self.secret.hex()

    @property
    def public_nickname(self) -> str:
        return MASK if self.masked else self.nickname

    @property
    def reusable_nickname(self) -> str:
        return "" if self.masked else self.nickname

    @property
    def duration(self) -> timedelta | None:
        return self.ended_at - self.created_at if self.ended_at else None

    def turns(self) -> list[Turn]:
        return [roll.turn for roll in self.history()]

    def history(self) -> list["Roll"]:
        """The rolls with their figures, up to the position in this row even if the game has moved on."""
        return [roll for roll in self.rolls.all() if roll.number <= self.position.roll_number]


class RollManager(models.Manager["Roll"]):
    def get_queryset(self) -> models.QuerySet["Roll"]:
        """A roll always comes with its figure, also through `prefetch_related("rolls")`."""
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
    """The turns of many games by game id, in one query and without the cost of a model for each roll."""
    turns: dict[int, list[Turn]] = {game.pk: [] for game in games}
    columns = ("game", "number", "held", "dice", "accepted__figure", "accepted__points")
    for game_id, number, held, faces, figure, points in Roll.objects.filter(game__in=games).values_list(
        *columns
    ):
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


class FaceTotal(models.Model):
    """How often a face was thrown in ranked games that have ended. It outlives deleted games."""

    face = models.PositiveSmallIntegerField(primary_key=True)
    count = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.face}: {self.count}"


class BlockedWord(models.Model):
    word = models.CharField(_("word"), max_length=40)
    folded = models.TextField(unique=True, editable=False)

    class Meta:
        verbose_name = _("blocked word")
        verbose_name_plural = _("blocked words")
        ordering = ["folded"]

    def __str__(self) -> str:
        return self.word


class RefusedName(models.Model):
    """A nickname that was masked, kept as a hash so that the refusal outlives the player's data."""

    name_hash = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="refused_names")

    def __str__(self) -> str:
        return self.name_hash


class RateCounter(models.Model):
    """How often a player or an address did something in the hour that began with the first time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.BigIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
