// A function that is being written as text. Each dynamic size and each index has a value in mind,
// under which the function is defined.
#ifndef FOLDCHECK_GENERATE_SHAPED_PAGE_H
#define FOLDCHECK_GENERATE_SHAPED_PAGE_H

#include "fuzz/generate/vocabulary.h"

enum { EXTENT_MOST_RANK = 4, EXTENT_USUAL_SIZE = 4 };

typedef struct {
  uint32_t rank;
  int64_t sizes[EXTENT_MOST_RANK];
  bool is_dynamic[EXTENT_MOST_RANK];
} Extent;

typedef enum { SORT_ELEMENT, SORT_INDEX, SORT_TENSOR, SORT_MEMREF, SORT_VECTOR, SORT_MASK } Sort;

// A value. The one size of an index is a bound on it.
typedef struct {
  Sort sort;
  Extent extent;
  const char *name, *type;
} Item;
typedef LIST(Item) Items;

typedef struct {
  Arena *arena;
  Decisions *decisions;
  const char *element;
  bool has_dynamic_sizes, has_linalg;
  Items parameters, items; // those in scope; cut `items` back when a region ends
  uint32_t names;
  FILE *body;
} Page;

#define PAGE_PHRASE(page, ...) arena_format((page)->arena, __VA_ARGS__)

// Calls `write`, which returns the function's results, and reads the function into the module.
void page_function(Module *module, const Vocabulary *vocabulary, Decisions *decisions,
                   Items (*write)(Page *, const Vocabulary *));

// Adds to a list with commas.
void page_append(Page *page, const char **list, const char *entry);
const char *page_numbers(Page *page, const int64_t *numbers, uint32_t count);
const char *page_type(Page *page, Sort sort, Extent extent);
void extent_add(Extent *extent, int64_t size, bool is_dynamic);
int64_t extent_volume(Extent extent);
Extent extent_fixed(Extent extent);
Extent page_extent(Page *page, uint32_t rank);
// The numbers below `count`, in any order.
void page_permutation(Page *page, int64_t *order, uint32_t count);

// A new name, which is not yet in scope.
Item page_name(Page *page, Sort sort, Extent extent);
void page_enter(Page *page, Item item);
// Writes `NAME = ` and the rest.
__attribute__((format(printf, 4, 5))) Item page_define(Page *page, Sort sort, Extent extent,
                                                       const char *format, ...);
Item page_parameter(Page *page, Sort sort, Extent extent);

// Each of these gives a value that is in scope, the latest ones likeliest, or makes one.
Item page_any(Page *page, Sort sort);
Item page_like(Page *page, Sort sort, Extent extent);
Item page_element(Page *page);
Item page_index(Page *page, int64_t bound);

Item page_number(Page *page, int64_t value);
const char *page_literal(Page *page);
// An index for each dimension, and the sizes that are dynamic, with commas.
const char *page_subscripts(Page *page, Extent extent);
const char *page_dynamic_sizes(Page *page, Extent extent);
const char *page_operator(Page *page);
Item page_combine(Page *page, Item a, Item b);

// Adds an operation or two of linalg.
void page_linalg(Page *page);

#endif
