"""Python, the libraries and Adjudge, each compiled and gzipped for Pyodide."""

import gzip
import io
import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from notices import third_party_licences

HERE = Path(__file__).parent
ROOT = HERE.parent
PYODIDE = HERE / "node_modules" / "pyodide"
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]

# Large, and of no use in a browser.
UNUSED_STDLIB = """
    _pydatetime.py _pyio.py _pyrepl asyncio/proactor_events.py asyncio/windows_*.py bdb.py doctest.py
    encodings/cp[02-35-9]*.py encodings/cp1[01]*.py encodings/iso*.py encodings/koi8_*.py encodings/mac_*.py
    ftplib.py http/cookiejar.py http/server.py imaplib.py logging/config.py logging/handlers.py mailbox.py
    modulefinder.py multiprocessing optparse.py pdb.py pickletools.py plistlib.py profile.py pstats.py
    pydoc.py smtplib.py trace.py unittest wave.py wsgiref xml/dom xml/etree xmlrpc
"""
UNUSED_LIBRARIES = """
    **/*.pyi *.dist-info/sboms anyio/_backends/_trio.py bin fastapi/.agents pydantic/mypy.py pydantic/v1
"""
UNUSED_ADJUDGE = "adjudge/cli adjudge/conformance adjudge/docs adjudge/lab/charts adjudge/web/static/*"


def runtime() -> Path:
    """Python, the libraries and their licences: slow to pack, and so kept until a pin changes."""
    pins = (
        "package-lock.json",
        "requirements.txt",
        "compile.js",
        "packs.py",
        "notices.py",
        "runtime-notice.txt",
    )
    kept = ROOT / "build" / f"runtime-{mark(b''.join((HERE / name).read_bytes() for name in pins))}"
    if kept.exists() and PYODIDE.exists():
        return kept
    npm = shutil.which("npm") or sys.exit("Building the site needs Node.js 18 or later, with npm.")
    run(npm, "ci", "--silent", "--no-audit", "--no-fund", "--ignore-scripts")
    with TemporaryDirectory() as scratch:
        made, python = Path(scratch) / "made", Path(scratch) / "python"
        stdlib, libraries, engine = python / "stdlib", python / "libraries", made / "engine"
        pinned = ["--no-deps", "--no-compile", "--require-hashes", "--requirement", "requirements.txt"]
        run(*PIP, "install", *FOR_PYODIDE, *pinned, "--target", libraries)
        shutil.unpack_archive(PYODIDE / "python_stdlib.zip", stdlib)
        licences = third_party_licences(PYODIDE.parent, libraries)
        remove(stdlib, UNUSED_STDLIB)
        remove(libraries, UNUSED_LIBRARIES)
        compile_for_pyodide(python, optimize=2)
        engine.mkdir(parents=True)
        (engine / "interpreter.bin").write_bytes(squeezed((PYODIDE / "pyodide.asm.wasm").read_bytes()))
        (engine / "stdlib.bin").write_bytes(zipped(stdlib))
        (engine / "libraries.bin").write_bytes(zipped(libraries))
        for name in ("pyodide", "pyodide.asm"):  # many hosts do not know that .mjs is a script
            shutil.copy(PYODIDE / f"{name}.mjs", engine / f"{name}.js")
        abi = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
        (engine / "abi.js").write_text(f"export default {json.dumps(abi)};\n")
        (made / "licences.txt").write_text(licences, "utf-8")
        remove(kept.parent, "runtime-*")
        shutil.copytree(made, kept.with_suffix(".part")).rename(kept)
    return kept


def packed(unzipped_wheels: Path) -> bytes:
    """Adjudge's own pack, with any plug-ins. It keeps its docstrings, which are the help in forms."""
    remove(unzipped_wheels, UNUSED_ADJUDGE)
    compile_for_pyodide(unzipped_wheels, optimize=0)
    return zipped(unzipped_wheels)


def compile_for_pyodide(folder: Path, optimize: int) -> None:
    """Compiling at each visit would double the time to start."""
    run("node", "compile.js", folder, str(optimize))


def zipped(folder: Path) -> bytes:
    """The same files give the same bytes, so that an update fetches only the packs that changed."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            archive.writestr(ZipInfo(name + "/" * path.is_dir()), b"" if path.is_dir() else path.read_bytes())
    return squeezed(content.getvalue())


def squeezed(content: bytes) -> bytes:
    """The page unzips the packs itself, so their size does not depend on the host."""
    return gzip.compress(content, 6, mtime=0)


def mark(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def remove(folder: Path, patterns: str) -> None:
    for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=HERE).returncode:
        sys.exit(f"The site was not built, since this failed: {' '.join(map(str, command))}")
