#include "fuzz/generate/shaped/page.h"
#include "fuzz/generate/shaped/shaped.h"

#include <inttypes.h>

enum { DEEPEST_NEST = 3, MOST_TRIPS = 4, SMALLEST_SIZE = 4, LARGEST_SIZE = 7 };

typedef struct {
  Page *page;
  Items memrefs;
  uint32_t depth;
  Item counters[DEEPEST_NEST];
} Nest;

// An affine expression of the counters, below `bound`. That of `usual` is the likeliest.
static const char *decide_subscript(const Nest *nest, int64_t bound, uint32_t usual) {
  Page *page = nest->page;
  const char *text = "";
  int64_t most = 0;
  for (uint32_t i = 0; i < nest->depth; i++) {
    int64_t last = nest->counters[i].extent.sizes[0] - 1;
    int64_t factor = decide_chance(page->decisions, 15) ? 2 : 1;
    if (most + last * factor >= bound ||
        !decide_chance(page->decisions, i == usual % nest->depth ? 85 : 15))
      continue;
    most += last * factor;
    text = decide_chance(page->decisions, 10)
               ? PAGE_PHRASE(page, "%s%" PRId64 " - %s + ", text, last, nest->counters[i].name)
               : PAGE_PHRASE(page, "%s%s * %" PRId64 " + ", text, nest->counters[i].name, factor);
  }
  text = PAGE_PHRASE(page, "%s%u", text,
                     decide_below(page->decisions, (uint32_t)MIN(bound - most, 2 + !most)));
  if (decide_chance(page->decisions, 8))
    text = PAGE_PHRASE(page, "(%s) %s 2", text,
                       decide_chance(page->decisions, 50) ? "mod" : "floordiv");
  return text;
}

static const char *decide_place(const Nest *nest, Item memref, int64_t lanes) {
  const char *list = "";
  for (uint32_t i = 0; i < memref.extent.rank; i++)
    page_append(
        nest->page, &list,
        decide_subscript(
            nest, memref.extent.sizes[i] + 1 - (i + 1 == memref.extent.rank ? lanes : 1), i));
  return PAGE_PHRASE(nest->page, "%s[%s]", memref.name, list);
}

static Item add_load(const Nest *nest) {
  Item memref = DECIDE_ITEM(nest->page->decisions, nest->memrefs);
  return page_define(nest->page, SORT_ELEMENT, (Extent){0}, "affine.load %s : %s",
                     decide_place(nest, memref, 1), memref.type);
}

static void add_vector_access(const Nest *nest, Item memref) {
  Page *page = nest->page;
  Extent lanes = {1, {decide_between(page->decisions, 1, 3)}};
  const char *type = page_type(page, SORT_VECTOR, lanes);
  if (decide_chance(page->decisions, 40))
    page_define(page, SORT_VECTOR, lanes, "affine.vector_load %s : %s, %s",
                decide_place(nest, memref, lanes.sizes[0]), memref.type, type);
  Item value = page_like(page, SORT_VECTOR, lanes);
  fprintf(page->body, "affine.vector_store %s, %s : %s, %s\n", value.name,
          decide_place(nest, memref, lanes.sizes[0]), memref.type, type);
}

static void add_store(const Nest *nest, uint32_t vector_percent) {
  Page *page = nest->page;
  Item memref = DECIDE_ITEM(page->decisions, nest->memrefs);
  if (decide_chance(page->decisions, vector_percent)) {
    add_vector_access(nest, memref);
    return;
  }
  Item value = decide_chance(page->decisions, 75) ? add_load(nest) : page_element(page);
  if (decide_chance(page->decisions, 60))
    value = page_combine(page, value,
                         decide_chance(page->decisions, 30) ? add_load(nest) : page_element(page));
  if (decide_chance(page->decisions, 10))
    fprintf(page->body, "memref.store %s, %s[%s] : %s\n", value.name, memref.name,
            page_subscripts(page, memref.extent), memref.type);
  else
    fprintf(page->body, "affine.store %s, %s : %s\n", value.name, decide_place(nest, memref, 1),
            memref.type);
}

static void add_statements(Nest nest, uint32_t vector_percent);

