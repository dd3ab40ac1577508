"""Parts a file's properties from its text. Whatever may be properties is taken for them, so that none becomes story."""

import json
import re
import textwrap
import tomllib
from contextlib import suppress
from typing import Any

import yaml

from oracle.storable import storable

MAX_CHARACTERS = 50_000
_YAML = re.compile(r"\s*+---[ \t]*+\n(?:((?:.*+\n)*?)(?:---|\.\.\.)[ \t]*+(?:\n|$))?")
_TOML = re.compile(r"\s*+\+\+\+[ \t]*+\n(?:((?:.*+\n)*?)\+\+\+[ \t]*+(?:\n|$))?")
_JSON = re.compile(r'\s*+(?=\{\s*+")')
_LOGSEQ = re.compile(r"\s*+((?:[\w-]++:: .*+(?:\n|$))++)")
# A property's name is any text.
_PROPERTY = re.compile(r"(?m)^([^\s#-][^\n:]{0,100}+)::?+[ \t]*+(.*)")
_SPEECH = re.compile(r"[^\s:a-z][^:]{0,40}+: .*[.!?…\"”。！？*]")
# YAML would take a tag for a comment.
_BARE_TAG = re.compile(r"(?m)(?:^\s*+-|^(?i:tags?):|(?<=[\[,]))[ \t]*+(#[^\s,\]\"']++)")


def parted(text: str) -> tuple[dict[str, Any] | None, str]:
    """The properties by their keys in lower case, and the rest. None, with all the text, if they cannot be read.

    A value is text, or lists and dicts of it.
    """
    given: dict[str, Any] | None = {}
    end = 0
    if found := _TOML.match(text):
        given, end = _from_toml(found[1]), found.end()
    elif (found := _YAML.match(text)) and _are_properties(found[1] or text[found.end() :].partition("\n\n")[0]):
        given, end = _from_yaml(found[1]), found.end()
    elif found := _LOGSEQ.match(text):
        given, end = _from_lines(found[1]), found.end()
    elif found := _JSON.match(text):
        given, end = _from_json(text, found.end())
    if given is None or end > MAX_CHARACTERS:
        return None, text
    return {storable(str(key)).strip().lower(): _as_text(value) for key, value in given.items()}, text[end:]


def _are_properties(block: str) -> bool:
    """As opposed to speech or prose between two rules."""
    lines = [line.strip() for line in block[:MAX_CHARACTERS].split("\n") if line.strip() and line[0] != "#"]
    if not lines or all(_SPEECH.fullmatch(line) and not line.lower().startswith("title") for line in lines):
        return False
    return lines[0].startswith("{") or bool(_PROPERTY.match(lines[0]))


def _from_json(text: str, start: int = 0) -> tuple[dict[str, Any] | None, int]:
    with suppress(ValueError, RecursionError):
        return json.JSONDecoder().raw_decode(text, start)
    return None, 0


def _from_toml(block: str | None) -> dict[str, Any] | None:
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return None if block is None or len(block) > MAX_CHARACTERS else tomllib.loads(block)
    return None


def _from_yaml(block: str | None) -> dict[str, Any] | None:
    if block is None or len(block) > MAX_CHARACTERS:
        return None
    block = textwrap.dedent(block).strip()
    if block.startswith('{"'):
        return _from_json(block)[0]
    block = _BARE_TAG.sub(lambda found: found[0].replace("#", ""), block)
    with suppress(yaml.YAMLError, RecursionError):
        # This loader builds nothing but text, lists and dicts. With aliases a few bytes could stand for many.
        has_aliases = any(isinstance(token, yaml.AliasToken) for token in yaml.scan(block))
        given = None if has_aliases else yaml.load(block, yaml.BaseLoader)
        # Of a key that is there twice, it would keep only the last.
        if isinstance(given, dict) and len(given) >= len(_PROPERTY.findall(block)):
            return given
    return None if block.startswith("{") else _from_lines(block)


def _from_lines(block: str) -> dict[str, Any] | None:
    """People write "title: Part 1: The fen", which is no YAML. One key to a line, each once, is beyond doubt."""
    given: dict[str, Any] = {}
    values: list[str] = []
    for line in (line for line in block.split("\n") if line.strip() and not line.startswith("#")):
        if given and (item := re.match(r"\s*+- (.*)", line)):
            values.append(item[1].strip("\"' "))
        elif (found := _PROPERTY.match(line)) and (key := found[1].strip("\"' ")) not in given:
            value = re.sub(r"\s#\s.*", "", found[2]).strip()
            if value.startswith(("[", "{")) and not value.endswith(("]", "}")):
                return None
            parts = value[1:-1].split(",") if re.fullmatch(r"\[[^\[\]]*\]", value) else [value]
            values = given[key] = [part.strip("\"' ") for part in parts]
        else:
            return None
    return given


def _as_text(value: Any) -> Any:
    """JSON and TOML have numbers, dates and truth values too."""
    if isinstance(value, list):
        return [each if isinstance(each, list | dict) else _as_text(each) for each in value]
    return value if isinstance(value, dict) else "" if value is None else str(value)
