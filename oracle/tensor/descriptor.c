#include "oracle/tensor/descriptor.h"

#include "oracle/memory/memory.h"
#include "oracle/memory/model.h"

int64_t memref_static_stride(const Type *type, uint32_t dimension) {
  if (type->strides)
    return type->strides[dimension];
  int64_t stride = 1;
  for (uint32_t inner = dimension + 1; inner < type->count; inner++)
    if (type->sizes[inner] == DYNAMIC ||
        __builtin_mul_overflow(stride, type->sizes[inner], &stride))
      return DYNAMIC;
  return stride;
}

const Type *memref_stored_type(Step *step, const Type *element) {
  if (element->kind != TYPE_VECTOR)
    return element->kind == TYPE_INDEX ? type_int(step_width(step, element)) : element;
  const Type *inner = memref_stored_type(step, element->element);
  if (element->element->kind != TYPE_VECTOR)
    return type_vector(inner, element->count, element->scalable);
  if (element->scalable)
    step_unsupported(step, "a memref of vectors whose outer dimension is scalable");
  return type_array(FAMILY_LLVM, inner, element->count);
}

Lanes memref_dense(Step *step, const Type *type, Lane pointer, const Term *sizes) {
  Lanes memref = step_new_lanes(step, type);
  Term dense = term_int(step->terms, step_width(step, type_index()), 1);
  memref.lanes[MEMREF_ALLOCATED] = memref.lanes[MEMREF_ALIGNED] = pointer;
  memref.lanes[MEMREF_OFFSET] =
      lane_of(term_like(dense, type->offset == DYNAMIC ? 0 : type->offset));
  for (uint32_t i = (uint32_t)type->count; i-- > 0; dense = term_mul(dense, sizes[i])) {
    int64_t stated = memref_static_stride(type, i);
    memref.lanes[MEMREF_SIZES + i] = lane_of(sizes[i]);
    memref.lanes[memref_stride_lane(type, i)] =
        lane_of(stated == DYNAMIC ? dense : term_like(dense, stated));
  }
  return memref;
}

const Type *memref_array_type(const Type *type) {
  int64_t count = 1;
  for (uint32_t i = 0; i < type->count; i++)
    if (type->sizes[i] <= 0 || __builtin_mul_overflow(count, type->sizes[i], &count))
      return NULL;
  bool is_plain =
      !type->strides && !type->offset && type->element->width && type->element->width <= 64;
  return is_plain ? type_array(FAMILY_LLVM, type->element, (uint64_t)count) : NULL;
}

static Term differs(Lane lane, int64_t fixed) {
  return fixed == DYNAMIC ? lane.poison
                          : term_or(lane.poison, term_not(term_equals(lane.bits, fixed)));
}

Term memref_belies_type(Step *step, Lanes memref) {
  const Type *type = memref.type;
  Term belies =
      term_or(term_or(memref.lanes[MEMREF_ALLOCATED].poison, memref.lanes[MEMREF_ALIGNED].poison),
              differs(memref.lanes[MEMREF_OFFSET], type->offset));
  Term dense = term_int(step->terms, step_width(step, type_index()), 1);
  for (uint32_t i = (uint32_t)type->count; i-- > 0;) {
    Lane size = memref.lanes[MEMREF_SIZES + i], stride = memref.lanes[memref_stride_lane(type, i)];
    belies = term_or(belies, term_or(differs(size, type->sizes[i]), term_negative(size.bits)));
    belies = term_or(belies, differs(stride, memref_static_stride(type, i)));
    if (!type->strides)
      belies = term_or(belies, term_ne(stride.bits, dense));
    dense = term_mul(dense, size.bits);
  }
  return belies;
}

// Signed arithmetic that notes whether it was exact.
static Term exactly(Term *overflows, TermOperator op, Term a, Term b) {
  *overflows = term_or(*overflows, term_overflows(op, true, a, b));
  return term_binary(op, a, b);
}

bool memref_is_index(const Function *function, ValueId value) {
  if (value_type(function, value) != type_index())
    return false;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      bool follows_memref = false;
      LIST_EACH (operand, (*instr)->operands) {
        if (follows_memref && *operand == value)
          return true;
        follows_memref |= value_type(function, *operand)->kind == TYPE_MEMREF;
      }
    }
  return false;
}

