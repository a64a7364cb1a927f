// A pipeline is checked pass by pass.
#include "tests/support/check_command.h"

// sroa takes out the memory, and then instcombine makes a shift, which faulty-opt gets wrong.
#define DOUBLES(heading)                                                                           \
  "define " heading "(i8 noundef %x) {\n  %p = alloca i8\n  store i8 %x, ptr %p\n"                 \
  "  %v = load i8, ptr %p\n  %r = add i8 %v, %v\n  ret i8 %r\n}\n"
#define CALLS_HELPER FUNCTION("f", "call i8 @helper(i8 %x)")

static const char *members(const char *format) {
  return shell(NULL, "jq -j '\"%s;\"' $SCRATCH/json", format).out;
}

TEST(each_pass_that_changes_a_function_has_a_verdict) {
  static const char *const tools[] = {"opt-22", "opt-19 -S", "opt-16"};
  for (size_t i = 0; i < COUNT_OF(tools); i++) {
    Finished run = assert_checked(
        DOUBLES("i8 @f") FUNCTION("same", "xor i8 %x, 3"),
        arena_format(test_arena, "- --each-pass --with '%s -passes=sroa,dce,instcombine'",
                     tools[i]),
        0, "f:proved f:proved same:proved ");
    assert_string_equal(members("\\(.pass) \\(.step)/\\(.steps)"),
                        "SROAPass 1/2;InstCombinePass 2/2;null null/null;");
    assert_contains(run.err, "All                   2       2     100%");
  }
  assert_contains(assert_checked(three_functions, "- --each-pass --with cat", 2, "").err,
                  "one opt");
}

TEST(a_fault_is_shown_with_the_pair_of_its_step) {
  assert_checked(DOUBLES("i8 @f"), "- --with 'faulty-opt -passes=sroa,instcombine'", 1, "f:wrong ");
  assert_string_equal(members("\\(.pass)"), "InstCombinePass;");
  const char *text =
      shell(DOUBLES("i8 @f"),
            "$FOLDCHECK check - --with 'tests/cli/faulty-opt -passes=sroa,instcombine'")
          .out;
  assert_contains(text, "(InstCombinePass, step 2 of 2)");
  assert_lacks(text, "alloca");
}

TEST(a_change_after_the_last_pass_is_a_step_too) {
  write_scratch("late-opt", "#!/bin/sh\nopt-22 -S \"$@\" | sed 's/= shl /= lshr /'\n");
  shell(NULL, "chmod +x $SCRATCH/late-opt");
  assert_checked(DOUBLES("i8 @f"), "- --each-pass --with 'late-opt -passes=sroa,instcombine'", 1,
                 "f:proved f:proved f:wrong ");
  assert_contains(members("\\(.pass)"), "between passes;");
}

TEST(a_caller_is_not_proved_over_a_fault_in_what_it_takes_in) {
  static const char module[] = CALLS_HELPER DOUBLES("internal i8 @helper");
  assert_checked(
      module,
      "- --each-pass --with 'faulty-opt -passes=\"function(sroa,instcombine),cgscc(inline)\"'", 1,
      "f:proved helper:proved helper:wrong ");
  assert_checked(module,
                 "- --each-pass --baseline 'opt-22 -passes=inline' --with 'faulty-opt "
                 "-passes=\"function(sroa,instcombine),cgscc(inline)\"'",
                 1, "f:proved helper:proved helper:wrong ");
  write_scratch("clang", "#!/bin/bash\ncase $* in *version*) echo clang version ;; "
                         "*disable-llvm-passes*) cat module.ll ;;\n"
                         "*) faulty-opt -passes='function(sroa,instcombine),cgscc(inline)' $(grep "
                         "-o -e '-print[^ ]*' <<<\"$*\") ;; esac\n");
  write_scratch("module.ll", module);
  shell(NULL, "cd $SCRATCH; chmod +x clang; touch a.c");
  assert_checked(NULL, "a.c --with ./clang", 1, "f:unknown helper:wrong ");
  assert_string_equal(members("\\(.why)"), "callee;null;");
}