static void add_condition(Nest nest, uint32_t vector_percent) {
  Page *page = nest.page;
  uint32_t outer_items = page->items.count;
  int first = (int)decide_below(page->decisions, 3) - 1;
  int constant = (int)decide_below(page->decisions, 5) - 3;
  fprintf(page->body, "affine.if affine_set<(i, j) : (i * %d + j + %d %s 0)>(%s, %s) {\n", first,
          constant, decide_chance(page->decisions, 75) ? ">=" : "==", nest.counters[0].name,
          nest.counters[nest.depth - 1].name);
  add_store(&nest, vector_percent);
  fputs("}\n", page->body);
  page->items.count = outer_items;
}

static void add_loop(Nest nest, uint32_t vector_percent) {
  Page *page = nest.page;
  uint32_t end = decide_between(page->decisions, 2, MOST_TRIPS);
  Item counter = page_name(page, SORT_INDEX, (Extent){1, {end}});
  const char *lower = decide_chance(page->decisions, 20) ? "1" : "0";
  if (nest.depth && decide_chance(page->decisions, 10))
    lower = PAGE_PHRASE(page, "affine_map<(i) -> (i)>(%s)", nest.counters[nest.depth - 1].name);
  const char *head = PAGE_PHRASE(page, "affine.for %s = %s to %u step %u", counter.name, lower, end,
                                 1 + decide_chance(page->decisions, 12));
  nest.counters[nest.depth++] = counter;
  bool carries = decide_chance(page->decisions, 12);
  Item initial = carries ? page_element(page) : (Item){0};
  Item carried = page_name(page, SORT_ELEMENT, (Extent){0});
  Item result = page_name(page, SORT_ELEMENT, (Extent){0});
  uint32_t outer_items = page->items.count;
  page_enter(page, counter);
  if (carries) {
    fprintf(page->body, "%s = %s iter_args(%s = %s) -> %s {\n", result.name, head, carried.name,
            initial.name, result.type);
    page_enter(page, carried);
  } else {
    fprintf(page->body, "%s {\n", head);
  }
  if (!carries || decide_chance(page->decisions, 50))
    add_statements(nest, vector_percent);
  if (carries)
    fprintf(page->body, "affine.yield %s : %s\n", page_combine(page, carried, add_load(&nest)).name,
            result.type);
  fputs("}\n", page->body);
  page->items.count = outer_items;
  if (carries)
    page_enter(page, result);
}

static void add_statements(Nest nest, uint32_t vector_percent) {
  static const uint32_t loop_percent[DEEPEST_NEST + 1] = {80, 50, 8, 0};
  Decisions *decisions = nest.page->decisions;
  for (uint32_t count = 1 + decide_chance(decisions, nest.depth ? 30 : 60); count > 0; count--)
    if (decide_chance(decisions, loop_percent[nest.depth]))
      add_loop(nest, vector_percent);
    else if (nest.depth && decide_chance(decisions, 12))
      add_condition(nest, vector_percent);
    else
      add_store(&nest, vector_percent);
}

static Items write_nests(Page *page, const Vocabulary *vocabulary) {
  (void)vocabulary;
  Nest nest = {page};
  do {
    Extent extent = {0};
    for (uint32_t rank = decide_between(page->decisions, 1, 2); rank > 0; rank--)
      extent_add(&extent, decide_between(page->decisions, SMALLEST_SIZE, LARGEST_SIZE), false);
    LIST_PUSH(page->arena, nest.memrefs,
              nest.memrefs.count && decide_chance(page->decisions, 50)
                  ? page_define(page, SORT_MEMREF, extent, "memref.alloc() : %s",
                                page_type(page, SORT_MEMREF, extent))
                  : page_parameter(page, SORT_MEMREF, extent));
  } while (nest.memrefs.count < 3 && decide_chance(page->decisions, 35));
  add_statements(nest, decide_chance(page->decisions, 15) ? 60 : 0);
  Items results = {0};
  if (decide_chance(page->decisions, 50))
    LIST_PUSH(page->arena, results,
              decide_chance(page->decisions, 50) ? add_load(&nest) : page_element(page));
  return results;
}

void generate_nests(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  page_function(module, vocabulary, decisions, write_nests);
}
