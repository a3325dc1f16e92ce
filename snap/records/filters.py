"""Which records an address asks for, and the links to the others."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from snap.models import Table
from snap.records import standings
from snap.records.standings import Standings

# These keep the page small, however many games and years a table has.
FEW_FILTERS, MOST_FILTERS = 5, 100


@dataclass(frozen=True)
class Filter:
    """With no year it is all time, and with no game all games."""

    game: str = ""
    year: int | None = None
    month: int | None = None

    @property
    def query(self) -> str:
        """It always names the year, because a bare address opens on the latest month."""
        values = asdict(self) | {"year": self.year or "all"}
        return urlencode({name: value for name, value in values.items() if value})

    @property
    def period(self) -> str:
        if self.year and self.month:
            return date_format(date(self.year, self.month, 1), "YEAR_MONTH_FORMAT")
        return str(self.year or _("All time"))

    @property
    def all_time(self) -> "Filter":
        return Filter(self.game)

    @property
    def over(self) -> bool:
        today = timezone.localdate()
        return bool(self.year and (self.year, self.month or 12) < (today.year, today.month))


class FilterLink(NamedTuple):
    label: str
    query: str
    chosen: bool = False


class FilterForm(forms.Form):
    """What makes no sense is left out."""

    game = forms.CharField(required=False, max_length=100)
    year = forms.IntegerField(required=False, min_value=1000, max_value=8999)
    month = forms.IntegerField(required=False, min_value=1, max_value=12)
    more = forms.CharField(required=False, max_length=10)
    page = forms.IntegerField(required=False)

    def __init__(self, query: QueryDict, *, table: Table, latest_month: bool = False) -> None:
        """With `latest_month`, an address that asks for nothing gets the latest month played."""
        super().__init__(query)
        self.full_clean()
        self.table = table
        self.kinds, self.months = standings.kinds_and_months(table)
        self.today = timezone.localdate(timezone=table.tzinfo)
        self.latest = next((month for month in self.months if month <= self.today), None)
        game, year, month = map(self.cleaned_data.get, ("game", "year", "month"))
        self.chosen = Filter(game or "", year, year and month)
        if latest_month and self.latest and self.fields.keys().isdisjoint(query):
            self.chosen = Filter("", self.latest.year, self.latest.month)

    def standings(self) -> Standings:
        chosen = self.chosen
        return standings.count(self.table, kind=chosen.game, year=chosen.year, month=chosen.month)

    def usual_periods(self) -> list[FilterLink]:
        """The latest month and year, and all time."""
        all_time, month = self._period(None), self.latest
        if month is None:
            return [all_time]
        name = _("This month") if month == self.today.replace(day=1) else date_format(month, "F")
        return [self._period(month.year, month.month, name), self._period(month.year), all_time]

    def others(self) -> dict[str, list[FilterLink]]:
        """Every other choice, under its heading."""
        games = [self._game(kind, kind) for kind in self.kinds[:MOST_FILTERS]]
        months = [self._period(month.year, month.month) for month in self.months[:MOST_FILTERS]]
        played_in = list(dict.fromkeys(month.year for month in self.months))
        years = [self._period(year) for year in played_in[:MOST_FILTERS]]
        groups = {}
        if self.chosen.game or len(games) > 1:
            every_game = self._game(_("All games"), "")
            groups[_("Game")] = [every_game, *self._few("game", games, _("More games…"))]
        if len(months) > 1:
            groups[_("Month")] = self._few("month", months, _("More months…"))
        if len(years) > 1:
            groups[_("Year")] = self._few("year", years, _("More years…"))
        return groups

    def _few(self, name: str, links: list[FilterLink], more: str) -> list[FilterLink]:
        if self.cleaned_data.get("more") == name or len(links) <= FEW_FILTERS + 1:
            return links
        chosen = [link for link in links[FEW_FILTERS:] if link.chosen]
        return [*links[:FEW_FILTERS], *chosen, FilterLink(more, f"{self.chosen.query}&more={name}")]

    def _game(self, label: str, game: str) -> FilterLink:
        other = Filter(game, self.chosen.year, self.chosen.month)
        return FilterLink(label, other.query, other == self.chosen)

    def _period(self, year: int | None, month: int | None = None, label: str = "") -> FilterLink:
        other = Filter(self.chosen.game, year, month)
        return FilterLink(label or other.period, other.query, other == self.chosen)