TEST(a_convention_that_a_local_function_shares_with_all_its_calls_is_no_change) {
  static const char module[] = CALLS_HELPER DOUBLES("internal i8 @helper");
  assert_checked(module, "- --each-pass --with 'opt-22 -passes=globalopt'", 0,
                 "f:proved helper:proved ");
  assert_string_equal(members("\\(.pass)"), "null;null;");
  write_scratch("half-opt", "#!/bin/bash\nopt-22 -S \"$@\" 2> >(sed 's/call fastcc/call/' >&2) |"
                            " sed 's/call fastcc/call/'\nwait\n");
  shell(NULL, "chmod +x $SCRATCH/half-opt");
  assert_contains(check(module, "- --each-pass --with 'half-opt -passes=globalopt'").out,
                  "f:wrong");
}

TEST(a_check_of_overlap_is_proved_only_if_it_covers_the_arrays) {
  write_scratch("add.c",
                "void add(int *a, int *b, int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }");
  shell(NULL, "cd $SCRATCH; clang-22 -O2 -fno-vectorize -fno-unroll-loops -S -emit-llvm -o - add.c "
              "| sed -E 's/, !llvm.loop ![0-9]+//' >add.ll; "
              "opt-22 -S -passes=loop-vectorize -force-vector-width=2 -force-vector-interleave=1 "
              "add.ll >right.ll; "
              "sed -E 's/(= shl .*), 2$/\\1, 1/' right.ll >short.ll");
  assert_checked(NULL, "add.ll right.ll --timeout 60", 0, "add:proved ");
  assert_checked(NULL, "add.ll short.ll --timeout 60", 1, "add:wrong ");
}

TEST(a_step_that_the_baseline_gets_wrong_too_is_no_new_fault) {
  static const char two_folds[] = "define i8 @f(i8 noundef %x) {\n  %a = add i8 %x, %x\n  %dead = "
                                  "mul i8 %a, 3\n  %r = xor i8 %a, 1\n  ret i8 %r\n}\n";
  assert_checked(
      two_folds,
      "- --each-pass --with 'faulty-opt -passes=dce,instcombine' --baseline 'opt-22 -passes=dce'",
      1, "f:proved f:wrong ");
  assert_checked(two_folds,
                 "- --each-pass --with 'faulty-opt -passes=dce,instcombine' --baseline 'faulty-opt "
                 "-passes=function-attrs,instcombine'",
                 0, "f:proved ");
}

TEST(mlir_passes_are_steps_too) {
  static const char chain[] = "func.func @f(%x: i32) -> i32 {\n  %four = spirv.Constant 4 : i32\n  "
                              "%large = spirv.Constant 32 : i32\n"
                              "  %dead = spirv.IAdd %x, %x : i32\n  %a = spirv.UMod %x, %four : "
                              "i32\n  %b = spirv.UMod %a, %large : i32\n  return %b : i32\n}\n";
  assert_checked(chain, "- --with 'mlir-opt-19 --cse --canonicalize'", 1, "f:wrong ");
  assert_string_equal(members("\\(.pass) \\(.step)"), "canonicalize 2;");
}

