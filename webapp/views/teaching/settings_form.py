"""A class's title and settings."""

from dataclasses import asdict
from typing import Any, Self

from wtforms import ValidationError

from webapp.storage.classes import HIDEABLE, Classroom
from webapp.storage.totals import GAME_TITLES
from webapp.views.shared.forms import (
    Checkbox,
    Form,
    HouseRulesFields,
    ManyField,
    NameField,
    TableRulesFields,
    WholeNumberField,
)

LONGEST_TITLE = 80
MOST_BANKROLL = 1_000_000


class TitleForm(Form):
    title = NameField("Class title", LONGEST_TITLE)


class ClassForm(TitleForm, HouseRulesFields, TableRulesFields):
    bankroll = WholeNumberField("Starting bankroll")
    open_games = ManyField("Open games")
    hidden = ManyField("Hidden from the class")
    start_over = Checkbox("A student who is broke may start over")
    points = Checkbox("Points in place of dollars")
    aliases = Checkbox("Generated aliases in place of typed names, for those yet to join")

    hideable = HIDEABLE

    @classmethod
    def of(cls, classroom: Classroom) -> Self:
        settings = classroom.settings
        open_games = [game for game in GAME_TITLES if game not in settings.closed_games]
        return cls(data={"title": classroom.title, "open_games": open_games, **asdict(settings)})

    def validate_bankroll(self, field: WholeNumberField) -> None:
        if field.data is not None and not 1 <= field.data <= MOST_BANKROLL:
            raise ValidationError(f"Starting bankroll must be from 1 to {MOST_BANKROLL:,}.")

    def settings(self) -> dict[str, Any]:
        chosen = {name: value for name, value in self.data.items() if name != "title"}
        open_games = chosen.pop("open_games")
        chosen["closed_games"] = tuple(game for game in GAME_TITLES if game not in open_games)
        chosen["hidden"] = tuple(feature for feature in HIDEABLE if feature in self.hidden.data)
        return chosen
