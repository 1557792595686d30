"""Rule, play and serve with the Adjudge that is installed beside this Python."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import adjudge

COMMAND = str(Path(sys.executable).with_name("adjudge"))
SOURCE = Path(__file__).parents[1] / "src" / "adjudge"
installed = Path(adjudge.__file__).parent


def run(*words, given=None):
    return subprocess.run([COMMAND, *words], input=given, stdout=subprocess.PIPE, check=True).stdout


def files(folder):
    return {f.relative_to(folder) for f in folder.rglob("*") if f.is_file() and f.suffix != ".pyc"}


assert installed != SOURCE
assert not (left_out := files(SOURCE) - files(installed)), left_out

scenarios = {each["system"]: each["name"] for each in json.loads(run("scenarios", "--json"))}
assert set(scenarios) >= {"calidar", "eclipse", "intercept", "snowballs", "own.pike-and-shot"}
for name in scenarios.values():
    assert json.loads(run("play", name, "--bots", "--seed", "1", "--json"))["finished"]
for rule in ("calidar.attack", "eclipse.shot", "intercept.crash", "snowballs.throw"):
    assert json.loads(run("rule", "-", "--json", given=run("new", rule)))["odds"]

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
serve = [COMMAND, "serve", "--port", str(port), "--data", "data", "--no-browser"]
with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as server:
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        fetch = build_opener(ProxyHandler({})).open
        assert b"Adjudge" in fetch(f"http://127.0.0.1:{port}/", timeout=30).read()
        assert "table" in json.load(fetch(f"http://127.0.0.1:{port}/manual.json", timeout=30))
        assert b"snowballs.throw" in fetch(f"http://127.0.0.1:{port}/api/v1/systems", timeout=30).read()
    finally:
        server.terminate()
print(f"{run('--version').decode().strip()} rules, plays and serves from a clean install")
