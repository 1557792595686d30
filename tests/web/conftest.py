import pytest
from web_client import YARD, Client

from adjudge.web.server import running


@pytest.fixture
def site(tmp_path):
    with running(tmp_path / "data", pace=0.0, rate=10_000) as site:
        yield site


@pytest.fixture
def master(site):
    with Client(site.url, site.token) as client:
        yield client


@pytest.fixture
def stranger(site):
    with Client(site.url) as client:
        yield client


@pytest.fixture
def battle(master):
    """Two children a side, in range of each other, with people to play them."""
    return master.begin(data=YARD, seed=1)
