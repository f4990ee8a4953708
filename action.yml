name: passlint
description: Check MLIR modules and pass pipelines, and annotate the lines at fault.
branding:
  icon: check-circle
  color: blue
inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  flags:
    description: More flags for `passlint check`, between spaces.
    default: ""
  sarif:
    description: A file that gets the findings as SARIF, for code scanning.
    default: ""
  tarball:
    description: >-
      The path of a tarball from `./dev dist`. Without it, the action uses the passlint on the PATH,
      or else builds one, which needs apt to offer MLIR 22.
    default: ""
runs:
  using: composite
  steps:
    - name: Install passlint
      shell: bash
      env:
        TARBALL: ${{ inputs.tarball }}
      run: |
        if [[ -n $TARBALL ]]; then
          mkdir -p "$RUNNER_TEMP/passlint"
          tar -xf "$TARBALL" -C "$RUNNER_TEMP/passlint" --strip-components=1
          echo "$RUNNER_TEMP/passlint/bin" >>"$GITHUB_PATH"
        elif ! command -v passlint; then
          "$GITHUB_ACTION_PATH/dev" release
          echo "$GITHUB_ACTION_PATH/build/release" >>"$GITHUB_PATH"
        fi
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        FLAGS: ${{ inputs.flags }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        read -r -d '' -a flags <<<"$FLAGS" || true
        if [[ -n $SARIF ]]; then
          passlint check "${flags[@]}" --format sarif -- "${paths[@]}" >"$SARIF" || true
        fi
        passlint check "${flags[@]}" --format github -- "${paths[@]}"
