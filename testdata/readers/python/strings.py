from toy_mlir import passmanager


def lower(size):
    tidy = "canonicalize,cse"
    return passmanager.PassManager.parse(
        "builtin.module(lower-affine,"
        f"func.func(affine-loop-tile{{tile-size={size}}}),{tidy},"
        """toy-finish)"""
    )


def clean(pm):
    for name in ("sccp", "symbol-dce"):
        pm.add(name)
