"""Score sheets as people lay them out. None of these raises a question."""

import pytest

from snap.exchange.log import Unreadable
from tests.exchange.bringing import days, games, read, workbook

ONE_EACH = "Mia* Ben, Mia Ben*"
DAY, NEXT = "2026-03-14", "2026-03-15"


@pytest.mark.parametrize(
    "text",
    [
        "Winner / Mia / Ben",
        "Snap winners / Mia / Ben",
        "Who won? / Mia won / Ben wins!",
        f"When,Champion,Notes / {DAY},Mia,total chaos / {DAY},Ben,total",
        "Game,Winner / 1,Mia / 2,Ben / 3, / 4,",
        "Winner,Players / Mia,2 / Ben,2",
        "Winner,Players / Mia,Mia & Ben / Ben,Mia and Ben",
        "Winner,Players / Mia,Mia v Ben / Ben,Mia/Ben",
        'Winner,Players / Mia,"Mia, Ben" / Ben,"Mia\nBen"',
        "Winner;Players / Mia;Mia, Ben / Ben;Mia, Ben",
        "Winner,Players / Mia.,**Mia; Ben** / ＢＥＮ,Mia; Ben",
        "Player 1,Player 2,Winner / Mia,Ben,Mia / Mia,Ben,ben",
        "player1,player2,player3,winner_name / Mia,Ben,,Mia / Mia,Ben,-,Ben",
        "Player 1,Player 2,Winner / Mia,Ben,1 / Mia,Ben,2",
        "Player A,Player B,Winner / Mia,Ben,A / Mia,Ben,Player B",
        "Player 1,Player 2,Result / Mia,Ben,W / Mia,Ben,L",
        "White,Black,Result / Mia,Ben,1-0 / Mia,Ben,0-1",
        "Player,Opponent,Outcome / Mia,Ben,won / Mia,Ben,lost",
        "Player 1,Score 1,Player 2,Score 2 / Mia,3,Ben,2 / Mia,9,Ben,10",
        "Home,Score,Away / Mia,30–22,Ben / Mia,2-50,Ben",
        "Player,Score,Player,Score / Mia,30,Ben,22 / Mia,2,Ben,50",
        "Mia,Ben,1 / Mia,Ben,0",
        "Mia,Ben,W / Mia,Ben,L",
        "Mia,Ben,Mia / Mia,Ben,Ben",
        f"Our ladder / {DAY},18:00,Mia,Ben,1 / {DAY},18:05,Mia,Ben,0",
        "Mia,Ben / x, / ,X",
        "Mia,Ben / ✓, / ,✔️",
        "Mia,Ben / ✓,x / ✗,✓",
        "Mia,Ben / 1,- / -,1",
        "Mia,Ben / W,L / l,w",
        "Mia,Ben / TRUE,FALSE / no,Yes",
        "Mia,Ben / 1,0 / ,1",
        "MiaScore,Benscore / 3,2 / 1,4",
        "Game,Player,Rank / 1,Mia,1 / １,Ben,2 / 2,Mia,0 / 2,Ben,1",
        "Mia's score,Ben's score / 3,2 / 1,4",
        "Mia,Ben,Mia total,Ben total / 1,0,1,0 / 0,1,1,1",
        f"Snap,, / Kept by:,Dad, / ,Mia,Ben / {DAY},1,0 / {DAY},0,1 / Total,1,1",
        f"Datum;Mia;Ben / {DAY};1,0;0,0 / {DAY};0,0;1,0",
        f"Date,Winner / {DAY},Mia / Date,Winner / {DAY},Ben / Totals,",
        "Game,Player,Won / 1,Mia,x / 1,Ben, / 2,Mia, / 2,Ben,x",
        f"Player,{DAY},{NEXT},Total / Mia,1,0,1 / Ben,0,1,1",
        ",Game 1,Game 2 / Mia,W,L / Ben,L,W",
        "| Winner | Players | / |---|---| / | Mia | Mia, Ben | / | Ben | Mia, Ben |",
        f"Date,Results, / ,Mia,Ben / {DAY},1,0 / {DAY},0,1",
        "Game,Snap / Mia,Ben / 1,0 / 0,1",
        "Mia,Ben / won,lost / lost,won",
        "Winner,,Player,Wins / Mia,,Mia,1 / Ben,,Ben,1 / ,,Total,2",
        f"Date,Mia,Ben,,Total,Mia,Ben / {DAY},1,0,,,1,1 / {DAY},0,1",
        f"Date,Winner, / {DAY},Mia / {DAY},Ben /  / ,Mia,1 / ,Ben,1",
        "Date,,Winner,,Players / 46095,,Mia,,Mia; Ben / 46095,,Ben,,Mia; Ben",
        "Mia,Ben / wins,loses / loses,wins",
        "Mia,Ben,Snaps / W,L,3 / L,W,2",
        "Mia,Ben / 1st,2nd / 2nd,1st",
        f"Date,Mia,Ben / {DAY},1,0 / {DAY},0,1 / ,1,1",
        "Winner / Mia / Ben / Total games: 2",
        f"Date,Winner,Players / {DAY},Mia,Mia; Ben / {DAY},Ben,Mia; Ben /  / Player,Wins / Mia,1",
        f"Date,Winner / {DAY},Mia / {DAY},Ben /  / Totals / Mia,1 / Ben,1",
        "Game,Player,Score / 1,Mia,3 / 1,Ben,2 / 2,Mia,1 / 2,Ben,4 / Total,Mia,4 / ,Ben,6",
        "P1,P2,Winner / Mia,Ben,Mia / Summer holidays / Mia,Ben,Ben / Kept by Gran",
        "P1,P2,Winner,Dealer,Table / Mia,Ben,Mia,Ben,Kitchen / Mia,Ben,Ben,Mia,Garden",
        "P1,P2,Winner / Mia,Ben,Mia / Mia,Ben,cancelled / Mia,Ben,Ben",
        "Player 1,Player 2,Score 2,Score 1 / Mia,Ben,1,3 / Mia,Ben,3,1",
        "Player,Opponent,Opponent score,My score / Mia,Ben,1,3 / Mia,Ben,3,1",
        "Player,Opponent,Score,Result / Mia,Ben,3-1,W / Mia,Ben,3-1,L",
        "P1,P2,Score 1,Score 2,Winner / Mia,Ben,0,9,Mia / Mia,Ben,9,0,Ben",
    ],
)
def test_one_win_each(text):
    assert games(read(text)) == ONE_EACH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Winner,Loser / Mia,Ben / Ben,Mia", "Mia* Ben, Ben* Mia"),
        ("Won,Lost / Mia,Ben / Ben,Mia", "Mia* Ben, Ben* Mia"),
        ('Winner,Losers / Mia,"Ben, Zoë"', "Mia* Ben Zoë"),
        ("Winner,Opponent / Mia,Ben", "Mia* Ben"),
        ("1st,2nd,3rd / Mia,Ben,Zoë", "Mia* Ben Zoë"),
        ("Winner,Loser,Draw / Mia,Ben, / Mia,Ben,yes", "Mia* Ben, Mia Ben"),
        ("Winner / Mia / Draw / Tie / nobody / Ben", "Mia* Ben, " + "Mia Ben, " * 3 + "Mia Ben*"),
        ("Winner / Mia & Ben / Both / Ben", "Mia* Ben*, Mia* Ben*, Mia Ben*"),
        ("Winner / Mia; Ben / Ben / Mia", "Mia* Ben*, Mia Ben*, Mia* Ben"),
        ('Winner,Loser / "Jo, Jr",=1+1 / <b>Al</b>,李明', "Jo, Jr* =1+1, <b>Al</b>* 李明"),
        ("Winner,Players / Tie,Tie; Ben / Draw,Tie; Ben", "Tie* Ben, Tie Ben"),
        ("Team 1,Team 2,Result / Mia & Al,Ben & Jo,0", "Mia Al Ben* Jo*"),
        ("P1,P2,Result / A1,A2,3-1 / B1,B2,3-2 / C1,C2,0-3", "A1* A2, B1* B2, C1 C2*"),
        ("Mia,Ben / ½,½ / 1,0", "Mia Ben, Mia* Ben"),
        ("Mia,Ben,Zoë / W,L, / D,D,- / L,L,W", "Mia* Ben, Mia Ben, Mia Ben Zoë*"),
        ("Mia,Ben,Zoë / x,, / ,x, / ,,x", "Mia* Ben Zoë, Mia Ben* Zoë, Mia Ben Zoë*"),
        ("Player,Partner,Opponent 1,Opponent 2,Result / Mia,Al,Ben,Jo,L", "Mia Al Ben* Jo*"),
        ("Winner,Loser / Mary Jo,Mary / mary jo,Ben", "Mary Jo* Mary, Mary Jo* Ben"),
        ("Mia,Ben,Draw / x,, / ,,x / ,x,", "Mia* Ben, Mia Ben, Mia Ben*"),
        ("Winner 1,Winner 2,Loser 1,Loser 2 / Mia,Al,Ben,Jo", "Mia* Al* Ben Jo"),
        ('Winner,Loser / "Mary\nJo",Ben', "Mary Jo* Ben"),
        (
            f"Date,Winner / {DAY},May / ,Drew / ,R2D2",
            "May* Drew R2D2, May Drew* R2D2, May Drew R2D2*",
        ),
        ("Mia,Ben / 1,0 / 0,1 / 1,0 / 2,1", f"{ONE_EACH}, Mia* Ben"),
        (",Mia,Ben / 1,x, / 2,,x / 3,x,", f"{ONE_EACH}, Mia* Ben"),
        (f"Date,Mia wins,Ben wins / {DAY},2,1", f"{ONE_EACH}, Mia* Ben"),
    ],
)
def test_other_results(text, expected):
    assert games(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"Date,Winner / {DAY},Mia / ,Ben / {NEXT},Mia",
        f'Date,Winner / {DAY},Mia / """",Ben / {NEXT},Mia',
        f"Date,Winner / {DAY}, / ,Mia / ,Ben / {NEXT}, / ,Mia",
        f"Winner / {DAY} / Mia / Ben / {NEXT} / Mia",
        f"Date,Winner / March 2026, / {DAY},Mia / {DAY},Ben / {NEXT},Mia",
        f"Day,Date,Winner / Saturday,{DAY},Mia / Saturday,{DAY},Ben / Sunday,{NEXT},Mia",
        "Day,Month,Year,Winner / 14,3,2026,Mia / 14,March,2026,Ben / 15,3,2026,Mia",
        f"Evening,Winner / {DAY},Mia / {DAY},Ben / {NEXT},Mia",
    ],
)
def test_rows_find_their_dates(text):
    log = read(text)
    assert (games(log), days(log)) == (f"{ONE_EACH}, Mia* Ben", [DAY, DAY, NEXT])


