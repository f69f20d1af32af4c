"""What DICEHALL_DATABASE_URL may name, and the one line that says why not."""

import pytest

from bench.servers import HOST, free_port
from webapp.config import Settings, StartupError
from webapp.storage.database import Database
from webapp.storage.migrate import migrate
from webapp.storage.opening import database_url, open_database, sqlite_file


@pytest.fixture
def refusal(tmp_path):
    def of(url, attempt=open_database):
        with pytest.raises(StartupError) as refused:
            attempt(Settings(tmp_path, url))
        (line,) = str(refused.value).splitlines()
        return line

    return of


@pytest.mark.parametrize(
    "url",
    [
        "me:hun@ter2@127.0.0.1/hall",
        "me:@ter2@127.0.0.1/hall",
        "me:hun@ter2@more@127.0.0.1:5432/hall",
        "me:hun@ter2/x@127.0.0.1/hall",
        "me:hun@ter2?x=y@127.0.0.1/hall",
        "me:hun@x:ter2@127.0.0.1/hall",
        "me@school:hun@ter2@127.0.0.1/hall",
        "127.0.0.1:5432/hall?password=hun@ter2",
        "127.0.0.1:5432/hall?user=me@school&password=ter2",
    ],
)
def test_a_stray_at_sign_is_refused_before_any_host_is_looked_up(refusal, url):
    line = refusal(f"postgres://{url}", database_url)
    assert "%40" in line
    assert "ter2" not in line


@pytest.mark.parametrize(
    ("login", "options", "password"),
    [
        ("me:hun%40ter2", "", "hun@ter2"),
        ("me@school:hunter2", "", "hunter2"),
        ("me:a/b?c:d", "", "a/b?c:d"),
        ("me:hunter2", "?sslmode=require&application_name=dice@school", "hunter2"),
    ],
)
def test_an_at_sign_that_is_unambiguous_is_accepted(tmp_path, login, options, password):
    url = database_url(Settings(tmp_path, f"postgres://{login}@127.0.0.1/hall{options}"))
    assert (url.host, url.database, url.password) == ("127.0.0.1", "hall", password)


@pytest.mark.parametrize(
    "rest",
    [
        "/hall?host={host}&host={host}&port=x",
        "/hall?host={host}&port=x",
        "/hall?host={host},{host}&port={port},{port},{port}",
        "{host}:x/hall",
        "{host}:{port}/hall?colour=red",
        "{host}:{port}/hall?sslmode=a&sslmode=b",
        "{host}:{port}/hall?plugin=none",
        "{host}:{port}/hall?conninfo=x",
        "{host}:{port}/hall?self=x",
        "{host}:{port}/ha%00ll",
        "{host}:{port}/ha%0All",
        "{host}:{port}/ha\udcffll",
    ],
    ids=ascii,
)
def test_a_malformed_url_is_one_line(refusal, rest):
    line = refusal("postgres://me:hunter2@" + rest.format(host=HOST, port=free_port()))
    assert line.startswith(("DICEHALL_DATABASE_URL must be", "Cannot open the database"))
    assert "hunter2" not in line


def test_a_tilde_is_the_home_folder_unless_a_database_is_already_under_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    settings = Settings(tmp_path, "sqlite:///~/x.db")
    open_database(settings).close()
    assert [*tmp_path.rglob("*.db")] == [tmp_path / "home/x.db"]
    (tmp_path / "home").rename(tmp_path / "~")
    assert sqlite_file(settings) == tmp_path / "~/x.db"


def test_an_old_sqlite_is_refused(refusal, monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.34.1, and Dice Hall needs 3.35" in refusal(None)
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_postgresql_in_another_encoding_is_refused_unless_it_is_in_use(
    postgres, refusal, tmp_path, caplog, encoding
):
    url = postgres.new_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    assert f"{encoding}, not UTF-8" in refusal(url)

    unchecked = Database(database_url(Settings(tmp_path, url)))
    migrate(unchecked)
    unchecked.close()
    open_database(Settings(tmp_path, url)).close()
    assert f"{encoding}, not UTF-8" in caplog.text
