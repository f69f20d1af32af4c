from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.visitor import Visitor
from webapp.play import seating
from webapp.play.craps import PlaceWager
from webapp.play.making import make_for
from webapp.storage import history, seats
from webapp.storage.database import Unavailable
from webapp.storage.schema import metadata


def everything(database):
    with database.reading() as connection:
        return [connection.execute(sa.select(table)).all() for table in metadata.sorted_tables]


def test_the_cookie_holds_no_game(app, player, dice):
    dice("34")
    player.play_craps()
    cookie = app.session_interface.get_signing_serializer(app).loads(player.cookie)
    assert set(cookie) == {"browser", "csrf_token"}


def test_pages_store_nothing_and_nor_does_a_visitor_with_no_cookie(app, player, teacher, database):
    before, stranger = everything(database), app.test_client(use_cookies=False)
    for path in [
        "/",
        "/craps",
        "/vingt-et-un",
        "/table",
        "/history",
        "/teach",
        f"/join/{teacher.code}",
    ]:
        player.open(path)
        stranger.get(path)
        stranger.post(path, data={"name": "Al", "key": "guess"})
    assert everything(database) == before


def test_of_two_moves_from_one_version_only_the_first_is_stored(player, database):
    with database.writing() as connection:
        seat = seats.by_id(connection, 1)
        make_for(connection, seat, PlaceWager(10))
    with pytest.raises(seats.Conflict), database.writing() as connection:
        make_for(connection, seat, PlaceWager(20))
    with database.reading() as connection:
        assert [each.choices for each in history.moves(connection, 1, after=1)] == [{"wager": 10}]


def test_a_move_that_fails_half_way_leaves_nothing(player, database, dice, monkeypatch):
    def fail(*_):
        raise Unavailable("disk full")

    player.open("/craps").press("Place wager", wager="100")
    before = everything(database)
    monkeypatch.setattr("webapp.storage.history.append", fail)
    dice("34")
    player.press("Roll")
    assert (player.status, player.response.headers["Retry-After"]) == (503, "3")
    assert everything(database) == before
    assert player.follow("Try again").throws == []


@pytest.mark.parametrize("in_class", [False, True])
def test_a_double_tap_on_the_way_in_makes_one_seat(teacher, database, in_class):
    code = teacher.code if in_class else None
    with ThreadPoolExecutor(6) as pool:
        taken = pool.map(lambda _: seating.sit_down(database, "browser", "Sam", code), range(6))
    assert len({seat.id for seat in taken}) == 1


def test_a_forged_cookie_is_a_stranger(app, player):
    forger = Visitor(app)
    forger.cookie = player.cookie[:-6] + "AAAAAA"
    assert "What is your name?" in forger.open("/").text
