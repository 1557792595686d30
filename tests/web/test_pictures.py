import json
import random
import struct
import zlib
from base64 import b64encode
from copy import deepcopy
from hashlib import sha256
from io import BytesIO

import pytest
from command_line import printed
from PIL import Image, ImageCms, PngImagePlugin
from ruamel.yaml import YAML
from web_client import YARD, Client

from adjudge import BadInput, Battle
from adjudge.core import limits
from adjudge.web import settings
from adjudge.web.server import running

RED, BLUE = (220, 20, 20), (20, 20, 220)
ABSENT = "0" * 32 + ".webp"
SVG = b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>'


def saved(picture, kind="PNG", **options):
    picture.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def halves(size=(60, 40)):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def noise(side):
    return Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side**2))


def claiming(width, height):
    """A PNG whose header claims a size that it has no pixels for."""
    content = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def upload(master, content, use="map"):
    response = master.post(f"/pictures?use={use}", content=content)
    assert response.status_code == 200, response.text
    return response.json()["name"]


def kept(master, content, use="map"):
    return Image.open(BytesIO(master.get(f"/pictures/{upload(master, content, use)}").content))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.fixture
def yard(master):
    """On a picture, with a token for Ark."""
    data = deepcopy(YARD)
    data["map_picture"] = {"name": upload(master, saved(noise(600))), "across": 8, "down": 8, "left": 0.25}
    data["sides"][0]["pieces"][0]["token_picture"] = upload(master, saved(halves()), "token")
    return data


@pytest.fixture
def elsewhere(tmp_path):
    with running(tmp_path / "elsewhere") as site, Client(site.url, site.token) as client:
        yield client


def names_in(view):
    return [
        view["map"]["picture"]["name"],
        *filter(None, (each.get("token_picture") for each in view["pieces"])),
    ]


KINDS = [("RGB", "PNG"), ("P", "PNG"), ("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGB", "WEBP"), ("RGBA", "WEBP")]


def test_a_picture_keeps_its_colours(master):
    for mode, kind in KINDS:
        picture = kept(master, saved(halves().convert(mode, palette=Image.Palette.ADAPTIVE), kind)).convert(
            "RGB"
        )
        assert picture.size == (60, 40)
        assert (picture.getpixel((5, 20)), picture.getpixel((55, 20))) == (near(RED), near(BLUE))


def test_sixteen_bits_of_grey_stay_grey(master):
    assert kept(master, saved(Image.new("I;16", (8, 8), 0x8000))).getpixel((4, 4)) == near((128, 128, 128))


def test_a_photograph_is_turned_upright_and_loses_its_metadata(master):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"  # 6: to be turned a quarter clockwise
    content = saved(halves(), "JPEG", exif=exif, comment="Taken at home") + b"Taken at home"
    served = master.get(f"/pictures/{upload(master, content)}")
    picture = Image.open(BytesIO(served.content))
    assert picture.size == (40, 60) and picture.getpixel((20, 5)) == near(RED)
    assert b"Taken at home" not in served.content and not picture.getexif()
    assert served.headers["content-type"] == "image/webp"


@pytest.mark.parametrize("by_palette", [False, True])
def test_transparency_is_kept(master, by_palette):
    picture = halves().convert("RGBA")
    picture.paste((0, 0, 0, 0), (0, 0, 30, 40))
    token = kept(master, saved(picture.quantize() if by_palette else picture), "token")
    assert (token.getpixel((5, 20))[3], token.getpixel((55, 20))[3]) == (0, 255)


def test_a_large_picture_is_scaled_down_and_keeps_its_shape(master, monkeypatch):
    assert kept(master, saved(halves((8192, 64)), "JPEG")).size == (4096, 32)
    assert kept(master, saved(halves((768, 512))), "token").size == (384, 256)
    assert kept(master, saved(Image.new("L", (1, 9000)))).size == (1, 4096)
    monkeypatch.setattr(settings, "KEPT_BYTES", 20_000)
    assert len(master.get(f"/pictures/{upload(master, saved(noise(300)))}").content) <= 20_000


