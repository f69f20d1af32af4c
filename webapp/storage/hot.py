"""A shortcut for the few statements that every move runs.

They are written in SQLAlchemy Core like all the rest, but compiled once and then handed straight
to the driver. Nothing converts their values, so JSON goes in and comes out as text.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

to_text = json.JSONEncoder(separators=(",", ":")).encode


def as_text(table: sa.Table, *names: str) -> list[Any]:
    """These columns, or all of them, with JSON left unparsed."""
    columns = [table.c[name] for name in names] or list(table.c)
    return [each.cast(sa.Text) if isinstance(each.type, sa.JSON) else each for each in columns]


def cursor(connection: sa.Connection) -> Any:
    return connection.connection.cursor()


class Hot:
    def __init__(self, statement: sa.ClauseElement) -> None:
        self._statement = statement
        self._by_dialect: dict[str, tuple[str, dict[str, Any]]] = {}

    def _compiled(self, dialect: sa.Dialect) -> tuple[str, dict[str, Any]]:
        if dialect.name not in self._by_dialect:
            compiled = self._statement.compile(dialect=dialect)
            self._by_dialect[dialect.name] = str(compiled), dict(compiled.params or {})
        return self._by_dialect[dialect.name]

    def run(self, connection: sa.Connection, values: Mapping[str, Any]) -> Any:
        sql, constants = self._compiled(connection.dialect)
        return cursor(connection).execute(sql, {**constants, **values})

    def run_for_each(self, connection: sa.Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        sql, constants = self._compiled(connection.dialect)
        cursor(connection).executemany(sql, [{**constants, **row} for row in rows])
