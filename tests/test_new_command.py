"""A command that is declared once is a method, a route and a keyboard command."""

import subprocess
import sys

PROGRAM = """
from dataclasses import dataclass, field
from tempfile import mkdtemp
from pathlib import Path
from adjudge.core.battle.referee.commands import Intervention

@dataclass(frozen=True)
class Shove(Intervention):
    kind = "shove-aside"
    name: str
    by: tuple[int, int]
    tags: list[str] = field(default_factory=list)

    def carry_out(self, battle):
        piece = battle.piece(self.name)
        piece.at = piece.at[0] + self.by[0], piece.at[1] + self.by[1]
        battle.play.tell("{} is shoved to {}.", piece, list(piece.at))

import httpx
from adjudge import Battle
from adjudge.cli.keyboard.refereeing import referee
from adjudge.web.server import running

battle = Battle("calidar/duel", seed=1)
battle.overrule("ark.at", [4, 4])
print(battle.shove_aside("ark", (1, 0))[0]["text"])
referee(battle, "shove-aside ark: [0, 2]")
print(battle.log()[-1]["text"])
with running(Path(mkdtemp(dir="."))) as site:
    token = {"Authorization": f"Bearer {site.token}"}
    api = httpx.Client(base_url=f"{site.url}/api/v1", headers=token, trust_env=False)
    path = "/battles/" + api.post("/battles", json={"scenario": "calidar/duel"}).json()["id"]
    api.post(f"{path}/overrule", json={"version": 0, "path": "ark.at", "value": [4, 4]})
    shove = lambda by: api.post(f"{path}/shove-aside", json={"version": 1, "name": "ark", "by": by}).json()
    print(shove([1])["problems"][0]["field"])
    print(shove([2, 1])["log"][0]["text"])
"""


def test_all_three_front_ends_follow_from_one_class(tmp_path):
    ran = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout.splitlines() == [
        "Ark is shoved to [5, 4].",
        "Ark is shoved to [5, 6].",
        "['by', 1]",
        "Ark is shoved to [6, 5].",
    ], ran.stderr
