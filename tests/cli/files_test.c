// Test files as they are written, and files as people save them.
#include "tests/support/check_command.h"

TEST(a_bad_chunk_is_placed_in_its_file_and_hides_no_other) {
  shell(NULL, "mkdir -p $SCRATCH/folder/deeper");
  write_scratch("folder/notes.txt", "not IR");
  write_scratch("folder/a.mlir",
                MLIR_FUNCTION("a", "arith.addi") "// -----\n"
                                                 "?\n// -----\n" MLIR_FUNCTION("c", "arith.muli"));
  write_scratch("folder/deeper/b.ll", "\xEF\xBB\xBF"
                                      "define i8 @d(i8 noundef %x) {\r\n\tret i8 %x\r\n}");
  Finished run =
      assert_checked(NULL, "folder --with cat --jobs 2", 2, "a:proved c:proved d:proved ");
  assert_contains(run.err, "folder/a.mlir:6:1: ");
}

TEST(a_bad_function_hides_only_its_callers) {
  static const char llvm[] = FUNCTION("a", "add i8 %x, 1") FUNCTION("bad", "add i8 %x")
      FUNCTION("caller", "call i8 @bad(i8 %x)") "define void @open() {\n  ret void\n" FUNCTION(
          "z", "mul i8 %x, 3");
  assert_contains(assert_checked(llvm, "- --with cat", 2, "a:proved z:proved ").err,
                  "<stdin>:7:3: ");
  static const char mlir[] =
      "module {\n" MLIR_FUNCTION("a", "mine.custom") MLIR_FUNCTION("b", "arith.addi") "}\n";
  assert_contains(assert_checked(mlir, "- --with cat", 2, "b:proved ").err, "generic");
}

TEST(an_expected_error_is_no_error) {
  static const char chunks[] = "// expected-error @+2 {{unknown}}\n" MLIR_FUNCTION(
      "a", "arith.nope") "// -----\n"
                         "// expected-error @+2 {{failed to legalize}}\n" MLIR_FUNCTION(
                             "b", "arith.muli") "// -----\n" MLIR_FUNCTION("c", "arith.addi");
  Finished run = assert_checked(chunks, "- --with 'mock-tool refuse muli'", 0, "c:proved ");
  assert_contains(run.err, "<stdin>:3: passed over");
}

TEST(syntax_that_only_the_tool_knows_is_read_through_it) {
  write_scratch(
      "my-opt",
      "#!/bin/sh\ncase $* in *generic*) sed s/mine.twice/arith.addi/ ;; *) cat ;; esac\n");
  shell(NULL, "chmod +x $SCRATCH/my-opt");
  assert_checked(MLIR_FUNCTION("f", "mine.twice"), "- --with 'my-opt --my-pass'", 0, "f:proved ");
}

TEST(bitcode_and_bytecode_are_read_whatever_their_names) {
  shell(FUNCTION("a", "add i8 %x, %x"), "opt-22 >$SCRATCH/bitcode");
  shell(MLIR_FUNCTION("a", "arith.addi"), "mlir-opt-22 --emit-bytecode >$SCRATCH/bytecode.ll");
  assert_checked(NULL, "bytecode.ll bytecode.ll", 0, "a:proved ");
  assert_checked(NULL, "bitcode - <bitcode", 0, "a:proved ");
}

TEST(a_folder_pairs_sources_with_targets_by_name) {
  shell(NULL, "mkdir $SCRATCH/pairs");
  write_scratch("pairs/a.src.ll", FUNCTION("f", "add i8 %x, %x"));
  write_scratch("pairs/a.tgt.ll", FUNCTION("f", "shl i8 %x, 2"));
  write_scratch("pairs/both.ll", FUNCTION("src", "add i8 %x, %x") FUNCTION("tgt", "shl i8 %x, 1"));
  write_scratch("pairs/lone.ll", three_functions);
  assert_contains(assert_checked(NULL, "pairs", 1, "f:wrong src:proved ").err, "lone.ll: no @src");
}

TEST(odd_names_stay_text) {
  write_scratch("it's $(\xff) <&>.ll", FUNCTION("\"\\FF\\22\\1B\xc3\xa9\"", "add i8 %x, 1"));
  assert_checked(NULL, "it*.ll --with cat --junit odd.xml", 0, "\\FF\"\033\xc3\xa9:proved ");
  assert_contains(file_text(scratch_path("odd.xml")),
                  "name=\"\\FF&#34;\\1B\xc3\xa9\" classname=\"it's $(\\FF) &#60;&#38;&#62;.ll\"");
  assert_lacks(shell(NULL, "$FOLDCHECK check $SCRATCH/it*.ll --with cat").out, "\033");
}

TEST(run_lines_give_their_opt_stages_and_nothing_else) {
  write_scratch(
      "lit.ll",
      "; RUN: opt-22 < %s -instsimplify -domtree -dce -disable-output 2>&1 \\\n"
      "; RUN:   | FileCheck %s\n"
      "; RUN: llvm-as < %s | opt-22 -passes='function(dce)' | opt-22 -S -o %t && touch ran\n"
      "; RUN: touch ran %s\n"
      "; RUN: not opt-22 %s\n"
      "; RUN: opt-22 %s -passes=dce '-pass-remarks=$(touch ran)'; touch ran\n" FUNCTION(
          "a", "add i8 %x, 0"));
  Finished run = assert_checked(NULL, "lit.ll --lit", 0, "a:proved a:proved a:proved ");
  assert_contains(run.err, "passed over `RUN: touch ran %s`");
  assert_string_equal(shell(NULL, "cd $SCRATCH; test ! -e ran && jq -r .with json").out,
                      "opt-22 -passes=instsimplify,dce\n"
                      "opt-22 '-passes=function(dce)' | opt-22 -S\n"
                      "opt-22 -passes=dce '-pass-remarks=$(touch ran)'\n");
  assert_checked(
      "// RUN: mlir-opt %s -split-input-file -verify-diagnostics -cse | FileCheck "
      "%s\n" MLIR_FUNCTION("a", "arith.addi") "// -----\n" MLIR_FUNCTION("a", "arith.muli"),
      "- --lit", 0, "a:proved a:proved ");
}

TEST(input_past_a_limit_is_refused_by_name) {
  shell(NULL, "truncate -s 3G $SCRATCH/huge.ll");
  assert_contains(assert_checked(NULL, "huge.ll", 2, "").err, "limit of 256 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bad_chunk_is_placed_in_its_file_and_hides_no_other),
      cmocka_unit_test(a_bad_function_hides_only_its_callers),
      cmocka_unit_test(an_expected_error_is_no_error),
      cmocka_unit_test(syntax_that_only_the_tool_knows_is_read_through_it),
      cmocka_unit_test(bitcode_and_bytecode_are_read_whatever_their_names),
      cmocka_unit_test(a_folder_pairs_sources_with_targets_by_name),
      cmocka_unit_test(odd_names_stay_text),
      cmocka_unit_test(run_lines_give_their_opt_stages_and_nothing_else),
      cmocka_unit_test(input_past_a_limit_is_refused_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
