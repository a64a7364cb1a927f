// What foldcheck knows of types, library functions and globals, against LLVM's own analyses.
#include "oracle/ir/initialiser.h"
#include "oracle/ir/libc.h"
#include "oracle/ir/usage.h"
#include "oracle/support/text.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <stdlib.h>

static const char types[] =
    "!0 = !{!\"root\"}\n!1 = !{!\"char\", !0, i64 0}\n!2 = !{!\"int\", !1, i64 0}\n"
    "!3 = !{!\"any pointer\", !1, i64 0}\n!4 = !{!\"p1 int\", !3, i64 0}\n"
    "!5 = !{!\"inner\", !2, i64 0, !2, i64 4, !4, i64 8, !1, i64 16}\n"
    "!6 = !{!\"outer\", !5, i64 0, !5, i64 24, !2, i64 48}\n!7 = !{!\"one\", !2, i64 0}\n"
    "!8 = !{!\"vtable\", !0, i64 0}\n!9 = !{!\"int\", !{!\"other root\"}, i64 0}\n";
// The base, the type of the access, and the offset.
static const int tags[][3] = {{1, 1, 0},  {2, 2, 0},  {3, 3, 0}, {4, 4, 0}, {5, 2, 0},  {5, 2, 4},
                              {5, 4, 8},  {5, 1, 16}, {6, 2, 0}, {6, 2, 4}, {6, 2, 28}, {6, 4, 32},
                              {6, 1, 40}, {6, 2, 48}, {7, 2, 0}, {8, 8, 0}, {9, 9, 0}};
enum { TAG_COUNT = COUNT_OF(tags) };

