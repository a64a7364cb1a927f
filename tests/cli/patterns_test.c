// TableGen, PDLL and PDL patterns as rules. PATTERNS may name files of mlir-opt's own patterns, to
// be compared with it in place of the sample.
#include "oracle/ir/edit.h"
#include "oracle/report/report.h"
#include "tests/support/programs.h"
#include "tests/support/rule_programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <strings.h>

TEST(each_pattern_gets_the_verdict_that_its_name_says) {
  Finished run =
      shell(NULL, "$FOLDCHECK prove --json tests/patterns/Folds.td tests/patterns/Folds.pdll "
                  "tests/patterns/folds.pdl | jq -r '.name + \" \" + .verdict'");
  uint32_t count = 0;
  for (char *rest = arena_string(test_arena, run.out); *rest; count++) {
    const char *name = strsep(&rest, " "), *verdict = strsep(&rest, "\n");
    bool is_faulty =
        strstr(name, "Wrong") || strstr(name, "Invalid") || strstr(name, "Unsupported");
    if (is_faulty ? strncasecmp(name, verdict, strlen(verdict)) != 0
                  : strcmp(verdict, "proved") != 0)
      fail_msg("%s is %s", name, verdict);
  }
  assert_int_equal(count, 22);
}

static const char small_file[] =
    "include \"mlir/IR/PatternBase.td\"\ninclude \"Ops.td\"\n"
    "def : Pat<(Arith_AndIOp $x, (ConstantLikeMatcher AnyAttr:$c)), (replaceWithValue $x),\n"
    "          [(Constraint<CPred<\"isFull($0)\">> $c)]>;\n";

TEST(names_the_place_and_the_binding_to_add) {
  shell(NULL, "mkdir $SCRATCH/inc; echo 'include \"mlir/Dialect/Arith/IR/ArithOps.td\"' "
              ">$SCRATCH/inc/Ops.td");
  write_scratch("it's.td", arena_format(test_arena, "\xEF\xBB\xBF%s", small_file));
  const char *prove = "cd $SCRATCH; $FOLDCHECK prove \"it's.td\"";
  Finished run = shell(NULL, "%s", prove);
  assert_int_equal(run.status, 2);
  assert_contains(run.err, "it's.td:2:9: error: could not find include file");
  run = shell(NULL, "%s -I inc", prove);
  assert_int_equal(run.status, 3);
  assert_contains(run.out, "it's.td:3: line-3: unsupported");
  assert_contains(run.out, "add `isFull($0) => MEANING` to it's.bindings");
  write_scratch("it's.bindings", "\xEF\xBB\xBF# mine\r\n\r\nisFull( $0 ) => $0 == -1");
  assert_int_equal(shell(NULL, "%s -Iinc", prove).status, 0);
  write_scratch("other", "isFull($0) => $0 == 1\n");
  assert_int_equal(shell(NULL, "%s -I inc --bindings other", prove).status, 1);
  write_scratch("other", "\nisFull($0)\n");
  assert_contains(shell(NULL, "%s -I inc --bindings other", prove).err, "other:2: error");
}

TEST(check_and_infer_take_patterns_too) {
  Finished run = shell("func.func @f(%x: i8, %y: i8) -> i1 {\n"
                       "  %r = arith.cmpi ult, %x, %y : i8\n  return %r : i1\n}",
                       "$FOLDCHECK check - --rules tests/patterns/Folds.pdll");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "Folds.pdll:22: UnsupportedCode is left out");
  run = shell("IsPower => true\nLog => log2($0)\n",
              "cat >$SCRATCH/lax; head -11 tests/patterns/Folds.pdll >$SCRATCH/lax.pdll;"
              "$FOLDCHECK infer $SCRATCH/lax.pdll --bindings $SCRATCH/lax");
  assert_contains(run.out, "if ispow2(C)");
}

// mlir-pdll complains of it, and then prints a pattern that matches any attribute.
TEST(refuses_a_pattern_that_lost_an_attribute) {
  Finished run = shell("Pattern => replace op<arith.addi>(x: Value, x) "
                       "{overflowFlags = attr<\"#arith.overflow<nsw>\">} with x;",
                       "cat >$SCRATCH/lost.pdll; $FOLDCHECK prove $SCRATCH/lost.pdll");
  assert_int_equal(run.status, 2);
}

static const Module *canonical(const Module *module) {
  Finished run = shell(printed(module), "mlir-opt-22 --canonicalize --cse");
  assert_string_equal(run.err, "");
  return parsed(LANGUAGE_MLIR, run.out);
}

// Several of the tool's patterns take only scalars, and a fold of its own crashes on poison.
static const Module *plain_matches(const Rewrites *rules, const Module *programs) {
  Module *plain = module_copy_header(test_arena, programs);
  LIST_EACH (function, programs->functions) {
    bool is_plain = true;
    LIST_EACH (value, (*function)->values)
      is_plain &= value->type->kind != TYPE_VECTOR &&
                  !(value->constant && value->constant->kind == CONSTANT_POISON);
    if (is_plain && rewrites_apply(rules, module_extract(test_arena, *function), NULL).changed)
      module_copy_function(plain, *function, (*function)->name);
  }
  return plain;
}

// The tool must make the same of a program as of what the rule makes of it. Its folds may come
// first and lead elsewhere, so that holds of most programs rather than of all.
static bool tool_agrees(const Rewrite *rewrite) {
  Rewrites alone = {&rewrite, 1, 1};
  const Module *sources = plain_matches(&alone, programs_for(&alone, (uint32_t)test_rounds(40)));
  Module *targets = module_copy(test_arena, sources);
  rewrites_apply(&alone, targets, NULL);
  const Module *direct = canonical(sources), *indirect = canonical(targets);
  uint32_t fired = sources->functions.count, agreed = 0;
  LIST_EACH (source, sources->functions) {
    const char *name = (*source)->name;
    agreed +=
        function_equal(test_arena, module_function(direct, name), module_function(indirect, name));
  }
  print_message("%s: %u of %u\n", rewrite->name, agreed, fired);
  return 2 * agreed > fired;
}

TEST(mlir_opt_does_what_the_bindings_say) {
  const char *files = getenv("PATTERNS");
  Rewrites rules = rules_in(files ? files : "tests/patterns/Folds.td", LANGUAGE_MLIR);
  uint32_t compared = 0, agreed = 0;
  LIST_EACH (rewrite, rules)
    if (files || strstr("Products WrongFlags Negation Equality LowHalf", (*rewrite)->name)) {
      compared++;
      agreed += tool_agrees(*rewrite);
    }
  assert_true(compared >= 5);
  assert_int_equal(agreed, compared);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_pattern_gets_the_verdict_that_its_name_says),
      cmocka_unit_test(names_the_place_and_the_binding_to_add),
      cmocka_unit_test(check_and_infer_take_patterns_too),
      cmocka_unit_test(refuses_a_pattern_that_lost_an_attribute),
      cmocka_unit_test(mlir_opt_does_what_the_bindings_say),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
