"""Situations, scenarios and house files as any program would read, change and write them."""

from copy import deepcopy
from io import StringIO

from ruamel.yaml import YAML


def read_yaml(text_or_path):
    return YAML(typ="safe", pure=True).load(text_or_path)


def to_yaml(data):
    writer, text = YAML(), StringIO()
    writer.representer.ignore_aliases = lambda _: True
    writer.dump(data, text)
    return text.getvalue()


def changed(data, path, value):
    """A copy with another value at a path such as `sides.0.name`."""
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    part = data = deepcopy(data)
    for key in way:
        part = part[key]
    part[last] = value
    return data
