sources += files(
  'record.c',
  'stuck.c',
  'trace.c',
  'tracer.c',
)
