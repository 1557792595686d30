"""The licences of all that the site holds, as one text."""

import json
import re
from collections.abc import Mapping
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

_RUNTIME = ("MPL-2.0", "Python-2.0.1", "MIT", "BSD-2-Clause", "BSD-3-Clause", "Zlib", "bzip2-1.0.6")
# The standard texts leave a gap for the holder, who is named with each work instead.
_GAP = re.compile(r"^Copyright \(c\) <year>.*$", re.M)
_HOLDERS = "Copyright (c) the authors of each work that is named above under this licence."


def third_party_licences(modules: Path, libraries: Path) -> str:
    """Pyodide's, the libraries' and those of the Rust crates within them, and then the standard texts."""
    version = json.loads((modules / "pyodide" / "package.json").read_bytes())["version"]
    notice = Path(__file__).with_name("runtime-notice.txt").read_text("utf-8").format(version=version)
    sections, names = [_section(f"Pyodide {version}", notice), licences_in(libraries)], list(_RUNTIME)
    for bill in sorted(libraries.glob("*.dist-info/sboms/*.json")):
        listed = json.loads(bill.read_bytes())
        crates = [each for each in listed["components"] if each.get("scope") != "excluded"]
        title = f"The Rust crates in {listed['metadata']['component']['name']}"
        sections.append(_section(title, "\n".join(map(_crate, crates))))
        names += [name for crate in crates for name in re.findall(r"[\w.-]+", _licence_of(crate))]
    for name in dict.fromkeys(names):
        if (file := modules / "spdx-license-list" / "licenses" / f"{name}.json").exists():
            standard = json.loads(file.read_bytes())
            sections.append(_section(standard["name"], _GAP.sub(_HOLDERS, standard["licenseText"])))
    return "".join(sections)


def _crate(crate: Mapping[str, Any]) -> str:
    authors = re.sub(r"\s*<[^>]*>", "", crate.get("author", f"the authors of {crate['name']}"))
    sources = [each["url"] for each in crate.get("externalReferences", ()) if each["type"] == "vcs"]
    return " ".join([f"{crate['name']} {crate['version']} ({_licence_of(crate)}), by {authors}.", *sources])


def _licence_of(crate: Mapping[str, Any]) -> str:
    """Where there is a choice that includes the MIT licence, the site takes that."""
    stated = " AND ".join(each["expression"] for each in crate["licenses"])
    return "MIT" if " AND " not in stated and "MIT" in stated.split(" OR ") else stated


def licences_in(folder: Path) -> str:
    sections = []
    for package in sorted(distributions(path=[str(folder)]), key=lambda each: each.name):
        texts = [file.read_text("utf-8") for file in package.files or [] if "licenses" in file.parts]
        stated = package.metadata.get_all("License-Expression") or ["It states no licence."]
        sections.append(_section(f"{package.name} {package.version}", "\n".join(texts or stated)))
    return "".join(sections)


def _section(title: str, text: str) -> str:
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n\n"