// Each of these needs care when a function is cut out of its module as text.
TEST(slices_keep_all_that_a_function_names) {
  static const char module[] =
      "%\"a b\" = type { i8, %inner }\n%inner = type { i8 }\n$\"odd; name\" = comdat any\n"
      "@text = private constant [3 x i8] c\"@;!\"\n@subject = internal global %\"a b\" "
      "zeroinitializer\n"
      "define linkonce_odr void @\"odd; name\"(ptr %p) #0 section \"s\" comdat align 4 {\n  %v = "
      "fadd x86_fp80 undef, undef\n"
      "  call void asm \"nop\", \"\"()\n  ret void\n}\n"
      "define i8 @\"f\\22\"(ptr noundef %p) {\n  %v = load i8, ptr getelementptr (%\"a b\", ptr "
      "@subject, i32 0, i32 1), !range !0\n"
      "  call void @\"odd; name\"(ptr @text)\n  %r = add i8 %v, 0\n  ret i8 %r\n}\nattributes #0 = "
      "{ nounwind }\n!0 = !{i8 0, i8 9}\n";
  assert_checked(module, "- --each-pass --function 'f\"' --with 'opt-22 -passes=instsimplify'", 0,
                 "f\":proved ");
}

TEST(a_large_module_is_printed_through_files_that_do_not_stay) {
  shell(DOUBLES("i8 @f"), "cd $SCRATCH; mkdir temporary; { cat; seq 3000 | sed 's/.*/declare void "
                          "@unused&()/'; } >large.ll");
  Finished run =
      shell(NULL, "cd $SCRATCH; TMPDIR=$PWD/temporary $FOLDCHECK check large.ll --each-pass --with "
                  "'opt-22 -passes=sroa,instcombine'; rmdir temporary");
  assert_contains(
      run.out,
      "proved (SROAPass, step 1 of 2)\nlarge.ll: f: proved (InstCombinePass, step 2 of 2)\n");
  assert_int_equal(run.status, 0);
}

#define PASSES_ONE                                                                                 \
  FUNCTION("f", "call i8 @middle(i8 %x)")                                                          \
  "define internal i8 @middle(i8 noundef %x) {\n  %r = call i8 @shift(i8 %x, i8 1)\n  ret i8 "     \
  "%r\n}\n"                                                                                        \
  "define internal i8 @shift(i8 noundef %x, i8 noundef %n) {\n  %r = shl i8 %x, %n\n  ret i8 "     \
  "%r\n}\n"

TEST(a_local_function_that_is_fitted_to_its_callers_is_judged_by_them) {
  assert_checked(PASSES_ONE, "- --each-pass --function shift --with 'opt-22 -passes=ipsccp'", 0,
                 "shift:proved ");
  assert_contains(members("\\(.assumes)"), "called only as its module calls it");
  assert_checked(PASSES_ONE, "- --each-pass --function shift --with 'faulty-opt -passes=ipsccp'", 1,
                 "shift:wrong ");
}

TEST(a_pass_that_deletes_its_loop_is_named) {
  static const char loop[] =
      "define i8 @f(i8 noundef %x) {\ne:\n  br label %l\nl:\n  %i = phi i8 [0, %e], [%n, %l]\n  %n "
      "= add i8 %i, 1\n"
      "  %c = icmp eq i8 %n, 3\n  br i1 %c, label %o, label %l\no:\n  ret i8 %x\n}\n";
  assert_checked(loop, "- --each-pass --with 'opt-22 -passes=loop-deletion'", 0, "f:proved ");
  assert_string_equal(members("\\(.pass)"), "LoopDeletionPass;");
}

// It is opt-22, but that from the first run of the pass on, sed edits all that it prints.
static void install_edited_opt(const char *pass, const char *edit) {
  write_scratch("edited-opt", arena_format(test_arena,
                                           "#!/bin/sh\n{ opt-22 -S \"$@\" 2>&1 >&3 | sed '/Dump "
                                           "After.*%s/,$ {%s}' >&2; } 3>&1 | sed '%s'\n",
                                           pass, edit, edit));
  shell(NULL, "chmod +x $SCRATCH/edited-opt");
}

#define READS(global)                                                                              \
  "define i8 @f(i8 noundef %x) {\n  %dead = mul i8 %x, 3\n  %r = load i8, ptr " global             \
  "\n  ret i8 %r\n}\n"

