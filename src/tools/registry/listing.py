"""Passes and options from `mlir-opt --help-hidden`, the one listing that every release has."""

from __future__ import annotations

import re

from .install import Install
from .model import Option, Pass

PASS_LINE = re.compile(r" {6}--(\S+)\s+-\s*(.*)")
OPTION_LINE = re.compile(r" {8}--?([^\s=]+)(?:[= ]<([^>]*)>)?\s*(?:- ?(.*))?")
VALUE_LINE = re.compile(r" {4}=(\S+)\s.*")
TYPES = {None: "bool", "long": "int", "ulong": "uint", "value": "enum", "pass-manager": "pipeline"}


def _section(install: Install) -> list[str]:
    text = install.run("--help-hidden").stdout.partition("\n    Passes:\n")[2]
    return re.split(r"\n  -", text)[0].splitlines()


def read(install: Install) -> dict[str, Pass]:
    passes: dict[str, Pass] = {}
    entry, option, in_pipelines = Pass(), Option("bool"), False
    for line in _section(install):
        if line.strip() == "Pass Pipelines:":
            in_pipelines = True
        elif found := PASS_LINE.fullmatch(line):
            entry = passes[found[1]] = Pass(is_pipeline=in_pipelines)
        elif found := OPTION_LINE.fullmatch(line):
            option = entry.options[found[1]] = Option(TYPES.get(found[2], found[2]))
        elif found := VALUE_LINE.fullmatch(line):
            option.type = "enum"
            option.values.append(found[1])
    return passes
