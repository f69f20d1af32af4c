"""gunicorn reads this by itself. The settings, with their reasons, are in webapp/serving.py."""

from webapp.serving import GUNICORN, check_ports_on_start

globals().update(GUNICORN)
on_starting = check_ports_on_start
