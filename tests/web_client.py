"""A client for the server's tests."""

import json
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from adjudge.web.server import running

YARD = {
    "system": "snowballs",
    "title": "Odin's Eye & Co",
    "size": [8, 8],
    "sides": [
        {"name": "Red", "pieces": [{"name": "<b>Ark", "at": [1, 1]}, {"name": "Skiff", "at": [1, 4]}]},
        {"name": "Blue", "pieces": [{"name": "Barge", "at": [4, 1]}, {"name": "Punt", "at": [4, 4]}]},
    ],
}


class Server(NamedTuple):
    url: str
    token: str


@contextmanager
def serving(folder, **settings):
    """A server on loopback, of which a test knows only what `adjudge serve` prints."""
    with running(folder, **settings) as site:
        yield Server(site.url, site.token)


class Client(httpx.Client):
    """With `battle`, paths start from that battle's."""

    def __init__(self, url, token=None, battle=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=f"{url}/api/v1", headers=headers, trust_env=False, verify=False, timeout=30)
        self.url, self.token, self.battle = url, token, battle

    def send_to(self, method, path, /, **body):
        path = f"/battles/{self.battle}{path}" if self.battle else path
        return self.request(method, path, json=None if method in ("GET", "DELETE") else body)

    def ask(self, method, path="", **body):
        response = self.send_to(method, path, **body)
        assert response.status_code == 200, response.text[:500]
        return response.json()

    def begin(self, **body):
        return Client(self.url, self.token, self.ask("POST", "/battles", **body)["id"])

    def invite(self, **body):
        return Client(self.url, self.ask("POST", "/seats", **body)["token"], self.battle)

    def now(self):
        return self.ask("GET")

    def order(self, command, **more):
        return self.send_to(
            "POST", "/orders", **{"version": self.now()["version"], "command": command} | more
        )

    def undo(self, **more):
        return self.send_to("POST", "/undo", version=self.now()["version"], **more)

    def overrule(self, path, value):
        return self.send_to("POST", "/overrule", version=self.now()["version"], path=path, value=value)

    def wait_for_turn_of(self, piece):
        """As the game master of a snowball fight, pass until that piece is to act."""
        while self.now()["view"]["acting"]["piece"] != piece:
            self.order("wait").raise_for_status()

    @contextmanager
    def events(self, query="", **headers):
        """Each event's name and data."""
        with self.stream("GET", f"/battles/{self.battle}/events{query}", headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield _events(response.iter_lines())

    def until(self, wanted):
        """The first snapshot that is as wanted."""
        with self.events() as events:
            for name, snapshot in events:
                assert name == "message", "nothing happened"
                if wanted(snapshot):
                    return snapshot
        raise AssertionError("the stream ended")


def _events(lines):
    name = "message"
    for line in lines:
        key, _, value = line.partition(": ")
        if key == "event":
            name = value
        elif key == "data":
            yield name, json.loads(value)
            name = "message"


def reasons(response):
    assert response.status_code == 409, response.text[:500]
    return [refusal["reason"] for refusal in response.json()["refusals"]]


def fields(response):
    assert response.status_code == 422, response.text[:500]
    return [problem["field"] for problem in response.json()["problems"]]
