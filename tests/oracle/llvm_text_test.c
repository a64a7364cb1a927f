// Reading and printing LLVM IR.
#include "fuzz/reduce/reduce.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/read/read.h"
#include "oracle/support/limits.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

static const char portable_path[] = "tests/oracle/llvm/portable.ll";

static const char *reprinted(const char *text) { return printed(parsed(LANGUAGE_LLVM, text)); }

static void assert_same_functions(const Module *expected, const Module *actual) {
  LIST_EACH (function, expected->functions) {
    assert_null((*function)->unsupported);
    if (!function_equal(test_arena, *function, module_function(actual, (*function)->name)))
      fail_msg("@%s became\n%s", (*function)->name, printed(actual));
  }
}

TEST(every_opt_reads_what_is_printed) {
  const Module *module = parsed(LANGUAGE_LLVM, file_text(portable_path));
  assert_null(module_verify(test_arena, module));
  for (int version = 16; version <= 22; version += 3) {
    Finished opt = shell(printed(module), "opt-%d -S", version);
    assert_string_equal(opt.err, "");
    assert_same_functions(module, parsed(LANGUAGE_LLVM, opt.out));
  }
}

TEST(constants_and_attributes_survive) {
  static const char *const parts[] = {"half %\"x y\", 0xH7C01",
                                      "float 0x7FF4000020000000, float -0.000000e+00",
                                      "float 0x36A0000000000000",
                                      "%1, 18446744073709551621",
                                      "c\"a\\22\\5C\\00\", section \"my \\22data\\22\"",
                                      "getelementptr (i8, ptr @table, i64 12)",
                                      "ptr inttoptr (i64 -8 to ptr)",
                                      "nounwind memory(read, argmem: readwrite)",
                                      "!range !{i32 0, i32 2, i32 5, i32 9}, !noundef",
                                      "fcmp fast ult",
                                      "icmp sle",
                                      "vscale_range(1,4)",
                                      "i32 2, i1 true)",
                                      "internal cc 8 void",
                                      "%6 = phi i128",
                                      "%5 = phi ninf float",
                                      "%7 = phi nsz float",
                                      "nonnull align 4 dereferenceable(16) %p",
                                      "tail call i32 (ptr, ...)"};
  const char *text = reprinted(file_text(portable_path));
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    assert_contains(text, parts[i]);
}

TEST(effects_and_their_attributes_survive) {
  static const char *const parts[] = {
      "module asm \".globl mark\\0A\"",
      "external dso_local constant",
      "internal thread_local global",
      "@second = alias i32, getelementptr (i8, ptr @pair, i64 4)",
      "allockind(\"alloc,zeroed,aligned\") allocsize(1,2) \"alloc-family\"=\"my \\22heap\\22\"",
      "memory(none, argmem: readwrite, errnomem: write, target_mem1: read)",
      "captures(address_is_null, ret: address, provenance)",
      "captures(ret: address, read_provenance), ptr captures(provenance, ret: none)",
      "writable dead_on_unwind initializes((-4, 0), (2, 8)) sret(i64)",
      "define dso_local void @aligned() align 16",
      "invoke void @aligned() to label %done unwind label %pad",
      "cleanup catch ptr @type filter [1 x ptr] [ptr @type] catch ptr null",
      "load atomic volatile i32, ptr %p syncscope(\"singlethread\") acquire, align 4",
      "atomicrmw volatile usub_sat ptr %p, i32 %a syncscope(\"agent\") acq_rel",
      "cmpxchg weak volatile ptr %p, ptr null, ptr %p release acquire, align 8",
      "!invariant.load !{}, !tbaa !7, !alias.scope !2",
      "!11 = !{i64 0, i64 4, !8, i64 4, i64 4, !7}",
      "!10 = !{!1, !9}",
      "label %done, !llvm.loop !12",
      "va_arg ptr %list, i32",
      "asm sideeffect inteldialect \"mov $0, \\22$1\\22\", \"=r,*m\"(ptr elementtype(i32) %list)",
      "call void (i32) @aligned(i32 %c)",
      "musttail call i32 (ptr, ...) %f(ptr %f, ...)"};
  Arena original = {0};
  const char *text = file_text("tests/oracle/llvm/effects.ll");
  const Module *module =
      module_copy(test_arena, read_llvm(&original, text, strlen(text), &(ReadError){0}));
  arena_free(&original);
  assert_null(module_verify(test_arena, module));
  assert_same_functions(module, parsed(LANGUAGE_LLVM, printed(module)));
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    assert_contains(printed(module), parts[i]);
}

