// Two modules of LLVM IR, compared in what running their functions does not show.
#include "oracle/check/symbols.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char *verdicts(const char *source, const char *target) {
  SymbolResults results =
      check_llvm_symbols(test_arena, parsed(LANGUAGE_LLVM, source), parsed(LANGUAGE_LLVM, target));
  const char *text = "";
  LIST_EACH (symbol, results)
    text = arena_format(test_arena, "%s%s%s %s", text, *text ? ", " : "", symbol->name,
                        verdict_name(symbol->result.verdict));
  return text;
}

#define LIST_OF(list, priority)                                                                    \
  "@llvm.global_" list " = appending global [1 x {i32, ptr, ptr}] "                                \
  "[{i32, ptr, ptr} {i32 " priority ", ptr @init, ptr null}]\n"
#define CTOR LIST_OF("ctors", "9")
#define INIT(body) "declare void @out()\ndefine internal void @init() {\n" body "\nret void\n}\n"
#define CALLS INIT("call void @out()")
#define STORES INIT("store i8 1, ptr @g")
#define USED(list)                                                                                 \
  "@llvm." list " = appending global [1 x ptr] [ptr @s], section \"llvm.metadata\"\n"
#define TWO "@a = global i16 0\n@b = global i16 0\n"
#define TEXT(name, text) "@" name " = private unnamed_addr constant [2 x i8] c\"" text "\"\n"
#define BODY " {\nret void\n}"

