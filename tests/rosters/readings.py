"""Short ways to read a file, for the tests of reading."""

from webapp.rosters.reading import Choices, read


def reading_of(data, **choices):
    return read(data.encode() if isinstance(data, str) else data, Choices(**choices))


def students(data, **choices):
    reading = reading_of(data, **choices)
    assert reading.questions == []
    return reading.students


def found(data, **choices):
    return [(each.name, each.id) for each in students(data, **choices)]


def names(data, **choices):
    return [each.name for each in students(data, **choices)]


def sections(data, **choices):
    return [each.sections for each in students(data, **choices)]


def notes(data, **choices):
    return " ".join(reading_of(data, **choices).notes)


def question(data):
    reading = reading_of(data)
    assert reading.students == []
    return " ".join(each.reason for each in reading.questions)
