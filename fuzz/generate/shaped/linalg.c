#include "fuzz/generate/shaped/page.h"

#include <inttypes.h>

static Item destination(Page *page, Extent extent, bool is_read) {
  if (decide_chance(page->decisions, 50))
    return page_like(page, SORT_TENSOR, extent);
  const char *type = page_type(page, SORT_TENSOR, extent);
  Item empty = page_define(page, SORT_TENSOR, extent, "tensor.empty(%s) : %s",
                           page_dynamic_sizes(page, extent), type);
  page->items.count--;
  if (!is_read)
    return empty;
  return page_define(page, SORT_TENSOR, extent, "linalg.fill ins(%s : %s) outs(%s : %s) -> %s",
                     page_element(page).name, page->element, empty.name, type, type);
}

// Some of the dimensions of an extent, in some order.
typedef struct {
  uint32_t count;
  int64_t dimensions[EXTENT_MOST_RANK];
} Projection;

static Projection decide_projection(Page *page, uint32_t rank, uint32_t left_out, bool permutes) {
  int64_t order[EXTENT_MOST_RANK] = {0, 1, 2, 3};
  if (permutes)
    page_permutation(page, order, rank);
  Projection projection = {0};
  for (uint32_t i = 0; i < rank; i++)
    if (!(left_out >> order[i] & 1))
      projection.dimensions[projection.count++] = order[i];
  return projection;
}

static Extent projected(Extent extent, Projection projection) {
  Extent part = {0};
  for (uint32_t i = 0; i < projection.count; i++)
    extent_add(&part, extent.sizes[projection.dimensions[i]],
               extent.is_dynamic[projection.dimensions[i]]);
  return part;
}

static const char *map_of(Page *page, uint32_t rank, Projection projection) {
  const char *loops = "", *results = "";
  for (uint32_t i = 0; i < rank; i++)
    page_append(page, &loops, PAGE_PHRASE(page, "d%u", i));
  for (uint32_t i = 0; i < projection.count; i++)
    page_append(page, &results, PAGE_PHRASE(page, "d%" PRId64, projection.dimensions[i]));
  return PAGE_PHRASE(page, "affine_map<(%s) -> (%s)>", loops, results);
}

typedef struct {
  Extent loops;
  uint32_t reduced; // a bit for each loop
  uint32_t input_count;
  Item inputs[2];
  Projection maps[3];
  bool is_contraction;
} Generic;

static Item binary(Page *page, const char *name, Item a, Item b) {
  return page_define(page, SORT_ELEMENT, (Extent){0}, "arith.%s%c %s, %s : %s", name,
                     page->element[0], a.name, b.name, a.type);
}

// A reduction ends in an operator that does not mind the order, as passes take it to.
static Item write_payload(Page *page, const Generic *generic, const Item *arguments) {
  Item value = arguments[0], old = arguments[generic->input_count];
  if (generic->is_contraction)
    return binary(page, "add", old, binary(page, "mul", value, arguments[1]));
  if (generic->input_count > 1 || decide_chance(page->decisions, 50))
    value = page_combine(page, value, generic->input_count > 1 ? arguments[1] : page_element(page));
  if (generic->loops.rank && page->element[0] == 'i' && decide_chance(page->decisions, 20)) {
    Item counter = page_define(page, SORT_INDEX, (Extent){0}, "linalg.index %u : index",
                               decide_below(page->decisions, generic->loops.rank));
    value =
        page_combine(page, value,
                     page_define(page, SORT_ELEMENT, (Extent){0},
                                 "arith.index_cast %s : index to %s", counter.name, page->element));
  }
  if (generic->reduced)
    return binary(page, decide_chance(page->decisions, 75) ? "add" : "mul", old, value);
  return decide_chance(page->decisions, 15) ? page_combine(page, value, old) : value;
}