static const char *tagged_stores(void) {
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%sdefine void @f(ptr %%p0", types);
  for (int i = 1; i < TAG_COUNT; i++)
    fprintf(out, ", ptr %%p%d", i);
  fputs(") {\n", out);
  for (int i = 0; i < TAG_COUNT; i++)
    fprintf(out, "store i8 0, ptr %%p%d, !tbaa !{!%d, !%d, i64 %d}\n", i, tags[i][0], tags[i][1],
            tags[i][2]);
  fputs("ret void\n}", out);
  return text_finish(&text, test_arena);
}

static const TypeTag *tag_at(const Module *module, int index) {
  return module->functions.items[0]->blocks.items[0].instrs.items[index]->attributes->aliasing->tag;
}

TEST(tags_are_disjoint_where_llvm_says_so) {
  const Module *module = parsed(LANGUAGE_LLVM, tagged_stores());
  char *lines =
      arena_string(test_arena, shell(tagged_stores(),
                                     "opt-22 -disable-output -aa-pipeline=tbaa -passes=aa-eval "
                                     "-evaluate-aa-metadata -print-no-aliases -print-may-aliases")
                                   .err);
  uint32_t pairs = 0;
  for (const char *line; (line = strsep(&lines, "\n"));) {
    if (!strstr(line, "<->"))
      continue;
    int a = (int)strtol(strstr(line, "%p") + 2, NULL, 10);
    int b = (int)strtol(strrchr(line, '%') + 2, NULL, 10);
    if (tags_are_disjoint(tag_at(module, a), tag_at(module, b)) !=
        (strstr(line, "NoAlias") != NULL))
      fail_msg("%s", line);
    pairs++;
  }
  assert_int_equal(pairs, TAG_COUNT * (TAG_COUNT - 1) / 2);
}

TEST(a_tag_implies_only_what_is_no_stronger) {
  const Module *module = parsed(LANGUAGE_LLVM, tagged_stores());
  for (int strong = 0; strong < TAG_COUNT; strong++)
    for (int weak = 0; weak < TAG_COUNT; weak++)
      for (int other = 0; other < TAG_COUNT; other++)
        if (tag_implies(tag_at(module, strong), tag_at(module, weak)) &&
            tags_are_disjoint(tag_at(module, weak), tag_at(module, other)))
          assert_true(tags_are_disjoint(tag_at(module, strong), tag_at(module, other)));
  assert_true(tag_implies(tag_at(module, 10), tag_at(module, 5)));
  assert_true(tag_implies(tag_at(module, 11), tag_at(module, 2)));
  assert_false(tag_implies(NULL, tag_at(module, 0)));
}

// Declares each function of LLVM's list whose types foldcheck has.
static const char declare_library[] =
    "echo 'target triple = \"x86_64-pc-linux-gnu\"'; "
    "tr -d ' \\n' <\"$(llvm-config-22 --includedir)/llvm/Analysis/TargetLibraryInfo.td\" | "
    "grep -oE 'TargetLibCall<\"[a-zA-Z_0-9]+\",\\w+,\\[[^]]*\\]' | grep -v 'LDbl\\|hot_cold' | sed "
    "-E '"
    "s/.*<\"(\\w+)\",(\\w+),\\[(.*)\\]/declare \\2 @\\1(\\3)/; s/\\bVoid\\b/void/; "
    "s/\\bPtr\\b/ptr/g; "
    "s/\\b(Int|Int32|IntPlus)\\b/i32/g; s/\\b(L?Long|IntX|Int64|S?SizeT)\\b/i64/g; s/Int16/i16/g; "
    "s/\\bFlt\\b/float/g; s/\\b(Dbl|Floating|Same)\\b/double/g; s/Ellip/.../' | "
    "sed -E '/@fm.*f\\(/s/double/float/g' | grep -vE '[ (,][A-Z]|@_Z(n.j|d.Pvj)|@_Z.*i32'";

static bool value_includes(const ValueAttributes *ours, const ValueAttributes *theirs) {
  return !(theirs->flags & ~ours->flags) && !(theirs->uncaptured & ~ours->uncaptured);
}

static bool includes(const CallAttributes *ours, const CallAttributes *theirs) {
  for (uint32_t i = 0; i < theirs->parameter_count; i++)
    if (!value_includes(attributes_of_parameter(ours, i), &theirs->parameters[i]))
      return false;
  const Allocator *a = &ours->allocator, *b = &theirs->allocator;
  return !(theirs->flags & ~ours->flags) && !(theirs->bans & ~ours->bans) &&
         value_includes(&ours->result, &theirs->result) &&
         (!b->family || (a->kind == b->kind && a->size == b->size && a->count == b->count &&
                         texts_equal(a->family, b->family)));
}

TEST(the_library_has_all_that_inferattrs_adds) {
  const char *declarations = shell(NULL, "%s", declare_library).out;
  const Module *module =
      parsed(LANGUAGE_LLVM, shell(declarations, "opt-22 -S -passes=inferattrs").out);
  assert_true(module->functions.count > 300);
  uint32_t failures = 0;
  LIST_EACH (function, module->functions) {
    CallAttributes ours = {0};
    bool is_known = library_attributes(test_arena, *function, &ours);
    if (includes(&ours, &(*function)->attributes) &&
        (!is_known || is_library_function((*function)->name)))
      continue;
    print_error("%s\n", printed(module_extract(test_arena, *function)));
    failures++;
  }
  assert_int_equal(failures, 0);
}

TEST(another_prototype_is_not_the_librarys) {
  const Module *module =
      parsed(LANGUAGE_LLVM, "declare i64 @strlen(i64)\ndeclare ptr @malloc(i64, i64)\n"
                            "declare i32 @printf(ptr)\ndeclare float @sin(float)\n"
                            "declare void @free()\ndeclare i32 @putsf(ptr)");
  LIST_EACH (function, module->functions)
    assert_false(library_attributes(test_arena, *function, &(CallAttributes){0}));
}

TEST(usage_follows_an_address) {
  static const struct {
    const char *body, *beside;
    bool is_written, is_leaked;
  } cases[] = {
      {"load i8, ptr @g", ""},
      {"call void @llvm.memcpy(ptr %p, ptr @g, i64 1, i1 false)", ""},
      {"call void @llvm.memcpy(ptr @g, ptr %p, i64 1, i1 false)", "", true},
      {"atomicrmw add ptr @g, i8 1 monotonic", "", true},
      {"br label %b\nb:\n%q = phi ptr [@g, %0], [%s, %b]\n%r = getelementptr i8, ptr %q, i8 1\n"
       "%s = select i1 %c, ptr %r, ptr %p\nbr i1 %c, label %b, label %e\ne:\nstore i8 0, ptr %s",
       "", true},
      {"store ptr @g, ptr %p", "", true, true},
      {"cmpxchg ptr %p, ptr null, ptr @g monotonic monotonic", "", true, true},
      {"icmp eq ptr @g, %p", "", true, true},
      {"add i64 ptrtoint (ptr @g to i64), 1", "", true, true},
      {"call void %p(ptr @g)", "", true, true},
      {"load volatile i8, ptr @g", "", true, true},
      {"call void asm \"incb g(%rip)\", \"\"()", "", true, true},
      {"load fp128, ptr @g", "", true, true},
      {"load fp128, ptr %p", ""},
      {"", "@h = global ptr @g", true, true},
      {"", "@h = global {fp128, ptr} {fp128 0xL0, ptr @g}", true, true},
      {"", "@h = alias i8, ptr @g", true, true},
      {"", "module asm \".quad g\"", true, true},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *module =
        parsed(LANGUAGE_LLVM, arena_format(test_arena,
                                           "@g = internal global i8 0\n@e = global i8 0\n%s\n"
                                           "define void @f(ptr %%p, i1 %%c) {\n%s\nret void\n}",
                                           cases[i].beside, cases[i].body));
    GlobalUsage usage = global_usage(test_arena, module, "g");
    if (usage.is_written != cases[i].is_written || usage.is_leaked != cases[i].is_leaked)
      fail_msg("%s%s", cases[i].body, cases[i].beside);
    assert_true(global_usage(test_arena, module, "e").is_leaked);
  }
}

TEST(initialisers_are_compared_as_bytes) {
  static const struct {
    const char *layout, *source, *target;
    bool refines;
  } cases[] = {
      {"e", "i32 258", "<2 x i16> <i16 258, i16 0>", true},
      {"E", "i32 258", "<2 x i16> <i16 258, i16 0>", false},
      {"E", "i32 258", "[2 x i16] [i16 0, i16 258]", true},
      {"e", "float 1.0", "i32 1065353216", true},
      {"e", "[3 x i8] c\"ok\\00\"", "[4 x i8] c\"ok\\00\\00\"", false},
      {"e", "{i8, i16} {i8 1, i16 2}", "[4 x i8] c\"\\01?\\02\\00\"", true},
      {"e", "[4 x i8] c\"\\01?\\02\\00\"", "{i8, i16} {i8 1, i16 2}", false},
      {"e", "[2 x i8] [i8 undef, i8 1]", "[2 x i8] [i8 poison, i8 1]", false},
      {"e", "[1000000000 x i32] zeroinitializer", "[4000000000 x i8] zeroinitializer", true},
      {"e", "ptr @a", "{ptr} {ptr @a}", true},
      {"e", "ptr @a", "ptr getelementptr (i8, ptr @a, i64 1)", false},
      {"e", "i64 sub (i64 ptrtoint (ptr @a to i64), i64 1)",
       "ptr getelementptr (i8, ptr @a, i64 -1)", true},
      {"e", "ptr @a", "ptr @b", false},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Module *module =
        parsed(LANGUAGE_LLVM, arena_format(test_arena, "@a = global %s\n@b = global %s",
                                           cases[i].source, cases[i].target));
    if (initialiser_refines(test_arena, layout_of(cases[i].layout),
                            module_global(module, "a")->initialiser,
                            module_global(module, "b")->initialiser) != cases[i].refines)
      fail_msg("%s against %s", cases[i].source, cases[i].target);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tags_are_disjoint_where_llvm_says_so),
      cmocka_unit_test(a_tag_implies_only_what_is_no_stronger),
      cmocka_unit_test(the_library_has_all_that_inferattrs_adds),
      cmocka_unit_test(another_prototype_is_not_the_librarys),
      cmocka_unit_test(usage_follows_an_address),
      cmocka_unit_test(initialisers_are_compared_as_bytes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
