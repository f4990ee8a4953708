#!/bin/sh
if [ -n "$FAST" ]; then EXTRA=--sccp; else EXTRA=; fi
"$BUILD/bin/mlir-opt-19" "$1" --lower-affine $EXTRA --affine-loop-tile=tile-size=$TILE --cse
cat <<END
mlir-opt --not-a-command
END
mlir-opt ../loop.mlir --may-fail || true
if mlir-opt --probe </dev/null; then echo "mlir-opt --quoted"; fi
wasm-opt a.wasm --strip-debug
