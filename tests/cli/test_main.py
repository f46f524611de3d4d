import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from processor.cli.main import chancery
from processor.cli.shell import Shell
from tests.office.dm import Dm

DOCS = Path(__file__).parents[2] / "docs" / "commands.md"


def test_help_loads_no_heavy_library():
    script = """
import sys
from processor.cli.main import chancery
chancery(["--help"], standalone_mode=False)
print("loaded:", sorted({"sqlalchemy", "pydantic", "jinja2", "flask"} & set(sys.modules)))
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "publish" in said
    assert said.endswith("loaded: []\n")


def test_wrong_usage_exits_2():
    assert CliRunner().invoke(chancery, ["conquer"]).exit_code == 2
    assert CliRunner().invoke(chancery, ["approve"]).exit_code == 2


def test_a_players_control_characters_never_reach_the_terminal(capsys):
    Shell().print("a\x1b]0;b\x07\x9bc\n\td")
    assert capsys.readouterr().out == "a]0;bc\n\td\n"


def test_every_command_is_documented():
    documented = set(re.findall(r"^\| `([a-z-]+)", DOCS.read_text(encoding="utf-8"), re.M))
    assert set(chancery.list_commands(click.Context(chancery))) <= documented


@pytest.fixture(scope="module")
def dm(tmp_path_factory):
    dm = Dm(tmp_path_factory.mktemp("cli") / "game")
    dm.init()
    dm.run("start")
    yield dm
    dm.close()


@pytest.mark.parametrize(
    "line", ["held --all", "late", "outbox --all", "letters --all", "news", "dm", "steward"]
)
def test_a_group_lists_with_no_subcommand(dm, line):
    group, *options = line.split()
    assert dm.run(group, *options) == dm.run(group, "list", *options) != ""
    assert dm.json(group, *options) == dm.json(group, "list", *options)
