#include "fuzz/generate/shaped/page.h"

#include "oracle/support/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>

void page_append(Page *page, const char **list, const char *entry) {
  *list = PAGE_PHRASE(page, "%s%s%s", *list, **list ? ", " : "", entry);
}

const char *page_numbers(Page *page, const int64_t *numbers, uint32_t count) {
  const char *list = "";
  for (uint32_t i = 0; i < count; i++)
    page_append(page, &list, PAGE_PHRASE(page, "%" PRId64, numbers[i]));
  return list;
}

const char *page_type(Page *page, Sort sort, Extent extent) {
  if (sort == SORT_ELEMENT || sort == SORT_INDEX)
    return sort == SORT_INDEX ? "index" : page->element;
  const char *text = sort == SORT_TENSOR ? "tensor<" : sort == SORT_MEMREF ? "memref<" : "vector<";
  for (uint32_t i = 0; i < extent.rank; i++)
    text = extent.is_dynamic[i] ? PAGE_PHRASE(page, "%s?x", text)
                                : PAGE_PHRASE(page, "%s%" PRId64 "x", text, extent.sizes[i]);
  return PAGE_PHRASE(page, "%s%s>", text, sort == SORT_MASK ? "i1" : page->element);
}

void extent_add(Extent *extent, int64_t size, bool is_dynamic) {
  assert(extent->rank < EXTENT_MOST_RANK);
  extent->is_dynamic[extent->rank] = is_dynamic;
  extent->sizes[extent->rank++] = size;
}

int64_t extent_volume(Extent extent) {
  int64_t volume = 1;
  for (uint32_t i = 0; i < extent.rank; i++)
    volume *= extent.sizes[i];
  return volume;
}

Extent extent_fixed(Extent extent) {
  memset(extent.is_dynamic, 0, sizeof extent.is_dynamic);
  return extent;
}

Extent page_extent(Page *page, uint32_t rank) {
  Extent extent = {0};
  while (extent.rank < rank) {
    int64_t size = decide_between(page->decisions, 1, EXTENT_USUAL_SIZE);
    extent_add(&extent, size, page->has_dynamic_sizes && decide_chance(page->decisions, 35));
  }
  return extent;
}

void page_permutation(Page *page, int64_t *order, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t place = decide_below(page->decisions, i + 1);
    order[i] = i;
    order[i] = order[place];
    order[place] = i;
  }
}

Item page_name(Page *page, Sort sort, Extent extent) {
  return (Item){sort, extent, PAGE_PHRASE(page, "%%%u", page->names++),
                page_type(page, sort, extent)};
}

void page_enter(Page *page, Item item) { LIST_PUSH(page->arena, page->items, item); }

Item page_define(Page *page, Sort sort, Extent extent, const char *format, ...) {
  Item item = page_name(page, sort, extent);
  va_list arguments;
  va_start(arguments, format);
  fprintf(page->body, "%s = ", item.name);
  vfprintf(page->body, format, arguments);
  fputc('\n', page->body);
  va_end(arguments);
  page_enter(page, item);
  return item;
}

Item page_parameter(Page *page, Sort sort, Extent extent) {
  LIST_PUSH(page->arena, page->parameters, page_name(page, sort, extent));
  return LIST_LAST(page->parameters);
}

static bool suits(const Item *item, Sort sort, const Extent *extent) {
  if (item->sort != sort || !extent)
    return item->sort == sort;
  if (sort == SORT_INDEX)
    return item->extent.sizes[0] <= extent->sizes[0];
  return item->extent.rank == extent->rank &&
         memcmp(item->extent.sizes, extent->sizes, extent->rank * sizeof *extent->sizes) == 0;
}

static bool find(Page *page, Sort sort, const Extent *extent, Item *found) {
  const Items *lists[] = {&page->items, &page->parameters};
  for (size_t k = 0; k < COUNT_OF(lists); k++)
    for (uint32_t i = lists[k]->count; i-- > 0;)
      if (suits(&lists[k]->items[i], sort, extent) && decide_chance(page->decisions, 70)) {
        *found = lists[k]->items[i];
        return true;
      }
  return false;
}

const char *page_literal(Page *page) {
  static const char *const floats[] = {"0.0", "-0.0", "1.0", "2.0", "-1.5"};
  static const char *const integers[] = {"0", "1", "-1", "2", "7"};
  if (page->element[0] == 'f')
    return DECIDE_PICK(page->decisions, floats);
  return integers[decide_below(page->decisions,
                               strcmp(page->element, "i1") == 0 ? 2 : COUNT_OF(integers))];
}

