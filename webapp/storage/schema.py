"""The tables. A change here needs a migration, and a test checks that the two agree."""

import sqlalchemy as sa

metadata = sa.MetaData()

MAYBE_JSON = sa.JSON(none_as_null=True)


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


keys = sa.Table(
    "keys",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

teacher_sessions = sa.Table(
    "teacher_sessions",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("signed_in_at", sa.Double, nullable=False),
)

# Every code ever issued, so that an old link can never lead into a newer class.
class_codes = sa.Table("class_codes", metadata, sa.Column("code", sa.Text, primary_key=True))

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("seats", sa.Integer, nullable=False),
    sa.Column("settings", sa.JSON, nullable=False),
    sa.Column("cleared", sa.Integer, nullable=False, server_default="0"),
    sa.Column("lesson", MAYBE_JSON),  # a copy of the live group's `current`
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("class_id", sa.Integer, _belongs_to("classes")),
    sa.Column("number", sa.Integer),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("recovery_code", sa.Text, nullable=False, unique=True),
    sa.Column("removed", sa.Boolean, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("active_at", sa.Double, nullable=False),
    # Copies of parts of `state`, for the projector to sort and count by.
    sa.Column("balance", sa.BigInteger, nullable=False),
    sa.Column("decisions", sa.Integer, nullable=False),
    sa.Column("cost_per_decision", sa.Double, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    # A link to the seat carries this count, so using the link makes it out of date.
    sa.Column("links_used", sa.Integer, nullable=False, server_default="0"),
    sa.Column("bookmarks", MAYBE_JSON),  # in self-paced lessons, by the group's id
    sa.UniqueConstraint("class_id", "number"),
    sqlite_autoincrement=True,
)

# A browser has at most one seat in each place: a class's id, or 0 for playing alone.
browsers = sa.Table(
    "browsers",
    metadata,
    sa.Column("browser", sa.Text, primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), nullable=False, index=True),
    sa.Column("active", sa.Boolean, nullable=False),
)

# The browsers that a seat card let into a seat which was there before them.
card_uses = sa.Table(
    "card_uses",
    metadata,
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, autoincrement=False),
    sa.Column("browser", sa.Text, primary_key=True),
)

# One row for each move, never changed. `version` is the seat's version that the move produced.
history = sa.Table(
    "history",
    metadata,
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("round", sa.Integer),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("choices", sa.JSON, nullable=False),
    sa.Column("throws", sa.JSON, nullable=False),
    sa.Column("balance", sa.BigInteger, nullable=False),
    # Set on the moves that the history page lists, such as the one that finishes a game.
    sa.Column("kind", sa.Text),
    sa.Column("result", sa.Text),
    sa.Column("record", MAYBE_JSON),
    sqlite_with_rowid=False,
)

# Apart from the seat's own row, so that practice never slows a move or makes a game's page stale.
practice = sa.Table(
    "practice",
    metadata,
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, autoincrement=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("progress", sa.JSON, nullable=False),
)

class_totals = sa.Table(
    "class_totals",
    metadata,
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("total", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A class's wins after each of its games of craps, so that a chart can look up just a few.
class_wins = sa.Table(
    "class_wins",
    metadata,
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), primary_key=True),
    sa.Column("games", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("wins", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# One lesson for one class, which is one column of its gradebook.
lesson_runs = sa.Table(
    "lesson_runs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False, index=True),
    sa.Column("lesson", sa.Text, nullable=False),
    sa.Column("started_at", sa.Double, nullable=False),
    sa.Column("steps", sa.JSON, nullable=False),
    sa.Column("content", sa.Text, nullable=False, server_default=""),
    sa.Column("number", sa.Integer),
    sa.Column("title", sa.Text, nullable=False, server_default=""),
    sqlite_autoincrement=True,
)

# Those who take a run together. lesson_groups.py explains the columns.
lesson_groups = sa.Table(
    "lesson_groups",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), nullable=False, index=True),
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False),
    sa.Column("for_everyone", sa.Boolean, nullable=False),
    sa.Column("self_paced", sa.Boolean, nullable=False),
    sa.Column("started_at", sa.Double, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
    sa.Column("due_at", sa.Double),
    sa.Column("makes_up", sa.Integer),
    sa.Column("pooled", sa.Boolean, nullable=False),
    sa.Column("step", sa.Integer, nullable=False),
    sa.Column("return_to", sa.Integer),
    sa.Column("given", sa.JSON, nullable=False),
    sa.Column("used", sa.JSON, nullable=False),
    sa.Column("marked", sa.JSON, nullable=False),
    sa.Column("ticks", sa.JSON, nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Column("earlier_seconds", sa.Double, nullable=False),
    # What its seats need to know on every request: a CurrentLesson, on one line.
    sa.Column("current", sa.Text, nullable=False),
    sa.Index("ix_lesson_groups_open", "class_id", "is_open"),
    sqlite_autoincrement=True,
)

lesson_sections = sa.Table(
    "lesson_sections",
    metadata,
    sa.Column("group_id", sa.Integer, _belongs_to("lesson_groups"), primary_key=True),
    sa.Column("section", sa.Text, primary_key=True),
)

# A seat's answer to one question, or its counts in one task. lesson_work.py explains the columns.
lesson_work = sa.Table(
    "lesson_work",
    metadata,
    sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), primary_key=True),
    sa.Column("step", sa.Text, primary_key=True),
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("done_at", sa.Double),
    sa.Column("answer", sa.Text),
    sa.Column("is_right", sa.Boolean),
    sa.Column("picked", sa.Boolean, nullable=False),
    sa.Column("counts", sa.JSON, nullable=False),
    sa.Column("extra", sa.JSON, nullable=False),
    sa.Column("stretches", sa.JSON, nullable=False),
    sa.Column("group_id", sa.Integer, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

# The server's owner has no row here. Their key is in `keys`, or in the environment.
teachers = sa.Table(
    "teachers",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("key_digest", sa.Text, nullable=False, unique=True),
    sqlite_autoincrement=True,
)

# A class that no row here owns belongs to the server's owner.
class_teachers = sa.Table(
    "class_teachers",
    metadata,
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), primary_key=True),
    sa.Column("teacher_id", sa.Integer, _belongs_to("teachers"), primary_key=True, index=True),
    sa.Column("owns", sa.Boolean, nullable=False),
)

