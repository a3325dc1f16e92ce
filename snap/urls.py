"""Every route of the app. Each view module lists its own."""

from snap.views import (
    count,
    exchange,
    games,
    history,
    install,
    play,
    players,
    records,
    rules,
    sessions,
    settings,
    share,
    start,
    taps,
    tv,
)

urlpatterns = [
    *start.urlpatterns,
    *play.urlpatterns,
    *taps.urlpatterns,
    *count.urlpatterns,
    *games.urlpatterns,
    *sessions.urlpatterns,
    *share.urlpatterns,
    *tv.urlpatterns,
    *install.urlpatterns,
    *rules.urlpatterns,
    *history.urlpatterns,
    *records.urlpatterns,
    *players.urlpatterns,
    *settings.urlpatterns,
    *exchange.urlpatterns,
]