// Keeps those that hold the text, which LLVM must be able to read.
static bool holds_text(void *text, Module *const *candidates, uint32_t count, bool *fails) {
  for (uint32_t i = 0; i < count; i++)
    fails[i] = strstr(reprinted(printed(candidates[i])), text);
  return true;
}

TEST(effects_stay_valid_as_they_are_reduced) {
  static char *const kept[] = {"landingpad", "load atomic", "threadlocal", "!noalias", "musttail"};
  const Module *module = parsed(LANGUAGE_LLVM, file_text("tests/oracle/llvm/effects.ll"));
  for (size_t i = 0; i < COUNT_OF(kept); i++) {
    const char *text =
        printed(reduce_program(test_arena, module, &(Reduction){holds_text, kept[i], 1}));
    assert_contains(text, kept[i]);
    assert_lacks(text, "!tbaa");
  }
}

TEST(what_has_no_semantics_spreads_no_further_than_it_must) {
  const Module *module =
      parsed(LANGUAGE_LLVM, "@wide = global fp128 0xL0\n@to_wide = global ptr @wide\n"
                            "define void @odd() nounwind {\n load i8, ptr @wide\n ret void\n}\n"
                            "define ptr @f() {\n call void @odd()\n ret ptr @to_wide\n}");
  assert_non_null(module_function(module, "odd")->unsupported);
  assert_int_equal(module_function(module, "odd")->attributes.flags, CALL_NOUNWIND);
  assert_null(module_function(module, "f")->unsupported);
}

TEST(no_builtin_is_said_of_the_calls_that_it_names) {
  const char *text = reprinted("declare i32 @abs(i32)\ndeclare i32 @ffs(i32)\n"
                               "define void @f() \"no-builtin-abs\" {\n call i32 @abs(i32 1)\n"
                               " call i32 @ffs(i32 1)\n ret void\n}");
  assert_contains(text, "@abs(i32 1) nobuiltin\n");
  assert_contains(text, "@ffs(i32 1)\n");
}

TEST(newer_flags_survive) {
  static const char text[] = "define range(i8 -3, 4) i8 @f(i8 %x, float nofpclass(qnan pinf) %y, "
                             "ptr captures(address) %p) {\n"
                             "  %a = or disjoint i8 %x, 1\n"
                             "  %b = trunc nuw nsw i8 %a to i4\n"
                             "  %c = zext nneg i4 %b to i8\n"
                             "  %d = icmp samesign ugt i8 %c, %x\n"
                             "  %e = getelementptr nuw nusw i8, ptr %p, i8 %c\n"
                             "  ret i8 %c\n"
                             "}\n";
  assert_string_equal(reprinted(text), text);
}

TEST(bitcode_reads_as_its_text_does) {
  const char *path = scratch_path("portable.bc");
  assert_int_equal(shell(NULL, "opt-16 %s -o %s", portable_path, path).status, 0);
  char bytes[1 << 14];
  FILE *file = fopen(path, "rb");
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  ReadError error;
  const Module *module = parsed(LANGUAGE_LLVM, file_text(portable_path));
  assert_same_functions(module, read_llvm(test_arena, bytes, size, &error));
  assert_null(read_llvm(test_arena, bytes, size / 2, &error));
  assert_int_equal(error.fault, READ_SYNTAX);
}

