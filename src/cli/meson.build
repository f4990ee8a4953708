sources += files(
  'arguments.c',
  'check.c',
  'completions.c',
  'doctor.c',
  'examples.c',
  'explain.c',
  'fix.c',
  'generate.c',
  'emit.c',
  'help.c',
  'import.c',
  'init.c',
  'jobs.c',
  'manuals.c',
  'pass.c',
  'pass_entry.c',
  'rule.c',
  'tables.c',
  'verify.c',
)
tests += ['cli/docs_test.c', 'cli/generate_test.c']
tests += ['cli/pass_test.c', 'cli/toolchain_test.c']
tests += ['cli/faults_test.c', 'cli/jobs_test.c', 'cli/trust_test.c', 'cli/verify_test.c']
