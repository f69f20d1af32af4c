"""For `gunicorn wsgi:app`, whose settings are in gunicorn.conf.py."""

import sys

from webapp.app import create_app
from webapp.config import StartupError
from webapp.serving import get_ready

try:
    app = create_app()
except StartupError as error:
    sys.exit(str(error))
get_ready(app)
