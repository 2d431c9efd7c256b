from typing import Any

from django.core.management import BaseCommand

from scores.boards import derived
from scores.models import Entry


class Command(BaseCommand):
    help = "Derives the boards, the queue and the players' totals anew from the entries."

    def handle(self, **options: Any) -> None:
        derived.rebuild()
        self.stdout.write(f"Rebuilt the boards from {Entry.objects.count()} entries.")