static void write_generic(Page *page, const Generic *generic) {
  uint32_t count = generic->input_count;
  Item into = destination(page, projected(generic->loops, generic->maps[count]),
                          generic->reduced || decide_chance(page->decisions, 30));
  Item result = page_name(page, SORT_TENSOR, into.extent), arguments[3];
  const char *maps = "", *iterators = "", *names = "", *types = "", *parameters = "";
  uint32_t outer_items = page->items.count;
  for (uint32_t i = 0; i <= count; i++) {
    arguments[i] = page_name(page, SORT_ELEMENT, (Extent){0});
    page_append(page, &maps, map_of(page, generic->loops.rank, generic->maps[i]));
    page_append(page, &parameters, PAGE_PHRASE(page, "%s: %s", arguments[i].name, page->element));
  }
  for (uint32_t i = 0; i < count; i++) {
    page_append(page, &names, generic->inputs[i].name);
    page_append(page, &types, generic->inputs[i].type);
  }
  for (uint32_t i = 0; i < generic->loops.rank; i++)
    page_append(page, &iterators, generic->reduced >> i & 1 ? "\"reduction\"" : "\"parallel\"");
  fprintf(page->body,
          "%s = linalg.generic {indexing_maps = [%s], iterator_types = [%s]} ins(%s : %s) "
          "outs(%s : %s) {\n^bb0(%s):\n",
          result.name, maps, iterators, names, types, into.name, into.type, parameters);
  fprintf(page->body, "linalg.yield %s : %s\n} -> %s\n",
          write_payload(page, generic, arguments).name, page->element, result.type);
  page->items.count = outer_items;
  page_enter(page, result);
}

static uint32_t decide_subset(Page *page, uint32_t rank, uint32_t percent) {
  return decide_chance(page->decisions, percent) ? decide_below(page->decisions, 1U << rank) : 0;
}

static void add_generic(Page *page, Item from) {
  uint32_t rank = from.extent.rank;
  Generic generic = {from.extent,
                     decide_subset(page, rank, 35),
                     1,
                     {from},
                     {decide_projection(page, rank, 0, false)}};
  if (rank < EXTENT_MOST_RANK - 1 && decide_chance(page->decisions, 15))
    extent_add(&generic.loops, decide_between(page->decisions, 1, 3), false);
  rank = generic.loops.rank;
  if (decide_chance(page->decisions, 50)) {
    uint32_t left_out = decide_subset(page, rank, 30);
    generic.maps[1] = decide_projection(page, rank, left_out, decide_chance(page->decisions, 30));
    generic.inputs[generic.input_count++] =
        page_like(page, SORT_TENSOR, projected(generic.loops, generic.maps[1]));
  }
  generic.maps[generic.input_count] =
      decide_projection(page, rank, generic.reduced, decide_chance(page->decisions, 30));
  write_generic(page, &generic);
}

// The loops are the rows, the columns, and then the one that is summed over.
static void add_product(Page *page, Item from) {
  Extent loops = page_extent(page, 3);
  if (from.extent.rank == 2) {
    loops.sizes[0] = from.extent.sizes[0];
    loops.sizes[2] = from.extent.sizes[1];
  }
  bool is_named = decide_chance(page->decisions, 50);
  Generic generic = {loops, 1 << 2, 2, .is_contraction = true};
  for (uint32_t i = 0; i < 3; i++)
    generic.maps[i] = decide_projection(page, 3,
                                        i == 0   ? 2
                                        : i == 1 ? 1
                                                 : 4,
                                        !is_named && decide_chance(page->decisions, 30));
  if (is_named || decide_chance(page->decisions, 60))
    generic.maps[1] = (Projection){2, {2, 1}};
  for (uint32_t i = 0; i < 2; i++)
    generic.inputs[i] = page_like(page, SORT_TENSOR, projected(loops, generic.maps[i]));
  if (!is_named) {
    write_generic(page, &generic);
    return;
  }
  Item into = destination(page, projected(loops, generic.maps[2]), true);
  page_define(page, SORT_TENSOR, into.extent,
              "linalg.matmul ins(%s, %s : %s, %s) outs(%s : %s) -> %s", generic.inputs[0].name,
              generic.inputs[1].name, generic.inputs[0].type, generic.inputs[1].type, into.name,
              into.type, into.type);
}

static void add_convolution(Page *page, Item from) {
  if (from.extent.rank != 1)
    from = page_like(page, SORT_TENSOR, page_extent(page, 1));
  int64_t width = decide_between(page->decisions, 1, (uint32_t)from.extent.sizes[0]);
  Item kernel = page_like(page, SORT_TENSOR, (Extent){1, {width}});
  Item into = destination(page, (Extent){1, {from.extent.sizes[0] - width + 1}}, true);
  page_define(page, SORT_TENSOR, into.extent,
              "linalg.conv_1d ins(%s, %s : %s, %s) outs(%s : %s) -> %s", from.name, kernel.name,
              from.type, kernel.type, into.name, into.type, into.type);
}