REFUSED = [
    (SVG, "is an SVG drawing"),
    (b"", "is empty"),
    (b"%PDF-1.7", "takes only PNG, JPEG and WebP"),
    (saved(halves(), "GIF"), "takes only PNG, JPEG and WebP"),
    *((saved(noise(64), kind)[:1500], "damaged or cut short") for kind in ("PNG", "JPEG", "WEBP")),
    (b"\x89PNG and no more", "damaged or cut short"),
    (claiming(10_000, 5000), "damaged or cut short"),
    (claiming(10_000, 5001), "50 megapixels"),
    (claiming(10_000, 10_000), "50 megapixels"),
    (claiming(60_000, 60_000), "50 megapixels"),
]


def test_anything_else_gets_a_clear_refusal(master, site):
    for content, why in REFUSED:
        response = master.post("/pictures", content=content)
        assert response.status_code == 422 and why in response.json()["message"]
        assert site.services.database.holdings()["pictures"] == 0


def test_twenty_megabytes_are_taken_and_no_more(master):
    assert master.post("/pictures", content=saved(halves()).ljust(20 * 2**20)).status_code == 200
    assert master.post("/pictures", content=saved(halves()).ljust(20 * 2**20 + 1)).status_code == 413


def test_a_picture_is_stored_once(master, site, yard):
    assert upload(master, saved(halves(), compress_level=1), "token") == upload(
        master, saved(halves()), "token"
    )
    master.ask("POST", "/records", text=master.begin(data=yard).send_to("GET", "/record").text)
    assert site.services.database.holdings()["pictures"] == 2
    assert not any(
        "base64" in line
        for each in master.ask("GET", "/battles")
        for line in site.services.database.lines(each["id"])
    )


def test_only_the_game_master_uploads_or_fetches_by_name(master, stranger, yard):
    seat, name = master.begin(data=yard).invite(side="Red"), yard["map_picture"]["name"]
    for client, status in ((stranger, 401), (seat, 403)):
        assert client.post("/pictures", content=saved(halves())).status_code == status
        assert client.get(f"/pictures/{name}").status_code == status
    assert seat.send_to("GET", f"/pictures/{name}").status_code == 200
    assert stranger.get(f"/battles/{seat.battle}/pictures/{name}").status_code == 401
    assert master.begin(data=YARD).invite(side="Red").send_to("GET", f"/pictures/{name}").status_code == 404


def test_a_hidden_pieces_token_is_a_secret_and_so_is_whether_it_exists(master):
    token = upload(master, saved(halves()), "token")
    sniper = {"type": "sniper", "name": "Sniper", "at": [900, 900], "hidden": True, "hide_check": 99}
    data = master.ask("GET", "/scenarios/eclipse/hill")["data"] | {"size": [1000, 1000]}
    data["sides"][1]["pieces"].append(sniper | {"token_picture": token})
    battle = master.begin(data=data, seed=1)
    enemy, friend = (battle.invite(side=side["name"]) for side in data["sides"])
    assert friend.send_to("GET", f"/pictures/{token}").status_code == 200
    for seat in (enemy, battle.invite()):
        secret, absent = (seat.send_to("GET", f"/pictures/{name}") for name in (token, ABSENT))
        assert (secret.status_code, secret.content) == (404, absent.content)
        assert token not in json.dumps(seat.now())
    other = upload(master, saved(noise(8)), "token")
    battle.overrule("sniper.token_picture", other).raise_for_status()
    assert "token" not in json.dumps([enemy.now()["log"], enemy.now()["view"]["pieces"]])
    assert token not in json.dumps(Battle(data, seed=1).fork(data["sides"][0]["name"], seed=1).view())

    battle.overrule("sniper.hidden", False).raise_for_status()
    seen = enemy.now()["version"]
    assert enemy.send_to("GET", f"/pictures/{other}").status_code == 200
    battle.overrule("sniper.hidden", True).raise_for_status()
    statuses = [
        enemy.send_to("GET", f"/pictures/{other}?version={at}").status_code for at in (seen - 1, seen)
    ]
    assert statuses == [404, 200]
    assert enemy.send_to("GET", f"/pictures/{token}?version=0").status_code == 404


