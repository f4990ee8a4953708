version: 1
id: captures
severity: error
summary: A test.
match:
  op: func.call
  operands: {0: {same-as: later}, 1: {as: later}}
  not: {inside: {op: scf.for, as: loop}}
messages:
  default:
    message: "{later.size} in {loop}"
    help: "write {inbounds}"
