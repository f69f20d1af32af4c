"""What each step of each lesson costs a phone, in a class of 1,000 who have all taken part."""

import re
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from flask import Flask
from flask.testing import FlaskClient

from bench.figures import against
from webapp.app import create_app
from webapp.lessons import assigning, pacing, simulating
from webapp.lessons.catalog import LESSONS
from webapp.play import seating
from webapp.storage import classes, lesson_work, seats
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.database import Database

STUDENTS = 1_000
PHONES = 25  # who really take part. The others' work is a copy of theirs.
MAX_TIMES_PLAIN = 3


def join(app: Flask, code: str) -> FlaskClient:
    phone = app.test_client()
    (token,) = re.findall(r'name="csrf_token" value="(.*?)"', phone.get(f"/join/{code}").text)
    phone.post(f"/join/{code}", data={"csrf_token": token, "name": "Sam"})
    return phone


def take_part(database: Database, classroom: Classroom, run: int, key: str) -> None:
    with database.reading() as connection:
        everyone = seats.ids(connection, classroom)
    for seat_id in everyone[:PHONES]:
        simulating.simulate(database, seat_id, Random(seat_id))
    with database.writing() as connection:
        real = list(lesson_work.of_step(connection, run, key).values())
        for at, seat_id in enumerate(everyone[PHONES:] if real else ()):
            lesson_work.save(connection, replace(real[at % len(real)], seat_id=seat_id))


def cost(phone: FlaskClient, path: str) -> float:
    began = time.process_time()
    assert phone.get(path).status_code == 200
    return time.process_time() - began


def run(folder: Path) -> None:
    app = create_app({"DICEHALL_DATA_DIR": str(folder), "DICEHALL_DATABASE_URL": ""})
    database = app.extensions["dicehall"].database
    with database.writing() as connection:
        classroom = classes.create(connection, "Period 1", ClassSettings())
    phones = [join(app, classroom.code) for _ in range(PHONES)]
    for number in range(PHONES, STUDENTS):
        seating.sit_down(database, f"browser-{number}", "Sam", classroom.code)

    for run_id, lesson in enumerate(LESSONS.values(), start=1):
        assigning.start(database, classroom.code, lesson)
        ratios, firsts = {}, {}
        for number, step in enumerate(lesson.steps, start=1):
            take_part(database, classroom, run_id, step.key)
            firsts[step.key] = cost(phones[0], "/lesson")
            pairs = [(cost(phone, "/lesson"), cost(phone, "/")) for phone in phones[1:]]
            ratios[step.key] = median(step_page / menu for step_page, menu in pairs)
            pacing.move(database, classroom.code, run_id, number, 1)
        pacing.end(database, classroom.code, run_id)
        worst, slowest = (max(each, key=each.__getitem__) for each in (ratios, firsts))
        print(
            f"{lesson.id}: the median step costs {median(ratios.values()):.1f} times the menu, and "
            f"{worst} {ratios[worst]:.1f} {against(ratios[worst], most=MAX_TIMES_PLAIN)}. "
            f"The first phone waits longest at {slowest}: {firsts[slowest]:.2f} s"
        )