const char *page_dynamic_sizes(Page *page, Extent extent) {
  const char *list = "";
  for (uint32_t i = 0; i < extent.rank; i++)
    if (extent.is_dynamic[i])
      page_append(page, &list, page_number(page, extent.sizes[i]).name);
  return list;
}

Item page_like(Page *page, Sort sort, Extent extent) {
  Item item;
  if (!find(page, sort, &extent, &item))
    return page_parameter(page, sort, extent);
  const char *type = page_type(page, sort, extent);
  return strcmp(type, item.type) == 0
             ? item
             : page_define(page, sort, extent, "%s.cast %s : %s to %s",
                           sort == SORT_TENSOR ? "tensor" : "memref", item.name, item.type, type);
}

Item page_any(Page *page, Sort sort) {
  Item item;
  if (find(page, sort, NULL, &item))
    return item;
  uint32_t rank = decide_between(page->decisions, 1, 2);
  rank += sort == SORT_TENSOR && decide_chance(page->decisions, 20);
  Extent extent = page_extent(page, rank);
  return page_parameter(page, sort, sort == SORT_VECTOR ? extent_fixed(extent) : extent);
}

Item page_element(Page *page) {
  if (decide_chance(page->decisions, 75))
    return page_like(page, SORT_ELEMENT, (Extent){0});
  return page_define(page, SORT_ELEMENT, (Extent){0}, "arith.constant %s : %s", page_literal(page),
                     page->element);
}

// It is not entered, since a constant is better made afresh than found.
Item page_number(Page *page, int64_t value) {
  Item number = page_name(page, SORT_INDEX, (Extent){1, {value + 1}});
  fprintf(page->body, "%s = arith.constant %" PRId64 " : index\n", number.name, value);
  return number;
}

Item page_index(Page *page, int64_t bound) {
  Item item;
  if (find(page, SORT_INDEX, &(Extent){1, {bound}}, &item))
    return item;
  if (decide_chance(page->decisions, 20))
    return page_parameter(page, SORT_INDEX, (Extent){1, {bound}});
  return page_number(page, decide_below(page->decisions, (uint32_t)bound));
}

const char *page_subscripts(Page *page, Extent extent) {
  const char *list = "";
  for (uint32_t i = 0; i < extent.rank; i++)
    page_append(page, &list, page_index(page, extent.sizes[i]).name);
  return list;
}

const char *page_operator(Page *page) {
  static const char *const floats[] = {"addf", "addf", "subf", "mulf", "maximumf"};
  static const char *const integers[] = {"addi", "addi", "addi", "subi",  "muli",
                                         "xori", "andi", "ori",  "maxsi", "minui"};
  return page->element[0] == 'f' ? DECIDE_PICK(page->decisions, floats)
                                 : DECIDE_PICK(page->decisions, integers);
}

Item page_combine(Page *page, Item a, Item b) {
  return page_define(page, a.sort, a.extent, "arith.%s %s, %s : %s", page_operator(page), a.name,
                     b.name, a.type);
}

void page_function(Module *module, const Vocabulary *vocabulary, Decisions *decisions,
                   Items (*write)(Page *, const Vocabulary *)) {
  static const char *const elements[] = {"i32", "i8", "i8", "i8", "i8", "i32", "f32", "i1"};
  Arena scratch = {0};
  Text body;
  Page page = {&scratch, decisions, DECIDE_PICK(decisions, elements), .body = text_begin(&body)};
  page.has_dynamic_sizes = decide_chance(decisions, 35);
  Items results = write(&page, vocabulary);
  const char *parameters = "", *names = "", *types = "";
  LIST_EACH (parameter, page.parameters)
    page_append(&page, &parameters, PAGE_PHRASE(&page, "%s: %s", parameter->name, parameter->type));
  LIST_EACH (result, results) {
    page_append(&page, &names, result->name);
    page_append(&page, &types, result->type);
  }
  const char *text =
      PAGE_PHRASE(&page, "func.func @f(%s) -> (%s) {\n%sreturn %s%s%s\n}\n", parameters, types,
                  text_finish(&body, &scratch), names, results.count ? " : " : "", types);
  ReadError error;
  const Module *read = vocabulary->read(&scratch, LANGUAGE_MLIR, text, strlen(text), &error);
  assert(read && !read->functions.items[0]->unsupported);
  Function *function = module_copy_function(module, read->functions.items[0], "f");
  LIST_EACH (value, function->values)
    value->name = NULL;
  arena_free(&scratch);
}
