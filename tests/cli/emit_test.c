// The C++ of `prove --emit cpp` is compiled and loaded into the real tools. There it must pass its
// own lit test, and make of each program what the rewriter makes. `make plugins` sets $EMIT to
// further rules, and the plugins are then fuzzed too.
#include "oracle/ir/edit.h"
#include "oracle/report/report.h"
#include "rewrites/rules/functions.h"
#include "tests/support/programs.h"
#include "tests/support/rule_programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct {
  Language language;
  const char *sample, *dialects, *tool;
} Host;

static const Host llvm = {LANGUAGE_LLVM, "tests/emit/llvm.rules", "llvm",
                          "opt-22 -load-pass-plugin=$SCRATCH/rules.so -passes=rules -S"};
// mlir-opt 22 prints a cf.switch on a negative i64 in a custom form that it cannot parse.
static const Host mlir = {LANGUAGE_MLIR, "arith-carry-zero arith-select-bit tests/emit/mlir.rules",
                          "arith,spirv,index,math",
                          "mlir-opt-22 --load-pass-plugin=$SCRATCH/rules.so "
                          "--pass-pipeline='any(rules)' --mlir-print-op-generic"};

static void assert_quiet(Finished run) {
  if (run.status || *run.err)
    fail_msg("status %d: %s", run.status, run.err);
}

static void build_and_run_lit(const Host *host, const char *list) {
  assert_quiet(shell(NULL, "$FOLDCHECK prove --emit cpp --dialect %s %s >$SCRATCH/rules.cpp",
                     host->dialects, list));
  assert_quiet(
      shell(NULL, "cd $SCRATCH && clang++-22 -O0 -Wall -shared -fPIC "
                  "$(llvm-config-22 --cxxflags | sed 's/^-I/-isystem /') rules.cpp -o rules.so"));
  assert_lacks(file_text(scratch_path("rules.cpp")), "No function was found");
  assert_quiet(
      shell(NULL, "cd $SCRATCH; PATH=$(llvm-config-22 --bindir):$PATH; rm -rf lit;"
                  "split-file --no-leading-lines rules.cpp lit; test=$(echo lit/rules.*);"
                  "sed -nE \"s|%%plugin|./rules.so|; s|%%s|$test|g; s|^[;/]+ RUN: ||p\" $test >run;"
                  "grep -q FileCheck run && sh -e run"));
}

// LLVM's own analyses know more of some values than the rewriter does, and less of others.
static bool may_ask_analyses(const Rewrites *rules, const Function *function) {
  LIST_EACH (rewrite, *rules) {
    const Rule *rule = (*rewrite)->rule;
    bool asks = false;
    LIST_EACH (node, rule->nodes)
      asks |= !(*node)->is_constant && (node_is_function(*node, FUNCTION_TEST) ||
                                        node_is_function(*node, FUNCTION_NO_UNDEF));
    LIST_EACH (block, function->blocks)
      LIST_EACH (instr, block->instrs)
        if (asks && (*instr)->op == rule_root_operation(rule))
          return true;
  }
  return false;
}

// A fold whose proof is bounded keeps to its widths, and the rewriter does not.
static bool is_past_bound(const char *plugin, const Rewrite *rewrite, const Function *function) {
  const char *heading = strstr(plugin, arena_format(test_arena, "// rule %s:", rewrite->name));
  bool is_wide = false;
  LIST_EACH (value, function->values)
    is_wide |= type_scalar(value->type)->width > 64;
  return is_wide && strstr(heading, "Proved for ") != strstr(heading, "Proved for all");
}

// The tools take a chain of rewrites in their own order, but must come to its end.
static bool may_differ_by_order(const Rewrites *rules, const Function *source,
                                const Function *made) {
  Strings fired = {0};
  rewrites_apply(rules, module_extract(test_arena, source), &fired);
  uint32_t matched = 0;
  LIST_EACH (node, rule_behind(rules, source)->rule->nodes)
    matched += (*node)->in_source && (*node)->op;
  bool is_longer = source->blocks.items[0].instrs.count > matched + 1;
  return (fired.count > 1 || (fired.count && is_longer)) &&
         !rewrites_apply(rules, module_extract(test_arena, made), NULL).changed;
}

static void assert_fuzzing_finds_nothing(const Host *host) {
  Finished run = shell(
      NULL, "$FOLDCHECK fuzz --with \"%s\" --dialect %s --count 5000 --jobs 1 --out $SCRATCH/found",
      host->tool, host->language == LANGUAGE_LLVM ? "llvm" : "arith,spirv");
  print_message("%s", run.out);
  assert_int_equal(run.status, 0);
}

