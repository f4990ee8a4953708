sources += files(
  'targets.c',
)
