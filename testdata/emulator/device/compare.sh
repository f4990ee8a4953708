#!/usr/bin/env bash
# Compares the emulator with an NVIDIA device.
#   compare.sh build FOLDER [MODULE...]  needs passlint, MLIR's tools and CUDA_HOME, and no device
#   FOLDER/compare.sh run                needs a device, its driver and Python
# With no module it takes the NVVM test programs and those that *_programs.py write. A module's
# pipeline is the file NAME.txt beside it, or else the one that the tests use for it.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
readonly HERE

normalized() { sed -E 's/base@ = 0x[0-9a-f]+/base@ = 0x0/; s/ +$//; /^$/d'; }

# The runner libraries name LLVM and MLIR, and their printing functions use neither.
copy_libraries() {
    local -r folder=$1 prefix=$(llvm-config-22 --libdir)
    local name
    for name in runner_utils c_runner_utils float16_utils; do
        cp "$prefix/libmlir_$name.so.22.1" "$folder"
    done
    for name in LLVM MLIR mlir_apfloat_wrappers; do
        cc -shared -x c /dev/null -o "$folder/lib$name.so.22.1"
    done
}

pipeline_of() {
    local -r name=$(sed -n 's|^// Pipeline: ||p' "$1")
    cat "${1%.mlir}.txt" 2>/dev/null || cat "$HERE/../${name:-nvvm}.txt"
}

build_program() {
    local -r program=$1/$(basename "$2" .mlir) pipeline=$(pipeline_of "$2")
    [[ $pipeline != *rocdl* ]] || return 0
    mlir-opt "$2" --pass-pipeline="$pipeline" | mlir-translate --mlir-to-llvmir |
        llc -O0 -relocation-model=pic -filetype=obj -o "$program.o"
    cc "$program.o" "$1/runtime.o" "$1"/libmlir_*_utils.so.* -o "$program" -lm \
        -L"$CUDA_HOME/lib64/stubs" -lcuda -Wl,-rpath-link,"$1"
    rm "$program.o"
    { passlint verify "$2" -p "$pipeline" --format json --run-timeout 600 || true; } |
        python3 -c 'import json, sys; print(json.load(sys.stdin)["results"][0]["stdout"])' |
        normalized >"$program.emulated"
}

build() {
    local -r folder=$1
    shift
    PATH=$(llvm-config-22 --bindir):$PATH
    mkdir -p "$folder"
    cp "$0" "$HERE/differences.py" "$folder"
    copy_libraries "$folder"
    cc -c -I"$CUDA_HOME/include" "$HERE/cuda_runtime.c" -o "$folder/runtime.o"
    if (($# == 0)); then
        python3 "$HERE/tensor_programs.py" "$folder"
        python3 "$HERE/scalar_programs.py" "$folder"
        set -- "$HERE"/../programs/*.mlir "$folder"/*.mlir
    fi
    local module
    for module; do build_program "$folder" "$module"; done
}

run() {
    local emulated program
    for emulated in "$HERE"/*.emulated; do
        program=${emulated%.emulated}
        { LD_LIBRARY_PATH=$HERE:${LD_LIBRARY_PATH-} timeout 60 "$program" || true; } |
            normalized >"$program.device"
    done
    python3 "$HERE/differences.py" "$HERE"
}

"$@"
