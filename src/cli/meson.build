sources += files(
  'arguments.c',
  'check.c',
  'help.c',
  'jobs.c',
  'tables.c',
)
