"""Fixtures that run `adjudge import`."""

import json

import pytest


@pytest.fixture
def run_import(run, tmp_path):
    def imported(content, *flags, name="block.txt"):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("import", file, *flags)

    return imported


@pytest.fixture
def read(run_import):
    def pieces(content, name="block.txt"):
        status, out, errors = run_import(content, "--json", name=name)
        assert status == 0, errors
        return json.loads(out)

    return pieces