static void define_unary(Page *page, const char *head, Item from, Item into, const char *tail) {
  page_define(page, SORT_TENSOR, into.extent, "linalg.%s ins(%s : %s) outs(%s : %s) %s", head,
              from.name, from.type, into.name, into.type, tail);
}

static void add_copy_or_fill(Page *page, Item from) {
  bool fills = decide_chance(page->decisions, 60);
  Item into = fills ? from : destination(page, from.extent, false);
  define_unary(page, fills ? "fill" : "copy", fills ? page_element(page) : from, into,
               PAGE_PHRASE(page, "-> %s", into.type));
}

static void add_transpose(Page *page, Item from) {
  if (!from.extent.rank) // MLIR's verifier dies on it
    return;
  Projection order = decide_projection(page, from.extent.rank, 0, true);
  define_unary(
      page, "transpose", from, destination(page, projected(from.extent, order), false),
      PAGE_PHRASE(page, "permutation = [%s]", page_numbers(page, order.dimensions, order.count)));
}

static void add_broadcast(Page *page, Item from) {
  if (from.extent.rank == EXTENT_MOST_RANK)
    return;
  uint32_t added = decide_below(page->decisions, from.extent.rank + 1);
  Extent extent = {0};
  for (uint32_t i = 0; i <= from.extent.rank; i++) {
    if (i == added)
      extent_add(&extent, decide_between(page->decisions, 1, 3), false);
    if (i < from.extent.rank)
      extent_add(&extent, from.extent.sizes[i], from.extent.is_dynamic[i]);
  }
  define_unary(page, "broadcast", from, destination(page, extent, false),
               PAGE_PHRASE(page, "dimensions = [%u]", added));
}

static void add_reduce(Page *page, Item from) {
  if (!from.extent.rank)
    return;
  uint32_t reduced = decide_below(page->decisions, from.extent.rank);
  Projection kept = decide_projection(page, from.extent.rank, 1U << reduced, false);
  define_unary(page, PAGE_PHRASE(page, "reduce { arith.add%c }", page->element[0]), from,
               destination(page, projected(from.extent, kept), true),
               PAGE_PHRASE(page, "dimensions = [%u]", reduced));
}

static void add_packing(Page *page, Item from) {
  uint32_t rank = from.extent.rank;
  if (!rank || rank == EXTENT_MOST_RANK)
    return;
  uint32_t tiled = decide_below(page->decisions, rank);
  int64_t tile = decide_between(page->decisions, 1, 3);
  Projection order = decide_projection(page, rank, 0, decide_chance(page->decisions, 40));
  Extent outer = from.extent;
  outer.sizes[tiled] = (outer.sizes[tiled] + tile - 1) / tile;
  Extent packed = projected(outer, order);
  extent_add(&packed, tile, false);
  const char *layout =
      PAGE_PHRASE(page, "outer_dims_perm = [%s] inner_dims_pos = [%u] inner_tiles = [%" PRId64 "]",
                  page_numbers(page, order.dimensions, rank), tiled, tile);
  uint32_t ways = decide_between(page->decisions, 1, 3);
  if (ways & 1) {
    const char *padding =
        from.extent.sizes[tiled] % tile || decide_chance(page->decisions, 20)
            ? PAGE_PHRASE(page, "padding_value(%s : %s)", page_element(page).name, page->element)
            : "";
    Item into = destination(page, packed, false);
    page_define(page, SORT_TENSOR, packed, "linalg.pack %s %s %s into %s : %s -> %s", from.name,
                padding, layout, into.name, from.type, into.type);
  }
  if (ways & 2) {
    Item tiles = page_like(page, SORT_TENSOR, packed), into = destination(page, from.extent, false);
    page_define(page, SORT_TENSOR, into.extent, "linalg.unpack %s %s into %s : %s -> %s",
                tiles.name, layout, into.name, tiles.type, into.type);
  }
}

void page_linalg(Page *page) {
  static void (*const steps[])(Page *, Item) = {
      add_generic, add_generic,      add_generic,    add_generic,   add_generic,
      add_product, add_product,      add_transpose,  add_broadcast, add_reduce,
      add_packing, add_copy_or_fill, add_convolution};
  Item from = page_any(page, SORT_TENSOR);
  DECIDE_PICK(page->decisions, steps)(page, from);
}
