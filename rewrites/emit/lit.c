// The plugin's lit test. The rewriter says what must become of each function.
#include "rewrites/emit/emit.h"

#include "oracle/report/report.h"
#include "oracle/support/text.h"
#include "rewrites/emit/examples.h"

typedef struct {
  Arena *arena;
  FILE *out;
  bool is_llvm;
  const char *comment;
  Rewrites rewrites;
} Tester;

// MLIR names a constant after its value.
static const char *constant_pattern(Arena *arena, const Constant *constant) {
  if (constant->kind != CONSTANT_BITS || constant->type->kind == TYPE_FLOAT)
    return "%{{[^ ,]+}}";
  if (constant->type->width == 1)
    return constant->bits.word ? "%true{{[_0-9]*}}" : "%false{{[_0-9]*}}";
  return arena_format(arena, "%%{{[a-z]+}}%s{{(_[a-z0-9]+)*}}",
                      bits_decimal(arena, constant->bits, true));
}

static const char *value_pattern(const Tester *tester, const Function *function, const char *name,
                                 bool is_defined) {
  const char **names = function_value_names(tester->arena, function);
  ValueId id = 0;
  while (strcmp(names[id], name) != 0)
    id++;
  const Value *value = value_of(function, id);
  if (value->constant)
    return constant_pattern(tester->arena, value->constant);
  if (value->instr)
    return arena_format(tester->arena, is_defined ? "[[V%u:%%[^ ,]+]]" : "[[V%u]]", id);
  uint32_t position = 0;
  while (function_parameters(function)->items[position] != id)
    position++;
  return tester->is_llvm ? arena_format(tester->arena, "%%%s", name)
                         : arena_format(tester->arena, "%%arg%u", position);
}

// A line as the tool will print it, but for names, floats and the order of several flags.
static void print_check(const Tester *tester, const Function *function, const char *line) {
  static const char word_characters[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-";
  const char *equals = strstr(line, " = "), *text = "", *before_flags = NULL;
  for (const char *at = line + strspn(line, " "); *at;) {
    size_t length =
        *at == '%' ? 1 + strspn(at + 1, word_characters) : MAX(strspn(at, word_characters), 1);
    const char *word = arena_text(tester->arena, at, length);
    if (*word == '%') {
      word = value_pattern(tester, function, word + 1, equals && at < equals);
    } else if (strchr("-0123456789", *word) && strpbrk(word, ".x")) {
      word = "{{[^ ,)]+}}";
    } else if (strcmp(word, "func.return") == 0) {
      word = "return";
    } else if (flag_named(word) && before_flags &&
               !(tester->is_llvm && flag_named(word) & FLAGS_WRAP)) {
      text = before_flags;
      word = "{{.*}}";
    } else if (flag_named(word)) {
      before_flags = text;
    }
    text = arena_format(tester->arena, "%s%s", text, word);
    at += length;
  }
  fprintf(tester->out, "%s CHECK-NEXT: %s{{$}}\n", tester->comment, text);
}

static void print_checks(const Tester *tester, const Module *expected) {
  for (char *rest = arena_string(tester->arena, module_text(tester->arena, expected)); rest;) {
    const char *line = strsep(&rest, "\n");
    if (*line == ' ' && !strcasestr(line, ".constant ") && !strstr(line, ".poison "))
      print_check(tester, expected->functions.items[0], line);
  }
}

static void print_test(const Tester *tester, const Fold *fold, const FoldTest *test) {
  Arena *arena = tester->arena;
  Function *function = test->program->functions.items[0];
  function->name = arena_format(arena, "%s_%s", fold->name, test->name);
  module_reindex(test->program);
  Module *expected = module_copy(arena, test->program);
  rewrites_apply(&tester->rewrites, expected, NULL);
  if (rewrites_apply(&tester->rewrites, module_copy(arena, expected), NULL).changed) {
    fprintf(tester->out, "\n%s %s has no test, since the folds never settle on it.\n",
            tester->comment, function->name);
    return;
  }
  fprintf(tester->out, "\n%s %s %s\n%s CHECK-LABEL: @%s(\n", tester->comment, fold->rule->name,
          test->purpose, tester->comment, function->name);
  print_checks(tester, expected);
  // LLVM declares an intrinsic where it is first called, and takes no second declaration.
  for (char *rest = arena_string(arena, module_text(arena, test->program)); rest;) {
    const char *line = strsep(&rest, "\n");
    if (*line && strncmp(line, "declare ", 8) != 0)
      fprintf(tester->out, "%s\n", line);
  }
}

const char *plugin_tests(Arena *arena, Folds folds) {
  Text text;
  bool is_llvm = folds.items[0].rule->is_llvm;
  Tester tester = {arena, text_begin(&text), is_llvm, is_llvm ? ";" : "//"};
  LIST_EACH (fold, folds) {
    Rewrite rewrite = rewrite_of_rule(arena, fold->rule);
    LIST_PUSH(arena, tester.rewrites, ARENA_COPY(arena, &rewrite, 1));
  }
  fputs(is_llvm ? "; RUN: opt -load-pass-plugin=%plugin -passes=rules -S %s | FileCheck %s\n"
                : "// RUN: mlir-opt --load-pass-plugin=%plugin --pass-pipeline='any(rules)' %s \\\n"
                  "// RUN:   | grep -vE '[.]([cC]onstant|poison) ' | FileCheck %s\n",
        tester.out);
  LIST_EACH (fold, folds) {
    FoldTests tests = fold_tests(arena, fold);
    if (!tests.count)
      fprintf(tester.out, "\n%s No function was found in which %s fires.\n", tester.comment,
              fold->rule->name);
    LIST_EACH (test, tests)
      print_test(&tester, fold, test);
  }
  return text_finish(&text, arena);
}
