"""Roles that a person gives, guesses that are doubted, and other languages."""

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


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Winner,Häviäjä" + "".join(f" / Kid {n}x,Kid {n + 1}x" for n in range(13)), "grave"),
        ("Winner,Shuffler,A,B / Mia,Al,Mia,Ben / Al,Mia,Ben,Al / Ben,Ben,Ben,Mia", "grave"),
        ("Winner,Red,Blue / red,Mia,Ben / blue,Ben,Al / red,Al,Mia", "grave"),
        ("Player,Result,Vastaan / Mia,W,Ben / Ben,L,Mia / Al,W,Mia / Mia,L,Al", "grave"),
        ("Winner,Loser,With,Beside / Mia,Ben,Al,Jo / Al,Mia,Jo,Ben / Jo,Al,Ben,Mia", "grave"),
        ("Winner,Loser,Red 1,Blue 1 / red,blue,Mia,Ben / blue,red,Ben,Mia", "grave"),
        ("Winner,Players / Mia,Mia; Ben / Al,Al; Jo" + " / Al,Mia; Ben" * 3, "grave"),
        ("Winner,Loser,Referee / Mia,Ben,Zoë / Ben,Zoë,Mia", "lesser"),
        ("Winner,Loser,Picked,Faced / Mia,Ben,Leeds,York / Ben,Mia,York,Leeds", "lesser"),
        ("Voittaja / Mia / Ben / Mia / Ben", "lesser"),
        ("Winner,Loser,Shuffled / Mia,Ben,Ben / Ben,Zoë,Ben", ""),
        ("Mia,Ben,Shuffled,Cut / 1,0,Mia,Ben / 0,1,Ben,Mia", ""),
        ("Date,Mia,Ben / 2026-03-14,1,0" + " / 2026-03-15,," * 9, ""),
    ],
)
def test_a_guess_that_passes_over_names_or_drops_many_rows_is_doubted(text, doubt):
    choice = read(text, asking=True).choices.get("columns")
    assert ("" if not choice else "lesser" if choice.taken else "grave") == doubt


EVERYONE = "Mia* Ben Zoë, Mia Ben* Zoë, Mia Ben Zoë*"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Winner,Shuffler / Mia,Ben / Ben,Zoë / Zoë,Mia", EVERYONE),
        ("Winner,Went first / Mia,Gran / Ben,Zoë / Zoë,Mia", EVERYONE),
        ("Winner,Shuffler,Cutter / Mia,Ben,Zoë / Ben,Ben,Mia / Zoë,Mia,Ben", EVERYONE),
        ("Winner,A,B,C / Mia,Ben,Zoë,Mia / Ben,Ben,Mia,Zoë / Zoë,Mia,Zoë,Ben", EVERYONE),
        ("Winner,Mood,Snack / Mia,good,bad / Ben,bad,bad / Zoë,bad,good", EVERYONE),
        (
            "Mia,Ben,Ben,,Zoë,3 / Ben,Al,Ben,,Mia,3 / Zoë,Ben,Zoë / Ben,Al,Al / Al,Ben,Al",
            "Mia Ben*, Ben* Al, Zoë* Ben, Ben Al*, Al* Ben",
        ),
        ("Mia,Ben,Shuffler,Cutter / 1,0,Gran,Mia / 0,1,Mia,Gran", ONE_EACH),
        (
            "Winner,Loser,Dealt,Cut / Mia,Ben,Zoë,Mia / Ben,Zoë,Ben,Mia",
            "Mia* Ben, Ben* Zoë",
        ),
    ],
)
def test_further_names_beside_a_plausible_guess_are_only_a_lesser_doubt(text, result):
    log = read(text)
    assert (games(log), log.choices["columns"].unsure) == (result, True)


@pytest.mark.parametrize(
    "text",
    [
        "Result,Present / Mia,Mia & Ben / Ben,Mia & Ben",
        "Winner,Equipo / Mia,rojo / Ben,azul",
        "Equipo 1,Equipo 2,Ganador / Mia,Ben,Mia / Mia,Ben,Ben",
    ],
)
def test_a_list_with_the_winner_in_it_is_players_and_a_lone_team_is_not(text):
    assert games(read(text)) == ONE_EACH


@pytest.mark.parametrize("name", ["winner-column.csv", "column-per-player.csv", "rank-zero.csv"])
def test_telling_the_proposed_roles_changes_nothing(name):
    proposed = read(sample(name))
    again = told(sample(name), proposed.roles)
    assert again.games == proposed.games != []


def test_roles_hold_for_the_sheets_with_the_same_headings():
    same = [["Eka", "Toka"], ["Ben", "Mia"], ["Ben", "Mia"]]
    book = workbook(One=same, Other=[["Winner", "Loser"], ["Al", "Jo"]], Two=same[:2])
    assert games(told(book, "loser,winner")) == "Mia* Ben, Mia* Ben, Al* Jo, Mia* Ben"


def test_places_that_always_count_from_zero_are_won_by_zero():
    rows = "".join(f" / {game},Mia,0 / {game},Ben,1" for game in (1, 2, 3))
    assert games(read(f"Game,Player,Rank{rows}")) == "Mia* Ben, Mia* Ben, Mia* Ben"
