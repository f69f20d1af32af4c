from flask import Blueprint

pages = Blueprint("roster", __name__, url_prefix="/<code>")
