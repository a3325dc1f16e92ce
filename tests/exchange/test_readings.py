"""Roles that a person gives, and other languages."""

import pytest

from tests.exchange.bringing import games, read, sample, workbook

ONE_EACH = "Mia* Ben, Mia Ben*"


def told(text, columns, **said):
    return read(text, columns=tuple(columns.split(",")), **said)


def teams(log):
    return [[result.side for result in game.results] for game in log.games]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Kuka,Ketkä / Mia,Mia & Ben / Ben,Mia & Ben", "winner,player"),
        ("Eka,Toka,Tulos / Mia,Ben,W / Mia,Ben,0-1", "player,opponent,result"),
        ("Eka,Sija,Toka,Sija / Mia,1,Ben,2 / Mia,2,Ben,1", "player,place,player,place"),
        (
            "Peli,Kuka,Voitti / 7,Mia,true / 8,Mia,false / 7,Ben,false / 8,Ben,true",
            "id,player,winner",
        ),
        ("Peli,Kuka,Pisteet / 7,Mia,5 / 7,Ben,2 / 8,Mia,1 / 8,Ben,3", "id,player,score"),
        ("Peli,Kuka,Voitti / 7,Mia,Mia / 7,Ben, / 8,Mia, / 8,Ben,Ben", "id,player,winner"),
        ("Otsikko / Mia,Ben,Winner / 1,0,Ben / 0,1,Mia", "own,own,skip"),
        ("Red 1,Blue 1,Voitti / Mia,Ben,red / Mia,Ben,Blue", "player,player,winner"),
    ],
)
def test_told_roles_are_read_whatever_the_headings_say(text, columns):
    assert games(told(text, columns)) == ONE_EACH


@pytest.mark.parametrize(
    ("text", "columns", "sides"),
    [
        (
            "a,b,c,d,e,f / Mia,Al,Ben,Jo,10,6",
            "player,player,player,player,score,score",
            [1, 1, 2, 2],
        ),
        ("a,b,c,d,e,f / Mia,Al,Ben,,10,6", "player,player,player,player,score,score", [1, 1, None]),
        ("a,b,c,d,e,f / Mia,,Ben,,10,6", "player,player,player,player,score,score", [None, None]),
        ("a,b,c,d / Mia,Al,Ben,Jo", "winner,winner,loser,loser", [1, 1, 2, 2]),
        ("a,b,c / Mia,Ben,Jo", "winner,loser,loser", [None, 2, 2]),
        ("Winner,Loser / Mia & Al,Ben & Jo", "", [1, 1, 2, 2]),
        ("Team 1,Team 2,Result / Mia & Al,Ben & Jo,W", "", [1, 1, 2, 2]),
        ("Winner,Loser 1,Loser 2 / Mia,Ben,Jo", "", [None] * 3),
        ("Winner,Players / Mia & Al,Mia; Al; Ben; Jo", "", [None] * 4),
    ],
)
def test_partners_share_a_side(text, columns, sides):
    log = told(text, columns) if columns else read(text)
    assert (teams(log), log.games[0].results[0].won) == ([sides], True)


@pytest.mark.parametrize(
    "text",
    [
        "Fecha;Jugador 1;Jugador 2;Ganadora / 14 mar 2026;Mia;Ben;Mia / 3 dic 2026;Mia;Ben;Ben",
        "Jour;Joueurs;Gagnante;Remarques / 14 août 2026;Mia et Ben;Mia;oui / ;Mia et Ben;Ben;",
        "Spieler;Gegner;Ergebnis / Mia;Ben;Sieg / Mia;Ben;Niederlage",
        "Spieler 1;Punkte 1;Spieler 2;Punkte 2 / Mia;3;Ben;2 / Mia;1;Ben;4",
        "Partida;Nombre;Puesto / 1;Mia;1 / 1;Ben;2 / 2;Mia;2 / 2;Ben;1",
        "Mia;Ben / sí;no / no;sí",
        "Mia;Ben / gagné;perdu / FAUX;VRAI",
        "Runde;Mia;Ben / 1;ja;nein / 2;nein;ja / Summe;1;1",
        "Puntos de Mia;Puntos de Ben / 3;2 / 1;4",
    ],
)
def test_spanish_french_and_german_sheets_need_no_telling(text):
    assert games(read(text)) == ONE_EACH


def test_a_draw_in_another_language_is_no_player():
    log = read("Winner / Mia / Empate / match nul / Unentschieden / Ben")
    assert games(log) == "Mia* Ben, " + "Mia Ben, " * 3 + "Mia Ben*"


@pytest.mark.parametrize("name", ["winner-loser.csv", "column-per-player.csv", "rank-zero.csv"])
def test_telling_the_proposed_roles_changes_nothing(name):
    proposed = read(sample(name))
    again = told(sample(name), proposed.roles)
    assert again.games == proposed.games != []


def test_roles_hold_for_the_sheets_with_the_same_headings():
    same = [["Eka", "Toka"], ["Ben", "Mia"], ["Ben", "Mia"]]
    book = workbook(One=same, Other=[["Winner", "Loser"], ["Al", "Jo"]], Two=same[:2])
    assert games(told(book, "loser,winner", sheet="*")) == "Mia* Ben, Mia* Ben, Al* Jo, Mia* Ben"


def test_places_that_always_count_from_zero_are_won_by_zero():
    rows = "".join(f" / {game},Mia,0 / {game},Ben,1" for game in (1, 2, 3))
    assert games(read(f"Game,Player,Rank{rows}")) == "Mia* Ben, Mia* Ben, Mia* Ben"


@pytest.mark.parametrize("won", ["2", "L", "Jo", "Opponent 1", "3-6"])
def test_players_are_one_side_and_opponents_the_other(won):
    text = f"Player 1,Player 2,Opponent 1,Opponent 2,Winner / Mia,Al,Ben,Jo,{won}"
    log = told(text, "player,player,opponent,opponent,winner")
    assert (games(log), teams(log)) == ("Mia Al Ben* Jo*", [[1, 1, 2, 2]])


@pytest.mark.parametrize("rows", ["30,22 / 2,50", "1,0 / 1,1 / 1,1"])
def test_told_columns_of_scores_or_marks_need_nothing_more(rows):
    assert games(told(f"Mia,Ben / {rows}", "own,own")).startswith("Mia* Ben, Mia")


def test_with_nothing_to_number_them_games_end_where_the_same_players_come_again():
    text = "Player,Result / Mia,W / Ben,L / Mia,L / Ben,W"
    assert games(told(text, "player,result")) == ONE_EACH
    unclear = told(f"{text} / Al,W", "player,result", asking=True)
    assert {row.reason for row in unclear.unread} == {"no column says which game it is"}


def test_both_is_a_shared_win_beside_players_columns_too():
    assert games(told("Mia,Ben,Winner / 26,26,Both", "own,own,winner")) == "Mia* Ben*"


def test_a_result_that_means_absent_is_no_draw():
    log = read("Home,Away,Result / Mia,Ben,W / Mia,Ben,-", meanings={"-": "absent"})
    assert games(log) == "Mia* Ben"


def test_singles_among_doubles_are_not_read_as_partners():
    content = sample("singles-and-doubles-ragged.txt")
    log = told(content, "winner,winner,loser,loser", headings=False, leave_out=True)
    assert games(log) == "Zoë* Otis* Mia Ben, Otis* Ben* Mia Zoë"
    assert {row.reason for row in log.left_out} == {"it has several winners and no loser"}
