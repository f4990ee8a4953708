sources += files(
  'defect.c',
  'fixes/allocas.c',
  'fixes/device_memory.c',
  'fixes/frees.c',
  'fixes/host_memory.c',
  'fixes/offer.c',
  'fixes/reach.c',
  'fixes/spelling.c',
  'fixes/stack.c',
  'fixes/waits.c',
  'kernel_allocas.c',
  'outlook.c',
  'rules.c',
  'stack_growth.c',
  'watch.c',
  'wording.c',
)
tests += [
  'lint/module/rules_test.c',
]
