// cmocka, and an arena that lasts as long as a test program.
#ifndef FOLDCHECK_TESTS_SUPPORT_TEST_H
#define FOLDCHECK_TESTS_SUPPORT_TEST_H

#include "oracle/support/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

extern Arena *const test_arena;

#define TEST(name) static void name(void **state __attribute__((unused)))

// How many rounds a property test takes: $ROUNDS times the usual number.
uint64_t test_rounds(uint64_t usual);

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

#endif