@pytest.mark.parametrize("scenario", ["calidar/duel", "eclipse/hill", "intercept/rendezvous"])
def test_any_piece_of_any_game_takes_a_token_and_plays_as_before(scenario):
    plain, pictured = Battle(scenario, seed=1), Battle(scenario, seed=1)
    first = plain.view()["pieces"][0]["id"]
    pictured.overrule(f"{first}.token_picture", ABSENT)
    for _ in range(3):
        assert [line["text"] for line in pictured.bot()] == [line["text"] for line in plain.bot()]
    assert pictured.view()["pieces"][0] == plain.view()["pieces"][0] | {"token_picture": ABSENT}
    pictured.overrule(f"{first}.token_picture", None)
    assert pictured.summary()["digest"] == plain.summary()["digest"]


def test_an_added_piece_brings_its_token_and_a_files_name_is_no_picture():
    battle = Battle(YARD, seed=1)
    battle.add("Red", {"name": "Raft", "at": [6, 6], "token_picture": ABSENT})
    assert battle.view()["pieces"][-1]["token_picture"] == ABSENT
    with pytest.raises(BadInput, match="is not an uploaded picture"):
        battle.overrule("raft.token_picture", "../raft.png")


def test_a_scenario_travels_with_its_pictures_as_one_file(master, elsewhere, yard):
    file = master.get(f"/scenarios/{master.ask('POST', '/scenarios', data=yard)['name']}/yaml").content
    assert len(file) > limits.FILE_BYTES
    assert file == master.post("/previews/yaml", json={"data": yard}).content
    assert (
        elsewhere.ask("POST", "/previews", file={"name": "a.yaml", "base64": b64encode(file).decode()})[
            "data"
        ]
        == yard
    )
    for name in names_in(elsewhere.ask("POST", "/scenarios", text=file.decode())["view"]):
        assert elsewhere.get(f"/pictures/{name}").content == master.get(f"/pictures/{name}").content


def test_a_scenarios_file_may_be_edited_by_hand(master, yard, tmp_path):
    yard["map_picture"]["name"] = upload(master, saved(noise(20)))
    text, file = master.post("/previews/yaml", json={"data": yard}).text, tmp_path / "yard.yaml"
    assert len(YAML(typ="safe").load(text)["picture_files"]) == 2
    for edited in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode(),
        text.replace(".webp: ", ".webp:\n    ").encode(),
    ):
        file.write_bytes(edited)
        lines = []
        Battle(file, record=lines.append)
        assert len(lines) == 3
    file.write_text(text + "rounds: 0\n")
    with pytest.raises(BadInput, match=f"line {text.count(chr(10)) + 1}: rounds"):
        Battle(file)
    file.write_text(text[:-20])
    with pytest.raises(BadInput, match=f"line {text.count(chr(10))}: the picture .* cut short"):
        Battle(file)


def test_a_battle_travels_with_every_picture_that_it_has_had(master, elsewhere, yard, tmp_path, capsys):
    battle, later = master.begin(data=yard, seed=1), upload(master, saved(noise(8)), "token")
    battle.overrule("b-ark.token_picture", later).raise_for_status()
    file = tmp_path / "yard.jsonl"
    file.write_bytes(battle.send_to("GET", "/record").content)
    Battle.open(file).order("wait")
    assert printed("replay", file, "--verify") and printed("replay", file)
    moved = Client(
        elsewhere.url, elsewhere.token, elsewhere.ask("POST", "/records", text=file.read_text())["id"]
    )
    assert moved.order("wait").json()["version"] == 3
    for name in (*names_in(Battle(yard).view()), later):
        assert elsewhere.get(f"/pictures/{name}").content == master.get(f"/pictures/{name}").content


