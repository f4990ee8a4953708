sources += files(
  'record.c',
  'trace.c',
)