TEST(a_variable_is_not_taken_for_a_constant_by_its_name) {
  install_edited_opt("DCEPass", "s/ret i8 %r/ret i8 0/");
  assert_checked(
      "@constant = internal global i8 0\n"
      "define void @set() {\n  store i8 1, ptr @constant\n  ret void\n}\n" READS("@constant"),
      "- --each-pass --with 'edited-opt -passes=dce'", 1, "set:proved f:wrong ");
}

TEST(only_declarations_are_taken_on_trust) {
  install_edited_opt("InferFunctionAttrsPass", "s/constant i8 1/constant i8 2/");
  assert_checked("@table = internal constant i8 1\ndeclare i64 @strlen(ptr)\n" READS("@table"),
                 "- --each-pass --with 'edited-opt -passes=inferattrs,dce'", 1,
                 "f:wrong f:proved ");
}

TEST(the_source_has_the_alignments_that_the_tool_gave_it) {
#define LOADS(align)                                                                               \
  "define i64 @f(ptr %p) {\n  %v = load i64, ptr %p" align                                         \
  "\n  %dead = add i64 %v, 1\n  ret i64 %v\n}\n"
  assert_checked(LOADS(""), "- --each-pass --with 'opt-22 -mtriple=x86_64-linux -passes=dce'", 0,
                 "f:proved ");
  install_edited_opt("DCEPass", "s/align 4/align 8/");
  static const char cached[] =
      "- --cache cache --with 'edited-opt -mtriple=x86_64-linux -passes=dce'";
  assert_checked(LOADS(""), cached, 0, "f:proved ");
  assert_checked(LOADS(", align 4"), cached, 1, "f:wrong ");
}

TEST(what_the_command_prints_by_itself_is_no_step) {
  assert_checked(DOUBLES("i8 @f"),
                 "- --each-pass --with 'opt-22 -passes=sroa,instcombine -print-changed'", 0,
                 "f:proved f:proved ");
}

TEST(a_pass_on_a_callee_may_change_a_caller_that_is_then_inlined) {
  static const char module[] = CALLS_HELPER
      "define internal i8 @helper(i8 noundef %x) {\n  %p = alloca i8\n  store i8 %x, ptr %p\n"
      "  %r = call i8 @reader(ptr %p)\n  ret i8 %r\n}\n"
      "define internal i8 @reader(ptr %p) noinline {\n  %r = load i8, ptr %p\n  ret i8 %r\n}\n";
  install_edited_opt("ArgumentPromotionPass", "s/store i8 %x/store i8 0/");
  assert_contains(
      check(module,
            "- --each-pass --with 'edited-opt -passes=\"cgscc(argpromotion),cgscc(inline)\"'")
          .out,
      "helper:wrong");
}

TEST(a_callee_that_is_deleted_has_its_steps_checked) {
  static const char module[] =
      "@out = global i8 0\n"
      "define void @f(i8 noundef %x) {\n  call void @helper(i8 %x)\n  ret void\n}\n"
      "define internal void @helper(i8 noundef %x) {\n  store i8 %x, ptr @out\n  ret void\n}\n";
  // Its first pass drops the store, so that the others rightly drop the call and the callee.
  write_scratch("lossy-opt", "#!/bin/sh\nsed 's/ptr @out/ptr %slot/; /^define internal/a %slot = "
                             "alloca i8' | opt-22 -S \"$@\"\n");
  shell(NULL, "chmod +x $SCRATCH/lossy-opt");
  assert_contains(check(module,
                        "- --each-pass --baseline 'opt-22 -passes=inline' --with 'lossy-opt "
                        "-passes=\"function(sroa),cgscc(function-attrs),function(dce),globaldce\"'")
                      .out,
                  "helper:wrong");
}