def test_the_command_line_plays_a_pictured_scenario_and_its_record_carries_on(
    master, elsewhere, yard, tmp_path
):
    scenario, record = tmp_path / "yard.yaml", tmp_path / "yard.jsonl"
    scenario.write_bytes(master.post("/previews/yaml", json={"data": yard | {"rounds": 2}}).content)
    assert printed("simulate", scenario, "-n", 2, "--jobs", 1)
    assert printed("play", scenario, "--bots", "--record", record)
    elsewhere.ask("POST", "/records", text=record.read_text())
    assert [elsewhere.get(f"/pictures/{name}").status_code for name in names_in(Battle(yard).view())] == [
        200
    ] * 2


def test_without_pictures_nothing_is_added_to_a_download_or_a_view(master, site, battle):
    text = battle.send_to("GET", "/record").text
    assert text == "".join(f"{line}\n" for line in site.services.database.lines(battle.battle))
    assert "picture" not in json.dumps(battle.now()) + master.get("/scenarios/calidar/duel/yaml").text


FORGED = [
    (SVG, "has been changed"),
    (saved(noise(64), "WEBP")[:1500], "damaged or cut short"),
    (saved(Image.new("L", (5000, 1)), "WEBP"), "longer than the limit"),
]


def test_a_carried_picture_is_checked_though_its_name_fits(master, site, battle):
    for content, why in FORGED:
        line = {"picture": f"{sha256(content).hexdigest()[:32]}.webp", "base64": b64encode(content).decode()}
        response = master.send_to(
            "POST", "/records", text=battle.send_to("GET", "/record").text + json.dumps(line)
        )
        assert response.status_code == 422 and why in response.json()["message"]
        assert site.services.database.holdings()["pictures"] == 0 and len(master.ask("GET", "/battles")) == 1


def test_a_download_that_could_not_be_uploaded_again_is_refused(master, yard, monkeypatch):
    battle = master.begin(data=yard)
    monkeypatch.setattr(limits, "CARRIED_BYTES", 100_000)
    assert "use a backup" in battle.send_to("GET", "/record").json()["message"]


def test_only_old_pictures_that_nothing_names_are_swept_away(master, site, yard):
    database, spare = site.services.database, upload(master, saved(noise(9)))
    battle, later = master.begin(data=YARD), upload(master, saved(noise(8)), "token")
    battle.overrule("skiff.token_picture", later).raise_for_status()
    battle.undo().raise_for_status()
    master.ask("POST", "/scenarios", data=yard)
    database.sweep_pictures(days=1)
    assert database.picture(spare)
    database.sweep_pictures(days=-1)
    assert not database.picture(spare) and database.holdings()["pictures"] == 3


def test_a_colour_profile_is_converted_and_a_damaged_one_passed_over(master):
    """The profile calls the first channel green and the second red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....", 1).replace(b"gXYZ", b"rXYZ", 1).replace(b"....", b"gXYZ", 1)
    picture = Image.new("RGB", (16, 16), (200, 30, 30))
    assert kept(master, saved(picture, icc_profile=swapped)).getpixel((8, 8)) == near((30, 200, 30))
    assert kept(master, saved(picture, icc_profile=b"nonsense")).getpixel((8, 8)) == near((200, 30, 30))


def test_odd_metadata_does_not_make_a_picture_damaged(master):
    # An orientation of a quarter turn, and a resolution that is typed as text.
    tags = struct.pack("<HHII", 0x112, 3, 1, 6) + struct.pack("<HHI4s", 0x11A, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert kept(master, saved(halves(), "JPEG", exif=exif)).size == (40, 60)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("XML:com.adobe.xmp", "x" * 2_000_000, zip=True)
    assert kept(master, saved(halves(), pnginfo=notes)).size == (60, 40)
