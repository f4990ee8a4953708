version: 1
id: keys
severity: error
summary: A test.
match:
  op: memref.alloc
  insde: {op: scf.for}
  place: device
  operands: {first: {memory: gpu}}
  any: {op: a}
