// Replays corpus/miscompiles, passes, held-out and found: each recorded output of a compiler must
// be refuted, in the way that its info.txt says. A crash has no output, so there the source must
// only be valid and defined.
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <glob.h>
#include <libgen.h>

static const char *recorded_kind(const CheckResult *result) {
  static const char *const kinds[] = {[FAULT_VALUE] = "wrong-value",
                                      [FAULT_POISON] = "adds-poison",
                                      [FAULT_UB] = "adds-ub",
                                      [FAULT_MEMORY] = "wrong-memory"};
  return kinds[result->kind];
}

// Returns the worst verdict on any function.
static CheckResult check_modules(const Module *source, const Module *target) {
  CheckResult worst = {.verdict = VERDICT_PROVED};
  LIST_EACH (function, source->functions) {
    if (function_is_declaration(*function) || worst.verdict == VERDICT_WRONG)
      continue;
    CheckResult result =
        check_functions(test_arena, *function, module_function(target, (*function)->name),
                        &(CheckOptions){.undef_inputs = true, .seconds = 60});
    worst = result.verdict == VERDICT_PROVED ? worst : result;
  }
  return worst;
}

static void replay(const char *source_path) {
  const char *extension = strrchr(source_path, '.');
  const char *folder = dirname(arena_string(test_arena, source_path));
  Language language = strcmp(extension, ".ll") == 0 ? LANGUAGE_LLVM : LANGUAGE_MLIR;
  const char *info = file_text(arena_format(test_arena, "%s/info.txt", folder));
  const Module *source = parsed(language, file_text(source_path));
  bool crashes = strstr(info, "\nkind: crash\n");
  const Module *target =
      crashes
          ? source
          : parsed(language, file_text(arena_format(test_arena, "%s/tgt%s", folder, extension)));
  CheckResult result = check_modules(source, target);
  if (strstr(info, "\nfoldcheck says: unknown\n")) {
    assert_int_equal(result.verdict, VERDICT_UNKNOWN);
    return;
  }
  if (crashes ? result.verdict > VERDICT_VACUOUS : result.verdict != VERDICT_WRONG)
    fail_msg("%s is %s: %s", folder, verdict_name(result.verdict), result.reason);
  // A wrong value of a loop or memory pass may show in memory before it shows in the result.
  if (!crashes && !strstr(folder, "/passes/") &&
      !strstr(info, arena_format(test_arena, "\nkind: %s\n", recorded_kind(&result))))
    fail_msg("%s is refuted as %s", folder, recorded_kind(&result));
}

TEST(every_recorded_miscompile_is_refuted) {
  glob_t sources;
  assert_int_equal(
      glob("corpus/{miscompiles/*,passes/*,held-out,found}/*/src.*", GLOB_BRACE, NULL, &sources),
      0);
  for (size_t i = 0; i < sources.gl_pathc; i++)
    replay(sources.gl_pathv[i]);
  globfree(&sources);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_recorded_miscompile_is_refuted)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
