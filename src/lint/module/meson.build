sources += files(
  'defect.c',
  'kernel_allocas.c',
  'outlook.c',
  'rules.c',
  'stack_growth.c',
  'watch.c',
  'wording.c',
)
