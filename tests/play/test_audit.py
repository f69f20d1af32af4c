import pytest

from webapp.play.audit import audit


@pytest.fixture
def played(teacher, dice):
    dice("34 22 25 66 55 44")
    teacher.student().play_craps().play_craps().open("/vingt-et-un").press("New game")
    other = teacher.student().open("/vingt-et-un").press("New game").press("Roll")
    other.open("/table").press("Field").press("Roll")
    teacher.at("/new-round").press("Start the new round")


def test_honest_data_adds_up(played, database):
    found = audit(database)
    assert (found.problems, found.seats, found.moves, found.classes) == ([], 2, 13, 1)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE seats SET balance = 5", "different sort columns"),
        (
            "UPDATE seats SET state = (SELECT state FROM seats WHERE id = 2)",
            "different games_begun",
        ),
        ("UPDATE seats SET state = '{}'", "cannot be replayed"),
        ("UPDATE history SET balance = 7 WHERE version = 3", "move 3 records a balance of 7"),
        ("UPDATE history SET result = 'tie' WHERE result = 'win'", "does not match its dice"),
        ("UPDATE history SET throws = '[[1,1]]' WHERE seat_id = 1 AND version = 3", "not 900"),
        ("DELETE FROM history WHERE seat_id = 1 AND version = 6", "move 6 is missing"),
        ("DELETE FROM history WHERE move = 'new-round'", "its history ends at"),
        ("UPDATE class_totals SET total = total + 1 WHERE name = 'dice.7'", "total for dice.7"),
        ("UPDATE class_wins SET wins = 2", "running count"),
    ],
)
def test_damage_is_found(played, database, damage, problem):
    with database.writing() as connection:
        connection.exec_driver_sql(damage)
    assert problem in " ".join(audit(database).problems)
