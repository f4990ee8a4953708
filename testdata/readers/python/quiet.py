import pytest
from mlir.passmanager import PassManager


def run(text, options):
    whole = PassManager.parse(text)
    percent = PassManager.parse("builtin.module(%s)" % text)
    holed = PassManager.parse(f"builtin.module(canonicalize{{ {options} }})")
    try:
        PassManager.parse("not-a-pipeline(")
    except ValueError:
        pass
    with pytest.raises(ValueError):
        PassManager.parse("builtin.module(csee)")
    try:
        PassManager.parse("builtin.module(cse)").run(text)
    except ValueError:
        pass