TEST(a_caller_is_not_proved_over_steps_that_were_not_shown) {
  static const char module[] = CALLS_HELPER DOUBLES("internal i8 @helper");
  write_scratch("tiring-opt",
                "#!/bin/bash\ncase $* in *print-before*) mkdir printed || exit ;; esac\n"
                "faulty-opt -passes='function(sroa,instcombine),cgscc(inline)' $(grep -o -e "
                "'-print[^ ]*' <<<\"$*\")\n");
  write_scratch("clang", "#!/bin/bash\ncase $* in *version*) echo clang version ;; "
                         "*disable-llvm-passes*) cat module.ll ;; *) tiring-opt \"$@\" ;; esac\n");
  write_scratch("module.ll", module);
  shell(NULL, "cd $SCRATCH; chmod +x clang tiring-opt; touch a.c");
  assert_checked(NULL, "a.c --with ./clang --function f", 3, "f:unknown ");
  shell(NULL, "rmdir $SCRATCH/printed");
  assert_checked(module, "- --each-pass --with tiring-opt --baseline 'opt-22 -passes=inline'", 3,
                 "f:proved helper:unknown ");
}

TEST(a_known_fault_of_one_step_hides_no_other) {
  static const char arguments[] = "- --with 'edited-opt -passes=sroa,instcombine' --known known";
  install_edited_opt("SROAPass", "s/add i8 %x, %x/add i8 %x, 7/; s/shl i8 %x, 1/shl i8 %x, 2/");
  write_scratch("known", "");
  for (int known = 0; known <= 2; known++) {
    assert_checked(DOUBLES("i8 @f"), arguments, known < 2, "f:wrong ");
    shell(NULL, "cat $SCRATCH/json >>$SCRATCH/known");
  }
}

TEST(each_step_says_what_its_chain_takes_on_trust) {
  assert_checked("declare i64 @strlen(ptr)\ndefine i64 @f(ptr %p) {\n  %r = call i64 @strlen(ptr "
                 "%p)\n  %dead = add i64 %r, 1\n  ret i64 %r\n}\n",
                 "- --each-pass --with 'opt-22 -passes=inferattrs,dce'", 0, "f:proved ");
  assert_contains(members("\\(.assumes)"), "library functions have the attributes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_pass_that_changes_a_function_has_a_verdict),
      cmocka_unit_test(a_fault_is_shown_with_the_pair_of_its_step),
      cmocka_unit_test(a_change_after_the_last_pass_is_a_step_too),
      cmocka_unit_test(a_caller_is_not_proved_over_a_fault_in_what_it_takes_in),
      cmocka_unit_test(a_step_that_the_baseline_gets_wrong_too_is_no_new_fault),
      cmocka_unit_test(a_convention_that_a_local_function_shares_with_all_its_calls_is_no_change),
      cmocka_unit_test(a_check_of_overlap_is_proved_only_if_it_covers_the_arrays),
      cmocka_unit_test(mlir_passes_are_steps_too),
      cmocka_unit_test(slices_keep_all_that_a_function_names),
      cmocka_unit_test(a_large_module_is_printed_through_files_that_do_not_stay),
      cmocka_unit_test(a_local_function_that_is_fitted_to_its_callers_is_judged_by_them),
      cmocka_unit_test(a_pass_that_deletes_its_loop_is_named),
      cmocka_unit_test(a_variable_is_not_taken_for_a_constant_by_its_name),
      cmocka_unit_test(only_declarations_are_taken_on_trust),
      cmocka_unit_test(the_source_has_the_alignments_that_the_tool_gave_it),
      cmocka_unit_test(what_the_command_prints_by_itself_is_no_step),
      cmocka_unit_test(a_pass_on_a_callee_may_change_a_caller_that_is_then_inlined),
      cmocka_unit_test(a_callee_that_is_deleted_has_its_steps_checked),
      cmocka_unit_test(a_caller_is_not_proved_over_steps_that_were_not_shown),
      cmocka_unit_test(a_known_fault_of_one_step_hides_no_other),
      cmocka_unit_test(each_step_says_what_its_chain_takes_on_trust),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
