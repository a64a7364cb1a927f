// The operations that make one memref from another. Each computes a descriptor, and with buffers
// also a view.
#include "oracle/dialects/memref/access.h"
#include "oracle/memory/memory.h"
#include "oracle/tensor/buffer.h"
#include "oracle/tensor/descriptor.h"

// The result has the pointers of the first operand.
static void describe(Step *step, Lanes result, Term offset, Index sizes, Index strides) {
  const Type *type = result.type;
  result.lanes[MEMREF_ALLOCATED] = step->operands[0].lanes[MEMREF_ALLOCATED];
  result.lanes[MEMREF_ALIGNED] = step->operands[0].lanes[MEMREF_ALIGNED];
  result.lanes[MEMREF_OFFSET] = lane_of(offset);
  for (uint32_t i = 0; i < sizes.count; i++) {
    result.lanes[MEMREF_SIZES + i] = lane_of(sizes.items[i]);
    result.lanes[memref_stride_lane(type, i)] = lane_of(strides.items[i]);
  }
}

static void give_view(Step *step, View view, Term offset, Index strides, const char *misfit) {
  Lanes result = step->results[0];
  Term poison = tensor_misfit(
      step, term_or(view.misfit, sizes_belie_type(step, view.sizes, result.type)), misfit);
  // The stride of a dimension of size 1 is whatever the type says.
  for (uint32_t i = 0; i < strides.count; i++)
    if (memref_static_stride(result.type, i) != DYNAMIC)
      strides.items[i] = index_constant(step, memref_static_stride(result.type, i));
  describe(step, result, offset, view.sizes, strides);
  if (has_buffers(step))
    buffer_view(step, step->operands[0], view, result);
  result.lanes[MEMREF_ALIGNED].poison = term_or(result.lanes[MEMREF_ALIGNED].poison, poison);
}

static void subview(Step *step) {
  Lanes base = step->operands[0];
  Slice slice = slice_of_instr(step, step->results[0].type);
  Term offset = memref_offset(step, base);
  Index base_strides = memref_strides(step, base), strides = {0};
  for (uint32_t i = 0; i < base_strides.count; i++) {
    offset = term_add(offset, term_mul(slice.offsets.items[i], base_strides.items[i]));
    if (!slice.is_dropped[i])
      LIST_PUSH(step->arena, strides, term_mul(base_strides.items[i], slice.strides.items[i]));
  }
  give_view(step, view_slice(step, shaped_sizes(step, base), slice), offset, strides,
            "a subview out of bounds");
}

static void expand(Step *step) {
  Lanes base = step->operands[0];
  Field groups = instr_field(step->instr, 0);
  Index sizes = field_with_operands(step, 1, &(uint32_t){1});
  Index base_strides = memref_strides(step, base), strides = index_new(step, sizes.count);
  LIST_EACH (stride, strides)
    *stride = index_constant(step, 1);
  for (uint32_t group = groups.count, next = sizes.count; group-- > 0;) {
    Term stride = base_strides.items[group];
    for (int64_t left = groups.items[group]; left--; stride = term_mul(stride, sizes.items[next]))
      strides.items[--next] = stride;
  }
  give_view(step, view_expand(step, shaped_sizes(step, base), groups, sizes),
            memref_offset(step, base), strides,
            "sizes whose product is not the number of elements");
}

static void collapse(Step *step) {
  Lanes base = step->operands[0];
  Field groups = instr_field(step->instr, 0);
  Index sizes = shaped_sizes(step, base), base_strides = memref_strides(step, base);
  Index strides = index_new(step, groups.count);
  View view = view_collapse(step, sizes, groups);
  Term is_empty = term_bool(step->terms, false);
  for (uint32_t group = groups.count, next = sizes.count; group-- > 0;) {
    Term expected = NULL;
    for (int64_t left = groups.items[group]; left--;) {
      Term size = sizes.items[--next], stride = base_strides.items[next];
      is_empty = term_or(is_empty, term_equals(size, 0));
      if (!expected && (base.type->sizes[next] != 1 || !left))
        expected = strides.items[group] = stride;
      if (expected && base.type->strides)
        view.misfit =
            term_or(view.misfit, term_and_not(term_ne(stride, expected), term_equals(size, 1)));
      expected = expected ? term_mul(expected, size) : NULL;
    }
  }
  view.misfit = term_and_not(view.misfit, is_empty);
  give_view(step, view, memref_offset(step, base), strides, "dimensions that are not contiguous");
}

