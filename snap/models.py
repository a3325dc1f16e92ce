"""What is stored. Game numbers, tallies and winners of sessions are derived, never stored."""

import secrets
import uuid
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from snap.rules.house import LEVEL_SHOUTS, SLAPJACK, SNAP, WRONG_CALL, HouseRules
from snap.text.looks import ANIMALS
from snap.text.names import LONGEST_NAME, isolated

LONGEST_KEY = 64
LONGEST_TITLE = 60
# A card count's `Game.seen`. People go on to count a game that they can see has been tapped, so a
# count is stored as if its phone had shown no game, and is asked about any within a minute.
CARD_COUNT_SEEN = 0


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
    # The computer's clock at that revision, in milliseconds: see `clock.next_revision`.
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
    # The options that a person chose for reading it, and which log it is part of.
    reading = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.filename


class Upload(models.Model):
    """A file between its preview and its import, where any server can find it."""

    # Where it is being previewed, unless it is to start a new table.
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="uploads")
    key = models.CharField(max_length=22, default=new_key, unique=True)
    filename = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.filename


class PlayerQuerySet(models.QuerySet["Player"]):
    def unmerged(self) -> "PlayerQuerySet":
        """One row for each person, oldest first: no old names, and none merged into another."""
        return self.filter(merged_into=None).order_by("id")

    def active(self) -> "PlayerQuerySet":
        """The players who have not retired."""
        return self.unmerged().filter(retired=False)


class Player(models.Model):
    """A person at one table or, with `merged_into`, another name for one."""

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


class SessionQuerySet(models.QuerySet["Session"]):
    def playable(self) -> "SessionQuerySet":
        """Those that the play page may show: not removed, added from History or carried over."""
        return self.filter(removed_at=None, added_later=False, carried=False)

    def started_here(self) -> "SessionQuerySet":
        """The playable sessions that were not imported, in the order begun."""
        return self.playable().filter(imported=None).order_by("era", "started_at", "id")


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
    # A score carried over from paper, which is in its seats' `carried_wins`.
    carried = models.BooleanField(default=False)
    # Put on its day from History. It is over, and the play page and its taps pass it by.
    added_later = models.BooleanField(default=False, db_default=False)
    # Sessions are in order of era, then of date. The era goes up when a session follows one that
    # a wrong clock dated in the future, so that the new one still comes last.
    era = models.PositiveIntegerField(default=0, db_default=0)
    started_at = models.DateTimeField(default=timezone.now)
    # When Finish was pressed, and when Carry on last was.
    finished_at = models.DateTimeField(null=True)
    resumed_at = models.DateTimeField(null=True)
    removed_at = models.DateTimeField(null=True)
    imported = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="sessions")

    # The fields that move together when a session is moved.
    TIMES = ("started_at", "finished_at", "resumed_at")

    objects = SessionQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["table", "started_at", "id"], name="sessions_in_order"),
            models.Index(
                fields=["table", "era", "started_at", "id"],
                condition=Q(imported=None, added_later=False),
                name="own_sessions_in_order",
            ),
            models.Index(
                fields=["table", "started_at", "id"],
                condition=Q(added_later=True),
                name="added_sessions_in_order",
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
    def has_count(self) -> bool:
        """Whether a game that ends early goes to whoever holds the most cards."""
        return self.kind in (SNAP, SLAPJACK)

    @property
    def has_pool(self) -> bool:
        """Whether a card count must allow for cards left in the middle of the table."""
        return self.kind == SNAP and self.house_rules.has_pool

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**{rule.name: getattr(self, rule.name) for rule in fields(HouseRules)})


