version: 1
id: no-message
severity: error
summary: A test.
match: {pass: cse}
rewrite: {text: "cse,(", safe: true}
