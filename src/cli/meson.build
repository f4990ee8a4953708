sources += files(
  'arguments.c',
  'check.c',
  'help.c',
  'jobs.c',
  'tables.c',
)
tests += ['cli/docs_test.c']
