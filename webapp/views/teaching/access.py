"""Keeping a teacher out of other teachers' classes.

It goes by the `code` in the address, so every page, download and action of a class must have one.
"""

from flask import abort, request

from webapp.storage import teacher_accounts
from webapp.storage.teacher_accounts import Access
from webapp.views.shared import teacher
from webapp.views.shared.site import site
from webapp.views.teaching.lookup import NO_SUCH_CLASS, find_class

DELETING = "teach.classroom.delete"


def guard() -> None:
    """Read the class, and refuse a teacher who may not open it. It runs after `sign_in.guard`."""
    code, me = (request.view_args or {}).get("code"), teacher.me()
    if code is None:
        return
    with site().database.reading() as connection:
        classroom = find_class(code, connection)
        access = teacher_accounts.access(connection, me, classroom) if classroom else None
    if access is Access.NONE:
        abort(404, NO_SUCH_CLASS)
    if access is Access.SHARES and request.endpoint == DELETING:
        abort(403, "This class is shared with you. Only its own teacher can delete it.")
