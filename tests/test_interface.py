"""The public interface may grow, but each line of `interface.txt` holds for ever."""

import dataclasses
import inspect
from pathlib import Path

from web_client import Client

import adjudge
from adjudge.cli.parser import build
from adjudge.core.system import find_system
from adjudge.web.server import running


def describe(name, thing):
    yield name
    if inspect.isclass(thing):
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        for member, value in vars(thing).items():
            if not member.startswith("_"):
                yield from describe(f"{name}.{member}", getattr(value, "__func__", value))
    own_init = inspect.isclass(thing) and ("__init__" in vars(thing) or hasattr(thing, "_fields"))
    if own_init or inspect.isfunction(inspect.unwrap(thing)):
        for at, parameter in enumerate(inspect.signature(thing).parameters.values()):
            place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{at}:"
            yield f"{name}({place}{parameter.name}{'' if parameter.default is parameter.empty else '?'})"


def routes(openapi):
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            yield f"{method.upper()} {path}"
            yield from (f"{method.upper()} {path} {each['name']}" for each in route.get("parameters", []))
    for name, body in openapi["components"]["schemas"].items():
        yield from (f"body {name}.{key}" for key in body.get("properties", []))


def interface(folder):
    for module in (adjudge, adjudge.kit, adjudge.conformance):
        for name in module.__all__:
            whole = describe(f"{module.__name__}.{name}", getattr(module, name))
            yield from whole if module is adjudge or name not in adjudge.__all__ else [next(whole)]
    with running(folder) as site, Client(site.url) as client:
        yield from routes(client.ask("GET", "/openapi.json"))
    commands = next(action for action in build()._actions if action.dest == "command").choices
    for name, command in commands.items():
        yield from (
            f"$ adjudge {name} {flag}" for action in command._actions for flag in action.option_strings
        )
    for system in map(find_system, ["calidar", "eclipse", "intercept"]):
        yield from (f"rule {rule.name}" for rule in system.rules)
        yield from (f"scenario {name}" for name in system.scenarios)
        yield from (
            f"order {system.name} {verb.usage(name)}" for name, verb in system.game_class.verbs.items()
        )


def test_the_interface_is_what_was_promised(tmp_path):
    promised = set(Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines())
    found = set(interface(tmp_path))
    assert promised - found == set(), "these were promised, and must keep working"
    assert found - promised == set(), "add these to interface.txt if they are to be kept for ever"
