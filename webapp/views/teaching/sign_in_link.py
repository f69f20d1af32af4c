from flask import Blueprint

pages = Blueprint("sign_in_link", __name__)
