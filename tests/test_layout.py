"""The source keeps the shape that docs/architecture.md describes."""

from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import adjudge

SOURCE = Path(adjudge.__file__).parent


def test_no_module_is_in_an_import_circle_even_for_types():
    graph = grimp.build_graph("adjudge", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_folder_has_more_than_twenty_source_files():
    files = Counter(file.parent for file in SOURCE.rglob("*") if file.suffix in (".py", ".js", ".css"))
    assert {str(folder): count for folder, count in files.items() if count > 20} == {}
