"""Boards kept as data: TOML, JSON, or a Python literal."""

import ast
import json
import re
import tomllib
from itertools import accumulate
from typing import Any

from snl import limits
from snl.checks import one_of, unknown, whole
from snl.model.board import FORMAT
from snl.reading.findings import Findings, Jump, at, readings
from snl.reading.vocabulary import KINDS, is_heading, kind_of, role_of, setting_of, words

KEYS = ["format", "name", "source", "tiles", "goal", "columns", "chain", "ladders", "snakes", "jumps", "labels", "game"]
CONTAINERS = {"board", "jumps", "moves", "transitions", "connections", "data", "items", "records"}
STRING = r'"(?:[^"\\\n]|\\.)*"'


class Pairs(list[tuple[Any, Any]]):
    """A mapping that keeps repeated keys, so that a second jump from one tile is seen and not lost."""


def read_toml(text: str) -> Findings:
    text = re.sub(r"(?m)^[^\"'\n]*=\s*", lambda key: key[0].replace("\xa0", " "), text)
    try:
        return read_data(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        hint = " Does one tile start two jumps?" if "overwrite" in str(error) else ""
        raise ValueError(f"this is not valid TOML. {error}.{hint}") from None
    except RecursionError:
        raise _too_deep() from None


def read_literal(text: str) -> Findings:
    """JSON, or failing that what people take for it: comments, spare commas, Python's quotes, assignments."""
    brackets = re.findall(r"[\[\]{}()]", re.sub(STRING, "", text))
    if max(accumulate(1 if bracket in "[{(" else -1 for bracket in brackets), default=0) > limits.NESTING:
        raise _too_deep()
    try:
        return read_data(json.loads(text, object_pairs_hook=Pairs))
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}: this is not valid JSON. {error.msg}."
    uncommented = re.sub(rf"({STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)", lambda match: match[1] or "", text)
    try:
        parts = [_statement(statement) for statement in ast.parse(uncommented.strip()).body]
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(problem) from None
    return read_data(parts[0] if len(parts) == 1 else parts)


def read_data(data: object) -> Findings:
    found = Findings()
    _collect(data, found, "", None, 0)
    return found


def _too_deep() -> ValueError:
    return ValueError(f"it is nested deeper than the limit of {limits.NESTING} levels.")


def _statement(node: ast.stmt) -> object:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return Pairs([(name, _value(value))])
        case ast.Expr(value=value):
            return _value(value)
    raise SyntaxError


def _value(node: ast.expr | None) -> object:
    match node:
        case ast.Dict(keys=keys, values=values):
            return Pairs((_value(key), _value(value)) for key, value in zip(keys, values, strict=True))
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_value(item) for item in items]
        case ast.Name(id=name):
            return {"true": True, "false": False, "null": None}.get(name, name)
        case ast.Constant(value=value):
            return value
        case ast.UnaryOp():
            return ast.unparse(node)
    raise SyntaxError


def _items(data: object) -> list[tuple[Any, Any]] | None:
    return list(data.items()) if hasattr(data, "items") else data if isinstance(data, Pairs) else None


def _collect(data: Any, found: Findings, where: str, kind: str | None, depth: int) -> None:
    """Find the jumps and settings in `data`, whatever mix of lists and mappings holds them."""
    if depth > limits.NESTING:
        raise _too_deep()
    items, place = _items(data), where or "the top level"
    if items is not None and _is_record(items, nested=bool(where)):
        with at(place):
            _record(items, found, place, kind)
    elif items is not None:
        for key, value in items:
            _entry(key, value, found, f"{where}, key {key}".removeprefix(", "), kind, depth)
    elif not isinstance(data, list | tuple):
        raise ValueError(f"{place}: expected jumps, such as {{4: 14}} or [[4, 14]], not {str(data)[:40]!r}.")
    elif data and not any(isinstance(item, list | tuple | dict) for item in data):
        found.jumps.append(_pair(data, place, kind))
    else:
        for number, item in enumerate(data, 1):
            _collect(item, found, f"{where}, item {number}".removeprefix(", "), kind, depth + 1)


def _is_record(items: list[tuple[Any, Any]], *, nested: bool) -> bool:
    """Whether the keys name a jump's ends. A "source" in words is a board's provenance, and not a start."""
    roles = {role_of(key) for key, value in items if setting_of(key) != "source" or readings(value)}
    return len(roles - {None, "label", "kind"}) >= (1 if nested else 2)


def _entry(key: object, value: Any, found: Findings, where: str, kind: str | None, depth: int) -> None:
    name = "".join(words(key))
    if isinstance(key, int | float) or str(key).strip()[:1].isdigit():
        if (items := _items(value)) is None:
            return found.jumps.append(Jump(where, key, value, kind))
        with at(where):
            return _record([("start", key), *items], found, where, kind)
    if name in CONTAINERS or is_heading(str(key)):
        return _collect([] if value is None else value, found, where, kind_of(key) or kind, depth + 1)
    with at(where):
        if name == "format":
            if whole(value, "format", 1) > FORMAT:
                raise ValueError(f"format {value} is newer than this snl, which reads up to {FORMAT}. Update snl.")
        elif name == "labels":
            found.set("labels", _table(value))
        elif name == "game":
            for setting, own in _table(value).items():
                found.set(one_of(setting, "key", ["chance", "rules"]), _plain(own))
        elif setting := setting_of(key):
            if value is not None:
                found.set(setting, _plain(value))
        else:
            raise unknown("key", key, KEYS)


def _table(value: object) -> dict[Any, Any]:
    items = _items(value)
    if items is None or len({str(key) for key, _ in items}) < len(items):
        raise ValueError("expected a table in which each key stands once.")
    return dict(items)


def _plain(value: object) -> object:
    return _table(value) if isinstance(value, Pairs) else value


def _record(items: list[tuple[Any, Any]], found: Findings, where: str, kind: str | None) -> None:
    fields: dict[str, object] = {}
    for key, value in items:
        role = role_of(key)
        if role in fields:
            raise ValueError(f"the jump's {role} is given twice.")
        if role:
            fields[role] = value
        elif (note := f"The field {key!r} of a jump is not used.") not in found.assumed:
            found.assumed.append(note)
    lengths = {len(value) if isinstance(value, list) else None for value in fields.values()}
    if len(lengths) > 1:
        raise ValueError("the lists of starts and ends differ in length.")
    columns: Any = fields.values()
    for values in [columns] if None in lengths else zip(*columns, strict=True):
        found.add(where, dict(zip(fields, values, strict=True)), kind)


def _pair(values: list[Any] | tuple[Any, ...], where: str, kind: str | None) -> Jump:
    named = [value for value in values if isinstance(value, str) and value.lower() in KINDS][:1]
    rest = [value for value in values if value not in named]
    if len(rest) not in (2, 3) or any(readings(label) for label in rest[2:]):
        raise ValueError(f"{where}: expected a start and an end, such as [4, 14], not {str(list(values))[:40]}.")
    return Jump(where, rest[0], rest[1], kind_of(named) or kind, "".join(str(label or "") for label in rest[2:]))
