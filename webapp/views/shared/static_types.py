"""Sending our static files with our own media types.

Python takes them from the system, and Windows' registry can call a script plain text. A browser
would then refuse to run it.
"""

from pathlib import PurePosixPath

from flask import Flask, Response

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def register(app: Flask) -> None:
    def send(filename: str) -> Response:
        response = app.send_static_file(filename)
        response.mimetype = TYPES.get(PurePosixPath(filename).suffix, "application/octet-stream")
        return response

    app.view_functions["static"] = send
