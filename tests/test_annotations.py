"""From Python 3.14 annotations are read late, when a class's own names already hide the module's."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def hidden(kind):
    fields = [each for each in kind.body if isinstance(each, ast.AnnAssign)]
    own = {each.target.id for each in fields}
    own |= {each.name for each in kind.body if isinstance(each, ast.FunctionDef)}
    return own & {
        node.id for each in fields for node in ast.walk(each.annotation) if isinstance(node, ast.Name)
    }


def test_no_field_hides_a_name_that_annotations_beside_it_use():
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("examples/**/*.py")]
    found = {
        (file.name, node.name, name)
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ClassDef)
        for name in hidden(node)
    }
    assert files and found == set()