TEST(numbers_are_those_of_the_file) {
  const Module *module = parsed(LANGUAGE_LLVM, "; define %9 =\n"
                                               "define i8 @f(i8 %2, i8 %x) {\n"
                                               "  %7 = add i8 %2, 1\n  br label %10\n"
                                               "10:\n  %12 = add i8 %7, %x\n  ret i8 %12\n}");
  const Function *function = module->functions.items[0];
  assert_string_equal(function->values.items[0].name, "2");
  assert_string_equal(function->blocks.items[1].name, "10");
  assert_contains(printed(module), "%\"12\" = add i8 %\"7\", %x");
  assert_int_equal(shell(printed(module), "opt-16 -disable-output").status, 0);
}

TEST(two_edges_with_different_arguments_become_a_phi) {
  Module *module = parsed(LANGUAGE_LLVM, "define i8 @f(i1 %c) {\n br i1 %c, label %b, label %b\n"
                                         "b:\n %r = phi i8 [1, %0], [1, %0]\n ret i8 %r\n}");
  Function *function = module->functions.items[0];
  function->blocks.items[0].instrs.items[0]->successors.items[1].arguments.items[0] =
      function_add_constant(function, constant_int(test_arena, type_int(8), 2));
  function->blocks.items[1].name = "c";
  const Module *again = parsed(LANGUAGE_LLVM, printed(module));
  assert_string_equal(ran(again, "1"), "1");
  assert_string_equal(ran(again, "0"), "2");
}

