"""Starting and stopping."""

import mimetypes
import socket
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno
from web_client import YARD, Client, fields

from adjudge import BadInput
from adjudge.cli.main import main
from adjudge.web import server
from adjudge.web.app import PAGE
from adjudge.web.server import running
from adjudge.web.storage import database


@pytest.fixture
def bound(monkeypatch):
    """The hosts that a server asks to listen on. It gets loopback whatever it asks."""
    hosts, create = [], socket.create_server

    def on_loopback(address):
        hosts.append(address[0])
        return create(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return hosts


def interfaces(monkeypatch, **addresses):
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in found})


def test_it_listens_on_loopback_unless_told_otherwise(tmp_path, bound):
    with server.running(tmp_path):
        assert bound == ["127.0.0.1"]


def test_with_lan_an_invitation_leads_to_the_home_network(tmp_path, bound, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1", docker="172.17.0.1", down="192.168.0.2", wifi="192.168.1.20")
    with server.running(tmp_path, lan=True) as site:
        seat = Client(site.url, site.token).begin(data=YARD).ask("POST", "/seats", side="Red")
    assert bound == ["0.0.0.0"]
    port = site.services.settings.port
    assert seat["link"] == f"http://192.168.1.20:{port}/#/battle?id={seat['battle']}&token={seat['token']}"
    assert seat["qr"] == segno.make_qr(seat["link"], mask=2).svg_data_uri(scale=5, light="white")


def test_the_game_master_chooses_the_address_which_holds_while_the_machine_has_it(
    tmp_path, bound, monkeypatch
):
    def offered(master):
        return [tuple(each.values()) for each in master.ask("GET", "/server")["addresses"]]

    interfaces(monkeypatch, virbr0="192.168.122.1", eth0="10.0.0.7", wlan0="172.20.1.5")
    with server.running(tmp_path, lan=True) as site, Client(site.url, site.token) as master:
        likeliest_first = [
            ("10.0.0.7", "eth0", True),
            ("172.20.1.5", "wlan0", False),
            ("192.168.122.1", "virbr0", False),
        ]
        assert offered(master) == likeliest_first
        assert fields(master.send_to("PATCH", "/server", address="other.example")) == [["address"]]
        master.ask("PATCH", "/server", address="172.20.1.5")
    with server.running(tmp_path, lan=True) as site, Client(site.url, site.token) as master:
        assert master.begin(data=YARD).ask("POST", "/seats")["link"].startswith("http://172.20.1.5:")
    interfaces(monkeypatch, eth0="10.0.0.7")
    with server.running(tmp_path, lan=True) as site, Client(site.url, site.token) as master:
        assert offered(master) == [("10.0.0.7", "eth0", True)]


def test_lan_without_a_network_says_so(tmp_path, bound, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1", cable="169.254.3.3")
    with pytest.raises(BadInput, match="no network"), server.running(tmp_path, lan=True):
        pass
    assert not bound


def complaint(capsys, port, folder):
    assert main(["serve", "--port", str(port), "--data", str(folder), "--no-browser"]) == 2
    return capsys.readouterr().err


def test_a_busy_port_gets_a_clear_message(site, tmp_path, capsys):
    port = site.services.settings.port
    assert f"cannot listen on port {port}" in complaint(capsys, port, tmp_path / "other")


def test_a_folder_in_use_gets_a_clear_message(site, capsys):
    assert "in use by another server" in complaint(capsys, 0, site.services.settings.folder)


def test_a_folder_that_cannot_be_made_gets_a_clear_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert "choose another with --data" in complaint(capsys, 0, tmp_path / "file" / "data")


def test_a_file_that_is_no_database_gets_a_clear_message(tmp_path, capsys):
    (tmp_path / database.FILE).write_text("Dear diary, " * 100)
    assert "not a database" in complaint(capsys, 0, tmp_path)


def test_the_page_has_its_own_types_whatever_the_system_calls_its_files(tmp_path):
    files = {file.suffix: file.relative_to(PAGE).as_posix() for file in PAGE.rglob("*.*")}
    for suffix in files:
        mimetypes.add_type("text/plain", suffix)
    with running(tmp_path) as site:
        kinds = [
            httpx.get(f"{site.url}/{file}", trust_env=False).headers["content-type"]
            for file in files.values()
        ]
    assert len(kinds) == 4 and not [kind for kind in kinds if kind.startswith("text/plain")]
