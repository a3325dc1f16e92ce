"""What a spreadsheet does not say for certain is asked, and the answer is then followed."""

import pytest

from tests.exchange.bringing import bring, days, games, offer, read, winners, workbook

ONE_EACH = "Mia* Ben, Mia Ben*"
DAY = "2026-03-14"


def asked(content, **said):
    """The open questions, with `meanings` replaced by the word that each is about."""
    questions = read(content, asking=True, **said).unanswered
    return [it.word if it.option == "meanings" else f"--{it.option}" for it in questions]


@pytest.mark.parametrize(
    "text",
    [
        # Headings that we do not know, or none.
        "Voittaja / Mia / Ben / Mia",
        f"{DAY},Mia / {DAY},Ben",
        f"{DAY},Mia,30,Ben,22 / {DAY},Mia,20,Ben,32",
        "Left,Right,Winner / Mia,Ben,Mia / Mia,Ben,Ben",
        # A column that would be passed over may matter.
        "Winner,Häviäjä / Mia,Ben / Mia,Ben",
        "Winner,Loser,With / Mia,Ben,Al / Al,Mia,Ben",
        "Winner,Loser,Times / Mia,Ben,3",
        "Winner,Loser,How / Mia,Ben,mate / Mia,Ben,draw",
        "Winner,Players / Mia,Mia,Ben",
        "Match,Winner / Mia v Ben,Mia / Al v Ben,Al",
        f"Week,Winner / {DAY},Mia",
        f"Timestamp,Date,Winner / {DAY},2026-03-01,Mia",
        "Game,Player,Team,Score / 1,Mia,A,3 / 1,Ben,A,2 / 1,Al,B,1",
        "Player 1,Score 1,Player 2,Score 2,Pens / Mia,1,Ben,1,4-3",
        # The headings may not be players.
        "Whom,Victory,Defeat / Mia,1,0 / Ben,0,1",
        "Mia,Ben,Fun / 1,0,yes / 0,1,yes",
        "Mia,Ben,Winner / 30,22,Mia",
        ",Mia,Ben,Al / Mia,-,W,L / Ben,L,-,W / Al,W,L,-",
        # The sides are not certain.
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 / Mia,Al,Ben,Jo,3,1",
        "Player,Opponent 1,Opponent 2,Result / Mia,Ben,Al,L",
        "Player 2,Player 1,Result / Mia,Ben,W",
        "Player,Partner,Result / Mia,Ben,W",
        "Player,Opponent,Points / Mia,Ben,2 / Mia,Ben,1",
        "Winner,Players / Mia,Mia; Ben / Ben,",
        "Player 1,Player 2,Winner / Mia,Ben,Mia / Ben,,Ben",
        # Nothing says which rows are one game.
        f"Date,Player,Result / {DAY},Mia,W / {DAY},Ben,L",
        "Round,Name,Score / 1,Mia,5 / 1,Ben,2",
        f"Date,Player,Opponent,Result / {DAY},Mia,Ben,W / {DAY},Ben,Mia,L",
        # A name or a number may hold more than it seems to.
        "Winner / Mia x2 / Ben",
        "Winner / Mia 3 / Ben 2",
        "Winner,Loser / Mia (30),Ben (22)",
        "Player 1,Score 1,Player 2,Score 2 / Mia,1.250,Ben,900",
    ],
)
def test_roles_that_are_not_sure_are_proposed_and_stand_once_confirmed(text):
    assert asked(text) == ["--columns"]
    proposed = read(text, asking=True)
    assert read(text, columns=tuple(proposed.roles.split(","))).games == proposed.games != []