TEST(what_has_no_semantics_is_named_and_kept) {
  static const struct {
    const char *body, *name;
  } cases[] = {
      {"load i8, ptr %p, !invariant.group !{}", "the metadata !invariant.group"},
      {"load i8, ptr %p, !llvm.access.group !0", "the metadata !llvm.access.group"},
      {"load i8, ptr %p, !tbaa !{!1, !1, i64 0, i64 1}",
       "the metadata !tbaa with a type that does not start with its name"},
      {"br label %b, !llvm.loop !2\nb:", "the metadata !llvm.loop.parallel_accesses"},
      {"callbr void asm \"\", \"\"() to label %b []\nb:", "callbr"},
      {"call void @llvm.x86.sse.ldmxcsr(ptr %p)", "llvm.x86.sse.ldmxcsr"},
      {"call void @llvm.donothing() noreturn",
       "llvm.donothing with attributes that can make it undefined"},
      {"load i8, ptr @prefixed", "the address of @prefixed, which has prefix data"},
      {"fpext float 1.0 to fp128", "the type fp128"},
      {"freeze i20000 1", "an integer past the limit of 16384 bits"},
      {"freeze [5000 x i1] poison", "a value past the limit of 4096 lanes"},
      {"fadd float 1.0, 1.0, !fpmath !{float 2.5}", "the metadata !fpmath"},
      {"call ptr @llvm.invariant.start.p0(i64 1, ptr null)", "llvm.invariant.start"},
      {"call void @twice()", "the attribute returns_twice, in @twice"},
      {"call void @plain() strictfp", "the attribute strictfp"},
      {"call void @plain() \"no-nans-fp-math\"=\"true\"", "the attribute \"no-nans-fp-math\""},
      {"call void @plain() [\"deopt\"()]", "the operand bundle \"deopt\""},
      {"load i8, ptr @shared", "externally_initialized, in @shared"},
      {"load i8, ptr @other", "the alias @other, which the linker may replace"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *text = arena_format(
        test_arena,
        "@shared = externally_initialized global i8 0\n@other = weak alias i8, ptr @shared\n"
        "!0 = distinct !{}\n!1 = !{!{!\"root\"}, i64 1, !\"char\"}\n"
        "!2 = distinct !{!2, !{!\"llvm.loop.parallel_accesses\", !0}}\n"
        "define void @prefixed() prefix i8 1 {\n ret void\n}\n"
        "declare void @twice() returns_twice\ndeclare void @plain()\n"
        "define void @f(ptr %%p) {\n call i8 @llvm.ctpop.i8(i8 1)\n %s\n ret void\n}\n"
        "define i8 @g() noinline \"frame-pointer\"=\"all\" {\n"
        " %%r = call i8 @llvm.ctpop.i8(i8 3), !mine !{}, !annotation !{!\"a\"}\n ret i8 %%r\n}",
        cases[i].body);
    const Module *module = parsed(LANGUAGE_LLVM, reprinted(text));
    if (!module_function(module, "f")->unsupported)
      fail_msg("%s was read", cases[i].body);
    assert_string_equal(module_function(module, "f")->unsupported, cases[i].name);
    assert_null(module_function(module, "g")->unsupported);
  }
}

static ReadError error_of(const char *text) {
  ReadError error;
  assert_null(read_llvm(test_arena, text, strlen(text), &error));
  return error;
}

TEST(errors_say_where_and_why) {
  ReadError error = error_of("define i8 @f() {\n  ret i8 %x\n}");
  assert_true(error.fault == READ_SYNTAX && error.line == 2 && error.column == 10);
  assert_string_equal(error.message, "use of undefined value '%x'");

  error = error_of("define i8 @f() {\n %x = add i8 %x, 1\n ret i8 %x\n}\n"
                   "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}");
  assert_int_equal(error.fault, READ_INVALID);
  assert_contains(error.message, "Only PHI nodes may reference their own value");

  error = error_of("declare void @d()\ndefine void @sound() {\n ret void\n}\n"
                   "define i8 @f() {\n %x = add i8 %x, 1\n ret i8 %x\n}\n"
                   "define i8 @g() {\n %y = add i8 %y, 1\n ret i8 %y\n}\n");
  assert_int_equal(error.line, 5);
  assert_contains(error.message, "%x = add");
  assert_null(strstr(error.message, "%y"));

  error = error_of(
      "; ModuleID = 'a'\ndefine i8 @f(i8 %x) {\n %r = add newflag i8 %x, 1\n ret i8 %r\n}");
  assert_int_equal(error.fault, READ_VERSION);
  assert_contains(error.message, "--llvm");

  char *deep = memset(arena_alloc(test_arena, 100 * (size_t)LIMIT_NESTING + 1), '{',
                      100 * (size_t)LIMIT_NESTING);
  assert_int_equal(error_of(deep).fault, READ_LIMIT);
}

TEST(a_type_that_doubles_at_each_level_is_refused) {
  const char *text = "%t0 = type { i8 }\n";
  for (int level = 1; level <= 20; level++)
    text = arena_format(test_arena, "%s%%t%d = type { %%t%d, %%t%d }\n", text, level, level - 1,
                        level - 1);
  text = arena_format(test_arena, "%sdefine void @f() {\n alloca %%t20\n ret void\n}", text);
  assert_contains(parsed(LANGUAGE_LLVM, text)->functions.items[0]->unsupported, "past the limit");
}

TEST(a_triple_implies_the_layout_that_opt_gives_it) {
  const char *text = "target triple = \"powerpc-unknown-linux\"\n";
  assert_string_equal(parsed(LANGUAGE_LLVM, text)->data_layout,
                      parsed(LANGUAGE_LLVM, shell(text, "opt-22 -S").out)->data_layout);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_opt_reads_what_is_printed),
      cmocka_unit_test(constants_and_attributes_survive),
      cmocka_unit_test(effects_and_their_attributes_survive),
      cmocka_unit_test(effects_stay_valid_as_they_are_reduced),
      cmocka_unit_test(what_has_no_semantics_spreads_no_further_than_it_must),
      cmocka_unit_test(no_builtin_is_said_of_the_calls_that_it_names),
      cmocka_unit_test(newer_flags_survive),
      cmocka_unit_test(bitcode_reads_as_its_text_does),
      cmocka_unit_test(numbers_are_those_of_the_file),
      cmocka_unit_test(two_edges_with_different_arguments_become_a_phi),
      cmocka_unit_test(what_has_no_semantics_is_named_and_kept),
      cmocka_unit_test(errors_say_where_and_why),
      cmocka_unit_test(a_type_that_doubles_at_each_level_is_refused),
      cmocka_unit_test(a_triple_implies_the_layout_that_opt_gives_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
