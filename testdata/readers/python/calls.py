from mlir.passmanager import PassManager


def lower(module, optimize):
    pm = PassManager("builtin.module")
    pm.add("func.func(lower-affine)")  # loops first
    if optimize:
        pm.add("sccp")
    pm.add("convert-scf-to-cf")
    pm.add('cse')
    pm.run(module.operation)
