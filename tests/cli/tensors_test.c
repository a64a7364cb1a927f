// Tensors, buffers and placeholders, as a user meets them.
#include "tests/support/shell.h"
#include "tests/support/test.h"

// The file is named after the verdict that each of its pairs must have.
static void assert_all(const char *verdict) {
  Finished run =
      shell(NULL, "$FOLDCHECK check --json --jobs 1 --timeout 60 corpus/tensors/%s.mlir", verdict);
  assert_contains(run.out, "\"verdict\"");
  assert_string_equal(
      shell(run.out, "jq -c 'select(.verdict and .verdict != \"%s\") | [.name, .verdict, .reason]'",
            verdict)
          .out,
      "");
}

TEST(right_pairs_are_proved) { assert_all("proved"); }
TEST(damaged_pairs_are_wrong) { assert_all("wrong"); }
TEST(what_is_followed_only_so_far_is_bounded) { assert_all("bounded"); }
TEST(what_hangs_on_an_unclear_point_is_unknown) { assert_all("unknown"); }

TEST(meanings_agree_with_mlir_runner) {
  Finished run = shell(NULL, "tests/oracle/tensors/execute");
  if (run.status)
    fail_msg("%s%s", run.out, run.err);
}

TEST(a_large_matmul_is_proved_from_fusion_to_loops) {
  Finished run = shell(NULL, "TIMEOUT=60 tests/oracle/tensors/pipeline matmul 1024 '32, 32, 32'");
  assert_string_equal(shell(run.out, "cut -f3,5").out,
                      "fusion\tproved\ntiling\tproved\nbufferization\tproved\nloops\tproved\n");
}

TEST(a_counterexample_has_the_least_size_that_shows_it) {
  static const char function[] = "func.func @%s(%%t: tensor<?xi8>) -> i1 {\n"
                                 "%%z = arith.constant 0 : index\n"
                                 "%%n = tensor.dim %%t, %%z : tensor<?xi8>\n"
                                 "%%k = arith.constant %s : index\n"
                                 "%%r = arith.cmpi ult, %%n, %%k : index\nreturn %%r : i1 }\n";
  const char *pair =
      arena_format(test_arena, "%s%s", arena_format(test_arena, function, "src", "3"),
                   arena_format(test_arena, function, "tgt", "-1"));
  assert_contains(shell(NULL, "$FOLDCHECK check %s", write_scratch("sizes.mlir", pair)).out,
                  "%t = [0,0,0]\n");
}

TEST(a_proof_says_so_if_elements_share_what_is_left_open) {
  const char *file =
      write_scratch("shared.mlir", "func.func @src(%x: f32) -> tensor<2xf32> {\n"
                                   "%n = arith.negf %x fastmath<nsz> : f32\n"
                                   "%r = tensor.splat %n : tensor<2xf32>\n"
                                   "return %r : tensor<2xf32> }\n"
                                   "func.func @tgt(%x: f32) -> tensor<2xf32> {\n"
                                   "%t = tensor.splat %x : tensor<2xf32>\n"
                                   "%r = arith.negf %t fastmath<nsz> : tensor<2xf32>\n"
                                   "return %r : tensor<2xf32> }\n");
  assert_contains(shell(NULL, "$FOLDCHECK check %s", file).out, "may differ between the elements");
}

TEST(a_loop_that_is_read_only_in_part_is_unsupported) {
  const char *file = write_scratch("part.mlir", "func.func @f(%m: memref<4xi8>) {\n"
                                                "affine.for %i = 0 to 2 {\n"
                                                "%x = affine.load %m[%i] : memref<4xi8>\n"
                                                "memref.prefetch %m[%i], read, locality<3>, data\n"
                                                ": memref<4xi8> }\nreturn }\n");
  assert_contains(
      shell(NULL, "echo 'func.func @f(%%m: memref<4xi8>) { return }' | $FOLDCHECK check - %s", file)
          .out,
      "unsupported: the operation memref.prefetch");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(right_pairs_are_proved),
      cmocka_unit_test(damaged_pairs_are_wrong),
      cmocka_unit_test(what_is_followed_only_so_far_is_bounded),
      cmocka_unit_test(what_hangs_on_an_unclear_point_is_unknown),
      cmocka_unit_test(a_counterexample_has_the_least_size_that_shows_it),
      cmocka_unit_test(a_proof_says_so_if_elements_share_what_is_left_open),
      cmocka_unit_test(a_loop_that_is_read_only_in_part_is_unsupported),
      cmocka_unit_test(meanings_agree_with_mlir_runner),
      cmocka_unit_test(a_large_matmul_is_proved_from_fusion_to_loops)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
