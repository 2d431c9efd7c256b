import sys
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Game
from scores.domain.audit import audit
from scores.domain.audit_totals import faults_of_totals


class Command(BaseCommand):
    help = "Replays every stored game against its secret, row, deal and entry, and recounts the totals."

    def handle(self, *, verbosity: int, **options: Any) -> None:
        games = faulty = 0
        total = Game.objects.count()
        for game, faults in tqdm(audit(), total=total, unit="game", mininterval=1, disable=not verbosity):
            games += 1
            faulty += bool(faults)
            for fault in faults:
                with tqdm.external_write_mode(sys.stderr):
                    self.stdout.write(f"Game {game.slug}: {fault}")
        wrong_totals = 0
        for name, faults in faults_of_totals():
            wrong_totals += 1
            for fault in faults:
                self.stdout.write(f"{name}: {fault}")
        if faulty:
            raise CommandError(f"{faulty} of {games} games do not hold.")
        if wrong_totals:
            raise CommandError(f"Rooms, days or ladders with wrong totals: {wrong_totals}.")
        self.stdout.write(f"All {games} games hold.")
