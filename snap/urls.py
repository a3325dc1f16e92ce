"""Every route, with who may use it and what it costs."""

from django.conf.urls.i18n import i18n_patterns
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from snap.exchange.views import exports as exchange
from snap.exchange.views import importing
from snap.history import views as history
from snap.history.carried_scores import views as carried_scores
from snap.history.corrections import views as games
from snap.history.earlier_games import views as earlier_games
from snap.history.past_session import views as past_session
from snap.play.board import keep
from snap.play.board import views as play
from snap.play.count import views as count
from snap.play.sessions import views as sessions
from snap.play.taps import views as taps
from snap.records import month_views as between_sessions
from snap.records import views as records
from snap.rules import lesson_views as lesson
from snap.rules import views as rules
from snap.tables.dashboards import views as dashboards
from snap.tables.install import views as install
from snap.tables.players import views as players
from snap.tables.settings import views as settings
from snap.tables.share import tv_views as tv
from snap.tables.share import views as share
from snap.tables.start import views as start
from snap.web import language, passphrase
from snap.web.guards import for_everyone, for_scorers, without_link
from snap.web.policy import Policy

# Under a table's scorer link, `/t/<key>/`, or its watch link, `/w/<key>/`.
at_a_table = [
    # Keeping score
    for_everyone("", play.play, "play"),
    for_scorers("tap/", taps.tap, "tap"),
    for_scorers("undo/", taps.undo, "undo"),
    for_scorers("finish/", taps.finish, "finish"),
    for_scorers("carry-on/", taps.carry_on, "carry-on"),
    for_scorers("rematch/", taps.rematch, "rematch"),
    for_scorers("go-back/", taps.go_back, "go-back"),
    for_scorers("answer/", taps.answer, "answer"),
    for_scorers("count/", count.count, "count"),
    for_everyone("month/", between_sessions.month, "month"),
    for_everyone("month/moment/", between_sessions.moment, "recent-moment"),
    for_everyone("revision/", play.revision, "revision"),
    # The server answers this with a stream. Under `runserver`, a 204 tells the page to poll.
    for_everyone("events", play.revision, "events"),
    for_everyone("score.json", dashboards.score, "score"),
    for_everyone("manifest.webmanifest", install.manifest, "manifest"),
    for_everyone("offline.json", install.kept_pages, "kept-pages"),
    # Games
    for_scorers("games/restore/", games.put_all_back, "restore-games"),
    for_scorers("games/<int:game_id>/", games.correct, "game"),
    for_scorers("games/<int:game_id>/remove/", games.remove, "remove-game"),
    for_scorers("games/<int:game_id>/restore/", games.put_back, "restore-game"),
    # Sessions
    for_scorers("session/", sessions.this_session, "this-session"),
    # History and records
    for_everyone("history/", history.sessions, "history"),
    for_scorers("history/removed/", history.sessions, "removed-sessions", removed=True),
    for_scorers("history/add/", earlier_games.add_games, "add-games"),
    for_scorers("history/add/undo/", earlier_games.undo, "undo-added"),
    for_scorers("history/add/players/", earlier_games.choose_players, "add-games-players"),
    for_scorers("sessions/<int:session_id>/move/", earlier_games.move, "move-session"),
    for_everyone("sessions/<int:session_id>/", past_session.session, "session"),
    for_scorers("sessions/<int:session_id>/game/", past_session.rename_game, "rename-game"),
    for_scorers("sessions/<int:session_id>/remove/", past_session.remove, "remove-session"),
    for_scorers("sessions/<int:session_id>/restore/", past_session.restore, "restore-session"),
    for_everyone("sessions/<int:session_id>/moments/", records.moments, "moments"),
    for_everyone("records/", records.table_records, "records"),
    for_everyone("records/<int:player_id>/", records.player_records, "player-records"),
    for_scorers("carry/", carried_scores.carry, "carry"),
    for_scorers("carry/<int:session_id>/", carried_scores.carry, "carried"),
    for_scorers("carry/<int:session_id>/remove/", carried_scores.remove, "remove-carried"),
    # Rules
    for_everyone("rules/", rules.table_rules, "rules"),
    for_everyone("rules/snap/", rules.table_rules, "rules-snap", name="snap"),
    for_everyone("rules/snap/faq/", rules.table_rules, "rules-faq", name="faq"),
    for_everyone("rules/snap/show-me/", lesson.table_lesson, "rules-show-me"),
    for_everyone("rules/slapjack/", rules.table_rules, "rules-slapjack", name="slapjack"),
    # Sharing
    for_everyone("share/", share.share, "share"),
    for_scorers("share/reset-watch/", share.reset_watch_link, "reset-watch-link"),
    for_scorers(
        "share/reset-scorer/",
        share.reset_scorer_link,
        "reset-scorer-link",
        if_gone=share.already_reset,
    ),
    for_scorers("share/tv/", tv.new_code, "new-tv-code"),
    for_scorers("keep/", keep.keep, "keep"),
    # Settings and players
    for_scorers("settings/", settings.settings, "settings"),
    for_scorers(
        "delete/",
        settings.delete,
        "delete-table",
        policy=Policy.LONG_POST,
        if_gone=settings.already_deleted,
    ),
    for_scorers("players/", players.list_players, "players"),
    for_scorers("players/<int:player_id>/", players.edit, "player"),
    for_scorers("players/<int:player_id>/retire/", players.retire, "retire-player"),
    for_scorers("players/<int:player_id>/bring-back/", players.bring_back, "bring-back-player"),
    for_scorers("players/<int:player_id>/merge/", players.merge, "merge-player"),
    for_scorers("players/<int:player_id>/remove/", players.remove, "remove-player"),
    # Import and export
    for_scorers(
        "import/", importing.importing, "import", policy=Policy.TAKES_FILE | Policy.LONG_POST
    ),
    for_scorers(
        "import/<int:batch>/take-back/",
        exchange.take_import_back,
        "take-back",
        policy=Policy.LONG_POST,
    ),
    for_everyone("export.json", exchange.export_json, "export-json", policy=Policy.LONG_GET),
    for_everyone("export.csv", exchange.export_csv, "export-csv", policy=Policy.LONG_GET),
]

