include = include_directories('.')
sources = []
tests = []

# A folder uses only those above it.
subdir('base')
subdir('pipeline')
subdir('catalog')
subdir('readers')
reader_sources = base_sources + sources
subdir('ir')
subdir('emulator')
subdir('values')
subdir('exec')
subdir('trace')
subdir('analysis')
subdir('lint')
subdir('report')
subdir('project')
subdir('search')
subdir('engine')
subdir('reduce')
subdir('explain')
subdir('library')
subdir('server')
subdir('cli')

embed = executable('embed', 'tools/embed.c', base_sources, dependencies: [yaml, xxhash])
tests += ['tools/embed_test.c']
# Without mlir-opt, `passlint pass` has no descriptions.
mlir_opt = find_program(llvm_bin / 'mlir-opt', required: false)
made = []
if mlir_opt.found() and run_command(mlir_opt, '--version', check: false).returncode() == 0
  made = ['--made', custom_target(output: 'mlir-opt-help.txt', command: [mlir_opt, '--help'], capture: true)]
endif
embedded = custom_target(
  output: 'embedded_files.c',
  depfile: 'embedded_files.d',
  command: [embed, meson.project_source_root(), '@OUTPUT@', '@DEPFILE@', 'src/tools/data-keys.yaml',
            'rules', 'pipelines', 'src/explain/page', made],
)

filters = custom_target(
  output: 'call_filters.c',
  command: executable('filters', 'tools/filters.c', dependencies: dependency('libseccomp', version: '>= 2.5')),
  capture: true,
)

library = static_library('core', base_sources, sources, embedded, filters, dependencies: libraries)
heap = static_library('heap', 'exec/heap.c', 'exec/small_blocks.c')
core = declare_dependency(link_with: library, link_whole: heap, include_directories: include, dependencies: libraries)
passlint = executable(
  'passlint',
  'cli/main.c',
  dependencies: core,
  link_language: 'cpp',
  install: true,
  install_rpath: '$ORIGIN/../lib/passlint', # where the tarball keeps its libraries
  # Without it, meson reserves the room with a relative path, which a checked repository could hold.
  build_rpath: '$ORIGIN/../lib/passlint',
)
subdir('packaging')

subdir('tools/effects')
subdir('fuzz')

cmocka = dependency('cmocka', required: false)
if cmocka.found()
  testing = static_library('testing', 'testing/testing.c', 'testing/lsp.c', dependencies: [cmocka, dependency('jansson')], build_by_default: false)
  test_environment = environment()
  test_environment.prepend('PATH', meson.current_build_dir(), llvm_bin)
  test_environment.set('XDG_CACHE_HOME', meson.current_build_dir() / 'cache')
  foreach path : tests
    name = path.replace('_test.c', '').replace('/', '-')
    program = executable(
      name,
      path,
      link_with: testing,
      dependencies: [core, cmocka],
      link_language: 'cpp',
      build_by_default: false,
    )
    test(
      name,
      program,
      depends: [passlint, public_library],
      env: test_environment,
      workdir: meson.project_source_root(),
      priority: name == 'packaging-install' ? 1 : 0, # it builds passlint twice, so it starts first
      timeout: name == 'packaging-install' ? 2400 : 900,
    )
  endforeach
endif
