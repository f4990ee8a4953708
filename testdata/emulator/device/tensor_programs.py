"""Writes programs that call each tensor-core intrinsic that the emulator has, on seeded inputs.

The inputs of `*-exact.mlir` are small integers, so every sum is exact and only the layouts matter.
Those of `mma-rounded.mlir` are fractions. Each lane prints the bits of its results.
"""

from __future__ import annotations

import random
import re
import struct
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

BITS = {"f16": 16, "bf16": 16, "tf32": 32, "f32": 32, "f64": 64, "s32": 32, "e4m3": 8, "e5m2": 8}
BITS |= {"s8": 8, "u8": 8, "s4": 4, "u4": 4}
REGISTERS = {"f16": "vector<2xf16>", "f32": "f32", "f64": "f64"}
SMALL_FLOATS = {"e4m3": [0, 0x38, 0x40, 0x44], "e5m2": [0, 0x3C, 0x40, 0x42]}
PIPELINE = "builtin.module(gpu-lower-to-nvvm-pipeline{cubin-format=isa cubin-chip=sm_90 cubin-features=+ptx87})"
TABLE_WORDS = 4096


def random_bits(rng: random.Random, kind: str, is_exact: bool) -> int:
    value = rng.randint(-3, 3) if is_exact else rng.uniform(-2, 2)
    if kind in SMALL_FLOATS:
        return rng.choice(SMALL_FLOATS[kind]) | rng.getrandbits(1) << 7
    if kind[0] in "su":
        return rng.getrandbits(min(BITS[kind], 20))
    bits = int.from_bytes(struct.pack({"f16": "<e", "f64": "<d"}.get(kind, "<f"), value), "little")
    return bits >> 16 if kind == "bf16" else bits


def table(kind: str, is_exact: bool) -> str:
    rng = random.Random(kind)
    count = TABLE_WORDS * 32 // BITS[kind]
    packed = sum(random_bits(rng, kind, is_exact) << BITS[kind] * index for index in range(count))
    data = packed.to_bytes(TABLE_WORDS * 4, "little").hex()
    return (
        f'llvm.mlir.global internal @{kind}(dense<"0x{data}"> : tensor<{TABLE_WORDS}xi32>) '
        f"{{alignment = 256 : i64}} : !llvm.array<{TABLE_WORDS} x i32>"
    )


@dataclass
class Kernel:
    name: str
    lines: list[str] = field(default_factory=list)

    def emit(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, value: int) -> tuple[str, str]:
        return self.emit(f"arith.constant {value} : i32"), "i32"

    def address(self, symbol: str, word: int, lane_words: int = 0, space: str = "") -> tuple[str, str]:
        pointer = f"!llvm.ptr{space}"
        start = self.emit(f"llvm.mlir.addressof @{symbol} : {pointer}")
        row = f"!llvm.array<{lane_words or 1} x i32>"
        own = self.emit(f"llvm.getelementptr {start}[{'%lane' if lane_words else 0}] : ({pointer}{', i32' * bool(lane_words)}) -> {pointer}, {row}")
        return self.emit(f"llvm.getelementptr {own}[{word}] : ({pointer}) -> {pointer}, i32"), pointer

    def load(self, kind: str, types: list[str], first: int) -> list[tuple[str, str]]:
        addresses = (self.address(kind, first + 2 * index, 64)[0] for index in range(len(types)))
        return [(self.emit(f"llvm.load {at} : !llvm.ptr -> {type_}"), type_) for at, type_ in zip(addresses, types)]

    def call(self, name: str, operands: list[tuple[str, str]], results: list[str]) -> list[tuple[str, str]]:
        values, types = (", ".join(part) for part in zip(*operands))
        whole = f"!llvm.struct<({', '.join(results)})>" if len(results) > 1 else "".join(results) or "()"
        text = f'llvm.call_intrinsic "{name}"({values}) : ({types}) -> {whole}'
        if not results:
            self.lines.append(text)
            return []
        result = self.emit(text)
        if len(results) == 1:
            return [(result, whole)]
        return [(self.emit(f"llvm.extractvalue {result}[{at}] : {whole}"), type_) for at, type_ in enumerate(results)]

    def show(self, values: list[tuple[str, str]]) -> None:
        types = ["i64" if type_ == "f64" else "i32" for _, type_ in values]
        bits = [self.emit(f"llvm.bitcast {value} : {old} to {new}") for (value, old), new in zip(values, types)]
        formats = "".join(" %llx" if type_ == "i64" else " %x" for type_ in types)
        self.lines.append(f'gpu.printf "{self.name} %d:{formats}\\n", %lane, {", ".join(bits)} : i32, {", ".join(types)}')


