"""A loopback proxy that can go silent without closing anything, as a failed network does."""

import select
import socket
import threading
from contextlib import contextmanager, suppress

from bench.servers import HOST


class Relay:
    def __init__(self, target_port):
        self._listener = socket.create_server((HOST, 0))
        self.port, self._target_port = self._listener.getsockname()[1], target_port
        self._partners = {}
        self._cut_off = []  # kept open, and never read again
        self._is_closed, self._is_silent, self._last_words = False, False, None
        self._thread = threading.Thread(target=self._run, daemon=True)

    @contextmanager
    def silent(self, starting_with=b""):
        """From the first message that holds these bytes. Connections of that time stay dead."""
        self._last_words = starting_with
        try:
            yield
        finally:
            self._last_words, self._is_silent = None, False

    def _run(self):
        while not self._is_closed:
            for line in select.select([self._listener, *self._partners], [], [], 0.02)[0]:
                if line is self._listener:
                    self._accept()
                elif line in self._partners:
                    self._forward(line)

    def _accept(self):
        client, server = self._listener.accept()[0], socket.socket()
        server.connect((HOST, self._target_port))
        for line in (client, server):
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._partners |= {client: server, server: client}

    def _forward(self, line):
        with suppress(ConnectionError):
            if message := line.recv(65536):
                self._is_silent |= self._last_words is not None and self._last_words in message
                if self._is_silent:
                    self._cut_off += self._drop(line)
                else:
                    self._partners[line].sendall(message)
                return
        for each in self._drop(line):
            each.close()

    def _drop(self, line):
        partner = self._partners.pop(line)
        return [self._partners.pop(partner), partner]

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_closed = True
        self._thread.join()
        for line in [self._listener, *self._partners, *self._cut_off]:
            line.close()
