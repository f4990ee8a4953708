executable(
  'measure-effects',
  files('explore.c', 'main.c', 'modules.c', 'observe.c', 'probes.c', 'summarise.c', 'write.c'),
  dependencies: core,
  link_language: 'cpp',
  build_by_default: false,
)
