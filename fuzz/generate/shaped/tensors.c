#include "fuzz/generate/shaped/page.h"
#include "fuzz/generate/shaped/shaped.h"

#include <inttypes.h>

enum { MOST_STEPS = 5, MOST_LISTED_ELEMENTS = 6, DEEPEST_REGION = 2 };

typedef struct {
  Page *page;
  uint32_t linalg_percent, bufferization_percent, depth;
} Writer;

static bool chance(Page *page, uint32_t percent) { return decide_chance(page->decisions, percent); }

static const char *number_or_operand(Page *page, int64_t value, bool is_operand) {
  return is_operand ? page_number(page, value).name : PAGE_PHRASE(page, "%" PRId64, value);
}

static void add_source(Page *page) {
  Extent extent = extent_fixed(page_any(page, SORT_TENSOR).extent);
  const char *type = page_type(page, SORT_TENSOR, extent), *list = "";
  uint32_t kind =
      decide_below(page->decisions, extent_volume(extent) > MOST_LISTED_ELEMENTS ? 3 : 6);
  if (kind == 0) {
    page_define(page, SORT_TENSOR, extent, "tensor.splat %s : %s", page_element(page).name, type);
  } else if (kind == 1) {
    page_define(page, SORT_TENSOR, extent, "tensor.empty() : %s", type);
  } else if (kind < 4) {
    for (int64_t i = 0; i < (kind == 3 && extent.rank == 1 ? extent.sizes[0] : 1); i++)
      page_append(page, &list, page_literal(page));
    page_define(page, SORT_TENSOR, extent, "arith.constant dense<%s> : %s",
                strchr(list, ',') ? PAGE_PHRASE(page, "[%s]", list) : list, type);
  } else {
    for (int64_t i = 0; i < extent_volume(extent); i++)
      page_append(page, &list, page_element(page).name);
    page_define(page, SORT_TENSOR, extent, "tensor.from_elements %s : %s", list, type);
  }
}

static void add_extract(Page *page) {
  Item from = page_any(page, SORT_TENSOR);
  page_define(page, SORT_ELEMENT, (Extent){0}, "tensor.extract %s[%s] : %s", from.name,
              page_subscripts(page, from.extent), from.type);
}

static void insert_into(Page *page, Item into) {
  Item value = page_element(page);
  page_define(page, SORT_TENSOR, into.extent, "tensor.insert %s into %s[%s] : %s", value.name,
              into.name, page_subscripts(page, into.extent), into.type);
}

static void add_insert(Page *page) { insert_into(page, page_any(page, SORT_TENSOR)); }

static void add_elementwise(Page *page) {
  Item a = page_any(page, SORT_TENSOR);
  Item b = page_like(page, SORT_TENSOR, a.extent);
  if (page->has_linalg)
    page_define(page, SORT_TENSOR, a.extent,
                "linalg.map { arith.%s } ins(%s, %s : %s, %s) outs(%s : %s)", page_operator(page),
                a.name, b.name, a.type, a.type, page_like(page, SORT_TENSOR, a.extent).name,
                a.type);
  else
    page_combine(page, a, b);
}

static void add_cast(Page *page) {
  Item from = page_any(page, SORT_TENSOR);
  Extent extent = from.extent;
  for (uint32_t i = 0; i < extent.rank; i++)
    extent.is_dynamic[i] = chance(page, 50);
  page_define(page, SORT_TENSOR, extent, "tensor.cast %s : %s to %s", from.name, from.type,
              page_type(page, SORT_TENSOR, extent));
}

typedef struct {
  const char *text;
  Extent extent;
} Slice;

static Slice decide_slice(Page *page, Extent whole) {
  const char *offsets = "", *sizes = "", *strides = "";
  Extent extent = {0};
  bool drops_ones = chance(page, 40);
  for (uint32_t i = 0; i < whole.rank; i++) {
    uint32_t room = (uint32_t)whole.sizes[i];
    int64_t size = chance(page, 30) ? room : decide_between(page->decisions, 1, room);
    int64_t stride = (size - 1) * 2 < room && chance(page, 35) ? 2 : 1;
    int64_t places = room - (size - 1) * stride;
    bool is_dynamic = page->has_dynamic_sizes && chance(page, 30);
    page_append(page, &offsets,
                chance(page, 35)
                    ? page_index(page, places).name
                    : PAGE_PHRASE(page, "%u", decide_below(page->decisions, (uint32_t)places)));
    page_append(page, &sizes, number_or_operand(page, size, is_dynamic));
    page_append(page, &strides, number_or_operand(page, stride, chance(page, 10)));
    if (size > 1 || is_dynamic || !drops_ones || !chance(page, 70))
      extent_add(&extent, size, is_dynamic);
  }
  return (Slice){PAGE_PHRASE(page, "[%s] [%s] [%s]", offsets, sizes, strides), extent};
}

