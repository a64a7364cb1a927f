name: foldcheck every night
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

env:
  TOOL: my-opt
  PASSES: --canonicalize
  # A folder in the repository. Commit a finding there once it is reported.
  KNOWN: known-findings
  # Operations of your own dialect have no meaning until --semantics or --lower gives them one. Until
  # then only crashes and invalid IR are found in them. Set the share to what you see decided.
  MEANING: ""
  DECIDED: 1%

jobs:
  hunt:
    runs-on: [self-hosted, linux]
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4

      - name: Build the compiler
        run: |
          cmake -S . -B build -G Ninja && cmake --build build --target "$TOOL"
          echo "$PWD/build/bin" >>"$GITHUB_PATH"
          mkdir -p "$KNOWN"

      - name: Check the test suite
        run: >-
          foldcheck check test --lit --known "$KNOWN" ${{ env.MEANING }}
          --fail-on wrong,invalid,crash --min-decided "$DECIDED" --junit foldcheck.xml

      - name: Say which known findings are fixed
        if: ${{ !cancelled() }}
        run: foldcheck replay "$KNOWN" --with "$TOOL $PASSES" ${{ env.MEANING }} >>"$GITHUB_STEP_SUMMARY" || [ $? != 2 ]

      - uses: actions/cache/restore@v4
        if: ${{ !cancelled() }}
        with:
          path: fuzz-corpus
          key: foldcheck-corpus-${{ github.run_id }}
          restore-keys: foldcheck-corpus-

      - name: Fuzz
        if: ${{ !cancelled() }}
        run: >-
          foldcheck fuzz --with "$TOOL $PASSES" --time 3600 --seed "$GITHUB_RUN_NUMBER"
          --from test ${{ env.MEANING }} --corpus fuzz-corpus --known "$KNOWN"

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: fuzz-corpus
          key: foldcheck-corpus-${{ github.run_id }}

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: foldcheck
          path: |
            foldcheck.xml
            findings