TEST(a_symbol_gets_a_verdict_only_if_it_differs) {
  static const struct {
    const char *source, *target, *verdicts;
  } cases[] = {
      {"@g = global i8 0", "", "g wrong"},
      {"@0 = global i8 0", "", ""},
      {"", "@g = global i8 0", ""},
      {"@g = linkonce_odr global i8 0\n@h = external global i8", "@i = internal global i8 0", ""},
      {"@g = global i8 0", "@g = external global i8", "g wrong"},
      {"@g = available_externally global i8 0", "@g = external global i8", ""},
      {"@g = internal global i8 0", "@g = global i8 0", "g wrong"},
      {"@g = weak global i8 0", "@g = global i8 0", "g wrong"},
      {"@g = global i8 0", "@g = hidden global i8 0", "g wrong"},
      {"@g = global i8 0", "@g = constant i8 0", "g wrong"},
      {"@g = global i8 0", "@g = unnamed_addr global i8 0", "g wrong"},
      {"@g = global i8 0", "@g = local_unnamed_addr global i8 0, align 8", ""},
      {"@g = global i8 0, align 8", "@g = global i8 0, align 4", "g wrong"},
      {"@g = external global i8", "@g = external global i8, align 4", "g wrong"},
      {"@g = external global i8", "@g = external global [2 x i8]", "g wrong"},
      {"@g = thread_local global i8 0", "@g = global i8 0", "g wrong"},
      {"@g = global i8 0, section \"a\"", "@g = global i8 0", "g wrong"},
      {"@g = global i16 0", "@g = global i8 0, align 2", "g wrong"},
      {"@g = global i16 258", "@g = global [2 x i8] [i8 2, i8 1], align 2", ""},
      {"@g = global i16 258", "@g = global [2 x i8] [i8 1, i8 2], align 2", "g wrong"},
      {"@g = global i16 undef", "@g = global i16 7", ""},
      {"@g = global i16 7", "@g = global i16 undef", "g wrong"},
      {"@g = global fp128 0xL0", "@g = local_unnamed_addr global fp128 0xL0, align 32", ""},
      {"@g = global fp128 0xL0", "@g = global fp128 0xL1", "g unsupported"},
      {TWO "@g = global ptr @a", TWO "@g = global ptr @b", "g wrong"},
      {TWO "@g = global ptr @a", TWO "@g = global ptr null", "g wrong"},
      {TWO "@g = global ptr getelementptr (i8, ptr @a, i64 2)",
       TWO "@g = global ptr getelementptr inbounds nuw (i16, ptr @a, i64 1)", ""},
      {TWO "@g = global ptr getelementptr (i8, ptr @a, i64 3)",
       TWO "@g = global ptr getelementptr inbounds (i8, ptr @a, i64 3)", "g unknown"},
      {TEXT("s", "ok") "@g = global ptr @s", TEXT("s", "no") "@g = global ptr @s", "g wrong"},
      {TEXT("s", "ok") "@g = global ptr @s", TEXT("t", "ok") "@g = global ptr @t", ""},
      {TEXT("s", "ok") "@g = global ptr @s", TEXT("t", "no") "@g = global ptr @t", "g wrong"},
      {TWO "@x = alias i8, ptr @a", TWO "@x = alias i8, ptr @b", "x wrong"},
      {TWO "@x = alias i8, ptr @a", TWO "@x = weak alias i8, ptr @a", "x wrong"},
      {TWO "@x = alias i8, ptr @a", TWO, "x wrong"},
      {TWO, TWO "@x = alias i8, ptr @a", ""},
      {TWO "@x = internal alias i8, ptr @a", TWO "@x = alias i8, ptr @a", "x wrong"},
      {"@a = internal global i8 0\n@x = alias i8, ptr @a", "@x = global i8 0", "x unknown"},
      {"define void @f()" BODY, "define internal void @f()" BODY, "f wrong"},
      {"define internal void @f()" BODY, "define void @f()" BODY, "f wrong"},
      {"declare void @f()", "define void @f()" BODY, "f wrong"},
      {"declare extern_weak void @f()", "declare void @f()", "f wrong"},
      {CTOR CALLS, CALLS, "llvm.global_ctors wrong"},
      {CALLS, CTOR CALLS, "llvm.global_ctors wrong"},
      {CTOR CALLS, LIST_OF("ctors", "8") CALLS, "llvm.global_ctors wrong"},
      {LIST_OF("dtors", "9") CALLS, CALLS, "llvm.global_dtors wrong"},
      {CTOR INIT(""), "", ""},
      {CTOR STORES "@g = global i8 0", "@g = global i8 0", "llvm.global_ctors wrong"},
      {CTOR STORES "@g = global i8 0", "@g = global i8 1", "llvm.global_ctors unknown, g unknown"},
      {TEXT("s", "ok") USED("used"), TEXT("s", "ok") USED("compiler.used"), "llvm.used wrong"},
      {TEXT("s", "ok") USED("compiler.used"), TEXT("s", "ok") USED("used"), ""},
      {TEXT("s", "ok") USED("used"), TEXT("s", "no") USED("used"), "llvm.used wrong"},
      {"module asm \"nop\"", "", "<module asm> wrong"},
      {"module asm \"nop\"", "module asm \" nop\"", "<module asm> unknown"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *found = verdicts(cases[i].source, cases[i].target);
    if (strcmp(found, cases[i].verdicts) != 0)
      fail_msg("\"%s\" for\n%s\nagainst\n%s", found, cases[i].source, cases[i].target);
    assert_string_equal(verdicts(cases[i].source, cases[i].source), "");
  }
}

TEST(optimising_raises_no_alarm) {
  static const char program[] =
      "struct Point { int x; const char *name; Point(int x) : x(x), name(\"point\") {} };\n"
      "Point origin(3);\n"
      "static const char first[] = \"same\", second[] = \"same\";\n"
      "const char *names[] = {first, second + 1, \"same\"};\n"
      "extern \"C\" { static int hidden asm(\"hidden\") = 4; extern int shown "
      "__attribute__((alias(\"hidden\"))); "
      "}\n"
      "__attribute__((used)) static int kept = 1;\n"
      "inline int dropped = 2; thread_local int own; long double wide = 1;\n"
      "struct Shape { virtual int sides(); }; int Shape::sides() { return dropped + hidden; }\n"
      "char bytes[64]; void fill() { __builtin_memset(bytes, 1, 64); }\n";
  Finished clang =
      shell(program, "clang-22 -xc++ -O2 -Xclang -disable-llvm-passes -S -emit-llvm -o - -");
  assert_string_equal(clang.err, "");
  const char *found = verdicts(clang.out, shell(clang.out, "opt-22 -O2 -S").out);
  assert_contains(found, "origin unknown");
  assert_lacks(found, "wrong");
  assert_lacks(found, "unsupported");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_symbol_gets_a_verdict_only_if_it_differs),
      cmocka_unit_test(optimising_raises_no_alarm),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
