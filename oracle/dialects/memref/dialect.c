// Accesses to memrefs, after MemRefOps.td. A row's `syntax` is its format (print/mlir/printer.h).
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/memref/descriptor.h"
#include "oracle/memory/memory.h"

// What the type fixes, and otherwise what the descriptor holds.
static Term field(Step *step, Lanes memref, uint32_t lane, int64_t fixed) {
  if (fixed != DYNAMIC)
    return term_like(memref.lanes[lane].bits, fixed);
  return step_require_defined(step, memref.lanes[lane], "a memref that is not defined").bits;
}

// MLIR 22 lowers an access as if these could not be negative, and nothing says that they cannot.
static Term stated_field(Step *step, Lanes memref, uint32_t lane, int64_t fixed) {
  static const char point[] = "a memref's dynamic stride or offset that is negative";
  Term value = field(step, memref, lane, fixed);
  if (fixed == DYNAMIC && (memref.type->strides || lane == MEMREF_OFFSET))
    step_ub_if(step, term_and(term_negative(value), step_strict_reading(step, point)), point);
  return value;
}

static Lane element_address(Step *step, const Lanes *operands) {
  Lanes memref = operands[0];
  const Type *type = memref.type;
  Term position = stated_field(step, memref, MEMREF_OFFSET, type->offset);
  for (uint32_t i = 0; i < type->count; i++) {
    Term index =
        step_require_defined(step, operands[1 + i].lanes[0], "an index that is not defined").bits;
    step_ub_if(step, term_ule(field(step, memref, MEMREF_SIZES + i, type->sizes[i]), index),
               "an index out of bounds");
    Term stride =
        stated_field(step, memref, memref_stride_lane(type, i), memref_static_stride(type, i));
    position = term_add(position, term_mul(index, stride));
  }
  Lane base = memref.lanes[MEMREF_ALIGNED];
  Term size = term_word(step->terms, base.bits->width,
                        layout_size(memory_layout(step), memref_stored_type(step, type->element)));
  return memory_offset(step, base, term_mul(term_resize(position, size->width, true), size), 0);
}

static void load(Step *step) {
  const Type *stored = memref_stored_type(step, step->results[0].type);
  step->results[0].lanes =
      memory_load(step, element_address(step, step->operands), stored, step->instr->align).lanes;
}

static void store(Step *step) {
  Lanes stored = step->operands[0];
  stored.type = memref_stored_type(step, stored.type);
  memory_store(step, element_address(step, step->operands + 1), stored, step->instr->align);
}

// The row's variant is the memref's place among the operands.
static const char *verify_access(const Function *function, const Instr *instr) {
  uint32_t place = (uint32_t)instr->op->variant;
  if (instr->operands.count <= place || instr->results.count != 1 - place)
    return "it has the wrong number of operands or results";
  const Type *memref = operand_type(function, instr, place);
  if (memref->kind != TYPE_MEMREF || instr->operands.count != place + 1 + memref->count)
    return "it needs a memref and an index for each dimension";
  for (uint32_t i = place + 1; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != type_index())
      return "an index has another type";
  const Type *value = place ? operand_type(function, instr, 0) : result_type(function, instr, 0);
  return value == memref->element ? NULL : "the value is not of the memref's element type";
}

static void dimension(Step *step) {
  Lanes memref = step->operands[0];
  Lane index = step_require_defined(step, step->operands[1].lanes[0], "a dimension not defined");
  step_ub_if(step, term_not(term_below(index.bits, memref.type->count)), "no such dimension");
  Lanes sizes = {.count = (uint32_t)memref.type->count, .lanes = memref.lanes + MEMREF_SIZES};
  step->results[0].lanes[0] = lane_at(sizes, index.bits);
}

static const char *verify_dimension(const Function *function, const Instr *instr) {
  const Type *memref = operand_type(function, instr, 0);
  return memref->kind == TYPE_MEMREF && memref->count ? NULL : "it needs a memref with dimensions";
}

static const OpInfo rows[] = {
    {"memref.load", .meaning = load, .traits = TRAIT_READS_MEMORY, .form = FORM_CUSTOM,
     .verify = verify_access, .syntax = "$n $0[$+1]$f : $t0"},
    {"memref.store", .meaning = store, .variant = 1, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_access, .syntax = "$n $0, $1[$+2]$f : $t1"},
    {"memref.dim", "TI>I", TYPES_AGGREGATE, .meaning = dimension, .verify = verify_dimension,
     .syntax = "$n $* : $t0"},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect memref_dialect = {.name = "memref", .tables = tables};
