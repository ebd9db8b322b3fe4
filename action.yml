name: crg review
description: Says what a pull request broke, how risky it is and which tests to run, in the job summary and one comment.
inputs:
  github-token:
    description: The token for the comment. With a read-only one, as on a fork, the job summary and the gates still work.
    default: ${{ github.token }}
  comment:
    description: Whether to keep a comment on the pull request.
    default: 'true'
  fail-on-risk:
    description: Fail at this risk level or above. One of none, low, medium, high and critical.
    default: none
  fail-on-breaking:
    description: Whether to fail if a use that worked at the base cannot work now.
    default: 'false'
  fail-on-api:
    description: Whether to fail if a route or public symbol is gone, or no longer takes what it took.
    default: 'false'
  fail-on-unknown:
    description: Whether to fail if the effect of a part of the change could not be followed.
    default: 'false'
  base:
    description: The revision to compare with. By default the event's own base.
    default: ''
  path:
    description: The checkout's folder. It is needed only where the workspace holds several checkouts of the repository.
    default: ''
  max-tokens:
    description: The budget of the report. By default that of crg.config.json at the base, or 4000.
    default: ''
  coverage:
    description: A coverage report of the head, as lcov, Cobertura, JaCoCo or a Go profile.
    default: ''
  sarif-file:
    description: Where to write a SARIF log as well.
    default: ''
  python-version:
    description: Has no effect. Workflows written for code-review-graph may pass it.
    default: ''
outputs:
  comment-file:
    description: The path of the Markdown report.
    value: ${{ steps.review.outputs.comment-file }}
  verdict:
    description: broken, critical, high, unknown, medium or low.
    value: ${{ steps.review.outputs.verdict }}
  risk-level:
    description: low, medium, high or critical.
    value: ${{ steps.review.outputs.risk-level }}
  risk-score:
    description: The highest risk score, from 0 to 1.
    value: ${{ steps.review.outputs.risk-score }}
runs:
  using: composite
  steps:
    - name: Build crg
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts=false --no-audit --no-fund
    - name: Review
      id: review
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/main.js"
      env:
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_FAIL_ON_RISK: ${{ inputs.fail-on-risk }}
        INPUT_FAIL_ON_BREAKING: ${{ inputs.fail-on-breaking }}
        INPUT_FAIL_ON_API: ${{ inputs.fail-on-api }}
        INPUT_FAIL_ON_UNKNOWN: ${{ inputs.fail-on-unknown }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
