"""What one MLIR release registers, and sets of releases written as `14-17,19`."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Option:
    type: str
    is_list: bool = False
    default: str | None = None
    values: list[str] = field(default_factory=list)
    # Of a pipeline: where in its expansion the value goes, as `pass.option`.
    sets: list[str] = field(default_factory=list)
    # Of a pipeline: the value changes the expansion in some other way.
    reshapes: bool = False


@dataclass
class Pass:
    is_pipeline: bool = False
    is_test: bool = False
    anchor: str = ""
    interface: str = ""
    factories: set[str] = field(default_factory=set)
    options: dict[str, Option] = field(default_factory=dict)
    expansion: str = ""
    # Of its factory, below `mlir`.


@dataclass
class Release:
    passes: dict[str, Pass] = field(default_factory=dict)
    ops: set[str] = field(default_factory=set)
    # The ops that a pass manager can run on, each with the interfaces that passes ask for.
    anchors: dict[str, list[str]] = field(default_factory=dict)


def format_releases(numbers: Iterable[int]) -> str:
    runs = itertools.groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    return ",".join(str(span[0]) if len(span) == 1 else f"{span[0]}-{span[-1]}" for span in spans)


def parse_releases(text: str | int) -> list[int]:
    spans = [span.split("-") for span in str(text).split(",")]
    return [number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)]
