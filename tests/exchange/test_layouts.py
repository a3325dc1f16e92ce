"""Score sheets as people lay them out."""

import pytest

from snap.exchange.log import Unreadable
from tests.exchange.bringing import days, games, read

ONE_EACH = "Mia* Ben, Mia Ben*"
DAY, NEXT = "2026-03-14", "2026-03-15"


@pytest.mark.parametrize(
    "text",
    [
        "Winner / Mia / Ben",
        "Snap winners / Mia / Ben",
        "Who won? / Mia won / Ben wins!",
        f"{DAY},Mia / {DAY},Ben",
        f"When,Champion,Notes / {DAY},Mia,total chaos / {DAY},Ben,total",
        "Game,Winner / 1,Mia / 2,Ben / 3, / 4,",
        "Game,Result / Game 1,Mia / Game 2,Ben",
        "Winner,Players / Mia,2 / Ben,2",
        "Winner,Players / Mia,Mia & Ben / Ben,Mia and Ben",
        "Winner,Players / Mia,Mia v Ben / Ben,Mia/Ben",
        'Winner,Players / Mia,"Mia, Ben" / Ben,"Mia\nBen"',
        "Winner,Players / Mia,Mia; Ben / Ben,",
        "Winner;Players / Mia;Mia, Ben / Ben;Mia, Ben",
        "Winner,Players / Mia,Mia,Ben / Ben,Mia,Ben",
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
        f"{DAY},Mia,30,Ben,22 / {DAY},Mia,20,Ben,32",
        f"{DAY},Mia,Mia; Ben / {DAY},Ben,Mia; Ben",
        f"Our ladder / {DAY},18:00,Mia,Ben,1 / {DAY},18:05,Mia,Ben,0",
        "Mia,Ben / x, / ,X",
        "Mia,Ben / ✓, / ,✔️",
        "Mia,Ben / ✓,x / ✗,✓",
        "Mia,Ben / 1,- / -,1",
        "Mia,Ben / W,L / l,w",
        "Mia,Ben / TRUE,FALSE / no,Yes",
        "Mia,Ben / 1,0 / ,1",
        "Mia,Ben / 30,22 / 20+2,30",
        "MiaScore,Benscore / 3,2 / 1,4",
        "Game,Player,Rank / 1,Mia,1 / １,Ben,2 / 2,Mia,0 / 2,Ben,1",
        "Mia's score,Ben's score / 3,2 / 1,4",
        "Mia,Ben,Mia total,Ben total / 1,0,1,0 / 0,1,1,1",
        "Game,Mia,Ben,Minutes,Close?,Cards left / 1,1,0,5,y,12 / 2,0,1,1,n,20",
        f"Date,Mia,Ben,Winner / {DAY},30,22,Mia / {DAY},2,50,Ben",
        f"Date,Winner,Mia,Ben / {DAY},Mia,1,0 / {DAY},Ben,1,1",
        f"Snap,, / Kept by:,Dad, / ,Mia,Ben / {DAY},1,0 / {DAY},0,1 / Total,1,1",
        f"Datum;Mia;Ben / {DAY};1,0;0,0 / {DAY};0,0;1,0",
        f"Date,Winner / {DAY},Mia / Date,Winner / {DAY},Ben / Totals, / ,Mia",
        f"Date,Player,Result / {DAY},Mia,W / {DAY},Ben,L / {DAY},Mia,L / {DAY},Ben,W",
        "Round,Name,Score / 1,Mia,5 / ,Ben,2 / 2,Mia,1 / ,Ben,3",
        "Game,Player,Won / 1,Mia,x / 1,Ben, / 2,Mia, / 2,Ben,x",
        f"Player,{DAY},{NEXT},Total / Mia,1,0,1 / Ben,0,1,1",
        ",Game 1,Game 2 / Mia,W,L / Ben,L,W",
        "| Winner | Players | / |---|---| / | Mia | Mia, Ben | / | Ben | Mia, Ben |",
        f"Date,Results, / ,Mia,Ben / {DAY},1,0 / {DAY},0,1",
        f"Date,Mia,Ben / ,pts,pts / {DAY},30,22 / {DAY},2,50",
        "Game,Snap / Mia,Ben / 1,0 / 0,1",
        "Mia,Ben / won,lost / lost,won",
        "Winner,,Player,Wins / Mia,,Mia,1 / Ben,,Ben,1 / ,,Total,2",
        f"Date,Mia,Ben,,Total,Mia,Ben / {DAY},1,0,,,1,1 / {DAY},0,1",
        f"Date,Winner, / {DAY},Mia / {DAY},Ben /  / ,Mia,1 / ,Ben,1",
        "Date,,Winner,,Players / 46095,,Mia,,Mia; Ben / 46095,,Ben,,Mia; Ben",
        "Mia,Ben / wins,loses / loses,wins",
        "Mia,Ben / W,x / x,W",
        "Winner,Players / Mia,Mia Ben / Ben,Mia Ben",
        "Winner,Who was there / Mia,Mia & Ben / Ben?,Mia & Ben",
        "First,Second,Result / Mia,Ben,1 / Mia,Ben,0",
        "A,B,Result / Mia,Ben,1 / Mia,Ben,0",
        "Left,Right,Winner / Mia,Ben,Mia / Mia,Ben,Ben",
        "Mia,Ben,Snaps / W,L,3 / L,W,2",
        "Mia,Ben / 1st,2nd / 2nd,1st",
        f"Date,Mia,Ben / {DAY},1,0 / {DAY},0,1 / ,1,1",
        "Winner / Mia / Ben / Total games: 2",
        "```csv / Winner / Mia / Ben / ```",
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
        ("Winner / M / D / L", "M* D L, M D* L, M D L*"),
        ("Mia / Mia / Ben", "Mia* Ben, Mia* Ben, Mia Ben*"),
        ('Winner,Loser / "Lee, Jo","Wu, Al"', "Lee, Jo* Wu, Al"),
        ('Winner,Loser / "Jo, Jr",=1+1 / <b>Al</b>,李明', "Jo, Jr* =1+1, <b>Al</b>* 李明"),
        ("Winner,Players / Tie,Tie; Ben / Draw,Tie; Ben", "Tie* Ben, Tie Ben"),
        ("Team 1,Team 2,Result / Mia & Al,Ben & Jo,0", "Mia Al Ben* Jo*"),
        ("Sam,Sam / 1,0 / 0,1", "Sam* Sam 2, Sam Sam 2*"),
        ("Winner,Players / Sam,Sam; Sam", "Sam* Sam 2"),
        ("Mia,Ben / ½,½ / D,D / 0,0 / 1,0", "Mia Ben, Mia Ben, Mia Ben, Mia* Ben"),
        ("Mia,Ben,Draw / x,, / ,,x / ,x,", "Mia* Ben, Mia Ben, Mia Ben*"),
        ("Mia,Ben,Zoë / 20,20,12 / 26,26,", "Mia* Ben* Zoë, Mia Ben"),
        ("Mia,Ben,Fun / 1,0,yes / 0,1,yes / 1,0,yes", f"{ONE_EACH}, Mia* Ben"),
        ("Mia,Ben,Zoë / x,-, / -,-,x", "Mia* Ben, Mia Ben Zoë*"),
        ("Mia,Ben,Zoë / x,,- / ,,x", "Mia* Ben, Mia Ben Zoë*"),
        ("Mia,Ben,Zoë / x,, / ,x,", "Mia* Ben Zoë, Mia Ben* Zoë"),
        ("Winner,Loser / Mia,Ben / Draw,Draw", "Mia* Ben, Mia Ben"),
        ("Winner 1,Winner 2,Loser 1,Loser 2 / Mia,Al,Ben,Jo", "Mia* Al* Ben Jo"),
        ('Winner,Loser / "Mary\nJo",Ben', "Mary Jo* Ben"),
        ('Winner / Mia / Ben / "Mia\nBen"', f"{ONE_EACH}, Mia* Ben*"),
        ("Victor,Drew / 1,0", "Victor* Drew"),
        ("Winner / May / Drew / R2D2", "May* Drew R2D2, May Drew* R2D2, May Drew R2D2*"),
        ("Game,Winner / 1,Mia / 2, / 3,Ben", "Mia* Ben, Mia Ben, Mia Ben*"),
        ("Mia,Ben,Heat / 1,0,21 / 0,1,18", ONE_EACH),
        ("Mia,Ben / 1,0 / 1,1 / 1,2", f"{ONE_EACH}, Mia Ben*"),
        ("Mia,Ben / 1,0 / 0,1 / 1,0 / 2,1", f"{ONE_EACH}, Mia* Ben"),
        (",Mia,Ben / 1,x, / 2,,x / 3,x,", f"{ONE_EACH}, Mia* Ben"),
        (f"Date,Mia,Ben / {DAY},x, / {DAY},x,", "Mia* Ben, Mia* Ben"),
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


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("highest", "Mia* Ben, Mia* Ben"),
        ("lowest", "Mia Ben*, Mia Ben*"),
        ("wins", f"{ONE_EACH}, Mia* Ben, Mia* Ben, Mia Ben*, Mia* Ben, Mia* Ben, Mia* Ben"),
        ("totals", f"{ONE_EACH}, Mia* Ben, Mia* Ben, Mia* Ben"),
    ],
)
def test_small_numbers_are_asked_about(answer, expected):
    text = f"Date,Mia,Ben / {DAY},2,1 / {NEXT},4,1"
    with pytest.raises(Unreadable, match="“2, 1” in row 2"):
        read(text)
    assert sorted(games(read(text, numbers=answer)).split(", ")) == sorted(expected.split(", "))


