version: 1
id: unknown-pass
severity: error
summary: A test.