# A teacher's own lesson. With no teacher it is the server's owner's.
own_lessons = sa.Table(
    "own_lessons",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column(
        "teacher_id", sa.Integer, sa.ForeignKey("teachers.id", ondelete="SET NULL"), index=True
    ),
    sa.Column("file", sa.Text, nullable=False),
    # What the file gave when it was read, so that teaching it and listing it need no reading.
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("minutes", sa.Integer, nullable=False),
)

# A student on a class's roster. They have no seat until they first use their card.
roster_lines = sa.Table(
    "roster_lines",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False, index=True),
    sa.Column("seat_id", sa.Integer, sa.ForeignKey("seats.id", ondelete="SET NULL"), unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("school_id", sa.Text),
    sa.Column("identifiers", sa.JSON, nullable=False),
    sa.Column("card_code", sa.Text, nullable=False, unique=True),
    sa.Column("surname", sa.Text, nullable=False, server_default=""),
    sa.Column("has_left", sa.Boolean, nullable=False, server_default=sa.false()),
    sqlite_autoincrement=True,
)

# The sections that a student is in. Within a class, no two names differ only in case.
line_sections = sa.Table(
    "line_sections",
    metadata,
    sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), primary_key=True),
    sa.Column("section", sa.Text, primary_key=True),
)

# Seats that a student has besides their card's, as after joining by name on a day without it.
extra_seats = sa.Table(
    "extra_seats",
    metadata,
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, autoincrement=False),
    sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), nullable=False, index=True),
)

# What a run of a lesson is worth, where the teacher has changed it.
lesson_points = sa.Table(
    "lesson_points",
    metadata,
    sa.Column(
        "run_id", sa.Integer, _belongs_to("lesson_runs"), primary_key=True, autoincrement=False
    ),
    sa.Column("points", sa.JSON, nullable=False),
)

# A score that the teacher set: for a roster line, or for a seat that is on no roster.
score_overrides = sa.Table(
    "score_overrides",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), nullable=False),
    sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), index=True),
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), index=True),
    sa.Column("hundredths", sa.Integer, nullable=False),
    sa.UniqueConstraint("run_id", "line_id"),
    sa.UniqueConstraint("run_id", "seat_id"),
    sqlite_autoincrement=True,
)

# A student for whom a group's lesson was set: a roster line, or a seat that is on no roster.
lesson_members = sa.Table(
    "lesson_members",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("group_id", sa.Integer, _belongs_to("lesson_groups"), nullable=False),
    sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), index=True),
    sa.Column("seat_id", sa.Integer, _belongs_to("seats"), index=True),
    sa.Column("due_at", sa.Double),
    sa.Column("was_set", sa.Boolean, nullable=False),
    sa.Column("on_paper", sa.Boolean, nullable=False),
    sa.Column("excused", sa.Boolean, nullable=False),
    sa.UniqueConstraint("group_id", "line_id"),
    sa.UniqueConstraint("group_id", "seat_id"),
    sqlite_autoincrement=True,
)
