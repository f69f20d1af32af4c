"""The gradebook's two forms."""

import json
from collections.abc import Mapping

from webapp.gradebook import amounts
from webapp.storage.gradebook_edits import EXCUSED
from webapp.views.shared.forms import EditForm, ManyField, TypedField


class PointsField(TypedField):
    inputmode = "decimal"

    def read(self, text: str) -> int:
        return amounts.read(text, f"“{self.label.text}”")

    @property
    def text(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else amounts.written(self.data)


class ScoreField(PointsField):
    def read(self, text: str) -> int:
        return EXCUSED if text.strip().lower() in ("ex", "excused") else super().read(text)

    @property
    def text(self) -> str:
        return "excused" if self.data == EXCUSED else super().text


class SharedForm(EditForm):
    """Colleagues mark one class at the same time, and neither may undo the other unawares."""

    def would_overwrite(self, now: Mapping[str, object]) -> bool:
        """Whether another screen has made a different change to a field that this one changes."""
        try:
            drawn = json.loads(self.drawn_with.data or "")
            amounts_typed = (field for field in self if isinstance(field, PointsField))
            return any(len({drawn[it.name], it.data, now[it.name]}) == 3 for it in amounts_typed)
        except (ValueError, LookupError, TypeError, RecursionError):
            return False


class PointsForm(SharedForm):
    taking_part = PointsField("For taking part")
    right_answers = PointsField("For right answers", optional=True)
    excused_sections = ManyField("Sections that did not have it")


class ScoreForm(SharedForm):
    score = ScoreField("Override", optional=True)
