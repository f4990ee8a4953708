data = get_option('datadir')
foreach what, file : {
  'man': ['passlint.1', get_option('mandir') / 'man1'],
  'bash': ['passlint', data / 'bash-completion/completions'],
  'zsh': ['_passlint', data / 'zsh/site-functions'],
  'fish': ['passlint.fish', data / 'fish/vendor_completions.d'],
}
  custom_target(
    'generate-' + what,
    output: file[0],
    command: [passlint, 'generate', what],
    capture: true,
    install: true,
    install_dir: file[1],
  )
endforeach

tests += ['packaging/ci_test.c', 'packaging/schemas_test.c']
if get_option('b_sanitize') == 'none'
  # These test the packaging and not the C, so a second run would show nothing new.
  tests += ['packaging/hooks_test.c', 'packaging/install_test.c']
endif
