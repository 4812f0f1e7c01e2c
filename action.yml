name: Lean harness
description: >
  Builds a Lake project, replays its proofs in the kernel, and fails on anything worse than its
  harness.lock. Findings become annotations, and the dashboard becomes the job's summary.

inputs:
  project:
    description: The folder of the Lake project, which must be checked out already.
    default: .
  compare:
    description: >
      What to do with the lock of the commit before, which is a pull request's base or the commit
      before a push. `base` lists what has been relocked since, `against` holds the tree to that
      lock, and `none` ignores it.
    default: base
  arguments:
    description: Further options of `harness gate`, such as `--max-sorries 0`.
    default: ""

outputs:
  harness:
    description: The path of the installed command, for later steps.
    value: ${{ github.action_path }}/.venv/bin/harness

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install elan
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action/install-elan"'
    - name: Install the harness
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: '"$GITHUB_ACTION_PATH/scripts/venv"'
    - name: Gate
      shell: bash
      working-directory: ${{ inputs.project }}
      env:
        HARNESS: ${{ github.action_path }}/.venv/bin/harness
        COMPARE: ${{ inputs.compare }}
        BEFORE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/gate"'
