import pytest

from tests.lessons.room import Room


@pytest.fixture
def room(database):
    return Room(database)
