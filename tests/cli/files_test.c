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
  assert_checked(NULL, "pairs", 1, "f:wrong src:proved a:unsupported b:unsupported c:unsupported ");
  assert_contains(file_text(scratch_path("json")), "\"why\": \"no-partner\"");
  shell(NULL, "cd $SCRATCH/pairs; ln -s . cycle; rm a.* lone.ll");
  assert_checked(NULL, "pairs", 0, "src:proved ");
}

TEST(odd_names_stay_text) {
  write_scratch("it's $(\xff) <&>.ll", FUNCTION("\"\\FF\\22\\1B\xc3\xa9\"", "add i8 %x, 1"));
  assert_checked(NULL, "it*.ll --with cat --junit odd.xml", 0, "\\FF\"\033\xc3\xa9:proved ");
  assert_contains(file_text(scratch_path("odd.xml")),
                  "name=\"\\FF&#34;\\1B\xc3\xa9\" classname=\"it's $(\\FF) &#60;&#38;&#62;.ll\"");
  assert_lacks(shell(NULL, "$FOLDCHECK check $SCRATCH/it*.ll --with cat").out, "\033");
}

TEST(input_past_a_limit_is_refused_by_name) {
  shell(NULL, "truncate -s 3G $SCRATCH/huge.ll");
  assert_contains(assert_checked(NULL, "huge.ll", 2, "").err, "limit of 256 MiB");
}

TEST(a_directive_excuses_only_the_function_that_it_aims_at) {
  static const char elsewhere[] =
      "// expected-error @below {{no}}\n" MLIR_FUNCTION("a", "arith.muli")
          MLIR_FUNCTION("b", "arith.muli") MLIR_FUNCTION("c", "arith.addi");
  assert_checked(elsewhere, "- --with 'mock-tool refuse muli'", 3, "b:unsupported c:proved ");
  assert_checked("// expected-error @+1 {{no}}\n" MLIR_FUNCTION("a", "arith.addi")
                     MLIR_FUNCTION("b", "arith.addi %y,"),
                 "- --with cat", 2, "a:proved ");
  assert_checked("; expected-error {{no}}\n" FUNCTION("a", "add i8 %x")
                     FUNCTION("b", "add i8 %x, 1"),
                 "- --with cat", 2, "b:proved ");
}

TEST(no_control_character_reaches_the_terminal) {
  static const char tool[] =
      "'if grep -q add; then printf \"error: \\033]0;\\302\\233\\233\\r\" >&2; ";
  const char *const endings[] = {"kill -s ABRT $$", "exit 1"};
  for (size_t i = 0; i < 2 * COUNT_OF(endings); i++) {
    const char *shown =
        shell(FUNCTION("a", "add i8 %x, 1"), "$FOLDCHECK check - --with %s%s; fi' %s 2>&1", tool,
              endings[i / 2], i % 2 ? "--json" : "")
            .out;
    assert_contains(shown, "]0;");
    assert_null(strpbrk(shown, "\033\233\r"));
  }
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
      cmocka_unit_test(input_past_a_limit_is_refused_by_name),
      cmocka_unit_test(a_directive_excuses_only_the_function_that_it_aims_at),
      cmocka_unit_test(no_control_character_reaches_the_terminal),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
