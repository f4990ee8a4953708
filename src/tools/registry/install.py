"""One installed MLIR release: its mlir-opt and its headers."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Install:
    opt: Path
    include: Path

    @staticmethod
    def parse(text: str) -> Install:
        """From `PREFIX`, or `PREFIX:INCLUDE` where the headers were unpacked elsewhere."""
        prefix, _, include = text.partition(":")
        install = Install(Path(prefix, "bin", "mlir-opt"), Path(include or Path(prefix, "include")))
        for path in (install.opt, install.include / "mlir"):
            if not path.exists():
                raise SystemExit(f"error: {path} is missing; each release needs its mlir-opt and its headers")
        return install

    def run(self, *flags: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.opt, *flags], input="", capture_output=True, text=True, check=False)

    def version(self) -> int:
        found = re.search(r"LLVM version (\d+)", self.run("--version").stdout)
        if not found:
            raise SystemExit(f"error: {self.opt} --version names no LLVM version")
        return int(found[1])

    def headers(self, pattern: str) -> list[Path]:
        return sorted((self.include / "mlir").rglob(pattern))