// The map's codes are its number of dimensions, and then a pair for each result.
static void transpose(Step *step) {
  Lanes base = step->operands[0];
  Field map = instr_field(step->instr, 0);
  Index base_strides = memref_strides(step, base), strides = index_new(step, base_strides.count);
  if (map.count != 1 + 2 * strides.count)
    step_unsupported(step, "memref.transpose whose map is not written as a permutation");
  int64_t *order = ARENA_ARRAY(step->arena, int64_t, strides.count);
  for (uint32_t i = 0; i < strides.count; i++) {
    order[i] = map.items[2 + 2 * i];
    strides.items[i] = base_strides.items[order[i]];
  }
  give_view(step, view_permute(step, shaped_sizes(step, base), order), memref_offset(step, base),
            strides, "");
}

static void cast(Step *step) {
  Lanes base = step->operands[0];
  describe(step, step->results[0], memref_offset(step, base), shaped_sizes(step, base),
           memref_strides(step, base));
  step_ub_if(step, memref_belies_type(step, step->results[0]),
             "a memref that is not as the type states");
}

static void reinterpret(Step *step) {
  require_buffers(step, false);
  Slice slice = slice_of_instr(step, NULL);
  describe(step, step->results[0], slice.offsets.items[0], slice.sizes, slice.strides);
  step_ub_if(step, memref_belies_type(step, step->results[0]),
             "a memref that is not as the type states");
}

// With buffers there are no addresses, so the first result is a memref that nothing can use.
static void take_apart(Step *step) {
  Lanes base = step->operands[0];
  describe(step, step->results[0], index_constant(step, 0), (Index){0}, (Index){0});
  if (has_buffers(step))
    step->results[0].lanes[MEMREF_ALIGNED].bits = term_like(base.lanes[MEMREF_ALIGNED].bits, -1);
  Index sizes = shaped_sizes(step, base), strides = memref_strides(step, base);
  step->results[1].lanes[0] = lane_of(memref_offset(step, base));
  for (uint32_t i = 0; i < sizes.count; i++) {
    step->results[2 + i].lanes[0] = lane_of(sizes.items[i]);
    step->results[2 + sizes.count + i].lanes[0] = lane_of(strides.items[i]);
  }
}

static void view_bytes(Step *step) {
  require_buffers(step, false);
  const Type *type = step->results[0].type;
  Lane start = step->operands[0].lanes[MEMREF_ALIGNED];
  Term shift = term_resize(index_of_operands(step, 1, 1).items[0], start.bits->width, true);
  step->results[0] = memref_dense(step, type, memory_offset(step, start, shift),
                                  sizes_from_operands(step, type, step->operands + 2).items);
  step->results[0].lanes[MEMREF_ALLOCATED] = step->operands[0].lanes[MEMREF_ALLOCATED];
}

static void address_as_index(Step *step) {
  require_buffers(step, false);
  Lane pointer = step->operands[0].lanes[MEMREF_ALIGNED];
  step->results[0].lanes[0] =
      (Lane){term_resize(memory_expose(step, pointer), step_width(step, type_index()), false),
             pointer.poison};
}

static const OpInfo rows[] = {
    FIELDS_ROW("memref.subview", subview, SLICE_FIELDS, 0, ),
    FIELDS_ROW("memref.expand_shape", expand, "reassociation static_output_shape", 0, ),
    FIELDS_ROW("memref.collapse_shape", collapse, "reassociation", 0, ),
    FIELDS_ROW("memref.transpose", transpose, "permutation", 0, ),
    FIELDS_ROW("memref.cast", cast, "", 0, ),
    FIELDS_ROW("memref.reinterpret_cast", reinterpret, SLICE_FIELDS, 0, ),
    FIELDS_ROW("memref.extract_strided_metadata", take_apart, "", 0, ),
    FIELDS_ROW("memref.view", view_bytes, "", 0, ),
    FIELDS_ROW("memref.extract_aligned_pointer_as_index", address_as_index, "", TRAIT_EFFECTS, ),
};
const OpTable memref_view_table = OP_TABLE(rows);
