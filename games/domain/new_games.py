"""A game of any mode begins here: with its secret and its first roll."""

import secrets

from games.models import Deal, Game, Mode, Player, Roll
from games.rules.basics import Basics
from games.rules.dice import SECRET_BYTES, throw
from games.rules.opponents import Opponent

GAMES_RECALLED = 20


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def create(
    player: Player,
    mode: Mode,
    deal: Deal | None = None,
    rival: Game | None = None,
    opponent: Opponent | None = None,
) -> Game:
    """Stores a game under the player's current name, with its first roll. Call it with the player locked.

    An opponent plays its whole game now, so that no move has to work any of it out.
    """
    secret = bytes(deal.secret) if deal and deal.secret else new_secret()
    game = player.games.create(
        nickname=player.nickname,
        folded_nickname=player.folded_nickname,
        masked=player.masked,
        mode=mode,
        deal=deal,
        rival=rival,
        tells_rival=mode == Mode.RANKED and rival is not None and rival.player_id != player.pk,
        opponent=opponent.value if opponent else "",
        opponent_slip=opponent.slip(secret) if opponent else [],
        untaught=_untaught(player),
        secret=secret,
        dice=throw(secret, 1),
    )
    Roll.objects.create(game=game, number=1, dice=game.dice, created_at=game.created_at)
    return game


def _untaught(player: Player) -> Basics:
    """Returns the basics that none of the player's latest games has taught them, whatever its mode."""
    untaught = Basics.ALL
    for left in player.games.order_by("-id").values_list("untaught", flat=True)[:GAMES_RECALLED]:
        untaught &= left
    return untaught
