import threading

import pytest
from werkzeug.serving import make_server

from bench.servers import HOST


@pytest.fixture
def site(app, caplog):
    """The site on a real port, but in this process, so that a test can script its dice."""
    caplog.set_level("WARNING", "werkzeug")
    server = make_server(HOST, 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://{HOST}:{server.port}"
    server.shutdown()


@pytest.fixture
def seated_tab(site, new_tab, player):
    """Each call is a browser in which Zoë has given her name. It has opened no page yet."""
    return lambda **options: new_tab(site, **options).signed_in_as(player)
