// Sets of numbers, as sorted lists.
#ifndef FOLDCHECK_COVERAGE_NUMBERS_H
#define FOLDCHECK_COVERAGE_NUMBERS_H

#include "oracle/support/list.h"

#include <stdbool.h>
#include <stdlib.h>

typedef LIST(uint32_t) Numbers;

static inline int compare_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static inline void numbers_sort(Numbers numbers) {
  if (numbers.count)
    qsort(numbers.items, numbers.count, sizeof *numbers.items, compare_numbers);
}

static inline bool numbers_hold(Numbers numbers, uint32_t number) {
  return numbers.count &&
         bsearch(&number, numbers.items, numbers.count, sizeof number, compare_numbers);
}

#endif