static Item extract_slice(Page *page, Item from, Slice slice) {
  return page_define(page, SORT_TENSOR, slice.extent, "tensor.extract_slice %s%s : %s to %s",
                     from.name, slice.text, from.type, page_type(page, SORT_TENSOR, slice.extent));
}

static void add_extract_slice(Page *page) {
  Item from = page_any(page, SORT_TENSOR);
  extract_slice(page, from, decide_slice(page, from.extent));
}

// Folds look for the same slice on both sides of an insertion.
static void insert_slice_into(Page *page, Item into) {
  Slice slice = decide_slice(page, into.extent);
  if (chance(page, 40)) {
    extract_slice(page, page_like(page, SORT_TENSOR, into.extent), slice);
    if (chance(page, 50))
      add_elementwise(page);
  }
  Item part = page_like(page, SORT_TENSOR, slice.extent);
  Item result =
      page_define(page, SORT_TENSOR, into.extent, "tensor.insert_slice %s into %s%s : %s into %s",
                  part.name, into.name, slice.text, part.type, into.type);
  if (chance(page, 15))
    extract_slice(page, result, slice);
}

static void add_insert_slice(Page *page) { insert_slice_into(page, page_any(page, SORT_TENSOR)); }

// Of `rank` dimensions, that at `pair` and the next are one group.
static const char *groups_of(Page *page, uint32_t rank, uint32_t pair) {
  const char *groups = "";
  for (uint32_t i = 0; i < rank; i += i == pair ? 2 : 1)
    page_append(page, &groups,
                i == pair ? PAGE_PHRASE(page, "[%u, %u]", i, i + 1) : PAGE_PHRASE(page, "[%u]", i));
  return groups;
}

static void expand(Page *page, Item from) {
  uint32_t split = decide_below(page->decisions, from.extent.rank);
  int64_t size = from.extent.sizes[split];
  int64_t factor = decide_between(page->decisions, 1, (uint32_t)size);
  while (size % factor)
    factor--;
  bool first_is_dynamic = chance(page, 50);
  Extent extent = {0};
  for (uint32_t i = 0; i < from.extent.rank; i++) {
    bool is_dynamic = from.extent.is_dynamic[i];
    if (i == split)
      extent_add(&extent, factor, is_dynamic && first_is_dynamic);
    extent_add(&extent, from.extent.sizes[i] / (i == split ? factor : 1),
               is_dynamic && (i != split || !first_is_dynamic));
  }
  const char *sizes = "";
  for (uint32_t i = 0; i < extent.rank; i++)
    page_append(page, &sizes, number_or_operand(page, extent.sizes[i], extent.is_dynamic[i]));
  page_define(page, SORT_TENSOR, extent,
              "tensor.expand_shape %s [%s] output_shape [%s] : %s into %s", from.name,
              groups_of(page, extent.rank, split), sizes, from.type,
              page_type(page, SORT_TENSOR, extent));
}

static void collapse(Page *page, Item from) {
  uint32_t pair = decide_below(page->decisions, from.extent.rank - 1);
  Extent extent = {0};
  for (uint32_t i = 0; i < from.extent.rank; i += i == pair ? 2 : 1)
    extent_add(&extent, from.extent.sizes[i] * (i == pair ? from.extent.sizes[i + 1] : 1),
               from.extent.is_dynamic[i] || (i == pair && from.extent.is_dynamic[i + 1]));
  page_define(page, SORT_TENSOR, extent, "tensor.collapse_shape %s [%s] : %s into %s", from.name,
              groups_of(page, from.extent.rank, pair), from.type,
              page_type(page, SORT_TENSOR, extent));
}

static void add_reshape(Page *page) {
  Item from = page_any(page, SORT_TENSOR);
  if (from.extent.rank == EXTENT_MOST_RANK || (from.extent.rank > 1 && chance(page, 55)))
    collapse(page, from);
  else if (from.extent.rank)
    expand(page, from);
}

