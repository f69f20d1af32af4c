"""On PostgreSQL, a teacher's change to seats must not deadlock with a browser changing seats."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.servers import wait_until
from webapp.play import seating
from webapp.storage import browsers, classes, schema, seats


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture
def classroom(database):
    with database.writing() as connection:
        return classes.create(connection, "Period 1", classes.ClassSettings())


@pytest.fixture
def ann(database, classroom):
    """A seat in the class, in use on a laptop that also has a seat alone."""
    seating.sit_down(database, "laptop", "Solo")
    return seating.sit_down(database, "laptop", "Ann", classroom.code)


@pytest.fixture
def bob(database, classroom, ann):
    return seating.sit_down(database, "phone", "Bob", classroom.code)


def race(database, first_half, second_half, rival):
    """Run `rival` between the halves of another transaction, as far as the locks let it."""

    def run_rival():
        with database.writing() as connection:
            return rival(connection)

    def is_anyone_waiting():
        with database.reading() as connection:
            return connection.exec_driver_sql("SELECT 1 FROM pg_locks WHERE NOT granted").first()

    with ThreadPoolExecutor(1) as pool:
        with database.writing() as connection:
            first_half(connection)
            running = pool.submit(run_rival)
            wait_until(lambda: running.done() or is_anyone_waiting())
            second_half(connection)
        return running.result()


def seated_as(database, browser):
    with database.reading() as connection:
        seat = browsers.current_seat(connection, browser)
    return seat and seat.name


@pytest.mark.parametrize(("browser", "afterwards"), [("laptop", "Solo"), ("new tablet", None)])
def test_recovering_a_seat_while_its_class_is_deleted(
    database, classroom, bob, browser, afterwards
):
    seated = race(
        database,
        lambda teacher: seats.lock_all(teacher, classes.find(teacher, classroom.code, lock=True)),
        lambda teacher: classes.delete(teacher, classroom),
        lambda student: browsers.sit_at(student, browser, bob),
    )
    assert (seated, seated_as(database, browser)) == (False, afterwards)


def test_a_browser_keeps_its_seat_if_the_one_it_wanted_is_deleted(database, classroom, bob):
    seated = race(
        database,
        lambda teacher: seats.lock_all(teacher, classroom),
        lambda teacher: teacher.execute(schema.seats.delete().filter_by(id=bob.id)),
        lambda student: browsers.sit_at(student, "laptop", bob),
    )
    assert (seated, seated_as(database, "laptop")) == (False, "Ann")


def test_forgetting_a_later_seat_for_an_earlier_one_while_both_are_locked(database, ann, bob):
    seating.sit_down(database, "phone", "Solo Bob")

    def lock(seat):
        query = schema.seats.select().filter_by(id=seat.id).with_for_update(nowait=True)
        return lambda teacher: teacher.execute(query)

    assert race(
        database,
        lock(ann),
        lock(bob),
        lambda student: browsers.sit_at(student, "phone", ann, forget_others=True),
    )
    with database.reading() as connection:
        assert [seat.name for seat in browsers.all_seats(connection, "phone")] == ["Ann"]


def test_an_old_recovery_code_does_not_outrun_a_reset(database, bob):
    seated = race(
        database,
        lambda teacher: seats.change(teacher, bob, recovery_code="NEW"),
        lambda teacher: teacher.execute(schema.browsers.delete().filter_by(seat_id=bob.id)),
        lambda student: browsers.sit_at(student, "phone", bob),
    )
    assert (seated, seated_as(database, "phone")) == (False, None)


@pytest.mark.parametrize("leave", [browsers.stand_up, browsers.forget])
def test_leaving_waits_for_the_seat_before_it_takes_any_row(database, classroom, ann, leave):
    def take_the_laptops_rows(teacher):
        query = schema.browsers.select().filter_by(browser="laptop").with_for_update(nowait=True)
        assert [row.active for row in teacher.execute(query.order_by("place"))] == [False, True]

    race(
        database,
        lambda teacher: seats.lock_all(teacher, classroom),
        take_the_laptops_rows,
        lambda student: leave(student, "laptop"),
    )
    assert seated_as(database, "laptop") != "Ann"


def test_a_move_under_way_does_not_keep_a_browser_from_its_seat(database, ann, bob):
    def is_seated_already(_):
        assert seated_as(database, "laptop") == "Bob"

    assert race(
        database,
        lambda mover: seats.change(mover, bob, version=2),
        is_seated_already,
        lambda student: browsers.sit_at(student, "laptop", bob),
    )
