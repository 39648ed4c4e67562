name: docchecker-lint
description: Find the doc comments that a pull request or a push made wrong.
branding:
  icon: file-text
  color: blue

inputs:
  paths:
    description: Check only within these files or folders, one on each line.
    default: ""
  thorough:
    description: Also ask a code language model where the encoder is unsure. Slow, and installs PyTorch.
    default: "false"
  fail:
    description: Fail the step on findings. With false they are only reported; being unable to check still fails.
    default: "true"
  fix:
    description: Write the fixes to the working tree. Nothing is committed.
    default: "false"
  sarif-file:
    description: Also write the findings to this file, as SARIF 2.1.0.
    default: ""
  working-directory:
    description: The folder of the checkout. The inputs paths and sarif-file start from it.
    default: "."

outputs:
  found:
    description: Whether there were findings, fixed or not, as true or false.
    value: ${{ steps.check.outputs.found }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: "3.13"
        update-environment: false

    - id: plan
      name: Name the environment
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_THOROUGH: ${{ inputs.thorough }}
      run: |
        "$PYTHON" -E -s "$GITHUB_ACTION_PATH/action/install.py" plan

    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - id: install
      name: Install docchecker-lint
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_THOROUGH: ${{ inputs.thorough }}
      run: |
        "$PYTHON" -E -s "$GITHUB_ACTION_PATH/action/install.py" install

    # Saved here, since actions/cache saves nothing once a finding has failed the job.
    - id: save
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.folder }}

    - id: check
      name: Check the doc comments
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.plan.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_THOROUGH: ${{ inputs.thorough }}
        INPUT_FAIL: ${{ inputs.fail }}
        INPUT_FIX: ${{ inputs.fix }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        "$PYTHON" -E -X utf8 "$GITHUB_ACTION_PATH/action/check.py"
