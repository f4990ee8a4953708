"""What only the headers tell: anchors, C++ factories, list options, and the names of ops."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .install import Install
from .model import Pass, Release

Record = dict[str, Any]

OP_CLASS = re.compile(
    r"^class \w+ : public ::mlir::Op<(?P<traits>.*)\{$(?s:.*?)StringLiteral\(\"(?P<name>[\w.]+)\"\)", re.MULTILINE
)
ANCHOR_CLASSES = {
    "": "",
    "ModuleOp": "builtin.module",
    "FuncOp": "builtin.func",
    "func::FuncOp": "func.func",
    "gpu::GPUModuleOp": "gpu.module",
    "spirv::ModuleOp": "spirv.module",
    "LLVM::LLVMFuncOp": "llvm.func",
}


def definitions(install: Install, tblgen: Path) -> Iterator[tuple[Record, Record]]:
    """Each TableGen pass record, with all the records of its file."""
    for path in install.headers("*.td"):
        if "Pass/PassBase.td" in path.read_text() and path.name != "PassBase.td":
            dump = subprocess.run([tblgen, "--dump-json", "-I", install.include, path], capture_output=True, check=True)
            records = json.loads(dump.stdout)
            for name in records["!instanceof"].get("PassBase", []):
                yield records[name], records


def _read_anchor(entry: Pass, base: str, version: int) -> None:
    kind, _, argument = re.sub(r"(::)?mlir::|>", "", base).partition("<")
    if kind == "InterfacePass":
        entry.interface = argument
    elif kind == "FunctionPass":
        entry.anchor = "builtin.func"
    elif argument not in ANCHOR_CLASSES:
        raise SystemExit(f"error: add the op name of `{argument}` (MLIR {version}) to ANCHOR_CLASSES in {__file__}")
    else:
        entry.anchor = ANCHOR_CLASSES[argument].replace("spirv.", "spv." if version < 16 else "spirv.")


def describe_passes(install: Install, tblgen: Path, passes: dict[str, Pass], is_newest: bool) -> None:
    """A pass that no header defines is compiled into mlir-opt alone, for MLIR's own tests.

    Older releases had a few real passes outside TableGen, so there the name decides.
    """
    version = install.version()
    for name, entry in passes.items():
        entry.is_test = name.startswith("test-") or (is_newest and not entry.is_pipeline)
    for record, records in definitions(install, tblgen):
        if record["argument"] not in passes:
            continue
        entry = passes[record["argument"]]
        entry.is_test = False
        _read_anchor(entry, record["baseClass"], version)
        entry.factories = set(re.findall(r"create\w+", record["constructor"]) or [f"create{record['!name']}"])
        for option in (records[reference["def"]] for reference in record["options"]):
            if option["argument"] in entry.options:
                entry.options[option["argument"]].is_list = "ListOption" in option["!superclasses"]


def read_ops(install: Install, release: Release) -> None:
    interfaces = sorted({entry.interface for entry in release.passes.values()} - {""})
    for path in install.headers("*.h.inc"):
        for found in OP_CLASS.finditer(path.read_text()):
            release.ops.add(found["name"])
            if "IsIsolatedFromAbove" in found["traits"]:
                release.anchors[found["name"]] = [name for name in interfaces if f"{name}::Trait" in found["traits"]]
