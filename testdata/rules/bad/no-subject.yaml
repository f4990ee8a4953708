version: 1
id: no-subject
severity: error
summary: A test.
match: {inside: {op: scf.for}}