// A number of the descriptor, and the range in which most samples of a dynamic one lie.
typedef struct {
  const char *name;
  int64_t least, most;
} Part;
static const Part offset_part = {"offset", -1, 6}, size_part = {"size", 1, MEMREF_USUAL_INDEX + 1},
                  stride_part = {"stride", -1, 6};

static Term number(Step *step, int64_t fixed, const char *name, Part part) {
  uint32_t width = step_width(step, type_index());
  if (fixed == DYNAMIC) {
    Variable above_least = {.kind = VARIABLE_INPUT,
                            .width = width,
                            .name = arena_format(step->arena, "%s.%s", name, part.name),
                            .sampling = SAMPLE_UP_TO,
                            .sample_parameter = (uint64_t)(part.most - part.least)};
    return term_add(term_variable(step->terms, above_least),
                    term_int(step->terms, width, part.least));
  }
  if (word_signed((uint64_t)fixed, MIN(width, 64)) != fixed)
    step_unsupported(step, "a memref whose %s does not fit in an index", part.name);
  return term_int(step->terms, width, fixed);
}

// Whether the elements from `lowest` to `highest` lie in a live object.
static Term spans_live_bytes(Step *step, Lanes memref, Term lowest, Term highest) {
  Lane base = memref.lanes[MEMREF_ALIGNED];
  uint32_t width = base.bits->width;
  if (lowest->width > width)
    step_unsupported(step, "a memref whose index is wider than its pointer");
  Term size =
      term_word(step->terms, width,
                layout_size(memory_layout(step), memref_stored_type(step, memref.type->element)));
  Term overflows = term_bool(step->terms, false);
  Term start = exactly(&overflows, TERM_MUL, term_sext(lowest, width), size);
  Term last = exactly(&overflows, TERM_MUL, term_sext(highest, width), size);
  Term length = exactly(&overflows, TERM_SUB, exactly(&overflows, TERM_ADD, last, size), start);
  return term_and_not(memory_is_dereferenceable(step, memory_offset(step, base, start), length),
                      overflows);
}

static void assume_valid(Step *step, Lanes memref, Term overflows) {
  Term lowest = memref.lanes[MEMREF_OFFSET].bits;
  Term highest = lowest;
  Term zero = term_like(lowest, 0);
  Term is_empty = term_bool(step->terms, false);
  for (uint32_t i = 0; i < memref.type->count; i++) {
    Term size = memref.lanes[MEMREF_SIZES + i].bits;
    Term stride = memref.lanes[memref_stride_lane(memref.type, i)].bits;
    step_assume(step, term_not(term_negative(size)));
    is_empty = term_or(is_empty, term_eq(size, zero));
    Term reach = exactly(&overflows, TERM_MUL, term_sub(size, term_like(size, 1)), stride);
    lowest = exactly(&overflows, TERM_ADD, lowest, term_ite(term_negative(stride), reach, zero));
    highest = exactly(&overflows, TERM_ADD, highest, term_ite(term_negative(stride), zero, reach));
  }
  Term fits = term_and_not(spans_live_bytes(step, memref, lowest, highest), overflows);
  step_assume(step, term_or(is_empty, fits));
}

Lanes memref_input(Step *step, const Type *type, const char *name) {
  Lanes memref = step_new_lanes(step, type);
  const Type *pointer = type_pointer(type->address_space);
  uint64_t align = layout_align(memory_layout(step), memref_stored_type(step, type->element));
  memref.lanes[MEMREF_ALLOCATED] =
      memory_input_pointer(step, pointer, arena_format(step->arena, "%s.allocated", name), 1);
  memref.lanes[MEMREF_ALIGNED] = memory_input_pointer(step, pointer, name, align);
  step_assume(step, memory_is_aligned(step, memref.lanes[MEMREF_ALIGNED], align));
  memref.lanes[MEMREF_OFFSET] = lane_of(number(step, type->offset, name, offset_part));
  Term overflows = term_bool(step->terms, false);
  for (uint32_t i = (uint32_t)type->count; i-- > 0;) {
    Lane *size = &memref.lanes[MEMREF_SIZES + i];
    Lane *stride = &memref.lanes[memref_stride_lane(type, i)];
    *size = lane_of(number(step, type->sizes[i], name, size_part));
    int64_t fixed = memref_static_stride(type, i);
    *stride = lane_of(type->strides || fixed != DYNAMIC
                          ? number(step, fixed, name, stride_part)
                          : exactly(&overflows, TERM_MUL, stride[1].bits, size[1].bits));
  }
  assume_valid(step, memref, overflows);
  return memref;
}
