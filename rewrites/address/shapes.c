// The accesses on which the address lowerings are proved. Sizes are dynamic, so that every index
// can be in bounds.
#include "oracle/dialects/dialects.h"
#include "rewrites/address/address.h"

enum { MOST_RANK = 8, MOST_MIXED_RANK = 5 };
typedef enum { STRIDE_UNIT, STRIDE_STATIC, STRIDE_DYNAMIC, STRIDE_KINDS } StrideKind;

typedef struct {
  uint32_t rank;
  uint32_t kinds; // a StrideKind for each dimension, as the digits of a number
  bool is_identity;
  int64_t offset;
  uint32_t index_width;
  bool stores;
} Shape;

static const Type *memref_of(const Shape *shape) {
  static const int64_t static_strides[MOST_RANK] = {6, -2, -1, 3, 5, -1, 4, 2};
  int64_t sizes[MOST_RANK];
  int64_t strides[MOST_RANK];
  for (uint32_t i = 0, kinds = shape->kinds; i < shape->rank; i++, kinds /= STRIDE_KINDS) {
    const int64_t by_kind[] = {1, static_strides[i], DYNAMIC};
    sizes[i] = DYNAMIC;
    strides[i] = by_kind[kinds % STRIDE_KINDS];
  }
  return type_intern((Type){.kind = TYPE_MEMREF,
                            .element = type_int(32),
                            .count = shape->rank,
                            .sizes = sizes,
                            .strides = shape->is_identity ? NULL : strides,
                            .offset = shape->offset});
}

static bool visit_shape(const Shape *shape, ShapeVisitor visit, void *context) {
  Arena arena = {0};
  Module *module = module_new(&arena, LANGUAGE_MLIR);
  module->index_width = shape->index_width;
  Function *function = module_add_function(module, "f", &func_dialect);
  const Type *memref = memref_of(shape);
  if (shape->stores)
    function_add_parameter(function, 0, memref->element, "x");
  function_add_parameter(function, 0, memref, "m");
  for (uint32_t i = 0; i < shape->rank; i++)
    function_add_parameter(function, 0, type_index(), arena_format(&arena, "i%u", i));
  const ValueIds *parameters = function_parameters(function);
  Cursor at = cursor_at_end(function, 0);
  const Instr *access =
      cursor_emit(&at, shape->stores ? "memref.store" : "memref.load",
                  shape->stores ? NULL : memref->element, parameters->items, parameters->count);
  cursor_emit(&at, "func.return", NULL, access->results.items, access->results.count);
  if (!shape->stores)
    LIST_PUSH(&arena, function->results, memref->element);
  bool goes_on = visit(context, module);
  arena_free(&arena);
  return goes_on;
}

// Each kind of offset, with loads, stores and the two index widths taking turns.
static bool visit_offsets(Shape shape, ShapeVisitor visit, void *context) {
  static const int64_t offsets[] = {0, 9, DYNAMIC};
  for (uint32_t i = 0; i < (shape.is_identity ? 1 : COUNT_OF(offsets)); i++) {
    shape.offset = offsets[i];
    shape.stores = (shape.kinds + i) % 2;
    shape.index_width = (shape.kinds + shape.rank + i) % 3 ? 0 : 32;
    if (!visit_shape(&shape, visit, context))
      return false;
  }
  return true;
}

void address_each_shape(const Rewrite *rewrite, ShapeVisitor visit, void *context) {
  (void)rewrite;
  for (uint32_t rank = 0, mixes = 1; rank <= MOST_RANK; rank++, mixes *= STRIDE_KINDS) {
    if (!visit_offsets((Shape){rank, .is_identity = true}, visit, context))
      return;
    // Past the mixed ranks: all unit, all static and all dynamic, and two mixes between.
    uint32_t gap = rank <= MOST_MIXED_RANK ? 1 : (mixes - 1) / 4;
    for (uint32_t kinds = 0; kinds < mixes; kinds += gap)
      if (!visit_offsets((Shape){rank, kinds}, visit, context))
        return;
  }
}