@pytest.mark.parametrize(
    ("text", "meanings", "expected"),
    [
        ("Player,Opponent,Result / Mia,Ben,W / Mia,Ben,T", {"t": "draw"}, "Mia* Ben, Mia Ben"),
        ("Player,Opponent,Result / Mia,Ben,+ / Mia,Ben,-", {"+": "win", "-": "loss"}, ONE_EACH),
        ("Mia,Ben / V,D / D,V", {"v": "win", "d": "loss"}, ONE_EACH),
        ("Mia,Ben / W,x / x,W", {"x": "loss"}, ONE_EACH),
        ("Mia,Ben,H / Mia,Ben,A", {"h": "first", "a": "second"}, ONE_EACH),
        ("Home,Away,Winner / Mia,Ben,0 / Mia,Ben,1", {"0": "first", "1": "second"}, ONE_EACH),
        ("Winner / Mia / rained off / Ben", {"rained off": "skip"}, ONE_EACH),
        ("Winner / March / Mia / Ben", {"march": "skip"}, ONE_EACH),
        ("Home,Away,Result / Mia,Ben,3-1 / Mia,Ben,0-0", {"0-0": "skip"}, "Mia* Ben"),
        ("Home,Away,Result / Mia,Ben,3-1 / Mia,Ben,0:0", {"0-0": "draw"}, "Mia* Ben, Mia Ben"),
        ("P1,Score 1,P2,Score 2 / Mia,3,Ben,1 / Mia,0,Ben,0", {"0-0": "skip"}, "Mia* Ben"),
        ("Winner / Mia / Ben / ```", {"```": "skip"}, ONE_EACH),
        ("Winner / Mia / B", {"b": "name"}, "Mia* B, Mia B*"),
        ("Winner,Loser / Mia,Ben / Mia,bye", {"bye": "skip"}, "Mia* Ben"),
        ("Game,Winner / 1,Mia / 2, / 3,Ben", {"": "skip"}, ONE_EACH),
        ("Player 1,Player 2,Winner / Mia,Ben,", {"": "draw"}, "Mia Ben"),
        ("Home,Score,Away,Score / Mia,1,Ben,0 / Mia,,Ben,", {"": "skip"}, "Mia* Ben"),
        ("Player 1,Player 2,Winner / Mia,Ben,Mia / Mia,Ben,Bne", {"bne": "second"}, ONE_EACH),
        ("MiaScore,BenScore,AlScore / 3,2,DNF / 2,5,1", {"dnf": "absent"}, f"{ONE_EACH} Al"),
        ("Game,Player,Result / 1,Mia,G / 1,Ben,L", {"g": "win"}, "Mia* Ben"),
        ("Winner,Loser,Draw / Mia,Ben,agreed", {"agreed": "draw"}, "Mia Ben"),
    ],
)
def test_a_value_with_no_certain_meaning_is_asked_about(text, meanings, expected):
    assert asked(text) == list(meanings)
    assert games(read(text, meanings=meanings)) == expected


def test_a_question_about_a_value_shows_its_row_and_who_would_have_won():
    [question] = read("Player,Opponent,Result / Mia,Ben,T", asking=True).unanswered
    assert (question.text, question.hint) == ("What does “T” mean?", "Row 2: Mia | Ben | T")
    hints = {answer.value: answer.hint for answer in question.answers}
    assert hints == {"win": "Mia beat Ben", "loss": "Ben beat Mia", "draw": "", "skip": ""}


def test_a_meaning_that_was_given_overrules_the_usual_one():
    assert games(read("Mia,Ben / L,W / W,L", meanings={"l": "win", "w": "loss"})) == ONE_EACH


@pytest.mark.parametrize(
    ("answer", "won"),
    [("highest", [2, 0]), ("lowest", [0, 2]), ("wins", [6, 2]), ("totals", [4, 1])],
)
def test_bare_numbers_are_asked_about_with_who_the_players_would_be(answer, won):
    text = "Mia,Ben / 2,1 / 4,1"
    question = read(text, asking=True).unanswered[0]
    assert question.text == "What do numbers such as “2, 1” mean?"
    assert question.hint == "The players would be Mia and Ben."
    assert [games(read(text, numbers=answer)).count(it) for it in ("Mia*", "Ben*")] == won


@pytest.mark.parametrize(
    "text",
    [
        "Mia,Ben / 30,22",
        "Mia,Ben / 1,0 / 0,0",
        "Mia score,Ben score / 10,5 / 14,25 / 30,26",
        "P1,Score 1,P2,Score 2 / Mia,10,Ben,4 / Mia,12,Ben,11 / Mia,25,Ben,14",
        "Game,Player,Points / 1,Mia,9 / 1,Ben,4 / 2,Mia,12 / 2,Ben,11 / 3,Mia,25 / 3,Ben,14",
        "Lowest wins / Player 1,Score 1,Player 2,Score 2 / Mia,3,Ben,4",
        "Game,Player,Result / 1,Mia,1 / 1,Ben,2",
    ],
)
def test_other_numbers_that_may_mean_several_things(text):
    assert asked(text)[0] == "--numbers"


