"""Writes programs that apply each floating-point op, in each type, to special and seeded inputs.

A line of their output is `OP.TYPE INPUT: BITS`.
"""

from __future__ import annotations

import math
import random
import struct
import sys
from pathlib import Path

WIDTHS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
INPUTS = 256
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, math.inf, -math.inf, math.nan, 1e-7, 1e-40, 6e4]
UNARY = (
    "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log "
    "log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh"
)
PIPELINE = (
    "builtin.module(lower-affine,convert-scf-to-cf,gpu.module(convert-gpu-to-nvvm),"
    "gpu-lower-to-nvvm-pipeline{cubin-format=isa cubin-chip=sm_90 cubin-features=+ptx80})"
)
BINARY = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"

# Each computes %r from %a, %b and %c, which have the type TYPE.
OPS = {name: f"%r = math.{name} %a : TYPE" for name in UNARY.split()}
OPS |= {name: f"%r = arith.{name} %a, %b : TYPE" for name in BINARY.split()}
OPS |= {name: f"%r = math.{name} %a, %b : TYPE" for name in ("atan2", "copysign", "powf")}
OPS["fma"] = "%r = math.fma %a, %b, %c : TYPE"
OPS["mulf-addf"] = "%p = arith.mulf %a, %b : TYPE\n%r = arith.addf %p, %c : TYPE"
OPS["sitofp"] = "%n = arith.muli %bits_a, %bits_b : BITS\n%r = arith.sitofp %n : BITS to TYPE"


def bits_of(value: float, kind: str) -> int:
    bits = int.from_bytes(struct.pack({"f16": "<e", "f64": "<d"}.get(kind, "<f"), value), "little")
    return bits >> 16 if kind == "bf16" else bits


def inputs(name: str, kind: str) -> str:
    rng = random.Random(name)
    values = rng.sample(SPECIAL, len(SPECIAL)) + rng.sample(SPECIAL, len(SPECIAL))
    values += [rng.uniform(-1, 1) * rng.choice([1, 4, 30]) for _ in range(INPUTS - len(values))]
    data = b"".join(bits_of(value, kind).to_bytes(WIDTHS[kind] // 8, "little") for value in values)
    return f'memref.global "private" @{name} : memref<{INPUTS}xBITS> = dense<"0x{data.hex()}">'


def operand(name: str) -> str:
    return f"""%all_{name} = memref.get_global @{name} : memref<{INPUTS}xBITS>
%bits_{name} = memref.load %all_{name}[%at] : memref<{INPUTS}xBITS>
%{name} = arith.bitcast %bits_{name} : BITS to TYPE"""


def shown(name: str, kind: str) -> str:
    widen = "arith.bitcast" if kind == "f64" else "arith.extui"
    return f"""scf.execute_region {{
{OPS[name]}
%bits = arith.bitcast %r : TYPE to BITS
%wide = {widen} %bits : BITS to i64
gpu.printf "{name}.{kind} %lld: %llx\\n", %at, %wide : index, i64
scf.yield
}}"""


def program(kind: str) -> str:
    body = "\n".join([*map(operand, "abc"), *(shown(name, kind) for name in OPS)])
    tables = "\n".join(inputs(name, kind) for name in "abc")
    return f"""module attributes {{gpu.container_module}} {{
gpu.module @kernels {{
{tables}
gpu.func @apply(%first: index) kernel {{
%lane = gpu.thread_id x
%at = arith.addi %first, %lane : index
{body}
gpu.return
}}
}}
func.func @main() {{
%c1 = arith.constant 1 : index
%c32 = arith.constant 32 : index
affine.for %first = 0 to {INPUTS} step 32 {{
gpu.launch_func @kernels::@apply blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1) args(%first : index)
}}
return
}}
}}
""".replace("TYPE", kind).replace("BITS", f"i{WIDTHS[kind]}")


if __name__ == "__main__":
    for each in WIDTHS:
        Path(sys.argv[1], f"scalar-{each}.mlir").write_text(program(each))
        Path(sys.argv[1], f"scalar-{each}.txt").write_text(PIPELINE)
