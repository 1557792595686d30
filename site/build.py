"""Build the static site: the page, with Python and Adjudge packed to run in a browser. It needs npm."""

import json
import shutil
import sys
from argparse import ArgumentParser
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from notices import licences_in
from packs import HERE, PIP, ROOT, mark, packed, run, runtime, squeezed

from adjudge.web import manual
from adjudge.web.security.guard import HEADERS

MOST_BYTES = 12_000_000  # gzipped, of all that a browser fetches
PACKS = ("interpreter", "stdlib", "libraries", "adjudge")

HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="description" content="A referee for tabletop combat: rulings, exact odds and whole battles" />
    <meta name="theme-color" content="#161d2c" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="local/icon-192.png" />
    <link rel="stylesheet" href="local/local.css" />
    <script type="module" src="local/start.js"></script>
    """
BANNER = """<section id="engine" class="card stack" aria-label="Adjudge in this browser">
      <strong>Starting Adjudge…</strong>
    </section>
    """


def main() -> None:
    parser = ArgumentParser("make site", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "site", help="the folder to make")
    parser.add_argument(
        "--plugin",
        type=Path,
        action="append",
        default=[],
        metavar="FOLDER",
        help="a game to add, in pure Python",
    )
    args = parser.parse_args()
    if any(args.out.glob("*")) and not (args.out / "local" / "release.js").exists():
        parser.error(f"{args.out} holds something other than a built site, so it is not replaced")
    with TemporaryDirectory() as scratch:
        site = build(Path(scratch), args.plugin)
        size = downloaded_bytes(site)
        if size > MOST_BYTES:
            sys.exit(f"The site is {size:,} bytes gzipped, and may be only {MOST_BYTES:,}.")
        shutil.rmtree(args.out, ignore_errors=True)
        shutil.copytree(site, args.out)
    print(f"{args.out} is ready for any static host. A first visit fetches {size / 1e6:.1f} MB.")


def build(scratch: Path, plugins: Sequence[Path]) -> Path:
    site, own, wheels = scratch / "site", scratch / "adjudge", scratch / "wheels"
    shutil.copytree(runtime(), site)
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT, *(plugin.resolve() for plugin in plugins))
    for wheel in wheels.iterdir():
        shutil.unpack_archive(wheel, own, "zip")
    shutil.copytree(own / "adjudge" / "web" / "static", site, dirs_exist_ok=True)
    shutil.copytree(HERE / "page", site, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.d.ts"))
    (site / manual.FILE).write_bytes(manual.as_json())
    notices = site / "licences.txt"
    # With a byte order mark, since many hosts do not name a text's encoding.
    notices.write_text(licences_in(own) + notices.read_text("utf-8"), "utf-8-sig")
    (site / "engine" / "adjudge.bin").write_bytes(packed(own))
    (wheel,) = wheels.glob("adjudge-*.whl")
    shutil.copy(wheel, site)
    write_release(site, wheel.name)
    write_index(site)
    write_service_worker(site)
    return site


def write_release(site: Path, wheel: str) -> None:
    files = {name: site / "engine" / f"{name}.bin" for name in PACKS}
    packs = {
        name: {"address": address(site, file), "size": file.stat().st_size} for name, file in files.items()
    }
    (site / "local" / "release.js").write_text(
        f"export const PACKS = {json.dumps(packs, indent=2)};\nexport const WHEEL = {json.dumps(wheel)};\n"
    )


def write_index(site: Path) -> None:
    # Only a header may say who can frame the page.
    rules = [rule for rule in HEADERS["Content-Security-Policy"].split("; ") if "frame-ancestors" not in rule]
    app = '<script type="module" src="app.js">'
    rewrite(site / "index.html", app, HEAD.format(policy="; ".join(rules)) + app)
    rewrite(site / "index.html", '<div id="toasts"', f'{BANNER}<div id="toasts"')


def write_service_worker(site: Path) -> None:
    script, files = site / "offline.js", {}
    for file in (each for each in fetched(site) if each != script):
        integrity = f"sha256-{b64encode(sha256(file.read_bytes()).digest()).decode()}"
        files[file.relative_to(site).as_posix()] = {"address": address(site, file), "integrity": integrity}
    # Some hosts redirect index.html to the folder, and some add to it.
    files["index.html"] = {"address": f"./?v={mark(json.dumps(files).encode())}", "integrity": ""}
    rewrite(script, "const FILES = {};", f"const FILES = {json.dumps(files)};")


def fetched(site: Path) -> list[Path]:
    """What a first visit fetches: all but the wheel, which is there for `adjudge serve`."""
    return sorted(file for file in site.rglob("*") if file.is_file() and file.suffix != ".whl")


def downloaded_bytes(site: Path) -> int:
    return sum(
        file.stat().st_size if file.suffix == ".bin" else len(squeezed(file.read_bytes()))
        for file in fetched(site)
    )


def address(site: Path, file: Path) -> str:
    """It changes with the content, so that no cache on the way can answer with another release's."""
    return f"{file.relative_to(site).as_posix()}?v={mark(file.read_bytes())}"


def rewrite(file: Path, old: str, new: str) -> None:
    before, after = file.read_text("utf-8").split(old)
    file.write_text(before + new + after, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
