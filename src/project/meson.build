sources += files(
  'baseline.c',
  'config.c',
  'config_check.c',
  'path_pattern.c',
  'policy.c',
  'project_inputs.c',
  'suppression.c',
)