# For anybody, with no link.
public = [
    without_link("", start.start_page, "start", policy=Policy.MAKES_TABLE),
    path("forget/", settings.forget, name="forget"),
    without_link(
        "example/",
        start.open_example,
        "example",
        policy=Policy.MAKES_TABLE | Policy.MAKES_EXAMPLE | Policy.LONG_POST,
    ),
    without_link(
        "import/",
        passphrase.required(importing.importing),
        "import-new",
        policy=Policy.MAKES_TABLE | Policy.TAKES_FILE | Policy.LONG_POST,
    ),
    without_link("passphrase/", passphrase.check, "passphrase", policy=Policy.TAKES_PASSPHRASE),
    without_link("tv", tv.tv, "tv", policy=Policy.TAKES_CODE),
    re_path("^[Tt][Vv]/?$", RedirectView.as_view(pattern_name="tv")),
    path("language/", language.choose, name="language"),
    path("sitemap.xml", rules.sitemap, name="sitemap"),
    path("robots.txt", rules.robots, name="robots"),
    path("service-worker.js", install.service_worker, name="service-worker"),
    path("offline.json", install.kept_pages, name="kept-public-pages"),
    path("offline/", install.offline, name="offline"),
]

# For anybody too, with no cookie: in English at these addresses, and under `/es/` and so on.
in_each_language = [
    path("count/", count.count_alone, name="count-alone"),
    path("rules/", RedirectView.as_view(pattern_name="public-snap", query_string=True)),
    path("rules/snap/", rules.public_rules, {"name": "snap"}, "public-snap"),
    path("rules/snap/faq/", rules.public_rules, {"name": "faq"}, "public-faq"),
    path("rules/snap/show-me/", lesson.public_lesson, name="public-show-me"),
    path("rules/slapjack/", rules.public_rules, {"name": "slapjack"}, "public-slapjack"),
]

urlpatterns = [
    path("<link:link>/", include(at_a_table)),
    *public,
    *i18n_patterns(*in_each_language, prefix_default_language=False),
]
