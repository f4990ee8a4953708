version: 1
id: run-failure
severity: error
summary: The lowered program does not link, or does not run to its end.
messages:
  default:
    message: "the program {end}"
    label: "while it ran `{entry}`"
  link:
    message: "the program does not link: {message}"
    note: "the module does not declare it, so a pass introduced the call"
    help: "lower the op that became this call in another way, or define the function"
  run-assertion:
    message: "an assertion in a kernel fails: {detail}"
    label: "in {who}"
  run-crash:
    message: "the program {end} in the kernel `{kernel}`"
    label: "while it ran {who}"
  run-stuck:
    message: "the kernel `{kernel}` never ends"
    label: "{who} was still polling at the time limit"
    note: it reads the same value again and again, and nothing else that can run changes it
  run-late:
    severity: warning
    message: "the kernel `{kernel}` does not end within the time limit"
    label: "{who} was running"
    help: if it is only slow, try a smaller input or `--no-sanitize`
phrases:
  said: "{message}"
doc: |
  `verify` and `fix` run the entry point as `mlir-runner -O0` would. This finding says that the
  program crashed, aborted or exited with a status other than 0, or that a pass made it call a
  function that neither the module nor MLIR's runner libraries define.

  A function that the module itself declares and leaves for you to link, and a program that
  outlasts the time limit, are no findings. The result stays at `compiles`, with a note.
