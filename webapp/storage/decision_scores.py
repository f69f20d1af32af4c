"""The scores that a class's Vingt-et-un ranking is made from."""

from typing import Any

import sqlalchemy as sa

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import seats


def scores(connection: Connection, classroom: Classroom, min_decisions: int) -> list[Any]:
    """The name, number and cost_per_decision of each ranked seat, best first."""
    query = sa.select(seats.c.name, seats.c.number, seats.c.cost_per_decision).where(
        seats.c.class_id == classroom.id, ~seats.c.removed, seats.c.decisions >= min_decisions
    )
    order = (seats.c.cost_per_decision, seats.c.decisions.desc(), seats.c.number)
    return list(connection.execute(query.order_by(*order)))
