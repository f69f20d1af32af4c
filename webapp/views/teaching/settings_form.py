"""A class's title and settings."""

from dataclasses import asdict, replace
from typing import Any

from wtforms import ValidationError

from webapp.storage.classes import HIDEABLE, Classroom
from webapp.views.shared.forms import (
    Checkbox,
    EditForm,
    Form,
    HouseRulesFields,
    ManyField,
    NameField,
    TableRulesFields,
    WholeNumberField,
)
from webapp.views.shared.games import site_games

MAX_TITLE_LENGTH = 80
MAX_BANKROLL = 1_000_000


class TitleForm(Form):
    title = NameField("Class title", MAX_TITLE_LENGTH)


class ClassForm(EditForm, HouseRulesFields, TableRulesFields):
    title = NameField("Class title", MAX_TITLE_LENGTH)
    bankroll = WholeNumberField("Starting bankroll")
    open_games = ManyField("Open games")
    hidden = ManyField("Hidden from the class")
    start_over = Checkbox("A student who is broke may start over")
    points = Checkbox("Points in place of dollars")
    aliases = Checkbox("Generated aliases in place of names, for the roster and those yet to join")
    assignments = Checkbox("Link to the programming assignments from students' menus")
    # Unticked unless it is sent, so that a form from before this setting leaves sound allowed.
    silent = Checkbox("No sound, even for students who switch it on")

    def validate_bankroll(self, field: WholeNumberField) -> None:
        if field.data is not None and not 1 <= field.data <= MAX_BANKROLL:
            raise ValidationError(f"Starting bankroll must be from 1 to {MAX_BANKROLL:,}.")

    def saved_in(self, classroom: Classroom) -> Classroom:
        values = self.applied_to(form_values(classroom))
        title, open_games = values.pop("title"), values.pop("open_games")
        values["closed_games"] = tuple(g.name for g in site_games() if g.name not in open_games)
        values["hidden"] = tuple(feature for feature in HIDEABLE if feature in values["hidden"])
        values["sound"] = not values.pop("silent")
        return replace(classroom.with_settings(**values), title=title)


def form_values(classroom: Classroom) -> dict[str, Any]:
    settings = classroom.settings
    open_games = [game.name for game in site_games() if game.name not in settings.closed_games]
    own = {"title": classroom.title, "open_games": open_games, "silent": not settings.sound}
    return asdict(settings) | own
