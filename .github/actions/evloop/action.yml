name: evloop
description: Check the expected outputs in tutorials, or run node:test files under every order

inputs:
  command:
    description: check or test
    default: check
  paths:
    description: Files and folders, one on each line, with no quotes and no patterns
    default: .
  flags:
    description: Flags of the command, one on each line, such as --shard=1/4
    default: ''
  working-directory:
    description: The folder to which the paths are relative
    default: .
  go-mirror:
    description: Where Go's archives are, for a runner that has no Go that is new enough
    default: https://dl.google.com/go

# An input reaches a step only through env, so it is never read as shell text.
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/steps.sh" locate
    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.locate.outputs.binary }}
        key: ${{ steps.locate.outputs.key }}
    - shell: bash
      env:
        BINARY: ${{ steps.locate.outputs.binary }}
        GO_MIRROR: ${{ inputs.go-mirror }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" build
    # It is saved at once, since a job whose check fails saves nothing at its end.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.locate.outputs.binary }}
        key: ${{ steps.locate.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BINARY: ${{ steps.locate.outputs.binary }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FLAGS: ${{ inputs.flags }}
      run: bash "$GITHUB_ACTION_PATH/steps.sh" run