class Seat(models.Model):
    """A player's place in a session. Everyone with a result in a session has a seat in it."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    sitting_out = models.BooleanField(default=False)
    carried_wins = models.PositiveIntegerField(default=0)
    # Seats with the same number are a team.
    side = models.PositiveSmallIntegerField(null=True)
    # Stars towards the session's target. Every seat of a team has the team's.
    head_start = models.PositiveSmallIntegerField(default=0, db_default=0)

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


class GameState(Enum):
    """Whether a game counts and, if not, why. It is stored in `removed_at`, `asking` and `twin`."""

    # In the tally. It has a twin if its phone was asked, and said that it is another game.
    COUNTS = auto()
    # Out of the tally until its phone says whether it is the same game as its twin.
    HELD = auto()
    # Agreed to be the same game as its twin, which counts for both.
    DUPLICATE = auto()
    # Taken back by Undo or Remove. It can be put back.
    UNDONE = auto()


class GameQuerySet(models.QuerySet["Game"]):
    """Filters for each `GameState`, and the updates that move games from one to another."""

    def counting(self) -> "GameQuerySet":
        """The games in their session's tally, even if that session has been removed."""
        return self.filter(removed_at=None)

    def standing(self) -> "GameQuerySet":
        """The games that count, in sessions that have not been removed."""
        return self.counting().filter(session__removed_at=None)

    def held(self) -> "GameQuerySet":
        return self.filter(asking__gt="")

    def counting_or_held(self) -> "GameQuerySet":
        """The games that count, and those that an answer may yet make count."""
        return self.counting() | self.held()

    def duplicates(self) -> "GameQuerySet":
        return self.filter(removed_at__isnull=False, asking="", twin__isnull=False)

    def undone(self) -> "GameQuerySet":
        return self.filter(removed_at__isnull=False, asking="", twin=None)

    def hold(self, *, twin: int, at: datetime, revision: int) -> int:
        """Stop these games counting until their phones say whether they repeat the game `twin`."""
        return self.update(removed_at=at, asking=Asking.SAME, twin=twin, revision=revision)

    def mark_duplicate(self, *, revision: int) -> int:
        """Close the question about these held games: each is the same game as its twin."""
        return self.update(asking="", revision=revision)

    def put_back(self, *, revision: int) -> int:
        """Make these games count because a person said so. Keeping the twin prevents a question."""
        return self.update(removed_at=None, asking="", revision=revision)

    def release(self, *, revision: int) -> int:
        """Make these games count and forget their twins, so that they may be asked about again."""
        return self.update(removed_at=None, asking="", twin=None, revision=revision)

    def undo(self, *, at: datetime) -> int:
        """Take these games back, and drop any question about them."""
        return self.update(removed_at=at, asking="", twin=None)

    def with_keys(self, table: Table, keys: Sequence[str]) -> "GameQuerySet":
        """The table's games that were recorded under any of these keys."""
        # Read first: while PostgreSQL takes its tables for empty, a join of 1,000 takes a minute.
        ids = list(table.receipts.filter(key__in=keys).values_list("game", flat=True))
        return self.filter(pk__in=ids)


class Game(models.Model):
    """One game played. Games sort by `(played_at, id)`."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    played_at = models.DateTimeField()
    pack = models.PositiveSmallIntegerField(null=True)
    pool = models.PositiveSmallIntegerField(null=True)
    # When its result was last corrected or, if it was imported, its session was moved.
    corrected_at = models.DateTimeField(null=True)
    removed_at = models.DateTimeField(null=True)
    imported = models.ForeignKey(
        Import, models.SET_NULL, null=True, related_name="games", db_index=False
    )

    # The rest is how `two_phones` tells one game tapped on two phones from two games.
    # The phone that recorded it. An imported game has none.
    device = models.CharField(max_length=LONGEST_KEY, blank=True)
    # The table's revision on that phone's screen, or CARD_COUNT_SEEN.
    seen = models.PositiveBigIntegerField(default=0)
    # The table's revision when the game last began to count, or was asked or answered about.
    revision = models.PositiveBigIntegerField(default=0)
    # The other phone's game that this one was taken to repeat.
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

    @property
    def state(self) -> GameState:
        if not self.removed_at:
            return GameState.COUNTS
        if self.asking:
            return GameState.HELD
        return GameState.UNDONE if self.twin_id is None else GameState.DUPLICATE

    @property
    def answered(self) -> bool:
        """Whether a person has said if this is the same game as its twin."""
        return self.twin_id is not None and self.state is not GameState.HELD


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
    """Proof that a press with this key has been dealt with, so that a repeat does nothing.

    `game` is the game that it recorded. It is None for any other press, such as Undo, for a tap
    that was cancelled before it arrived, and once the game has been deleted.
    """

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
