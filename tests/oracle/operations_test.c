// docs/operations.md is the table of operations as a page. With --print, this program prints it.
#include "oracle/ir/op.h"
#include "oracle/support/list.h"
#include "oracle/support/text.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char introduction[] =
    "# Operations\n\n"
    "Every operation that has semantics in foldcheck. A function that uses any other is\n"
    "`unsupported`. Constants are values in every dialect, and have no row. `make operations` "
    "writes\n"
    "this page from the table of operations in `oracle/dialects`.\n\n"
    "In LLVM IR, `llvm.add` is the instruction `add` and `llvm.intr.smax` is the intrinsic\n"
    "`llvm.smax`. In a signature, `bool(T)` has T's shape and `lane(T)` is its element; T and U "
    "stand\n"
    "for any of the types listed that the dialect has.\n";

static void print_letter(FILE *out, char letter) {
  static const char *const spellings[128] = {
      ['T'] = "T",       ['U'] = "U",     ['B'] = "bool(T)", ['C'] = "bool(T) or bool",
      ['E'] = "lane(T)", ['N'] = "int",   ['b'] = "bool",    ['k'] = "constant bool",
      ['i'] = "i32",     ['I'] = "index", ['P'] = "pointer", ['K'] = "constant i32",
      ['>'] = " → ",     ['{'] = "{",     ['}'] = "}"};
  assert_non_null(spellings[(int)letter]);
  fputs(spellings[(int)letter], out);
}

static void print_signature(FILE *out, const OpInfo *op) {
  static const char *const forms[] = {[FORM_PLAIN] = "",
                                      [FORM_SHUFFLE] = "shuffle",
                                      [FORM_EXTRACT_MEMBER] = "extracts a member",
                                      [FORM_INSERT_MEMBER] = "inserts a member",
                                      [FORM_CONSTRUCT] = "builds a composite",
                                      [FORM_CALL] = "call",
                                      [FORM_CUSTOM] = "its own"};
  if (!op->signature)
    fputs(op_is_terminator(op) ? "terminator" : forms[op->form], out);
  for (const char *letter = op->signature; letter && *letter; letter++) {
    if (letter > op->signature && !strchr(">{", letter[-1]) && !strchr(">}", *letter))
      fputs(", ", out);
    if (*letter == '>' && letter == op->signature)
      fputs("()", out);
    print_letter(out, *letter);
    if (*letter == '>' && !letter[1])
      fputs("()", out);
  }
}

typedef struct {
  uint32_t bits;
  const char *words;
} Phrase;

// Takes the first phrases that cover the bits.
static void print_phrases(FILE *out, const Phrase *phrase, uint32_t bits, const char *before) {
  for (; phrase->bits; phrase++)
    if ((bits & phrase->bits) == phrase->bits) {
      fprintf(out, "%s%s", before, phrase->words);
      bits &= ~phrase->bits;
      before = ", ";
    }
}

static void print_class(FILE *out, const char *letter, uint32_t types) {
  static const Phrase lanes[] = {{TYPES_ANY & ~TYPES_INDEX, "any"},
                                 {TYPES_INT, "int"},
                                 {TYPES_STANDARD | TYPES_ODD, "int but bool"},
                                 {TYPES_BOOL, "bool"},
                                 {TYPES_STANDARD, "i8 to i64"},
                                 {TYPES_ODD, "odd widths"},
                                 {TYPES_INDEX, "index"},
                                 {TYPES_FLOAT, "float"},
                                 {TYPES_POINTER, "pointer"},
                                 {TYPES_AGGREGATE, "aggregate"},
                                 {0}};
  static const Phrase shapes[] = {{TYPES_ALL_SHAPES, "any shape"},
                                  {TYPES_SCALAR, "scalar"},
                                  {TYPES_VECTOR, "vector"},
                                  {TYPES_SCALABLE, "scalable"},
                                  {0}};
  print_phrases(out, lanes, types, letter);
  if (types & TYPES_ALL_SHAPES) {
    print_phrases(out, shapes, types, " (");
    fputc(')', out);
  }
}

static void print_options(FILE *out, const OpInfo *op) {
  const char *separator = "";
  for (uint32_t i = 0; op->predicates && i < op->predicates->count; i++, separator = " ")
    fprintf(out, "%s%s", separator, op->predicates->names[i]);
  separator = *separator ? "; " : "";
  bool fast = (op->flags & FLAGS_FAST_MATH) == FLAGS_FAST_MATH;
  for (uint32_t flag = 1; flag < 1U << FLAG_COUNT; flag *= 2)
    if ((op->flags & flag) && !(fast && (flag & FLAGS_FAST_MATH))) {
      fprintf(out, "%s%s", separator, flag_name((OpFlag)flag));
      separator = " ";
    }
  if (fast)
    fprintf(out, "%sfast-math", separator);
}

static void print_page(FILE *out) {
  fputs(introduction, out);
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    if (!i || op_dialect(op) != op_dialect(op_at(i - 1)))
      fprintf(out, "\n## %s\n\n| Operation | Signature | Types | Predicates and flags |\n%s",
              op_dialect(op)->name, "|---|---|---|---|\n");
    fprintf(out, "| `%s` | ", op->name);
    print_signature(out, op);
    fputs(" | ", out);
    print_class(out, "T: ", op->types);
    print_class(out, "; U: ", op->other);
    fputs(" | ", out);
    print_options(out, op);
    fputs(" |\n", out);
  }
}

TEST(the_page_is_current) {
  Text text;
  print_page(text_begin(&text));
  if (strcmp(text_finish(&text, test_arena), file_text("docs/operations.md")) != 0)
    fail_msg("docs/operations.md is out of date: run `make operations`");
}

int main(int count, char **arguments) {
  if (count == 2 && strcmp(arguments[1], "--print") == 0) {
    print_page(stdout);
    return 0;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_is_current)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
