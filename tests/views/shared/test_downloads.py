import errno
import tempfile
import tracemalloc

import pytest
from flask import abort

from tests.visitor import Visitor
from webapp.storage.database import Unavailable
from webapp.views.shared import downloads


@pytest.fixture
def offer(app):
    """Serve these rows at /file.csv."""

    def add(rows, **options):
        app.get("/file.csv")(lambda: downloads.csv_download("file", ["n"], rows, **options))
        return Visitor(app)

    return add


def test_a_download_states_its_length_in_bytes(offer):
    response = offer([{"n": "Zoë"}, {"n": "李雷"}]).client.get("/file.csv")
    assert response.data == "\ufeffn\r\nZoë\r\n李雷\r\n".encode()
    assert response.headers["Content-Length"] == "20"


def test_a_failure_half_way_is_an_error_page(offer):
    def rows():
        yield from [{"n": "x" * 1000}] * 100
        raise Unavailable("the connection is lost")

    visitor = offer(rows()).open("/file.csv")
    assert visitor.status == 503
    assert "Content-Disposition" not in visitor.response.headers


def test_the_check_comes_after_the_last_row_and_can_refuse_the_file(offer):
    rows = iter([{"n": 1}, {"n": 2}])
    visitor = offer(rows, check=lambda: abort(404, f"Rows left: {len(list(rows))}."))
    assert "Rows left: 0." in visitor.open("/file.csv").text


def test_a_full_disk_is_named(offer, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    visitor = offer([{"n": "x" * 1000}] * 2000).open("/file.csv")
    assert visitor.status == 503
    assert "No space left on device" in visitor.text


def test_a_large_file_is_not_held_in_memory():
    tracemalloc.start()
    try:
        with downloads.csv_download("file", ["n"], [{"n": "x" * 9998}] * 1000) as response:
            size = sum(map(len, response.response))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert size == response.content_length == 10_000_006
    assert peak < 3_000_000
