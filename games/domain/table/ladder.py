"""Keeps each player's ladder, which is stored in their row. Whoever changes one must lock that row first."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from games.models import Game, Mode, Player, Status
from games.rules.ladder import WINS_TO_BEAT, Rung, lowest_unbeaten
from games.rules.opponents import Opponent, Outcome


def rungs_of(player: Player) -> dict[Opponent, Rung]:
    """Returns where the player stands with each opponent, from the weakest up. It costs no query."""
    return {opponent: Rung(**player.ladder.get(opponent, {})) for opponent in Opponent}


def next_opponent(player: Player) -> Opponent | None:
    """Returns the opponent that Play takes. A first game has none."""
    if not player.ladder and not player.games.exclude(status=Status.PLAYING).exists():
        return None
    return lowest_unbeaten(rungs_of(player))


def opponent_after(game: Game) -> Opponent:
    """Returns the opponent that Play again takes: the same one, until it has been beaten."""
    rungs = rungs_of(game.player)
    if game.opponent and not rungs[Opponent(game.opponent)].beaten:
        return Opponent(game.opponent)
    return lowest_unbeaten(rungs)


def record(game: Game) -> None:
    """Counts a ranked game against an opponent that has just ended."""
    game.player.refresh_from_db(fields=["ladder"])
    rungs = rungs_of(game.player)
    opponent = Opponent(game.opponent)
    rungs[opponent] = rungs[opponent].after(won=game.outcome is Outcome.WON)
    _store(game.player, rungs)


def merge(source: Player, target: Player) -> None:
    """Gives the target every opponent that either player has beaten, and the longer of each two runs."""
    source.refresh_from_db(fields=["ladder"])
    target.refresh_from_db(fields=["ladder"])
    sources = rungs_of(source)
    _store(
        target, {opponent: rung.merged_with(sources[opponent]) for opponent, rung in rungs_of(target).items()}
    )


def _store(player: Player, rungs: Mapping[Opponent, Rung]) -> None:
    player.ladder = {opponent.value: asdict(rung) for opponent, rung in rungs.items() if rung != Rung()}
    player.save(update_fields=["ladder"])


def faults_of(game: Game) -> Iterator[str]:
    """Plays the opponent's game again, for the audit. No message tells what that game holds."""
    if not game.opponent:
        return
    if game.opponent not in list(Opponent):
        yield f"it has the unknown opponent {game.opponent}"
    elif game.opponent_slip != Opponent(game.opponent).slip(bytes(game.secret)):
        yield "its opponent's slip does not follow from its secret"


def unearned() -> Iterator[str]:
    """Names, for the audit, each run or beaten opponent for which the player has too few wins."""
    for pk in list(Player.objects.exclude(ladder={}).values_list("pk", flat=True)):
        # One query reads the ladder with the games, so a game that ends meanwhile is in both or in neither.
        finished = Game.objects.filter(player=pk, mode=Mode.RANKED, status=Status.FINISHED)
        columns = ("mode", "status", "score", "opponent", "opponent_slip", "player__tag", "player__ladder")
        games = list(finished.select_related("player").only(*columns))
        player = games[0].player if games else Player.objects.filter(pk=pk).first()
        for opponent, rung in rungs_of(player).items() if player else ():
            wins = sum(game.opponent == opponent and game.outcome is Outcome.WON for game in games)
            needed = max(rung.run, WINS_TO_BEAT if rung.beaten else 0)
            if wins < needed:
                yield f"the ladder of {player} needs {needed} wins over {opponent}, but has {wins}"
