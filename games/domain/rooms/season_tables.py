"""A season's table: worked out from the results while it runs, and stored when it ends."""

from datetime import datetime

from games.domain.rooms.results import scores_by_round
from games.models import Member, Result, Season, SeasonPlace
from games.rules.results import SeasonLine, season_table


def table_of(season: Season) -> list[SeasonLine]:
    if season.is_running:
        return _worked_out(season, _playing_members(season))
    return [place.line for place in season.places.order_by("pk")]


def end(season: Season, moment: datetime) -> None:
    """Stores the season's final table. Call it with the room locked and no round open."""
    _store(season, _worked_out(season, _playing_members(season)))
    season.ended_at = moment
    season.save(update_fields=["ended_at"])


def work_out_again(season: Season, without: Member) -> None:
    """Replaces an ended season's table, after two of its lines have turned out to be one person's."""
    entrants = list(season.places.exclude(member=without).order_by("pk").values_list("member", flat=True))
    season.places.all().delete()
    _store(season, _worked_out(season, entrants))


def _store(season: Season, table: list[SeasonLine]) -> None:
    SeasonPlace.objects.bulk_create(
        SeasonPlace(
            season=season,
            member_id=line.member,
            place=line.place,
            total=line.total,
            wins=line.wins,
            scores=list(line.scores.items()),
            counted=line.counted,
        )
        for line in table
    )


def _playing_members(season: Season) -> list[int]:
    return list(Member.objects.filter(room=season.room_id, plays=True).present().values_list("pk", flat=True))


def _worked_out(season: Season, entrants: list[int]) -> list[SeasonLine]:
    rounds = scores_by_round(Result.objects.filter(round__season=season, round__decided=True))
    return season_table(rounds, season.best, entrants)
