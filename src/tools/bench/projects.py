"""Prints the table of docs/measurements.md on other people's projects, which are given as folders.

Names are found here with plain patterns, and not by passlint, so that what it fails to read counts as missed.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
import string
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DECLARATION = re.compile(
    r'(?:Pass<|PassPipelineRegistration<[^;"]*>[\s\w]*\(|getArgument\(\)[\s\w]*\{\s*return)\s*"([\w-]+)"'
)
SETTLING_SECONDS = 2  # a newer file is not cached
SOURCES = {".td", ".cpp", ".cc", ".h"}
COMMAND_FILES = re.compile(r".*\.(mlir|test|sh|mk|py|bzl|cmake)|[Mm]akefile|CMakeLists.txt|BUILD(\.bazel)?")
# From an optimiser's name to the end of its command; a list of flags in Bazel; a pipeline's text.
USE = re.compile(
    r'(?:-opt|RUN: \w+_opt|_OPT[)}"]*)\s(?:\\\n|[^|\n])*|_opt_flags = \[[^\]]*|"builtin\.module\([^"\n]*'
)
NAME = re.compile(r"""(?:(?<=[\s"'])--?|[(,] ?)([a-z][\w-]+)(?=[\s=,){"']|$)""")
MEANT_TO_FAIL = re.compile(r"XFAIL|RUN:.*\bnot\s")


@dataclass(frozen=True)
class Slip:
    file: str
    typed: str
    is_own: bool


def check(passlint: Path, folder: Path, *flags: str) -> Any:
    command = [str(passlint), "check", ".", "--format", "json", *flags]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)


def stock_passes(mlir: Path) -> set[str]:
    listing = subprocess.run([mlir / "bin/mlir-opt", "--list-passes"], capture_output=True, text=True, check=True)
    return set(re.findall(r"^  --(?!test-)([\w-]+)", listing.stdout, re.MULTILINE))


def own_passes(files: list[Path]) -> set[str]:
    texts = (file.read_text(errors="replace") for file in files if file.suffix in SOURCES)
    return {name for text in texts for name in DECLARATION.findall(text)}


def misspelt(name: str, rng: random.Random) -> str:
    """A letter is dropped, doubled, swapped with the next, or replaced."""
    at = rng.choice([at for at in range(1, len(name)) if name[at].isalpha()])
    head, letter, tail = name[:at], name[at], name[at + 1 :]
    other = rng.choice(string.ascii_lowercase)
    return head + rng.choice([tail, 2 * letter + tail, tail[:1] + letter + tail[1:], other + tail])


def is_live(text: str, at: int, is_test: bool) -> bool:
    before = text[text.rfind("\n", 0, at) + 1 : at]
    return "RUN:" in before if is_test else "#" not in before


def script_tools(folder: Path) -> tuple[str, ...]:
    """The `*-opt` programs that are Python scripts, without `-opt`. Their passes are not MLIR's."""
    manifest = folder / "pyproject.toml"
    return tuple(re.findall(r"([\w-]+)-opt *=", manifest.read_text())) if manifest.exists() else ()


def seed_file(file: Path, names: set[str], scripts: tuple[str, ...], rng: random.Random) -> tuple[str, str] | None:
    text, is_test = file.read_text("latin-1"), file.suffix in (".mlir", ".test")
    commands = (use for use in USE.finditer(text) if not text.endswith(scripts, 0, use.start()))
    found = (name for use in commands for name in NAME.finditer(text, *use.span()))
    uses = [name for name in found if name[1] in names and is_live(text, name.start(), is_test)]
    if not uses or MEANT_TO_FAIL.search(text):
        return None
    use = rng.choice(uses)
    while (typed := misspelt(use[1], rng)) in names:
        pass
    file.write_text(text[: use.start(1)] + typed + text[use.end(1) :], "latin-1")
    return use[1], typed


def seed(folder: Path, stock: set[str], rng: random.Random) -> list[Slip]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    own = own_passes(files)
    names, scripts = stock | own, () if own else script_tools(folder)
    seeded = ((file, seed_file(file, names, scripts, rng)) for file in files if COMMAND_FILES.fullmatch(file.name))
    return [Slip(str(file.relative_to(folder)), slip[1], slip[0] not in stock) for file, slip in seeded if slip]


def missed(slips: list[Slip], report: Any) -> list[Slip]:
    errors = [found for found in report["diagnostics"] if (found["rule"], found["severity"]) == ("unknown-pass", "error")]
    named = {(found["location"]["file"], word) for found in errors for word in found["message"].split("`")}
    return [slip for slip in slips if (slip.file, slip.typed) not in named]


def share(slips: list[Slip], misses: list[Slip], is_own: bool) -> str:
    total, lost = (sum(slip.is_own == is_own for slip in some) for some in (slips, misses))
    return f"{total - lost:,} of {total:,}" if total else "none"


def hook_seconds(passlint: Path, folder: Path, file: str) -> float:
    start = time.perf_counter()
    subprocess.run([str(passlint), "check", "--changed", file], cwd=folder, capture_output=True, check=False)
    return time.perf_counter() - start


def hook_times(passlint: Path, folder: Path, slips: list[Slip]) -> str:
    """Of a commit that changes one test: with no cache, and then with the one that this has made."""
    if not slips:
        return ""
    time.sleep(SETTLING_SECONDS)
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
    file = next((slip for slip in slips if slip.is_own), slips[0]).file
    return ", ".join(f"{hook_seconds(passlint, folder, file):.2f} s" for _ in range(2))


def row(project: Path, arguments: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory(prefix="passlint-bench-") as scratch:
        folder = shutil.copytree(project, Path(scratch) / "copy", True, shutil.ignore_patterns(".git"))
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        start = time.perf_counter()
        report = check(arguments.passlint, folder)
        seconds = time.perf_counter() - start
        slips = seed(folder, stock_passes(arguments.mlir), random.Random(arguments.seed))
        misses = missed(slips, check(arguments.passlint, folder, "--static"))
        hook = hook_times(arguments.passlint, folder, slips)
    for slip in misses:
        print(f"missed `{slip.typed}` in {project / slip.file}", file=sys.stderr)
    errors = sum(found["severity"] == "error" for found in report["diagnostics"])
    counts = (f"{count:,}" for count in (report["summary"]["checked"], report["summary"]["skipped"], errors))
    cells = [project.name, *counts, share(slips, misses, False), share(slips, misses, True), f"{seconds:.1f} s", hook]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench projects", description=__doc__)
    parser.add_argument("--passlint", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--mlir", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, default=1, help="picks the misspellings")
    parser.add_argument("projects", nargs="+", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    print("| project | checked | skipped | errors | slips caught in MLIR's passes | in its own | time | hook, cached |")
    print("|---|---|---|---|---|---|---|---|")
    for project in arguments.projects:
        print(row(project.resolve(), arguments), flush=True)


if __name__ == "__main__":
    main()