static void add_pad(Page *page) {
  Item from = page_any(page, SORT_TENSOR), value = page_element(page);
  const char *amounts[2] = {"", ""}, *indexes = "";
  Extent extent = from.extent;
  for (uint32_t i = 0; i < extent.rank; i++) {
    for (int end = 0; end < 2; end++) {
      int64_t amount = chance(page, 50) ? decide_between(page->decisions, 1, 2) : 0;
      bool is_dynamic = page->has_dynamic_sizes && chance(page, 25);
      page_append(page, &amounts[end], number_or_operand(page, amount, is_dynamic));
      extent.sizes[i] += amount;
      extent.is_dynamic[i] |= is_dynamic;
    }
    page_append(page, &indexes, PAGE_PHRASE(page, "%%%u: index", page->names++));
  }
  if (extent.rank)
    page_define(page, SORT_TENSOR, extent,
                "tensor.pad %s low[%s] high[%s] {\n^bb0(%s):\ntensor.yield %s : %s\n} : %s to %s",
                from.name, amounts[0], amounts[1], indexes, value.name, value.type, from.type,
                page_type(page, SORT_TENSOR, extent));
}

static void add_concat(Page *page) {
  Item first = page_any(page, SORT_TENSOR);
  if (!first.extent.rank)
    return;
  uint32_t along = decide_below(page->decisions, first.extent.rank);
  Extent extent = first.extent;
  if (chance(page, 50))
    extent.sizes[along] = decide_between(page->decisions, 1, 2);
  Item second = page_like(page, SORT_TENSOR, extent);
  extent.sizes[along] += first.extent.sizes[along];
  page_define(page, SORT_TENSOR, extent, "tensor.concat dim(%u) %s, %s : (%s, %s) -> %s", along,
              first.name, second.name, first.type, second.type,
              page_type(page, SORT_TENSOR, extent));
}

typedef struct {
  const char *at, *mask, *attributes;
} Transfer;

static Transfer decide_transfer(Page *page, Extent whole, Extent lanes) {
  Transfer transfer = {"", "", ""};
  for (uint32_t i = 0; i < whole.rank; i++) {
    bool moves = i + lanes.rank >= whole.rank;
    int64_t places = whole.sizes[i] + 1 - (moves ? lanes.sizes[i + lanes.rank - whole.rank] : 1);
    bool fits = places > 0 && (!moves || chance(page, 75));
    page_append(page, &transfer.at, page_index(page, fits ? places : whole.sizes[i]).name);
    if (moves)
      page_append(page, &transfer.attributes, fits ? "true" : "false");
  }
  transfer.attributes = PAGE_PHRASE(page, "{in_bounds = [%s]}", transfer.attributes);
  if (chance(page, 30))
    transfer.mask = PAGE_PHRASE(page, ", %s", page_like(page, SORT_MASK, lanes).name);
  return transfer;
}

static void add_transfers(Page *page) {
  enum { MOST_LANES = 16 };
  Item from = page_any(page, SORT_TENSOR), padding = page_element(page);
  Extent lanes = chance(page, 60) && extent_volume(from.extent) <= MOST_LANES
                     ? extent_fixed(from.extent)
                     : extent_fixed(page_extent(page, 1));
  if (!from.extent.rank)
    return;
  Transfer read = decide_transfer(page, from.extent, lanes);
  page_define(page, SORT_VECTOR, lanes, "vector.transfer_read %s[%s], %s%s %s : %s, %s", from.name,
              read.at, padding.name, read.mask, read.attributes, from.type,
              page_type(page, SORT_VECTOR, lanes));
  Item into = page_like(page, SORT_TENSOR, from.extent);
  Item vector = page_like(page, SORT_VECTOR, lanes);
  Transfer write = decide_transfer(page, into.extent, lanes);
  page_define(page, SORT_TENSOR, into.extent, "vector.transfer_write %s, %s[%s]%s %s : %s, %s",
              vector.name, into.name, write.at, write.mask, write.attributes, vector.type,
              into.type);
}

static void add_bufferization(Page *page) {
  Item from = page_any(page, SORT_TENSOR);
  uint32_t kind = decide_below(page->decisions, 3);
  if (kind == 0) {
    page_define(page, SORT_TENSOR, from.extent, "bufferization.alloc_tensor() copy(%s) : %s",
                from.name, from.type);
    return;
  }
  Item into = page_define(page, SORT_TENSOR, from.extent, "%s(%s) : %s",
                          kind == 1 ? "tensor.empty" : "bufferization.alloc_tensor",
                          page_dynamic_sizes(page, from.extent), from.type);
  page->items.count--;
  page_define(page, SORT_TENSOR, from.extent,
              "bufferization.materialize_in_destination %s in %s : (%s, %s) -> %s", from.name,
              into.name, from.type, from.type, from.type);
}