@pytest.mark.parametrize(
    ("teams", "word"),
    [
        ("Mia e Al,Ben e Jo", "e"),
        ("Mia mit Al,Ben mit Jo", "mit"),
        ('"Mia, Al","Ben, Jo"', ","),
        ("Mia-Al,Ben-Jo / Mia-Jo,Ben-Al", "-"),
    ],
)
def test_a_word_that_may_join_partners_is_asked_about(teams, word):
    text = f"Winner,Loser / {teams}"
    assert asked(text) == ["--partners"]
    assert games(read(text, partners=word)).startswith("Mia* Al* Ben Jo")
    assert len(read(text, partners="none").games[0].results) == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Date,Winner / {DAY},Mia / 31/02/2026,Ben", "“31/02/2026” is not a date"),
        (f"Date,Winner / {DAY},Mia / 2162-03-14,Ben", "it is dated in the future"),
        (f"Date,Winner,Loser / {DAY},Mia,Ben / {DAY};Ben;Mia", "it has no result"),
        ("Winner,Players / Mia,Mia; Al / Al,Mia; Ben", "“Al” is not among its players"),
        ("Winner,Players / Mia,Mia; Ben / Sam,Sam; Sam", "“Sam” is in it twice"),
        ('Winner / Mia / "Mia, Mia, Ben"', "“Mia” is in it twice"),
        ("Winner,Loser / Mia,Ben / Mia,mia", "its winner is also its loser"),
        ("Winner,Loser / Mia,Ben / Mia,#REF!", "it is not clear what “#REF!” means"),
        ("Winner,Loser,Score / Mia,Ben,3-1 / Mia,Ben,3-3", "its scores do not agree"),
        ("P1,P2,Score 1,Score 2,Winner / Mia,Ben,3,1,Mia / Mia,Ben,3,1,Ben", "do not agree"),
        ('P1,P2,Result / Mia,Ben,6-1 / Mia,Ben,"6-3, 6-1"', "each with a score"),
        ("Mia,Ben / W,L / W,D", "its marks do not agree"),
        ("Mia,Ben / TRUE,FALSE / FALSE,FALSE", "it has no winner"),
        (f"Winner / Mia / {'Long' * 11}", "it is not clear what"),
    ],
)
def test_a_row_that_cannot_be_read_is_listed_and_left_out_only_when_told(text, reason):
    assert asked(text) == ["--leave_out"]
    log = read(text, leave_out=True)
    [row] = log.left_out
    assert (row.where, len(log.games)) == ("Row 3", 1)
    assert reason in row.reason


def test_games_above_the_headings_or_under_the_totals_are_not_passed_over():
    assert asked("Ben,Mia / Winner,Loser / Mia,Ben / Ben,Mia") == ["--leave_out"]
    assert asked(f"Date,Winner / {DAY},Mia / {DAY},Ben / Totals / ,Mia") == ["--leave_out"]


@pytest.mark.parametrize(
    "text",
    [
        f"Date,MiaScore,BenScore / {DAY},30,22 / {DAY},20,32 / ,25,27",
        "Round,Mia score,Ben score / 1,30,22 / 2,20,32 / Best,30,32",
    ],
)
def test_last_scores_without_the_date_or_number_of_a_game_may_be_a_total(text):
    assert asked(text) == ["--leave_out"]
    assert games(read(text, leave_out=True)) == ONE_EACH


def test_a_summary_beside_games_that_run_across_is_a_row_like_any_other():
    text = f",{DAY},2026-03-15,Best / Mia,30,2,30 / Ben,22,50,50"
    assert asked(text, numbers="highest") == ["--leave_out"]
    assert games(read(text, numbers="highest", leave_out=True)) == ONE_EACH


def test_leaving_out_covers_words_with_no_meaning():
    assert games(read("Mia,Ben / W,L / ??,L / L,W", leave_out=True)) == ONE_EACH


@pytest.mark.django_db
def test_a_table_remembers_the_rows_that_were_left_out_but_asks_about_new_ones(family):
    text = f"Date,Winner,Loser / {DAY},Mia,Ben / soon,Ben,Mia"
    bring(family.table, text, leave_out=True)
    bring(family.table, f"{text} / 2026-03-15,Ben,Mia")
    assert winners(family.table) == ["Mia", "Ben"]
    assert offer(family.table, f"{text} / later,Ben,Mia", asking=True).log.asks("leave_out")


@pytest.mark.django_db
def test_a_table_remembers_each_answer(family):
    text = "Giorno,Noi,Loro,Esito / 1/2/2026,Zoë e Al,Ben e Jo,V"
    columns = "date", "player", "opponent", "result"
    said = {"dates": "day-first", "partners": "e", "meanings": {"v": "win"}, "columns": columns}
    bring(family.table, text.replace(" / ", "\n").encode("cp1252"), encoding="cp1252", **said)
    longer = f"{text} / 2/2/2026,Ben e Jo,Zoë e Al,V"
    bring(family.table, longer.replace(" / ", "\n").encode("cp1252"))
    assert winners(family.table) == ["Al+Zoë", "Ben+Jo"]


BOOK = {
    "Summary": [["Mia", "Ben"], [3, 2]],
    "Old": [
        ["Date", "Winner", "Loser"],
        ["2025-01-01", "Mia", "Ben"],
        ["2025-01-02", "Mia", "Ben"],
    ],
    "New": [["Date", "Mia", "Ben"], ["2026-01-01", 0, 1]],
}


def test_among_several_sheets_one_is_chosen_in_any_case():
    book = workbook(**BOOK, Blank=[])
    [question] = read(book, asking=True).unanswered
    assert [answer.value for answer in question.answers] == ["Summary", "Old", "New", "*"]
    assert games(read(book, sheet="new")) == "Mia Ben*"


def test_of_every_sheet_those_that_are_not_sure_are_left_out_only_when_told():
    book = workbook(**BOOK)
    assert asked(book, sheet="*") == ["--leave_out"]
    log = read(book, sheet="*", leave_out=True)
    assert days(log) == ["2025-01-01", "2025-01-02", "2026-01-01"]
    assert [row.where for row in log.left_out] == ["Sheet “Summary”"]
