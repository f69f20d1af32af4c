from flask import Blueprint

pages = Blueprint("network", __name__, url_prefix="/<code>")
