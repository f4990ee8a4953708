version: 1
id: no-match
severity: error
summary: A test.
