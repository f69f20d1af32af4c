"""The kinds of field and form that the pages share."""

from collections.abc import Mapping
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, Field, SelectChoice, SelectField, SelectMultipleField

from webapp import typed
from webapp.analysis.settings import BadSetting
from webapp.engine.game import Result
from webapp.engine.table.layout import ODDS_LIMITS, TableRules
from webapp.engine.vingt_et_un import HouseRules


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect checks every POST before it reaches a view

    def __init__(self, blank: bool = False, **defaults: Any) -> None:
        """Hold what was sent. If nothing was, or the form is to be `blank`, hold the defaults."""
        self.sent = None if blank else self._sent()
        super().__init__(formdata=self.sent, **defaults)  # type: ignore[no-untyped-call]

    def _sent(self) -> Any:
        return request.form if request.method == "POST" else None

    def is_acceptable(self) -> bool:
        return self.sent is not None and self.validate()

    def refuse(self, field: str, message: str) -> None:
        self[field].errors = [*self[field].errors, message]

    def refuse_setting(self, error: BadSetting) -> None:
        self.refuse(error.field, str(error))

    @property
    def refusals(self) -> list[str]:
        return [message for field in self for message in field.errors]

    @property
    def status(self) -> int:
        return 422 if self.refusals else 200


class QueryForm(Form):
    """A form that changes nothing, so that its address can be shared."""

    def _sent(self) -> Any:
        is_asked = any(name in request.args for name, _ in self._unbound_fields or ())
        return request.args if is_asked else None


class TypedField(Field):
    """Keeps what was typed, so that a refusal can put it back in the field."""

    inputmode = "text"

    def __init__(self, label: str, optional: bool = False, **options: Any) -> None:
        super().__init__(label, **options)
        self.optional = optional

    def read(self, text: str) -> object:
        raise NotImplementedError

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        text = valuelist[0] if valuelist else ""
        if text.strip() or not self.optional:
            self.data = self.read(text)  # WTForms turns a ValueError into the field's error

    @property
    def text(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)


class WholeNumberField(TypedField):
    inputmode = "numeric"

    def read(self, text: str) -> int:
        return typed.whole_number(text, str(self.label.text))


class NameField(TypedField):
    def __init__(self, label: str, longest: int = typed.LONGEST_NAME, **options: Any) -> None:
        super().__init__(label, **options)
        self.longest = longest

    def read(self, text: str) -> str:
        return typed.name(text, str(self.label.text), self.longest)


class CodeField(TypedField):
    def read(self, text: str) -> str:
        if code := typed.code(text):
            return code
        raise typed.Unreadable(f"{self.label.text} is missing.")


class ChoiceField(SelectField):
    """WTForms' own, with a refusal that lists the choices."""

    def __init__(self, label: str, choices: Mapping[str, str], **options: Any) -> None:
        refusal = f"{label}: choose one of {', '.join(choices)}."
        listed = [SelectChoice(str(value), text) for value, text in choices.items()]
        super().__init__(label, choices=listed, invalid_choice_message=refusal, **options)


class ManyField(SelectMultipleField):
    """The values of the boxes that are ticked. The form that has it decides which are valid."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, validate_choice=False, **options)


class Checkbox(BooleanField):
    false_values = (False, "", "0", "false", "no", "off")


class HouseRulesFields:
    stay_is_final = Checkbox("A stay is final: the house then plays out")
    both_bust = ChoiceField(
        "If both go bust",
        choices={Result.LOSS: "The player loses", Result.TIE: "It is a tie"},
        default=HouseRules.both_bust.value,
    )

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.stay_is_final.data, Result(self.both_bust.data))


class TableRulesFields:
    odds_limit = ChoiceField(
        "Odds limit", choices={limit: limit for limit in ODDS_LIMITS}, default=TableRules.odds_limit
    )
    triple_twelve = Checkbox("The Field pays triple on 12")

    @property
    def table_rules(self) -> TableRules:
        return TableRules(self.odds_limit.data, self.triple_twelve.data)
