name: foldcheck on a pull request
on: pull_request
permissions:
  contents: read

env:
  TOOL: my-opt
  PASSES: --canonicalize

jobs:
  review:
    runs-on: [self-hosted, linux]
    timeout-minutes: 120
    steps:
      # For a pull request this is its merge with the base branch, so HEAD^ is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - name: Build the compiler before and after the patch
        run: |
          mkdir base && git archive HEAD^ | tar -x -C base
          cmake -S base -B build-old -G Ninja && cmake --build build-old --target "$TOOL"
          cmake -S . -B build-new -G Ninja && cmake --build build-new --target "$TOOL"

      - name: Check the patch's tests, and fuzz from them
        run: |
          mapfile -d '' tests < <(git diff -z --name-only --diff-filter=d HEAD^ -- 'test/*.mlir' 'test/*.ll')
          ((${#tests[@]})) || tests=(test)
          review=(--with "build-new/bin/$TOOL $PASSES" --baseline "build-old/bin/$TOOL $PASSES")
          foldcheck check "${tests[@]}" "${review[@]}" --fail-on wrong,invalid,crash --junit foldcheck.xml ||
            # With nothing skipped, status 3 says only that the patch changed no output.
            { [ $? = 3 ] && ! grep -q '<skipped' foldcheck.xml; }
          foldcheck fuzz --from "${tests[@]}" "${review[@]}" --time 300 || [ $? = 3 ]

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: foldcheck
          path: |
            foldcheck.xml
            findings
