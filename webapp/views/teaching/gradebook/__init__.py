from flask import Blueprint

pages = Blueprint("gradebook", __name__, url_prefix="/<code>")
