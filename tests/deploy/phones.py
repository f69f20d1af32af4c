"""What the deployment tests do with phones, from ordinary synchronous code."""

import asyncio
import csv
import io
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from bench.servers import HOST


def run(coroutine):
    """On a thread of its own, since Playwright may have an event loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def version(phone):
    return int(phone.hidden["version"].split(".")[1])


def export(teacher, code, part):
    connection = HTTPConnection(HOST, teacher.port)
    connection.request("GET", f"/teach/{code}/{part}.csv", headers={"Cookie": teacher.cookie})
    return list(csv.DictReader(io.StringIO(connection.getresponse().read().decode("utf-8-sig"))))
