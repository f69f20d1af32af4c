"""gunicorn's threaded worker, tuned for a class of phones that each poll every few seconds."""

import re
import socket
import time
from contextlib import suppress
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

SECONDS_PER_CONNECTION = 0.000_003
HEARTBEAT_SECONDS = 0.1
MAX_POLL_BYTES = 8_192

# Exactly one whole request, with no body, on a connection that is to stay open.
_PLAIN_GET = re.compile(
    rb"GET (?P<path>/[\w/]+)\?(?P<query>[\w=]*) HTTP/1\.1\r\n"
    rb"(?:(?!content-length|transfer-encoding|connection:(?! keep-alive\r))"
    rb"[\w-]+:[^\r\n]*\r\n)*\r\n",
    re.IGNORECASE,
)


class FairWorker(ThreadWorker):
    _last_heartbeat = 0.0

    def notify(self) -> None:
        """gunicorn would touch a file twice for every poll, to show that the worker is alive."""
        if time.monotonic() - self._last_heartbeat >= HEARTBEAT_SECONDS:
            self._last_heartbeat = time.monotonic()
            super().notify()

    def accept(self, listener: Any) -> None:
        """A phone stays with the worker that accepted it, and left alone, one worker wins most of
        a class. So each holds back by how many it has, and the least busy gets there first."""
        if self.nr_conns > self.cfg.threads:  # fewer than that may all be requests from a proxy
            time.sleep(self.nr_conns * SECONDS_PER_CONNECTION)
        super().accept(listener)

    def on_client_socket_readable(self, conn: Any, client: Any) -> None:
        """Handing a poll to a thread costs many times more than its answer, and in a busy worker
        it would wait behind every move. So one that needs no query is answered here."""
        if self.alive and not self.cfg.is_ssl and self._answered_poll(client):
            self.keepalived_conns.remove(conn)
            conn.set_timeout()
            self.keepalived_conns.append(conn)
        else:
            super().on_client_socket_readable(conn, client)

    def _answered_poll(self, client: socket.socket) -> bool:
        """If not, nothing has been read, and gunicorn takes the request as usual."""
        polls = getattr(self.wsgi, "extensions", {}).get("dicehall.polls")
        with suppress(OSError):  # the socket never blocks
            request = _PLAIN_GET.fullmatch(client.recv(MAX_POLL_BYTES, socket.MSG_PEEK))
            if not (polls and request):
                return False
            if answer := polls.at_hand(request["path"].decode(), request["query"].decode()):
                status, headers = answer
                lines = [f"HTTP/1.1 {status}", *(f"{name}: {text}" for name, text in headers)]
                reply = "\r\n".join([*lines, "", ""]).encode()
                if client.send(reply) < len(reply):  # it has stopped reading our answers
                    client.shutdown(socket.SHUT_RDWR)
                client.recv(request.end())
                return True
        return False