def fragment(kind: str, elements: int) -> list[str]:
    return [REGISTERS.get(kind, "i32")] * (elements // 32 * BITS[kind] // max(32, BITS[kind]))


def signature(name: str) -> tuple[int, int, int, list[str]]:
    """The shape, and the types of D, A, B and C."""
    m, n, k = map(int, re.findall(r"m(\d+)n(\d+)k(\d+)", name)[0])
    kinds = [word for word in name.split(".") if word in BITS]
    if len(kinds) < 4 and kinds[0] in ("f16", "f32"):
        kinds = [kinds[0], "f16", "f16", kinds[-1]]
    elif len(kinds) < 4:
        total = "s32" if kinds[0][0] in "su" else "f64" if kinds[0] == "f64" else "f32"
        kinds = [total, kinds[0], kinds[-1], total]
    return m, n, k, kinds


def mma(name: str, selector: int | None = None) -> Kernel:
    m, n, k, (d, a, b, c) = signature(name)
    kernel = Kernel(name if selector is None else f"{name}/{selector}")
    operands = kernel.load(a, fragment(a, m * k if selector is None else m * k // 2), 0)
    operands += kernel.load(b, fragment(b, k * n), 20) + kernel.load(c, fragment(c, m * n), 40)
    if selector is not None:
        # Any rotation of these nibbles names two places in rising order.
        shift = kernel.emit(f"arith.muli %lane, {kernel.constant(12)[0]} : i32")
        places = kernel.constant(0x489CDE4D)[0]
        rotated = kernel.emit(f"llvm.intr.fshl({places}, {places}, {shift}) : (i32, i32, i32) -> i32")
        operands += [(rotated, "i32"), kernel.constant(selector)]
    kernel.show(kernel.call(name, operands, fragment(d, m * n)))
    return kernel


def wmma(name: str) -> Kernel:
    """Loads, multiplies and stores; shows the fragment of the result, and then the memory."""
    m, n, k, (d, a, b, c) = signature(name)
    prefix, layouts = name.split(".mma.")[0], name.split(".mma.")[1].split(".")
    kernel = Kernel(name)
    operands = []
    for role, kind, elements, layout in (("a", a, m * k, layouts[0]), ("b", b, k * n, layouts[1]), ("c", c, m * n, layouts[1])):
        types = fragment(kind, 512 if kind == "f16" and role != "c" else elements)
        where = [kernel.address(kind, 64 * "abc".index(role)), kernel.constant(48)]
        operands += kernel.call(f"{prefix}.load.{role}.{layout}.stride.{kind}", where, types)
    result = kernel.call(name, operands, fragment(d, m * n))
    kernel.show(result)
    tile = kernel.address("tile", 0, space="<3>")
    kernel.call(f"{prefix}.store.d.{layouts[0]}.{d}", [tile, *result], [])
    show_tile(kernel, m * n * BITS[d] // 1024)
    return kernel


def show_tile(kernel: Kernel, words: int) -> None:
    kernel.lines.append("gpu.barrier")
    addresses = [kernel.address("tile", word, words, "<3>")[0] for word in range(words)]
    kernel.show([(kernel.emit(f"llvm.load {at} : !llvm.ptr<3> -> i32"), "i32") for at in addresses])


def matrix_rows(name: str) -> Kernel:
    """Stores with `stmatrix`, and loads again with the opposite transposition."""
    kernel = Kernel(name)
    types = ["i32"] * int(re.findall(r"\.x(\d)", name)[0])
    row = kernel.address("tile", 0, 4, "<3>")
    kernel.call(name, [row, *kernel.load("u8", types, 0)], [])
    show_tile(kernel, len(types))
    opposite = name.replace(".trans", "") if ".trans" in name else name.replace(".b16", ".trans.b16")
    kernel.show(kernel.call(opposite.replace("stmatrix", "ldmatrix"), [row], types))
    return kernel


def write(path: Path, kernels: list[Kernel], is_exact: bool) -> None:
    lines = ["module attributes {gpu.container_module} {", "gpu.module @kernels {"]
    lines += [table(kind, is_exact) for kind in BITS]
    lines += ["llvm.mlir.global internal @tile() {addr_space = 3 : i32, alignment = 256 : i64} : !llvm.array<256 x i32>"]
    for number, kernel in enumerate(kernels):
        lines += [f"gpu.func @kernel{number}() kernel {{", "%lane = nvvm.read.ptx.sreg.tid.x : i32", *kernel.lines, "gpu.return", "}"]
    lines += ["}", "func.func @main() {", "%c1 = arith.constant 1 : index", "%c32 = arith.constant 32 : index"]
    sizes = "blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1)"
    lines += [f"gpu.launch_func @kernels::@kernel{number} {sizes}" for number in range(len(kernels))]
    path.write_text("\n".join([*lines, "return", "}", "}", ""]))
    path.with_suffix(".txt").write_text(PIPELINE)


def main(folder: Path) -> None:
    include = subprocess.check_output(["llvm-config-22", "--includedir"], text=True).strip()
    names = re.findall(r"// (llvm\.nvvm\.\S+)", Path(include, "llvm/IR/IntrinsicsNVPTX.h").read_text())

    def named(wanted: str, unwanted: str) -> list[str]:
        return [name for name in names if re.search(wanted, name) and not re.search(unwanted, name)]

    dense = named(r"nvvm\.mma\.m\d", r"kind|m8n8k4.*f(16|32)")
    sparse = named(r"nvvm\.mma\.sp.*m16n8k(16|32).*f(16|32)$", r"kind|tf32|e\dm\d")
    products = [mma(name) for name in dense] + [mma(name, selector) for name in sparse for selector in (0, 1)]
    write(folder / "mma-exact.mlir", products, True)
    write(folder / "mma-rounded.mlir", [mma(name) for name in dense if not re.search(r"\.[su][48]|e\dm\d", name)], False)
    write(folder / "wmma-exact.mlir", [wmma(name) for name in named(r"wmma.*\.mma\.", r"b1|[su]4|\.r[mpz]\.|f\d+\.satfinite")], True)
    write(folder / "rows-exact.mlir", [matrix_rows(name) for name in named(r"stmatrix.*m8n8", "^$")], True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