def test_scores_are_kept_only_where_they_count_the_pack():
    log = read("Mia,Ben / 30,22 / 300,220")
    assert [[result.cards for result in game.results] for game in log.games] == [
        [30, 22],
        [None, None],
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Date,Winner / {DAY},Mia / 31/02/2026,Ben", "“31/02/2026” is not a date"),
        (f"Date,Winner / {DAY},Mia / Total,1", "it is a total"),
        ("Winner,Players / Mia,Mia; Ben / Mai,Mia; Ben", "“Mai”, is not among its players"),
        ("Winner,Loser / Mia,Ben / Mia,mia", "its winner is also its loser"),
        ("Winner / Mia / #REF!", "“#REF!” is not a name"),
        ("Result / Mia / Ben beat Mia", "“Ben beat Mia” does not say who won"),
        ("Winner / Mia / 7", "“7” does not say who won"),
        (f"Winner / Mia / {'long ' * 9}", "longer than"),
        ("Mia,Ben / 1,0 / maybe,0", "“maybe” for Mia"),
        (f"Date,Mia,Ben / {DAY},1,0 / {DAY},,", "it has no result"),
        ("Mia,Ben,1 / Mia,Ben,0 / Mia,Ben,7", "“7” does not say who won"),
    ],
)
def test_a_row_that_is_left_out_has_its_reason(text, reason):
    [(where, why)] = read(text).left_out
    assert where == "Row 3"
    assert reason in why


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Date,Winner", "no rows below"),
        (f"Date,Loser / {DAY},Ben", "does not say who won"),
        (f"Date,Winner,Loser / {DAY},,Ben", "winner column is empty"),
        (f"{DAY},Mia,Ben / {DAY},Ben,Mia", "does not say who won"),
        ("Dear Granny / We played Snap.", "does not say who won"),
        ("Player,Wins / Mia,212 / Ben,187", "carry the score over"),
        ("Player,Played,Won / Mia,399,212 / Ben,399,187", "carry the score over"),
        ("Mia,Ben / 212,187", "carry the score over"),
        (f"Date,Opponent,Result / {DAY},Ben,W", "Whose results are these"),
        ("Date,Winner / yesterday,Mia", "Row 2: “yesterday” is not a date"),
        ('Winner,Notes / Mia,"close / Ben,', "Row 2 opens a quotation mark"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
