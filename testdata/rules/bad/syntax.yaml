version: 1
id: [syntax
