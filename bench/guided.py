"""1,000 phones poll, answer and play while the teacher steps through the whole craps lesson.

Meanwhile a second group does homework, and the projector, the remote and the grid are open.
Everything goes through our nginx files.
"""

import asyncio
import html
import random
import re
import resource
import time
from collections import Counter, defaultdict
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import numpy as np

from bench.contenders import contenders
from bench.figures import against, memory, peak_megabytes, spread
from bench.nginx import running_nginx
from bench.phone import Form, Lost, Phone
from bench.servers import Server
from webapp.lessons import simulated
from webapp.lessons.catalog import LESSONS
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Play
from webapp.lessons.widgets.point_piece import PieceQuestion

STUDENTS, AT_HOME = 1_000, 100
POLL_SECONDS = 3  # as in static/follow.js
THINKING = (8, 10)  # between moves: the task allows 6 minutes for 20 wagers and 20 rolls to the end
READING = (2, 8)  # the task, and then the game's page
ANSWERING = 10  # everyone answers within this many seconds of each other
STEPS = dict(enumerate(LESSONS["craps"].steps, start=1))
SECONDS = {"ask": 20, "play": 60, "show": 8}  # spent on a step of each kind
SCREENS = {"projector": ("/projector", 2), "remote": ("", 3), "grid": ("/runs/2/grid", 5)}


def poll_address(page: str) -> str:
    return html.unescape(re.findall(r'data-follow="([^"]+)"', page)[0])


def step_on(page: str) -> int:
    return int(re.findall(r'data-step="(\d+)"', page)[0])


def simulated_answer(asked: Ask, chance: random.Random) -> str:
    # This lesson's simulated answers need nothing but a seat's number.
    anyone = cast(Participant, SimpleNamespace(seat=SimpleNamespace(number=1)))
    text = simulated.answer(LESSONS["craps"], asked, anyone, chance)
    return asked.question.box(text) if isinstance(asked.question, PieceQuestion) else text


def seats_from(first: int, count: int) -> list[str]:
    return [f"seat-{seat_id}" for seat_id in range(first, first + count)]


