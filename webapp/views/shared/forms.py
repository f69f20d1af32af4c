"""The kinds of field and form that the pages share."""

import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, HiddenField, SelectChoice, SelectField, SelectMultipleField
from wtforms.fields.core import UnboundField

from webapp import typed
from webapp.analysis.settings import BadSetting
from webapp.engine.game import Result
from webapp.engine.table.layout import ODDS_LIMITS, TableRules
from webapp.engine.vingt_et_un import HouseRules
from webapp.views.shared.messages import keep_refused_form, refused_form
from webapp.views.shared.site import this_address
from webapp.views.shared.swaps import is_page_load


class Form(FlaskForm):
    """The base of every form. A refused one survives the redirect back to its page."""

    class Meta:
        csrf = False  # CSRFProtect checks every POST before it reaches a view

    def __init__(self, blank: bool = False, **defaults: Any) -> None:
        """Hold what was sent, or what was refused just before this page. If there is neither, or
        the form is to be `blank`, hold the defaults."""
        self.sent = None if blank else self.sent_data()
        refused = None if blank or self.sent is not None else refused_form()
        typed = MultiDict(refused["typed"]) if refused else self.sent
        super().__init__(formdata=typed, **defaults)  # type: ignore[no-untyped-call]
        for name, errors in refused["errors"].items() if refused else ():
            self[name].errors = errors

    @classmethod
    def declared_fields(cls) -> dict[str, Any]:
        """Return the fields as the class declares them, by name. It works before `__init__`."""
        return dict(inspect.getmembers(cls, lambda each: isinstance(each, UnboundField)))

    def sent_data(self) -> Any:
        """Return what the request sent to this form, or None."""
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
        return 422 if self.refusals and self.sent is not None else 200

    def reply(self, draw: Callable[[], str], status: int | None = None) -> ResponseReturnValue:
        """Show the form's page. A browser gets a refusal by way of a redirect, because going Back
        to the answer to a POST would offer to send it again."""
        if self.refusals and request.method == "POST" and is_page_load():
            kept = [field.name for field in self if not isinstance(field, SecretField)]
            typed = {name: request.form.getlist(name) for name in kept}
            errors = {field.name: list(field.errors) for field in self if field.errors}
            if keep_refused_form(typed, errors):
                return redirect(this_address(), 303)
        return draw(), status or self.status

    def page(self, template: str, status: int | None = None, **context: Any) -> ResponseReturnValue:
        return self.reply(lambda: render_template(template, form=self, **context), status)


class QueryForm(Form):
    """A form that changes nothing, so that its address can be shared."""

    def sent_data(self) -> Any:
        is_asked = any(name in request.args for name in self.declared_fields())
        return request.args if is_asked else None


class EditForm(Form):
    """A form for something that another screen may change meanwhile.

    It carries the values that it was drawn with, so that saving changes only what was edited.
    """

    drawn_with = HiddenField()

    def __init__(self, **values: Any) -> None:
        own = {name: values[name] for name in self.declared_fields() if name in values}
        super().__init__(data=own | {"drawn_with": json.dumps(own)})

    def applied_to(self, now: Mapping[str, Any]) -> dict[str, Any]:
        """The values to store. A form that does not say how it was drawn changes everything."""
        chosen = {name: value for name, value in self.data.items() if name != "drawn_with"}
        try:
            drawn = json.loads(request.form.get("drawn_with", ""))
            return {name: _merged(drawn[name], chosen[name], now[name]) for name in chosen}
        except (ValueError, LookupError, TypeError, RecursionError):
            return chosen


def _merged(drawn: Any, chosen: Any, now: Any) -> Any:
    if isinstance(chosen, list):  # ticked boxes, each of which is a change of its own
        unticked, ticked = set(drawn) - set(chosen), set(chosen) - set(drawn)
        return sorted(set(now) - unticked | ticked)
    return now if chosen == drawn else chosen


class TypedField(Field):
    """A text field that `read` parses. It keeps what was typed, so that a refusal can show it."""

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


class SecretField(Field):
    """A field whose text is never sent back, in a page or in the cookie."""


class ChoiceField(SelectField):
    """A select field whose refusal lists the choices."""

    def __init__(self, label: str, choices: Mapping[str, str], **options: Any) -> None:
        refusal = f"{label}: choose one of {', '.join(choices)}."
        offered = [SelectChoice(str(value), text) for value, text in choices.items()]
        super().__init__(label, choices=offered, invalid_choice_message=refusal, **options)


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
