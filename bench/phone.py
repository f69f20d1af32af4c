"""A stand-in for a student's browser. It is lean, since it shares the server's two cores."""

import asyncio
import re
from collections.abc import Mapping
from urllib.parse import urlencode

from bench.servers import HOST, TEACHER_KEY

TIMEOUT = 60
_HIDDEN = re.compile(r'type="hidden" name="(csrf_token|version|at|run|step)" value="([^"]*)"')
_HEADER = re.compile(r"^([\w-]+): (.*)\r$", re.MULTILINE)

Lost = (OSError, asyncio.IncompleteReadError)  # what a dead server looks like

Form = Mapping[str, str | list[str]]


class Phone:
    def __init__(self, port: int, has_script: bool = False) -> None:
        self.has_script = has_script
        self.port, self.cookie, self.page, self.status = port, "", "", 0
        self.headers: dict[str, str] = {}
        self.hidden: dict[str, str] = {}
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, path: str, form: Form | None = None, swap: str = "") -> int:
        """One request, on a connection that is kept open. It follows no redirect."""
        as_script = f"Dicehall-Swap: {swap}\r\n" if swap else ""
        body = urlencode({**self.hidden, **form}, doseq=True) if form is not None else ""
        kind = "Content-Type: application/x-www-form-urlencoded"
        about_body = "" if form is None else f"{kind}\r\nContent-Length: {len(body)}\r\n"
        request = (
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n"
            f"Host: {HOST}:{self.port}\r\nCookie: {self.cookie}\r\n{as_script}"
            f"{about_body}\r\n{body}"
        )
        try:
            async with asyncio.timeout(TIMEOUT):
                await self._exchange(request)
        except Lost:
            self.hang_up()
            raise
        return self.status

    async def _exchange(self, request: str) -> None:
        if self._line is None or self._line[0].at_eof():
            self.hang_up()
            self._line = await asyncio.open_connection(HOST, self.port)
        reader, writer = self._line
        writer.write(request.encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
        self.status, self.headers = int(head[9:12]), dict(_HEADER.findall(head))
        self.page = (await reader.readexactly(int(self.headers.get("Content-Length", 0)))).decode()
        self.cookie = self.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        self.hidden |= dict(_HIDDEN.findall(self.page))
        if self.headers.get("Connection") == "close":
            self.hang_up()

    def hang_up(self) -> None:
        if self._line:
            self._line[1].close()
        self._line = None

    async def open(self, path: str, form: dict[str, str] | None = None, swap: str = "") -> str:
        """Get or post, follow the redirect, and insist on a page."""
        if await self.send(path, form, swap) in (302, 303):
            await self.send(self.headers["Location"])
        if self.status != 200:
            raise RuntimeError(f"{path} answered {self.status}")
        return self.page

    async def sit_down(self, name: str, code: str | None = None) -> None:
        door = f"/join/{code}" if code else "/"
        await self.open(door)
        await self.open(door, {"name": name})
        await self.open("/craps")

    def next_move(self) -> dict[str, str]:
        """What to press on the craps page now."""
        return {"move": "roll"} if 'value="roll"' in self.page else {"move": "wager", "wager": "1"}

    async def move(self) -> None:
        """With the script a move is one request. Without it, it is a POST and then a GET."""
        swap = "press" if self.has_script else ""
        if 'role="alert"' in await self.open("/craps", self.next_move(), swap):
            raise RuntimeError("A move was refused.")

    async def sign_in(self) -> None:
        await self.open("/teach")
        await self.open("/teach", {"key": TEACHER_KEY})

    async def create_class(self) -> str:
        await self.sign_in()
        page = await self.open("/teach", {"title": "Period 1"})
        return str(re.findall(r'data-class-code="(\w+)"', page)[0])

    async def teach(self, code: str, *buttons: str) -> None:
        """Press the craps lesson's buttons on the class page: "start" or "next"."""
        for button in buttons:
            await self.open(f"/teach/{code}")
            await self.send(f"/teach/{code}/lesson", {"move": button, "lesson": "craps"})