class Lesson:
    def __init__(self, port: int, students: int, steps: int) -> None:
        self.port, self.students, self.steps, self.is_over = port, students, steps, False
        self.errors: Counter[str] = Counter()
        self.began: dict[int, float] = {}  # when the teacher pressed for each step
        self.times: dict[str, list[float]] = defaultdict(list)

    async def follow(self, phone: Phone, poll: str, step: int) -> tuple[str, int]:
        """One poll, and the new step's page if there is one."""
        on_show = phone.page
        if await phone.send(poll, swap="poll") == 204:
            phone.page = on_show
            return poll, step
        if not phone.headers["Dicehall-Step"]:  # it has yet to learn that it is in the live group
            page = await phone.open("/craps", swap="follow")
            if 'data-step-key=""' in page:
                return poll_address(page), step
        page = await phone.open("/lesson")
        before, step = step, step_on(page)
        if step != before:
            self.times["following"].append(time.perf_counter() - self.began[step])
        return poll_address(page), step

    async def act(self, phone: Phone, step: int, due: float, chance: random.Random) -> float:
        """Answer or move, and give the time of the next such act. Each is timed from when it was
        due, so that a backlog cannot hide."""
        if isinstance(asked := STEPS[step], Ask):
            await phone.send("/lesson", {"answer": simulated_answer(asked, chance)}, "press")
            if 'role="alert"' in await phone.open("/lesson", swap="press"):
                raise RuntimeError("An answer was refused.")
            self.times["answers"].append(time.perf_counter() - due)
            return float("inf")
        if "data-balance" not in phone.page:
            await phone.open("/craps")
            return due + chance.uniform(*READING)
        move = phone.next_move()
        move["move"] = move["move"].replace("roll", "roll-to-the-end")
        if 'role="alert"' in await phone.open("/craps", move, "press"):
            raise RuntimeError("A move was refused.")
        self.times["moves"].append(time.perf_counter() - due)
        return due + chance.uniform(*THINKING)

    async def student(self, phone: Phone, chance: random.Random) -> None:
        poll, step = poll_address(phone.page), 0
        next_poll, next_act = time.perf_counter() + chance.uniform(0, POLL_SECONDS), float("inf")
        while not self.is_over:
            await asyncio.sleep(min(next_poll, next_act) - time.perf_counter())
            try:
                if next_poll <= next_act:
                    poll, now = await self.follow(phone, poll, step)
                    next_poll = time.perf_counter() + POLL_SECONDS
                    if now != step:
                        step, next_act = now, self.first_act(now, chance)
                elif step + 1 in self.began:  # the step has closed, as the next poll will find
                    next_act = float("inf")
                else:
                    next_act = await self.act(phone, step, next_act, chance)
            except (*Lost, RuntimeError) as error:
                # A move that crosses with Next is rightly refused, as the game has just closed.
                if not (step + 1 in self.began and phone.status in (200, 204, 422)):
                    self.errors[repr(error)] += 1
                next_poll, next_act = time.perf_counter() + POLL_SECONDS, float("inf")
        phone.hang_up()

    def first_act(self, step: int, chance: random.Random) -> float:
        if isinstance(STEPS[step], Ask):
            return self.began[step] + 5 + chance.uniform(0, ANSWERING)
        if isinstance(STEPS[step], Play):
            return time.perf_counter() + chance.uniform(*READING)
        return float("inf")

    async def at_home(self, phone: Phone, chance: random.Random) -> None:
        """Poll, and after every third poll answer, play or press Next."""
        await asyncio.sleep(chance.uniform(0, 3 * POLL_SECONDS))
        page = await phone.open("/lesson")
        poll, step, polls = poll_address(page), step_on(page), 0
        while not self.is_over:
            await asyncio.sleep(POLL_SECONDS)
            try:
                on_show, polls = phone.page, polls + 1
                if await phone.send(poll, swap="poll") == 205:
                    poll = poll_address(await phone.open("/lesson", swap="follow"))
                phone.page, began = on_show, time.perf_counter()
                if polls % 3 == 0:
                    step = await self.do_homework(phone, step, chance)
                    self.times["homework"].append(time.perf_counter() - began)
            except (*Lost, RuntimeError) as error:
                self.errors[repr(error)] += 1
        phone.hang_up()

    async def do_homework(self, phone: Phone, step: int, chance: random.Random) -> int:
        if 'value="next"' in phone.page:
            await phone.send("/lesson", {"move": "next"}, "press")
        elif isinstance(asked := STEPS[step], Ask):
            await phone.send("/lesson", {"answer": simulated_answer(asked, chance)}, "press")
        else:
            move = phone.next_move() if "data-balance" in phone.page else None
            await phone.open("/craps", move, "press")
            return step
        return step_on(await phone.open("/lesson", swap="press"))

    async def teach(self, teacher: Phone, code: str) -> None:
        for step in range(1, self.steps + 1):
            await teacher.open(f"/teach/{code}")
            self.began[step] = time.perf_counter()
            start = {"move": "start", "lesson": "craps", "new_run": "y"}
            live = seats_from(1, self.students)
            form: Form = {"move": "next"} if step > 1 else {**start, "student": live}
            await teacher.send(f"/teach/{code}/lesson", form)
            await asyncio.sleep(self.began[step] + SECONDS[STEPS[step].kind] - time.perf_counter())
        self.is_over = True

    async def watch(self, cookie: str, code: str, name: str) -> None:
        screen, (path, seconds) = Phone(self.port), SCREENS[name]
        screen.cookie = cookie
        await asyncio.sleep(seconds)
        while not self.is_over:
            began = time.perf_counter()
            await screen.open(f"/teach/{code}{path}", swap="poll")
            self.times[name].append(time.perf_counter() - began)
            await asyncio.sleep(seconds)
        screen.hang_up()

    async def hold(self) -> None:
        teacher = Phone(self.port)
        code = await teacher.create_class()
        phones = [Phone(self.port, has_script=True) for _ in range(self.students + AT_HOME)]
        for start in range(0, len(phones), 20):
            await asyncio.gather(
                *(each.sit_down("Sam", code) for each in phones[start : start + 20])
            )
        at_home = seats_from(self.students + 1, AT_HOME)
        homework: Form = {"move": "set-homework", "lesson": "craps", "student": at_home}
        await teacher.send(f"/teach/{code}/lesson", homework)
        students = (
            (self.student if at < self.students else self.at_home)(phone, random.Random(at))
            for at, phone in enumerate(phones)
        )
        screens = (self.watch(teacher.cookie, code, name) for name in SCREENS)
        await asyncio.gather(self.teach(teacher, code), *screens, *students)
        teacher.hang_up()


def measure(name: str, server: Server, students: int, steps: int = len(STEPS)) -> bool:
    """Hold the lesson on a new server and print its figures. Return whether the class kept up."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    sockets = 4 * (students + AT_HOME)  # nginx inherits the limit
    resource.setrlimit(resource.RLIMIT_NOFILE, (sockets, most))
    with running_nginx(server.log.with_name("nginx"), server.port) as port:
        lesson = Lesson(port, students, steps)
        asyncio.run(lesson.hold())
    times = lesson.times
    share = 100 * sum(each <= 5 for each in times["following"]) / (students * steps)
    slow_move = float(np.percentile(times["moves"], 99))
    print(f"{name}, {students:,} students: {lesson.errors.total()} errors")
    for error, count in lesson.errors.items():
        print(f"    {count} of {error}")
    print(f"  on the new step within 5 s: {share:.1f}% {against(share, least=99)}")
    print(f"  p99 of a move: {slow_move:.2f} s {against(slow_move, most=1)}")
    for what, seconds in times.items():
        print(f"  {what}: {len(seconds):,}, {spread(seconds)}")
    print(f"  peak memory of a worker: {memory(peak_megabytes(server.workers()))}")
    print(f"  dicehall check: {server.dicehall('check').stdout.strip()}", flush=True)
    return share >= 99 and slow_move <= 1 and not lesson.errors


def run(folder: Path) -> None:
    with contenders(folder, proxies="1") as servers:
        del servers["baseline"]  # it has no lessons
        for name, server in servers.items():
            measure(name, server, STUDENTS)
