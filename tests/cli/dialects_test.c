// Dialects that foldcheck has never heard of: semantics files, and test files alone.
#include "oracle/support/random.h"
#include "oracle/support/text.h"
#include "tests/support/check_command.h"

#include <string.h>

#define IN_SCRATCH "PATH=$PWD/tests/cli:$PATH; cd $SCRATCH; "

static const char five_operations[] =
    "dialect my\n"
    "op my.addi(x, y) => arith.subi(x, arith.subi(0, y))\n"
    "op my.muli(x, y) => arith.muli(y, x)\n"
    "op my.xori(x, y) => arith.subi(arith.ori(x, y), arith.andi(x, y))\n"
    "op my.divui(x, y) => arith.divui(x, y)\n"
    "op my.shli(x, y) => arith.shli(x, y)\n";

enum { OPERATIONS = 3, VALUES = 4 }; // two parameters and two constants come first

typedef struct {
  uint32_t op, left, right;
} Line;

static Line random_line(Random *random, uint32_t position) {
  return (Line){random_below(random, 5), random_below(random, VALUES + position),
                random_below(random, VALUES + position)};
}

static void print_function(FILE *out, const char *name, const char *type, const int constants[2],
                           const Line *lines) {
  static const char *const names[] = {"addi", "muli", "xori", "divui", "shli"};
  fprintf(out, "func.func @%s(%%0: %s, %%1: %s) -> %s {\n", name, type, type, type);
  for (uint32_t i = 0; i < 2; i++)
    fprintf(out, "%%%u = arith.constant %d : %s\n", 2 + i, constants[i], type);
  for (uint32_t i = 0; i < OPERATIONS; i++)
    fprintf(out, "%%%u = \"my.%s\"(%%%u, %%%u) : (%s, %s) -> %s\n", VALUES + i, names[lines[i].op],
            lines[i].left, lines[i].right, type, type, type);
  fprintf(out, "return %%%u : %s\n}\n", VALUES + OPERATIONS - 1, type);
}

// Each target is its source with one operation drawn again.
static const char *generated_pairs(uint64_t count) {
  static const char *const types[] = {"i4", "i8", "i32"};
  Random random = {1};
  Text text;
  FILE *out = text_begin(&text);
  for (unsigned long long pair = 0; pair < count; pair++) {
    const char *type = types[random_below(&random, COUNT_OF(types))];
    const int constants[] = {(int)random_below(&random, 3), (int)random_below(&random, 12) - 4};
    Line lines[OPERATIONS];
    for (uint32_t i = 0; i < OPERATIONS; i++)
      lines[i] = random_line(&random, i);
    print_function(out, arena_format(test_arena, "src%llu", pair), type, constants, lines);
    uint32_t changed = random_below(&random, OPERATIONS);
    lines[changed] = random_line(&random, changed);
    print_function(out, arena_format(test_arena, "tgt%llu", pair), type, constants, lines);
  }
  return text_finish(&text, test_arena);
}

TEST(redefined_operations_get_the_verdicts_of_the_built_in_ones) {
  write_scratch("my.semantics", five_operations);
  write_scratch("my.mlir", generated_pairs(test_rounds(250)));
  Finished run = shell(
      NULL, IN_SCRATCH
      "verdicts() { $FOLDCHECK check --json \"$@\" | jq -r '.name + \" \" + .verdict'; };"
      "verdicts my.mlir --semantics my.semantics >defined; sed s/my/arith/ my.mlir |"
      "verdicts - >built-in; diff defined built-in && cut -d' ' -f2 defined | sort -u | xargs");
  assert_string_equal(run.out, "proved vacuous wrong\n");
}

TEST(a_definition_states_poison_and_undefined_behaviour) {
  write_scratch("half.semantics", "dialect my\nop my.half(x, y) => arith.shrui(x, 1)\n"
                                  "  poison if (x & 1) != 0\n  ub if y == 0\n");
  write_scratch("half.mlir", "func.func @f(%x: i8, %y: i8) -> i8 {\n"
                             "%r = \"my.half\"(%x, %y) : (i8, i8) -> i8\nreturn %r : i8\n}\n");
  Finished run =
      shell(NULL, IN_SCRATCH
            "for input in '6 1' '7 1' '6 0'; do "
            "$FOLDCHECK run half.mlir --semantics half.semantics $input | cut -d: -f1; done");
  assert_string_equal(run.out, "3\npoison\nub\n");
}

TEST(a_mistake_gets_its_line_and_a_caret) {
  write_scratch("bad.semantics", "dialect my\n\nop my.add(x, y) => arith.adi(x, y)\n");
  Finished run = assert_checked(MLIR_FUNCTION("f", "arith.addi"),
                                "- --with cat --semantics bad.semantics", 2, "");
  assert_contains(run.err, "bad.semantics:3:20: error: ");
  assert_contains(run.err, "arith.adi(x, y)\n                   ^");
}

TEST(with_semantics_the_lowering_itself_is_checked) {
  static const char program[] = "func.func @f(%x: i8, %y: i8) -> i8 {\n"
                                "%r = \"my.xori\"(%x, %y) : (i8, i8) -> i8\nreturn %r : i8\n}\n";
  assert_checked(program, "- --semantics my.semantics --lower 'sed s/my/arith/'", 0, "f:proved ");
  assert_checked(program, "- --semantics my.semantics --lower 'sed s/my.xori/arith.ori/'", 1,
                 "f:wrong ");
}

TEST(the_example_takes_the_real_tosa_canonicalizer) {
  Finished run =
      shell(NULL, "$FOLDCHECK fuzz --semantics examples/tosa.semantics --dialect tosa --count 200 "
                  "--with 'mlir-opt-22 --canonicalize' --out $SCRATCH/tosa --json | "
                  "jq -e 'select(.summary).summary.verdicts.proved > 20'");
  assert_int_equal(run.status, 0);
}

TEST(files_with_unknown_operations_are_mutated_to_find_crashes) {
  write_scratch("unknown.mlir",
                "func.func @f(%x: !my.box, %n: i8) -> !my.box {\n"
                "%m = arith.addi %n, %n : i8\n"
                "%r = \"my.scale\"(%x, %m) {by = 3 : i8} : (!my.box, i8) -> !my.box\n"
                "return %r : !my.box\n}\n");
  Finished run =
      shell(NULL, IN_SCRATCH
            "$FOLDCHECK fuzz --from unknown.mlir --count 300 --out unknown "
            "--with \"mock-tool crash 'by = 0 '\" >/dev/null; cat unknown/crash-*/src.mlir");
  assert_contains(run.out, "\"my.scale\"");
  assert_contains(run.out, "by = 0 : i8");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(redefined_operations_get_the_verdicts_of_the_built_in_ones),
      cmocka_unit_test(a_definition_states_poison_and_undefined_behaviour),
      cmocka_unit_test(a_mistake_gets_its_line_and_a_caret),
      cmocka_unit_test(with_semantics_the_lowering_itself_is_checked),
      cmocka_unit_test(the_example_takes_the_real_tosa_canonicalizer),
      cmocka_unit_test(files_with_unknown_operations_are_mutated_to_find_crashes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
