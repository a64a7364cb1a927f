// Pairs that only alignment or concrete runs can decide, and what a verdict says beside itself.
#include "oracle/support/random.h"
#include "oracle/support/text.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

#include <string.h>

// Loads, stores and calls in a row. `middle` is the operation of the one halfway.
static void print_line(FILE *out, const char *name, uint32_t count, const char *middle) {
  Random random = {1};
  fprintf(out, "define i32 @%s(ptr %%p, ptr %%q, i32 %%c0) {\n", name);
  for (uint32_t i = 1; i <= count; i++) {
    for (const char *place = "ab"; *place; place++)
      fprintf(out, "%%%c%u = getelementptr inbounds i32, ptr %%%c, i64 %u\n", *place, i,
              "pq"[random_below(&random, 2)], random_below(&random, 50));
    fprintf(out, "%%l%u = load i32, ptr %%a%u\n", i, i);
    fprintf(out, "%%s%u = %s i32 %%l%u, %%c%u\n", i, i == count / 2 ? middle : "add nsw", i, i - 1);
    fprintf(out, "store i32 %%s%u, ptr %%b%u\n%%c%u = call i32 @g(i32 %%s%u)\n", i, i, i, i);
  }
  fprintf(out, "ret i32 %%c%u\n}\n", count);
}

static const char *long_pair(const char *edit) {
  Text text;
  fputs("declare i32 @g(i32)\n", text_begin(&text));
  print_line(text.stream, "src", 100, "add nsw");
  print_line(text.stream, "tgt", 100, edit);
  return text_finish(&text, test_arena);
}

TEST(a_long_function_is_decided_by_its_one_edit) {
  const CheckOptions options = {.undef_inputs = true};
  assert_verdict(VERDICT_PROVED, LANGUAGE_LLVM, long_pair("add"), &options);
  assert_verdict(VERDICT_WRONG, LANGUAGE_LLVM, long_pair("sub"), &options);
}

static CheckResult wrong_bodies(const char *source, const char *target) {
  static const char pair[] = "define void @src(ptr %%p, ptr %%q) {\n%s\nret void\n}\n"
                             "define void @tgt(ptr %%p, ptr %%q) {\n%s\nret void\n}\n";
  return assert_verdict(VERDICT_WRONG, LANGUAGE_LLVM,
                        arena_format(test_arena, pair, source, target), NULL);
}

TEST(a_rewrite_made_on_purpose_is_disputed_unless_more_is_wrong) {
  const char *copy = "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)";
  const char *load = "%v = load i16, ptr %q, align 1\nstore i16 %v, ptr %p, align 1";
  assert_contains(wrong_bodies(copy, load).disputed, "176685");
  assert_contains(wrong_bodies("store i8 undef, ptr %p", "").disputed, "86261");
  assert_contains(wrong_bodies("%u = xor i8 3, undef\nstore i8 %u, ptr %p", "").disputed, "86261");
  assert_contains(wrong_bodies("%u = trunc i16 undef to i8\nstore i8 %u, ptr %p", "").disputed,
                  "86261");
  assert_null(
      wrong_bodies(copy, arena_format(test_arena, "%s\nstore i8 1, ptr %%p", load)).disputed);
  const char *local =
      "%a = alloca i16\ncall void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %q, i64 2, i1 false)\n"
      "store i8 1, ptr %a\n%b = load i8, ptr %a\nstore i8 %b, ptr %p\n";
  const char *spliced = "%v = load i16, ptr %q, align 1\n%h = and i16 %v, -256\n%w = or i16 %h, 1\n"
                        "%b = trunc i16 %w to i8\nstore i8 %b, ptr %p";
  assert_contains(wrong_bodies(local, spliced).disputed, "176685");
  assert_contains(
      wrong_bodies("call void @llvm.memset.p0.i64(ptr %p, i8 undef, i64 9, i1 false)", "").disputed,
      "86261");
  const char *there_and_back = "%i = ptrtoint ptr %p to i64\n%r = inttoptr i64 %i to ptr\n"
                               "%n = getelementptr inbounds i8, ptr %r, i64 4\n"
                               "%a = ptrtoint ptr %n to i64\nstore i64 %a, ptr %q";
  const char *direct = "%n = getelementptr inbounds i8, ptr %p, i64 4\n"
                       "%a = ptrtoint ptr %n to i64\nstore i64 %a, ptr %q";
  assert_contains(wrong_bodies(there_and_back, direct).disputed, "161662");
  assert_null(
      wrong_bodies(there_and_back, arena_format(test_arena, "%s\nstore i8 1, ptr %%q", direct))
          .disputed);
  assert_null(wrong_bodies("store i8 undef, ptr %p\nstore i8 1, ptr %q", "").disputed);
}

TEST(a_verdict_says_when_it_takes_memory_to_hold_no_undef) {
  const char *pair = "define i8 @src(ptr noundef %p) {\n%v = load i8, ptr %p\n"
                     "%r = shl i8 %v, 1\nret i8 %r\n}\n"
                     "define i8 @tgt(ptr noundef %p) {\n%v = load i8, ptr %p\n"
                     "%r = add i8 %v, %v\nret i8 %r\n}\n";
  assert_verdict(VERDICT_WRONG, LANGUAGE_LLVM, pair, NULL);
  CheckResult result = assert_verdict(VERDICT_PROVED, LANGUAGE_LLVM, pair, &(CheckOptions){0});
  assert_int_equal(result.assumes.count, 1);
  assert_contains(result.assumes.items[0], "is loaded");
}

TEST(screening_runs_a_recursive_function) {
  const char *pair = "define i8 @src(i8 %n) {\n%done = icmp eq i8 %n, 0\n"
                     "br i1 %done, label %base, label %step\nbase:\nret i8 0\n"
                     "step:\n%m = sub i8 %n, 1\n%r = call i8 @src(i8 %m)\n"
                     "%s = add i8 %r, %n\nret i8 %s\n}\n"
                     "define i8 @tgt(i8 %n) {\n%s = mul i8 %n, %n\nret i8 %s\n}\n";
  assert_verdict(VERDICT_WRONG, LANGUAGE_LLVM, pair, &(CheckOptions){.hasty = true});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(screening_runs_a_recursive_function),
      cmocka_unit_test(a_long_function_is_decided_by_its_one_edit),
      cmocka_unit_test(a_rewrite_made_on_purpose_is_disputed_unless_more_is_wrong),
      cmocka_unit_test(a_verdict_says_when_it_takes_memory_to_hold_no_undef),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
