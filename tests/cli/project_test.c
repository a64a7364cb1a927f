// C and C++ as a user builds them, and the libLLVM that reads their IR.
#include "tests/support/check_command.h"

#define FLAGS "-O2 -Wall"

static void write_project(void) {
  shell(NULL, "cd $SCRATCH; rm -rf project; mkdir -p project/build 'project/my headers'");
  write_scratch("project/my headers/scale.h", "#define SCALE FACTOR\n");
  write_scratch("project/a.c",
                "#include \"scale.h\"\n\nunsigned scale(unsigned x) { return x * SCALE; }\n");
  write_scratch("project/b.cpp", "extern \"C\" bool odd(unsigned x) { return x % 2; }\n");
  write_scratch("project/build/flags.rsp", "-DFACTOR=4\r\n-MD -MF a.d\r\n");
}

static const char *project_files(void) {
  return shell(NULL, "cd $SCRATCH; find project | sort").out;
}

TEST(a_database_is_checked_as_it_is_built_and_nothing_is_written) {
  write_project();
  write_scratch(
      "project/build/compile_commands.json",
      "\xEF\xBB\xBF"
      "[{\"directory\": \".\", \"file\": \"../a.c\", \"command\": \"ccache clang-22 " FLAGS
      " -g -gsplit-dwarf -Werror --coverage -fsanitize=address \\\"-I../my headers\\\" @flags.rsp "
      "-save-temps -ftime-trace -o a.o -c ../a.c\"},\r\n"
      " {\"directory\": \"..\", \"file\": \"b.cpp\", \"arguments\": [\"clang++-22\", \"-O1\", "
      "\"-Wp,-MD,b.d\", \"-ob.o\", \"-c\", \"./b.cpp\"]},\r\n"
      " {\"directory\": \".\", \"file\": \"start.S\", \"command\": \"clang-22 -c start.S\"}]");
  const char *before = project_files();
  Finished run = assert_checked(NULL, "project/build/compile_commands.json --jobs 1", 0,
                                "scale:proved odd:proved ");
  assert_string_equal(project_files(), before);
  assert_string_equal(shell(NULL, "jq -j '\"\\(.file) \\(.location);\"' $SCRATCH/json").out,
                      "project/a.c ../a.c:3;project/b.cpp b.cpp:1;");
  const char *parts[] = {"[2/2] project/b.cpp", "start.S: passed over", "\nInstCombinePass ",
                         "\nAll "};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    assert_contains(run.err, parts[i]);
}

TEST(a_file_takes_its_flags_after_two_dashes) {
  write_project();
  assert_checked(NULL, "project/a.c -- " FLAGS " -I 'project/my headers' -DFACTOR=8", 0,
                 "scale:proved ");
  assert_contains(assert_checked(NULL, "project/a.c", 2, "").err, "'scale.h' file not found");
}

TEST(a_database_that_cannot_be_used_says_why) {
  static const char *const cases[][2] = {
      {"[{\"directory\": \".\",\n\"file\"}]", "db.json:2:"},
      {"[]", "at least one entry"},
      {"[{\"file\": \"a.c\", \"command\": \"clang-22 a.c\"}]", "entry 1 needs"},
      {"[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"gcc a.c\"}]", "gcc is no clang"},
      {"[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"clang-22 @loop\"}]",
       "limit of 32 response files"}};
  write_scratch("loop", "@loop");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    write_scratch("db.json", cases[i][0]);
    assert_contains(assert_checked(NULL, "db.json", 2, "").err, cases[i][1]);
  }
}

TEST(debug_information_names_the_line_and_changes_no_verdict) {
  write_project();
  shell(NULL, "cd $SCRATCH; clang++-22 -g " FLAGS
              " -Xclang -disable-llvm-passes -c -emit-llvm project/b.cpp -o b.bc");
  assert_checked(NULL, "b.bc --each-pass --with 'opt-22 -passes=sroa,instcombine'", 0,
                 "odd:proved odd:proved ");
  assert_contains(file_text(scratch_path("json")), "\"location\": \"project/b.cpp:1\"");
}

TEST(another_library_can_read_the_ir) {
  assert_checked(three_functions,
                 "- --with 'sed s/mul/add/' --llvm $(llvm-config-22 --libdir)/libLLVM-22.so", 1,
                 "a:proved b:proved c:wrong ");
  assert_contains(
      assert_checked(three_functions, "- --with cat --llvm /usr/lib/*/libLLVM-16.so.1", 2, "").err,
      "too old");
  assert_contains(assert_checked(three_functions, "- --with cat --llvm nowhere.so", 2, "").err,
                  "cannot use --llvm");
}

TEST(a_flag_is_not_lost_for_looking_like_one_that_writes_a_file) {
  write_scratch("guarded.c", "#ifdef MODE\nint guarded(int x) { return x; }\n#endif\n");
  assert_checked(NULL, "guarded.c -- -DMODE=no-coverage", 0, "guarded:proved ");
  assert_checked(NULL, "guarded.c -- -Xlinker -E -DMODE", 0, "guarded:proved ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_database_is_checked_as_it_is_built_and_nothing_is_written),
      cmocka_unit_test(a_file_takes_its_flags_after_two_dashes),
      cmocka_unit_test(a_database_that_cannot_be_used_says_why),
      cmocka_unit_test(debug_information_names_the_line_and_changes_no_verdict),
      cmocka_unit_test(another_library_can_read_the_ir),
      cmocka_unit_test(a_flag_is_not_lost_for_looking_like_one_that_writes_a_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
