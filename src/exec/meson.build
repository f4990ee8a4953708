sources += files(
  'failure.c',
  'passes.c',
  'trial.c',
  'worker.c',
)
