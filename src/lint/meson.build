sources += files(
  'lint.c',
  'lowering.c',
  'module_load.c',
  'pass_history.c',
  'pass_names.c',
  'pass_nesting.c',
  'pass_options.c',
  'pipeline_rules.c',
  'rule.c',
  'rule_schema.c',
  'team_rules.c',
  'run_findings.c',
)
tests += [
  'lint/pipeline_rules_test.c',
]
