import pytest

from webapp.storage import lesson_work


@pytest.fixture
def database_url():
    return ""  # only SQLite counts its steps


def test_reading_one_students_work_does_not_go_through_the_class(database):
    def steps_to_read(seats):
        with database.reading() as connection:
            sqlite, steps = connection.connection.driver_connection, []
            sqlite.execute("PRAGMA foreign_keys = OFF")
            sqlite.executemany(
                "INSERT INTO lesson_work VALUES (1, 'q', ?, 0, 0, 'A', 1, 0, '{}', '{}', '[]', 1)",
                [(seat,) for seat in seats],
            )
            sqlite.set_progress_handler(lambda: steps.append(1), 1)
            assert [work.seat_id for work in lesson_work.of_student(connection, 1, 1)] == [1]
            sqlite.set_progress_handler(None, 1)
        return len(steps)

    among_two = steps_to_read([1, 2])
    assert steps_to_read(range(3, 100)) <= among_two
