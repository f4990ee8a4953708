sources += files(
  'arguments.c',
  'check.c',
  'examples.c',
  'fix.c',
  'help.c',
  'jobs.c',
  'rule.c',
  'tables.c',
  'verify.c',
)
tests += ['cli/docs_test.c']
