"""What is stored. Game numbers, tallies and winners of sessions are derived, never stored."""

import secrets
import uuid
from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from snap.looks import ANIMALS
from snap.names import LONGEST_NAME, isolated
from snap.rules.house import LEVEL_SHOUTS, SNAP, WRONG_CALL, HouseRules

LONGEST_KEY = 64
LONGEST_TITLE = 60


def new_key() -> str:
    """128 random bits, as 22 characters that are safe in a URL."""
    return secrets.token_urlsafe(16)


class Table(models.Model):
    """A family's or a club's permanent place."""

    uuid = models.UUIDField(default=uuid.uuid4, unique=True)
    name = models.CharField(max_length=LONGEST_TITLE, blank=True)
    zone = models.CharField(max_length=64, default="UTC")
    scorer_key = models.CharField(max_length=22, default=new_key, unique=True)
    watch_key = models.CharField(max_length=22, default=new_key, unique=True)
    revision = models.PositiveBigIntegerField(default=0)
    # The computer's clock at that revision, in milliseconds: see `queries.advance_revision`.
    clock = models.PositiveBigIntegerField(null=True)
    example = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(scorer_key=F("watch_key")), name="links_differ")
        ]

    def __str__(self) -> str:
        return self.title

    @cached_property
    def title(self) -> str:
        """The name it was given, or else its players' names."""
        if self.name:
            return self.name
        names = list(map(isolated, self.players.active().values_list("name", flat=True)))
        if len(names) > 4:
            more = len(names) - 3
            return ngettext("%(names)s & %(more)d more", "%(names)s & %(more)d more", more) % {
                "names": ", ".join(names[:3]),
                "more": more,
            }
        if len(names) > 1:
            return f"{', '.join(names[:-1])} & {names[-1]}"
        return names[0] if names else gettext("Empty table")

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)


class Import(models.Model):
    """One imported file. What it made points here, so that it can be taken back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="imports")
    filename = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)
    # What a person said about how to read it, for the next file with the same headings.
    reading = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.filename


class Upload(models.Model):
    """A file between its preview and its import, where any server can find it."""

    key = models.CharField(max_length=22, default=new_key, unique=True)
    filename = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.filename


class PlayerQuerySet(models.QuerySet["Player"]):
    def unmerged(self) -> "PlayerQuerySet":
        return self.filter(merged_into=None).order_by("id")

    def active(self) -> "PlayerQuerySet":
        return self.unmerged().filter(retired=False)


class Player(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="players", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    name_key = models.TextField()
    animal = models.CharField(max_length=16)
    colour = models.CharField(max_length=16)
    retired = models.BooleanField(default=False)
    # Redirects waiting taps and repeated imports. It always points at an unmerged player.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="aliases")
    imported = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="players")

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "name_key"], name="one_player_per_name"),
            models.CheckConstraint(condition=~Q(name="") & ~Q(name_key=""), name="player_is_named"),
            models.CheckConstraint(condition=~Q(merged_into=F("id")), name="merged_into_another"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def emoji(self) -> str:
        return ANIMALS[self.animal]


class Session(models.Model):
    """One sitting, or a score carried over from paper: seats with wins, and no games."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sessions", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY, default=new_key)
    kind = models.CharField(max_length=LONGEST_TITLE, default=SNAP)
    target = models.PositiveSmallIntegerField(null=True)
    wrong_call = models.CharField(max_length=16, default=HouseRules.wrong_call)
    level_shouts = models.CharField(max_length=16, default=HouseRules.level_shouts)
    turner_calls = models.BooleanField(default=HouseRules.turner_calls)
    speed = models.BooleanField(default=HouseRules.speed)
    pack = models.PositiveSmallIntegerField(default=HouseRules.pack)
    carried = models.BooleanField(default=False)
    # Goes up when a session follows one dated in the future, so that it still comes after it.
    era = models.PositiveIntegerField(default=0, db_default=0)
    started_at = models.DateTimeField(default=timezone.now)
    # When Finish was pressed, and when Carry on last was.
    finished_at = models.DateTimeField(null=True)
    resumed_at = models.DateTimeField(null=True)
    removed_at = models.DateTimeField(null=True)
    imported = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="sessions")

    class Meta:
        indexes = [
            models.Index(fields=["table", "started_at", "id"], name="sessions_in_order"),
            models.Index(
                fields=["table", "era", "started_at", "id"],
                condition=Q(imported=None),
                name="own_sessions_in_order",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "key"], name="one_session_per_key"),
            models.CheckConstraint(condition=~Q(kind=""), name="session_plays_something"),
            models.CheckConstraint(condition=Q(target__gte=1), name="target_can_be_reached"),
            models.CheckConstraint(
                condition=Q(
                    wrong_call__in=list(WRONG_CALL),
                    level_shouts__in=list(LEVEL_SHOUTS),
                    pack__gte=1,
                ),
                name="house_rules_are_known",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind}, {self.started_at:%Y-%m-%d}"

    @property
    def has_pool(self) -> bool:
        return self.kind == SNAP and self.house_rules.has_pool

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{rule.name: getattr(self, rule.name) for rule in fields(HouseRules)})


