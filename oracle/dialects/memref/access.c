#include "oracle/dialects/memref/access.h"

#include "oracle/memory/memory.h"
#include "oracle/step/run.h"
#include "oracle/tensor/buffer.h"
#include "oracle/tensor/descriptor.h"

static Term number(Step *step, Lanes memref, uint32_t lane, int64_t fixed) {
  if (fixed != DYNAMIC)
    return term_like(memref.lanes[lane].bits, fixed);
  return step_require_defined(step, memref.lanes[lane], "a memref that is not defined").bits;
}

Term memref_offset(Step *step, Lanes memref) {
  return number(step, memref, MEMREF_OFFSET, memref.type->offset);
}

Index memref_strides(Step *step, Lanes memref) {
  Index strides = index_new(step, (uint32_t)memref.type->count);
  for (uint32_t i = 0; i < strides.count; i++)
    strides.items[i] = number(step, memref, memref_stride_lane(memref.type, i),
                              memref_static_stride(memref.type, i));
  return strides;
}

// MLIR 22 lowers an access as if these could not be negative, and nothing says that they cannot.
static void doubt_sign(Step *step, Term value) {
  static const char point[] = "a memref's dynamic stride or offset that is negative";
  step_ub_if(step, term_and(term_negative(value), step_strict_reading(step, point)), point);
}

static Term without_wrapping(Term *wraps, TermOperator op, Term a, Term b) {
  *wraps =
      term_or(*wraps, term_or(term_overflows(op, true, a, b), term_overflows(op, false, a, b)));
  return term_binary(op, a, b);
}

// An element within the sizes lies within the object, so with no negative stride nothing wraps on
// the way to it. A solver cannot work that out of the products, so the source says it.
static Lane address_by_dynamic_strides(Step *step, Lane first, Index at, Index strides, Term size,
                                       Term is_backward) {
  Term wraps = term_bool(step->terms, false), position = NULL;
  for (uint32_t i = 0; i < strides.count; i++) {
    Term part = without_wrapping(&wraps, TERM_MUL, at.items[i], strides.items[i]);
    position = position ? without_wrapping(&wraps, TERM_ADD, position, part) : part;
  }
  Term bytes = without_wrapping(&wraps, TERM_MUL, position, size);
  wraps = term_or(wraps, term_negative(bytes));
  wraps = term_or(wraps, term_not(memory_is_dereferenceable(step, first, term_like(size, 0))));
  if (!step_is_target(step))
    step_ub_if(step, term_and_not(wraps, is_backward), "an element's address wraps");
  return memory_offset(step, first, bytes);
}

static Lane element_address(Step *step, Lanes memref, Index at) {
  const Type *type = memref.type;
  Term position = memref_offset(step, memref);
  if (type->offset == DYNAMIC)
    doubt_sign(step, position);
  Index strides = memref_strides(step, memref);
  Term is_backward = term_bool(step->terms, false);
  bool is_dynamic = false;
  for (uint32_t i = 0; i < type->count; i++) {
    is_dynamic |= memref_static_stride(type, i) == DYNAMIC;
    if (type->strides)
      is_backward = term_or(is_backward, term_negative(strides.items[i]));
    if (type->strides && type->strides[i] == DYNAMIC)
      doubt_sign(step, strides.items[i]);
  }
  Lane base = memref.lanes[MEMREF_ALIGNED];
  Term size = term_word(step->terms, base.bits->width,
                        layout_size(memory_layout(step), memref_stored_type(step, type->element)));
  if (is_dynamic && position->width == size->width)
    return address_by_dynamic_strides(step, memory_offset(step, base, term_mul(position, size)), at,
                                      strides, size, is_backward);
  for (uint32_t i = 0; i < type->count; i++)
    position = term_add(position, term_mul(at.items[i], strides.items[i]));
  return memory_offset(step, base, term_mul(term_resize(position, size->width, true), size));
}

static void check_access(Step *step, Lanes shaped, Index at) {
  step_ub_if(step, term_not(index_within(step, at, shaped_sizes(step, shaped))),
             "an index out of bounds");
  if (step->instr->align)
    require_buffers(step, false);
}

Lanes memref_load(Step *step, Lanes memref, Index at) {
  const Type *element = memref.type->element;
  check_access(step, memref, at);
  if (has_buffers(step))
    return scalar_lanes(step, element, buffer_load(step, memref, at));
  Lanes value = memory_load(step, element_address(step, memref, at),
                            memref_stored_type(step, element), step->instr->align);
  value.type = element;
  return value;
}

void memref_store(Step *step, Lanes memref, Index at, Lanes value) {
  check_access(step, memref, at);
  if (has_buffers(step)) {
    buffer_store(step, memref, at, value.lanes[0]);
    return;
  }
  value.type = memref_stored_type(step, value.type);
  memory_store(step, element_address(step, memref, at), value, step->instr->align);
}

Lanes shaped_load(Step *step, Lanes shaped, Index at) {
  if (shaped.type->kind == TYPE_MEMREF)
    return memref_load(step, shaped, at);
  check_access(step, shaped, at);
  return scalar_lanes(step, shaped.type->element, tensor_at(step, shaped, at));
}

void memref_doubt_overlap(Step *step, Lanes read, Lanes written) {
  static const char point[] = "operands of one operation that may overlap";
  Term meet = term_eq(read.lanes[MEMREF_ALIGNED].block, written.lanes[MEMREF_ALIGNED].block);
  if (!term_is_false(meet))
    step_ub_if(step, term_and(meet, step_strict_reading(step, point)), point);
}
