// Checks a rewrite of its own with libfoldcheck: signed division by 2^n to a right shift.
//
//   cc check_rewrite.c $(pkg-config --cflags --libs foldcheck) && ./a.out
#include <foldcheck.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A compiler would print its own IR here, before and after its pass.
static FoldcheckModule *module_of(const char *operation, int constant) {
  char text[200];
  snprintf(text, sizeof text,
           "define i32 @f(i32 %%x) {\n  %%r = %s i32 %%x, %d\n  ret i32 %%r\n}\n", operation,
           constant);
  char *error = NULL;
  FoldcheckModule *module = foldcheck_read(FOLDCHECK_LLVM, text, strlen(text), &error);
  if (!module) {
    fprintf(stderr, "%s\n", error);
    exit(2);
  }
  return module;
}

static void check_division_to_shift(const char *division, int shift) {
  FoldcheckModule *source = module_of(division, 1 << shift);
  FoldcheckModule *target = module_of("ashr", shift);
  char *report = NULL;
  FoldcheckVerdict verdict =
      foldcheck_check(source, target, "f", &(FoldcheckOptions){.seconds = 10}, &report);
  printf("%s by %d: %s\n", division, 1 << shift, foldcheck_verdict_name(verdict));
  if (verdict == FOLDCHECK_WRONG)
    fputs(report, stdout);
  free(report);
  foldcheck_release(source);
  foldcheck_release(target);
}

int main(void) {
  check_division_to_shift("sdiv exact", 3);
  check_division_to_shift("sdiv", 3); // a shift rounds down, and a division towards zero
  return 0;
}
