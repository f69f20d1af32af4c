import subprocess
import sys

import pytest

from bench.servers import ROOT
from tests.commands.test_figures import run
from webapp.cli import main


@pytest.mark.parametrize(
    ("words", "greeting"), [("craps", "Craps"), ("vingt-et-un --both-bust=tie", "Vingt-et-un")]
)
def test_a_terminal_game_loads_none_of_the_sites_libraries(words, greeting):
    command = [sys.executable, "-X", "importtime", "-m", "webapp", *words.split()]
    played = subprocess.run(command, cwd=ROOT, input="1\n", capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in played.stderr.splitlines()}
    assert (played.returncode, greeting in played.stdout) == (0, True)
    assert "webapp.engine.game" in imported
    assert not imported & {"flask", "sqlalchemy", "numpy"}


def test_help_lists_every_command_under_its_own_name():
    listed = run("--help").stdout
    assert len(main.commands) >= 10
    for name, command in main.commands.items():
        assert command.name == name
        assert f"\n  {name} " in listed
        assert run(f"{name} --help").exit_code == 0


def test_a_mistyped_command_is_refused():
    assert "No such command 'crap'" in run("crap").stderr
