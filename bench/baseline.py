"""The least that a Flask craps page can be: Flask-WTF, the cookie session, and no database."""

import secrets

from flask import Flask, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import IntegerField
from wtforms.validators import NumberRange, Optional

from webapp.engine.craps import Craps

PAGE = """<!doctype html><title>Craps</title>
<p>Balance {{ session.get("balance", 1000) }}, point {{ session.point }}, throw {{ session.throw }}
<form method="post">
<input type="hidden" name="csrf_token" value="{{ form.csrf_token.current_token }}">
{% if session.wager %}<button name="move" value="roll">Roll</button>
{% else %}{{ form.wager }}<button name="move" value="wager">Place wager</button>{% endif %}
</form>"""

app = Flask(__name__)
app.secret_key = "only a benchmark"
template = app.jinja_env.from_string(PAGE)


class CrapsForm(FlaskForm):
    wager = IntegerField(validators=[Optional(), NumberRange(min=1)])


@app.route("/", methods=["GET", "POST"])
@app.route("/healthz")
@app.route("/craps", methods=["GET", "POST"])
def craps() -> ResponseReturnValue:
    form = CrapsForm()  # type: ignore[no-untyped-call]
    if not form.validate_on_submit():  # type: ignore[no-untyped-call]
        return render_template(template, form=form)
    if request.form.get("move") == "roll":
        session["throw"] = secrets.randbelow(6) + secrets.randbelow(6) + 2
        game = Craps(session.get("point")).after_total(session["throw"])
        session["point"] = None if game.outcome else game.point
        if game.outcome:
            gain = session.pop("wager") * game.outcome.result.score
            session["balance"] = session.get("balance", 1000) + gain
    else:
        session["wager"] = form.wager.data
    return redirect("/craps", 303)
