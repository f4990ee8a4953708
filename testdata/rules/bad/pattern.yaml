version: 1
id: pattern
severity: error
summary: A test.
match: {text: "(unclosed"}