static void assert_acts_as_the_rewriter(const Host *host) {
  const char *list = getenv("EMIT")
                         ? arena_format(test_arena, "%s %s", getenv("EMIT"), host->sample)
                         : host->sample;
  build_and_run_lit(host, list);
  Rewrites rules = rules_in(list, host->language);
  const Module *sources = programs_for(&rules, (uint32_t)test_rounds(20));
  Module *rewritten = module_copy(test_arena, sources);
  rewrites_apply(&rules, rewritten, NULL);
  const Module *expected = parsed(host->language, printed(rewritten));
  Finished run = shell(printed(sources), "%s", host->tool);
  assert_quiet(run);
  const Module *actual = parsed(host->language, run.out);
  const char *plugin = file_text(scratch_path("rules.cpp"));
  uint32_t fired = 0, differ = 0, excused = 0;
  LIST_EACH (source, sources->functions) {
    Function *wanted = module_function(expected, (*source)->name);
    Function *made = module_function(actual, (*source)->name);
    function_erase_dead(wanted);
    function_erase_dead(made);
    fired += !function_equal(test_arena, *source, made);
    if (function_equal(test_arena, wanted, made) ||
        is_past_bound(plugin, rule_behind(&rules, *source), *source))
      continue;
    CheckOptions options = {.resources = 2000000};
    if ((may_ask_analyses(&rules, *source) || may_ask_analyses(&rules, wanted) ||
         may_differ_by_order(&rules, *source, made)) &&
        !verdict_is_fault(check_functions(test_arena, *source, made, &options).verdict))
      excused++;
    else if (differ++ < 3)
      print_error("%s\nbecomes\n%s\nand not\n%s\n", function_text(test_arena, *source),
                  function_text(test_arena, made), function_text(test_arena, wanted));
  }
  print_message(
      "%u rules, %u programs, %u changed, %u differ by order or by what is known of values\n",
      rules.count, sources->functions.count, fired, excused);
  assert_int_equal(differ, 0);
  assert_true(fired > sources->functions.count / 4 && excused < fired / 50);
  if (getenv("EMIT"))
    assert_fuzzing_finds_nothing(host);
}

TEST(a_plugin_for_llvm_acts_as_the_rewriter) { assert_acts_as_the_rewriter(&llvm); }

TEST(a_plugin_for_mlir_acts_as_the_rewriter) { assert_acts_as_the_rewriter(&mlir); }

TEST(refuses_what_is_not_proved_or_cannot_be_written) {
  static const struct {
    const char *rule, *reason;
    int status;
  } cases[] = {
      {"llvm.add(x, A) => x", "not proved, but wrong", 1},
      {"spirv.UMod(spirv.UMod(x, A), B) => spirv.UMod(x, B) if urem(A, B) == 0", "but crash", 1},
      {"llvm.add(x, A) => x if A != A", "but vacuous", 3},
      {"arith.extsi(x) => arith.extui(x) if nonneg(x)", "an MLIR pattern knows nothing", 3},
      {"index.divu(x, A) => index.shru(x, log2(A)) if ispow2(A)", "the width of index", 3},
      {"llvm.add(x, 0) => llvm.bswap(llvm.bswap(x))", "not valid at all the types", 3},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    write_scratch("one.rules", arena_format(test_arena, "rule one: %s", cases[i].rule));
    Finished run = shell(NULL, "$FOLDCHECK prove --emit cpp $SCRATCH/one.rules");
    assert_contains(run.err, cases[i].reason);
    assert_string_equal(run.out, "");
    assert_int_equal(run.status, cases[i].status);
  }
  assert_int_equal(shell(NULL, "$FOLDCHECK prove --emit cpp umod-chain llvm-add-self").status, 2);
}

TEST(keeps_a_bounded_rule_to_its_widths) {
  Finished run = shell("rule r: llvm.bswap(llvm.bswap(x)) => x",
                       "cat >$SCRATCH/r.rules; $FOLDCHECK prove --emit cpp $SCRATCH/r.rules");
  assert_contains(run.out, "isIntegerWithin(X, {{16, 16}, {32, 32}, {48, 48}, {64, 64}})");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_plugin_for_llvm_acts_as_the_rewriter),
      cmocka_unit_test(a_plugin_for_mlir_acts_as_the_rewriter),
      cmocka_unit_test(refuses_what_is_not_proved_or_cannot_be_written),
      cmocka_unit_test(keeps_a_bounded_rule_to_its_widths),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
