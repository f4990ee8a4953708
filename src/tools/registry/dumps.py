"""Defaults and expansions, from `mlir-opt --dump-pass-pipeline`.

A pipeline's options are C++ that cannot be read, so each is set to a telltale value
and the expansion is compared with the default one.
"""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from .install import Install
from .model import Option, Pass

SETTING = re.compile(r"([\w-]+)=(\{[^}]*\}|\S*)")
TELLTALES = {"bool": ["true", "false"], "int": ["3"], "uint": ["3"], "string": ["telltale"]}


class Step(NamedTuple):
    anchors: tuple[str, ...]
    name: str
    settings: dict[str, str]


def _dump(install: Install, *flags: str) -> list[Step]:
    text = install.run("--dump-pass-pipeline", *flags).stderr.partition("builtin.module(\n")[2].partition("\n)")[0]
    steps: list[Step] = []
    anchors: list[str] = []
    for line in (line.strip().rstrip(",") for line in text.splitlines()):
        if line.endswith("("):
            anchors.append(line[:-1])
        elif line == ")":
            anchors.pop()
        else:
            name, _, settings = line.partition("{")
            steps.append(Step(tuple(anchors), name, dict(SETTING.findall(settings[:-1]))))
    return steps


def _render(steps: list[Step], passes: dict[str, Pass]) -> str:
    items: list[str] = []
    for anchor, group in itertools.groupby(steps, lambda step: step.anchors[:1]):
        if anchor:
            items.append(f"{anchor[0]}({_render([s._replace(anchors=s.anchors[1:]) for s in group], passes)})")
            continue
        for step in group:
            options = passes[step.name].options
            changed = " ".join(f"{key}={value}" for key, value in step.settings.items() if value != options[key].default)
            items.append(f"{step.name}{{{changed}}}" if changed else step.name)
    return ",".join(items)


def _follow(option: Option, value: str, usual: list[Step], changed: list[Step]) -> None:
    if [step.name for step in usual] != [step.name for step in changed]:
        option.reshapes = True
        return
    for before, after in zip(usual, changed):
        for key in (key for key in after.settings if after.settings[key] != before.settings.get(key)):
            if after.settings[key] != value:
                option.reshapes = True
            elif f"{after.name}.{key}" not in option.sets:
                option.sets.append(f"{after.name}.{key}")
                option.default = before.settings.get(key)


def _is_plain(step: Step, passes: dict[str, Pass]) -> bool:
    """A pass of the library with no pipeline inside its options: one that passlint can run in its stead."""
    entry = passes.get(step.name)
    return entry is not None and not entry.is_test and step.settings.keys() <= entry.options.keys()


def _measure_pipeline(install: Install, name: str, passes: dict[str, Pass]) -> None:
    usual = _dump(install, f"--{name}")
    if not usual or not all(_is_plain(step, passes) for step in usual):
        return
    passes[name].expansion = _render(usual, passes)
    for key, option in passes[name].options.items():
        inert: list[str] = []
        for value in TELLTALES.get(option.type, option.values):
            changed = _dump(install, f"--{name}={key}={value}")
            if changed == usual:
                inert.append(value)
            else:
                _follow(option, value, usual, changed)
        if len(inert) == 1 and option.type in ("bool", "enum"):
            option.default = inert[0]


def measure(install: Install, passes: dict[str, Pass]) -> None:
    for step in _dump(install, *(f"--{name}" for name, entry in passes.items() if not entry.is_pipeline)):
        entry = passes[step.name]
        entry.anchor = step.anchors[-1] if step.anchors else entry.anchor
        for key, option in entry.options.items():
            option.default = step.settings.get(key)
            option.is_list = option.is_list or option.default is None
    for name, entry in passes.items():
        if entry.is_pipeline:
            _measure_pipeline(install, name, passes)