class Seat(models.Model):
    """Everyone with a result in a session has a seat in it."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    sitting_out = models.BooleanField(default=False)
    carried_wins = models.PositiveIntegerField(default=0)
    # Seats with the same number are a team.
    side = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "player"], name="one_seat_per_player"),
            models.UniqueConstraint(fields=["session", "position"], name="one_player_per_seat"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.position}"


class Asking(models.TextChoices):
    """What a phone still has to answer before its tap is settled."""

    SAME = "same", "Is this the game that another phone recorded?"
    WHO = "who", "Who won it?"


class GameQuerySet(models.QuerySet["Game"]):
    def standing(self) -> "GameQuerySet":
        """The games that count."""
        return self.filter(removed_at=None, session__removed_at=None)

    def with_keys(self, table: Table, keys: Sequence[str]) -> "GameQuerySet":
        return self.filter(receipts__table=table, receipts__key__in=keys)


class Game(models.Model):
    """One game played. Games sort by `(played_at, id)`."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    played_at = models.DateTimeField()
    pack = models.PositiveSmallIntegerField(null=True)
    pool = models.PositiveSmallIntegerField(null=True)
    corrected_at = models.DateTimeField(null=True)
    removed_at = models.DateTimeField(null=True)
    imported = models.ForeignKey(
        Import, models.SET_NULL, null=True, related_name="games", db_index=False
    )

    # How `two_phones` tells one game tapped on two phones from two games: the phone, the
    # revision on its screen, the revision at which the game last began to count or was asked
    # about, and the other phone's game.
    device = models.CharField(max_length=LONGEST_KEY, blank=True)
    seen = models.PositiveBigIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    twin = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    asking = models.CharField(max_length=8, choices=Asking, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["session", "played_at", "id"], name="games_in_order"),
            # Partial, so that an ordinary tap writes to none of these.
            models.Index(
                fields=["session", "removed_at"],
                condition=Q(removed_at__isnull=False),
                name="removed_games",
            ),
            models.Index(
                fields=["imported"], condition=Q(imported__isnull=False), name="imported_games"
            ),
            models.Index(fields=["twin"], condition=Q(twin__isnull=False), name="twinned_games"),
            models.Index(fields=["device"], condition=Q(asking__gt=""), name="open_questions"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(key=""), name="game_has_a_key"),
            models.CheckConstraint(condition=Q(pack__gte=1), name="pack_has_cards"),
            models.CheckConstraint(
                condition=Q(asking="") | Q(asking__in=Asking.values, removed_at__isnull=False),
                name="questioned_game_does_not_count",
            ),
        ]

    def __str__(self) -> str:
        return self.key


class Result(models.Model):
    """One player's part in one game. A game may have one winner, several or none."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="results")
    won = models.BooleanField()
    cards = models.PositiveSmallIntegerField(null=True)
    # Results with the same number played as a team. Partners may change from game to game.
    side = models.PositiveSmallIntegerField(null=True)
    # The import whose file named only the winner, and which took this player to have been there.
    assumed_by = models.ForeignKey(
        Import, models.CASCADE, null=True, related_name="assumed_results", db_index=False
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["assumed_by"], condition=Q(assumed_by__isnull=False), name="assumed_results"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_result_per_player")
        ]

    def __str__(self) -> str:
        return "Won" if self.won else "Played"


class Receipt(models.Model):
    """A key that has been used, by a game, by a game that is gone, or by an Undo."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="receipts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="a_key_counts_once")]

    def __str__(self) -> str:
        return self.key


class TvCode(models.Model):
    """A short code that opens a table's watch page once."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="tv_code")
    code = models.CharField(max_length=8, unique=True)
    expires_at = models.DateTimeField()
    # The visit to `/tv` that spent it, which may press its button again.
    used_by = models.CharField(max_length=LONGEST_KEY, blank=True)

    def __str__(self) -> str:
        return f"Code until {self.expires_at:%H:%M}"
