// The pairs in tests/oracle/verdicts. Before each stands `; expect VERDICT`, then the kind of a
// fault or a part of the reason. The expected verdicts are model-labelled, from LangRef.
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static bool is_expected(CheckResult result, const char *expected) {
  const char *name = verdict_name(result.verdict);
  if (strncmp(expected, name, strlen(name)) != 0)
    return false;
  const char *detail = expected + strlen(name);
  if (result.verdict == VERDICT_WRONG)
    return *detail && strcmp(detail + 1, fault_kind_name(result.kind)) == 0;
  return !*detail || (result.reason && strstr(result.reason, detail + 1));
}

static void check_pairs(void **state) {
  static const char marker[] = "; expect ";
  const CheckOptions options = {.undef_inputs = true, .resources = 50000000};
  const char *text =
      file_text(arena_format(test_arena, "tests/oracle/verdicts/%s", (char *)*state));
  const Module *module = parsed(LANGUAGE_LLVM, text);
  uint32_t pairs = 0;
  uint32_t failures = 0;
  for (; (text = strstr(text, marker)); pairs++) {
    text += strlen(marker);
    const char *expected = arena_text(test_arena, text, strcspn(text, "\n"));
    const char *name = strstr(text, "@src_") + strlen("@src_");
    name = arena_text(test_arena, name, strcspn(name, "("));
    CheckResult result = check_functions(
        test_arena, module_function(module, arena_format(test_arena, "src_%s", name)),
        module_function(module, arena_format(test_arena, "tgt_%s", name)), &options);
    if (is_expected(result, expected))
      continue;
    failures++;
    print_error("%s: expected %s but got %s %s\n", name, expected, verdict_name(result.verdict),
                result.verdict == VERDICT_WRONG ? fault_kind_name(result.kind)
                : result.reason                 ? result.reason
                                                : "");
  }
  assert_true(pairs > 0);
  assert_int_equal(failures, 0);
}

#define PAIRS(file) {file, check_pairs, .initial_state = (file)}

int main(void) {
  const struct CMUnitTest tests[] = {
      PAIRS("accesses.ll"),        PAIRS("pointers.ll"),         PAIRS("calls.ll"),
      PAIRS("control.ll"),         PAIRS("library.ll"),          PAIRS("loops.ll"),
      PAIRS("known_calls.ll"),     PAIRS("front_ends.ll"),       PAIRS("loop_memory.ll"),
      PAIRS("gained_promises.ll"), PAIRS("false_inductions.ll"),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
