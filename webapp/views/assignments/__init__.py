from flask import Blueprint

pages = Blueprint("assignments", __name__, url_prefix="/assignments")
