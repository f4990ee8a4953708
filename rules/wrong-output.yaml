version: 1
id: wrong-output
severity: error
summary: The program runs, and prints something other than it should.
messages:
  expected:
    message: "`{entry}` does not print what {file} holds"
    note: "{difference}"
doc: |
  The output of the entry point is compared with the file that the spec names under
  `verify: {expect: FILE}`. Addresses and the amount of white space do not count.
