"""A room to which anything can happen. Each public method is one act, done to or by the guest it is given."""

from datetime import timedelta

from games.domain.daily import days
from games.domain.rooms import rounds
from games.domain.table import moves
from games.models import Game, Member
from games.rules.position import Hold
from games.web.players import cookies
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import greedy
from tests.support.rooms import Guest, gathered

NAMES = ["Eva", "eva", "Jan", "Ida", "Šárka", "Petr"]


class History:
    def __init__(self, random, kind, traveller, moderator):
        self.random, self.traveller, self.moderator = random, traveller, moderator
        self.guests = gathered("Ota", kind=kind, dice=random.choice(["same", "own"]))
        self.code = self.guests[0].code
        self.removed = set()
        self.games_begun = {}
        """The ids of each round's games, by the round's number."""

    @property
    def room(self):
        return self.guests[0].room

    @property
    def present(self):
        players = set(self.room.members.present().values_list("player", flat=True))
        return [guest for guest in self.guests if guest.player.pk in players]

    @property
    def owner(self):
        member = self.room.members.present().filter(is_owner=True).first()
        return next((guest for guest in self.guests if member and guest.player == member.player), None)

    def keep_it_going(self):
        """Sees to it that the room has three members and an owner, so that any act can follow."""
        if self.owner is None:
            assert self.room.kind == "class"
            moderation.hand_over(self.room, self.present[0].tag, self.moderator, "It has no owner.")
        while len(self.present) < 3:
            self.owner.act("lock", locked=0)
            self.arrive(None)

    # Coming and going.

    def arrive(self, _guest):
        guest = Guest(self.random.choice(NAMES))
        page = guest.join(self.code, returning=self.random.choice([0, 1]))
        assert page.status == (403 if self.room.locked else 200)
        if page.status == 200:
            self.guests.append(guest)

    def join(self, guest):
        may_join = guest in self.present or not (
            self.room.locked or guest.player.banned or guest in self.removed
        )
        assert guest.join(self.code, who="same", returning=0).status == (200 if may_join else 403)

    def say_here(self, guest):
        assert guest.act("here").status == (200 if guest in self.present else 403)

    def leave(self, guest):
        was_a_class_owner = guest is self.owner and self.room.kind == "class"
        guest.leave()
        assert (self.owner is None) == was_a_class_owner

    def remove(self, guest):
        if guest in self.present and guest is not self.owner:
            assert self.owner.act("remove", player=guest.tag).status == 200
            self.removed.add(guest)

    def readmit(self, _guest):
        for guest in [guest for guest in self.guests if guest in self.removed][:1]:
            assert self.owner.act("readmit", player=guest.tag).status == 200
            self.removed.remove(guest)

    def ban(self, guest):
        moderation.decide(Action.UNBAN if guest.player.banned else Action.BAN, [guest.player], None, "No.")

    def delete(self, guest):
        guest.delete_data()
        self.guests.remove(guest)
        self.removed.discard(guest)

    def merge(self, guest):
        into = self.random.choice(self.guests)
        if into is guest or guest.player.banned or into.player.banned:
            return
        is_removed = {guest, into} & self.removed and self.owner not in (guest, into)
        guest.merge_into(into)
        self.guests.remove(guest)
        self.removed -= {guest, into}
        self.removed |= {into} if is_removed else set()

    # Playing.

    def move(self, guest):
        game = self._game_of(guest)
        for _move in range(self.random.choice([0, 4, 40, 40]) if game else 0):
            if game.is_open:
                is_careless = game.rolls_left and self.random.random() < 0.1
                moves.play(game, game.move, Hold() if is_careless else greedy(game.position))

    def finish_all(self, _guest):
        for guest in self.present:
            if guest is not self.owner or self.room.kind == "friends":
                self.move(guest)

    def move_on_a_shared_device(self, guest):
        """Rolls at the guest's table, in a browser whose current player is someone else.

        The move must be stored in that game, and in no other.
        """
        other = self.random.choice(self.guests)
        game, _others_game = self._game_of(guest), self._game_of(other)
        if game is None or not Game.objects.filter(pk=game.pk, status="playing", rolls_left__gt=1).exists():
            return
        tablet = Guest()
        tokens = [each.client.cookies[cookies.COOKIE].value for each in (other, guest)]
        tablet.client.cookies.load({cookies.COOKIE: tokens[0], cookies.LIST_COOKIE: ".".join(tokens)})
        before = dict(Game.objects.values_list("pk", "move"))
        assert tablet.submit(tablet.get(game.get_absolute_url()), "#roll-form").status == 200
        assert dict(Game.objects.values_list("pk", "move")) == before | {game.pk: before[game.pk] + 1}

    def move_today(self, guest):
        game = days.play(guest.player)
        while game.is_open:
            moves.play(game, game.move, greedy(game.position))

    def _game_of(self, guest):
        page = guest.act("play")
        if not page.one("#game"):
            assert page.status == (409 if guest in self.present else 403)
            return None
        game = Game.objects.get(slug=page.response.request["PATH_INFO"].split("/")[2])
        self.games_begun.setdefault(game.deal.number, set()).add(game.slug)
        return game

    def let_time_pass(self, _guest):
        self.traveller.shift(timedelta(minutes=self.random.choice([3, 30, 115, 60 * 24, 60 * 24 * 8])))

    # What the owner does.

    def next_round(self, _guest):
        minutes = self.random.choice(["", 10, rounds.LONGEST_LIMIT])
        assert self.owner.next_round(confirm=1, minutes=minutes).status == 200

    def close(self, _guest):
        assert self.owner.close().status == 200

    def season(self, _guest):
        number = self.room.seasons.count()
        if self.room.seasons.filter(ended_at=None).exists():
            page = self.owner.act("season/end", season=number, confirm=1)
        else:
            page = self.owner.act(
                "season", rounds=3, after=number, days=self.random.choice(["", 2]), confirm=1
            )
        assert page.status == 200

    def strike(self, _guest):
        page = self.owner.look(f"rounds/{self.random.randint(1, self.room.rounds.count())}/")
        for row in self.random.sample(rows := page.html.css("[data-result]"), min(1, len(rows))):
            struck = int("data-struck" not in row.attributes)
            assert self.owner.act("strike", result=row.attributes["data-result"], struck=struck).status == 200

    def make_one(self, _guest):
        stays, goes = self.random.sample(self.present, 2)
        page = self.owner.act("same", player=stays.tag, was=goes.tag, confirm=1)
        assert page.status == (422 if goes is self.owner else 200)

    def confirm_claims(self, _guest):
        assert self.owner.act("same", all=1).status == 200

    def refuse_claim(self, guest):
        assert self.owner.act("same", player=guest.tag, refuse=1).status == (
            200 if guest in self.present else 404
        )
        assert not Member.objects.filter(player=guest.player, claims__isnull=False).exists()

    def rename(self, guest):
        name = f"Žák {self.random.randrange(10**6)}"
        if self.room.kind == "class" and guest in self.present:
            assert self.owner.act("rename", player=guest.tag, name=name).status == 200
        else:
            guest.post("/me/name/", {"nickname": name})

    def hand_over(self, _guest):
        assert self.owner.act("owner", player=self.random.choice(self.present).tag).status == 200

    def lock(self, _guest):
        assert self.owner.act("lock", locked=int(not self.room.locked)).status == 200

    def configure(self, _guest):
        choices = {"plays": [0, 1], "dice": ["same", "own"], "kind": ["friends", "class"]}
        setting = self.random.choice(list(choices))
        assert self.owner.act("settings", **{setting: self.random.choice(choices[setting])}).status == 200