static void add_steps(Writer writer, uint32_t count);

// A region that yields a value like `like`.
static void add_body(Writer writer, Item like, uint32_t outer_items) {
  Page *page = writer.page;
  writer.depth++;
  add_steps(writer, decide_below(page->decisions, 3));
  if (like.sort == SORT_ELEMENT) {
    add_extract(page);
    page_combine(page, LIST_LAST(page->items), page_element(page));
  } else if (chance(page, 85)) {
    Item into = page_like(page, SORT_TENSOR, like.extent);
    (chance(page, 50) ? insert_into : insert_slice_into)(page, into);
  }
  fprintf(page->body, "scf.yield %s : %s\n}\n", page_like(page, like.sort, like.extent).name,
          like.type);
  page->items.count = outer_items;
}

static void add_region(Writer writer) {
  Page *page = writer.page;
  Item initial = chance(page, 25) ? page_element(page) : page_any(page, SORT_TENSOR);
  Item result = page_name(page, initial.sort, initial.extent);
  if (chance(page, 30)) {
    Item condition = page_name(page, SORT_ELEMENT, (Extent){0});
    Item a = page_parameter(page, SORT_INDEX, (Extent){1, {2}});
    fprintf(page->body, "%s = arith.cmpi eq, %s, %s : index\n", condition.name, a.name,
            page_number(page, 0).name);
    fprintf(page->body, "%s = scf.if %s -> %s {\n", result.name, condition.name, result.type);
    add_body(writer, initial, page->items.count);
    fputs("else {\n", page->body);
    add_body(writer, initial, page->items.count);
  } else {
    int64_t trips = decide_between(page->decisions, 1, 3);
    Item lower = page_number(page, 0), stride = page_number(page, 1);
    Item upper = chance(page, 25) ? page_index(page, trips + 1) : page_number(page, trips);
    Item counter = page_name(page, SORT_INDEX, (Extent){1, {trips}});
    Item carried = page_name(page, initial.sort, initial.extent);
    fprintf(page->body, "%s = scf.for %s = %s to %s step %s iter_args(%s = %s) -> %s {\n",
            result.name, counter.name, lower.name, upper.name, stride.name, carried.name,
            initial.name, result.type);
    page_enter(page, counter);
    page_enter(page, carried);
    add_body(writer, initial, page->items.count - 2);
  }
  page_enter(page, result);
}

static void add_steps(Writer writer, uint32_t count) {
  static void (*const steps[])(Page *) = {
      add_source,  add_source,        add_extract,       add_insert,       add_elementwise,
      add_cast,    add_extract_slice, add_extract_slice, add_insert_slice, add_insert_slice,
      add_reshape, add_reshape,       add_pad,           add_concat,       add_transfers};
  Page *page = writer.page;
  while (count--)
    if (chance(page, writer.linalg_percent))
      page_linalg(page);
    else if (chance(page, writer.bufferization_percent))
      add_bufferization(page);
    else if (writer.depth < DEEPEST_REGION && chance(page, 10))
      add_region(writer);
    else
      DECIDE_PICK(page->decisions, steps)(page);
}

// An earlier value that is still needed keeps a later operation from working in place.
static Items write_tensors(Page *page, const Vocabulary *vocabulary) {
  bool is_linalg = strcmp(vocabulary->name, "linalg") == 0,
       is_bufferization = strcmp(vocabulary->name, "bufferization") == 0;
  Writer writer = {page, is_linalg ? 65 : is_bufferization ? 25 : 0, is_bufferization ? 20 : 0};
  page->has_linalg = writer.linalg_percent;
  add_steps(writer, decide_between(page->decisions, 1, MOST_STEPS));
  if (!page->items.count || chance(page, 20))
    add_extract(page);
  Items results = {0};
  LIST_PUSH(page->arena, results, LIST_LAST(page->items));
  if (chance(page, 35))
    LIST_PUSH(page->arena, results, page_any(page, SORT_TENSOR));
  return results;
}

void generate_tensors(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  page_function(module, vocabulary, decisions, write_tensors);
}
