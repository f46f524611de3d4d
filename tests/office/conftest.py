import shutil

import pytest

from tests.office.dm import Dm


@pytest.fixture(scope="session")
def new_game(tmp_path_factory):
    founder = Dm(tmp_path_factory.mktemp("new") / "game")
    founder.init()
    return founder.folder


@pytest.fixture
def founder(tmp_path):
    """A DM with no game yet."""
    dm = Dm(tmp_path / "game")
    yield dm
    dm.close()


@pytest.fixture
def dm(founder, new_game):
    shutil.copytree(new_game, founder.folder)
    return founder
