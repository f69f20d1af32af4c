"""Classes and their settings."""

import json
import time
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.game import Result
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules
from webapp.storage.database import Connection
from webapp.storage.hot import as_text
from webapp.storage.keys import new_code
from webapp.storage.lesson_state import CurrentLesson, StepRules
from webapp.storage.records import Json
from webapp.storage.schema import classes

CODE_LENGTH = 6


class Feature(StrEnum):
    """What a teacher can hide from a class."""

    ODDS = "odds"
    COACH = "coach"
    REVIEW = "review"
    LAB = "lab"


HIDEABLE = tuple(feature.value for feature in Feature)


@dataclass(frozen=True)
class ClassSettings:
    bankroll: int = STARTING_BALANCE
    closed_games: tuple[str, ...] = ()
    stay_is_final: bool = HouseRules.stay_is_final
    both_bust: str = HouseRules.both_bust
    odds_limit: str = TableRules.odds_limit
    triple_twelve: bool = TableRules.triple_twelve
    start_over: bool = True
    points: bool = False
    aliases: bool = False
    hidden: tuple[str, ...] = ()
    paused: bool = False
    joining: bool = True
    ended: bool = False
    sound: bool = True
    rehearsed_by: str = ""  # in a rehearsal, stands for the teacher's browser; else empty
    roster_only: bool = False
    assignments: bool = False  # the menu links to the programming assignments

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.stay_is_final, Result(self.both_bust))

    @property
    def table_rules(self) -> TableRules:
        return TableRules(self.odds_limit, self.triple_twelve)

    def shows(self, feature: str) -> bool:
        gives_odds_away = feature in (Feature.REVIEW, Feature.LAB) and Feature.ODDS in self.hidden
        return self.ended or not (feature in self.hidden or gives_odds_away)

    @property
    def all_hidden(self) -> list[str]:
        return [feature for feature in HIDEABLE if not self.shows(feature)]

    def during(self, step: StepRules) -> "ClassSettings":
        return replace(self, **step.settings)

    @staticmethod
    @lru_cache(maxsize=256)
    def from_text(text: str) -> "ClassSettings":
        data = json.loads(text)
        lists: Json = {name: tuple(data[name]) for name in ("closed_games", "hidden")}
        return ClassSettings(**data | lists)


@dataclass(frozen=True)
class Classroom:
    id: int
    code: str
    title: str
    created_at: float
    round: int
    seats: int  # how many were ever handed out, which is also the latest seat's number
    settings: ClassSettings
    cleared: int = 0  # how many of those the teacher has deleted
    lesson: CurrentLesson | None = None  # the live group's; it waits while the class is ended
    revision: int = 0  # see `announce`

    @property
    def settings_now(self) -> ClassSettings:
        """The class's own settings, under those of the live group's step."""
        if not self.lesson or self.settings.ended:
            return self.settings
        return self.settings.during(self.lesson.place().rules)

    @property
    def seat_count(self) -> int:
        return self.seats - self.cleared

    def with_settings(self, **changes: Any) -> "Classroom":
        return replace(self, settings=replace(self.settings, **changes))

    @staticmethod
    def from_row(row: Any) -> "Classroom":
        number, code, title, created_at, round_, seats, settings, *later_columns = row
        settings = ClassSettings.from_text(settings)
        # A row of an earlier format lacks some of these.
        later = dict(zip(("cleared", "lesson", "revision"), later_columns, strict=False))
        if later.get("lesson"):
            later["lesson"] = CurrentLesson.from_text(later["lesson"])
        return Classroom(number, code, title, created_at, round_, seats, settings, **later)


def create(connection: Connection, title: str, settings: ClassSettings) -> Classroom:
    claim = sa.text("INSERT INTO class_codes VALUES (:code) ON CONFLICT DO NOTHING RETURNING code")
    code = None
    while code is None:
        code = connection.scalar(claim, {"code": new_code(CODE_LENGTH)})
    add = classes.insert().values(
        code=code, title=title, created_at=time.time(), round=1, seats=0, settings=asdict(settings)
    )
    return Classroom.from_row(connection.execute(add.returning(*as_text(classes))).one())


def find(connection: Connection, code: str, lock: bool = False) -> Classroom | None:
    """With `lock`, nobody can join or change the class until this transaction ends."""
    query = sa.select(*as_text(classes)).where(classes.c.code == code)
    # FOR NO KEY UPDATE, which leaves moves free to add rows that refer to the class.
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    return Classroom.from_row(row) if row else None


def every(connection: Connection) -> list[Classroom]:
    rows = connection.execute(sa.select(*as_text(classes)).order_by(classes.c.id.desc()))
    return list(map(Classroom.from_row, rows))


def save(connection: Connection, classroom: Classroom) -> None:
    """Store a class that was found with `lock`. Its lesson and revision have their own writers."""
    values = asdict(replace(classroom, lesson=None))
    del values["lesson"], values["revision"]
    connection.execute(classes.update().where(classes.c.id == values.pop("id")).values(values))


def set_lesson(connection: Connection, class_id: int, live: CurrentLesson | None) -> None:
    change = classes.update().where(classes.c.id == class_id)
    connection.execute(change.values(lesson=live and asdict(live)))


def announce(connection: Connection, class_id: int) -> None:
    """Have the class's open pages look again, after a change that its own row does not show."""
    change = classes.update().where(classes.c.id == class_id)
    connection.execute(change.values(revision=classes.c.revision + 1))


def delete(connection: Connection, classroom: Classroom) -> None:
    """The seats, their history, the totals and the lessons go with it."""
    connection.execute(classes.delete().where(classes.c.id == classroom.id))
