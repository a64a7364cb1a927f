#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static Arena arena;
Arena *const test_arena = &arena;

uint64_t test_rounds(uint64_t usual) {
  const char *factor = getenv("ROUNDS");
  return usual * (factor ? strtoull(factor, NULL, 10) : 1);
}

void assert_contains(const char *text, const char *part) {
  if (!text || !strstr(text, part))
    fail_msg("\"%s\" is not in:\n%s", part, text ? text : "(null)");
}

void assert_lacks(const char *text, const char *part) {
  if (text && strstr(text, part))
    fail_msg("\"%s\" is in:\n%s", part, text);
}
