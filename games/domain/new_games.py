"""A game of any mode begins here: with its secret and its first roll."""

import secrets

from games.models import Deal, Game, Mode, Player, Roll
from games.rules.dice import SECRET_BYTES, throw


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def create(player: Player, mode: Mode, deal: Deal | None = None, rival: Game | None = None) -> Game:
    """A game under the player's current name, with its first roll. Call it with the player locked."""
    secret = bytes(deal.secret) if deal and deal.secret else new_secret()
    game = player.games.create(
        nickname=player.nickname,
        folded_nickname=player.folded_nickname,
        masked=player.masked,
        mode=mode,
        deal=deal,
        rival=rival,
        tells_rival=mode == Mode.RANKED and rival is not None and rival.player_id != player.pk,
        secret=secret,
        dice=throw(secret, 1),
    )
    Roll.objects.create(game=game, number=1, dice=game.dice, created_at=game.created_at)
    return game
