"""The gradebook's two forms."""

import json
from collections.abc import Mapping

from webapp.views.shared.forms import EditForm, TypedField
from webapp.views.teaching.gradebook import amounts


class PointsField(TypedField):
    inputmode = "decimal"

    def read(self, text: str) -> int:
        return amounts.read(text, f"“{self.label.text}”")

    @property
    def text(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else amounts.written(self.data)


class SharedForm(EditForm):
    """Colleagues mark one class at the same time, and neither may undo the other unawares."""

    def would_overwrite(self, now: Mapping[str, int | None]) -> bool:
        """Whether another screen has made a different change to a field that this one changes."""
        try:
            drawn = json.loads(self.drawn_with.data or "")
            return any(len({drawn[name], self[name].data, now[name]}) == 3 for name in now)
        except (ValueError, LookupError, TypeError, RecursionError):
            return False


class PointsForm(SharedForm):
    taking_part = PointsField("For taking part")
    right_answers = PointsField("For right answers", optional=True)


class ScoreForm(SharedForm):
    score = PointsField("Score", optional=True)