def test_a_log_with_the_newest_game_on_top_is_read_upwards():
    log = read(f"Date,Winner / 2026-03-16,Mia / {NEXT},Ben / {NEXT},Mia / {DAY},Ben")
    assert games(log) == "Ben* Mia, Ben Mia*, Ben* Mia, Ben Mia*"


def test_a_game_column_names_each_game():
    log = read("Game,Winner / Snap,Mia / ,Ben / chess,Ben / Chess,Mia")
    assert log.kinds == {"Snap": 2, "chess": 2}


def test_scores_are_kept_only_where_they_count_the_pack():
    log = read("MiaScore,BenScore / 30,22 / 300,220")
    assert [[result.cards for result in game.results] for game in log.games] == [
        [30, 22],
        [None, None],
    ]


def test_another_game_has_no_card_count_however_it_is_named():
    rows = [["MiaScore", "BenScore"], [30, 22]]
    by_column = read("Game,MiaScore,BenScore / Snap,30,22 / Uno,30,22").games
    by_sheet = read(workbook(Snap=rows, Uno=rows), sheet="*").games
    told = [read(workbook(Log=rows), kinds=(kind,)).games[0] for kind in ("Snap", "Uno")]
    for named in (by_column, by_sheet, told):
        found = [(game.kind, game.pack, game.results[0].cards) for game in named]
        assert found == [("Snap", 52, 30), ("Uno", None, None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Date,Winner", "no rows below"),
        (f"Date,Loser / {DAY},Ben", "does not say who won"),
        ("Player,Wins / Mia,212 / Ben,187", "carry the score over"),
        (f"Date,Opponent,Result / {DAY},Ben,W", "Whose results are these"),
        ("Date,Winner / yesterday,Mia", "Row 2: “yesterday” is not a date"),
        ('Winner,Notes / Mia,"close / Ben,', "Row 2 opens a quotation mark"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
