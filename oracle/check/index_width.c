#include "oracle/check/index_width.h"

#include "oracle/dialects/dialects.h"

static bool any_is_index(const Function *function, const ValueIds *values) {
  LIST_EACH (value, *values)
    if (type_scalar(value_type(function, *value))->kind == TYPE_INDEX)
      return true;
  return false;
}

static bool has_index_values(const Function *function) {
  LIST_EACH (value, function->values)
    if (type_scalar(value->type)->kind == TYPE_INDEX || type_is_shaped(value->type))
      return true;
  return false;
}

// Its width may then come from the casts of a lowering, and not from a layout.
static bool has_casts(const Module *module) {
  const OpInfo *cast = op_named("builtin.unrealized_conversion_cast");
  LIST_EACH (function, module->functions)
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs)
        if ((*instr)->op == cast)
          return true;
  return false;
}

static bool lacks_width_of(const Function *function, const Module *other, uint32_t asked) {
  return !function->module->index_width && other->index_width &&
         other->index_width != (asked ? asked : USUAL_INDEX_WIDTH) && has_index_values(function) &&
         !has_casts(other);
}

bool index_widths_differ(const Function *source, const Function *target, uint32_t asked) {
  const Module *from = source->module, *to = target->module;
  if (from->index_width && to->index_width)
    return from->index_width != to->index_width &&
           (has_index_values(source) || has_index_values(target));
  return lacks_width_of(source, to, asked) || lacks_width_of(target, from, asked);
}

typedef struct {
  uint32_t of_index_dialect, lowered;
  uint64_t others; // a sum over the other operations that compute on `index`
} Census;

static Census take_census(const Function *function) {
  Census census = {0};
  LIST_EACH (block, function->blocks)
    LIST_EACH (each, block->instrs) {
      const Instr *instr = *each;
      const Dialect *dialect = op_dialect(instr->op);
      census.of_index_dialect += dialect == &index_dialect;
      census.lowered += dialect == &llvm_dialect || dialect == &spirv_dialect;
      if (dialect != &index_dialect && !op_is_terminator(instr->op) &&
          (any_is_index(function, &instr->operands) || any_is_index(function, &instr->results)))
        census.others += hash_bytes(instr->op->name, strlen(instr->op->name), 0);
    }
  return census;
}

NarrowDuty narrow_index_duty(const Function *source, const Function *target) {
  Census before = take_census(source);
  Census after = take_census(target);
  if (!before.of_index_dialect || source->dialect != target->dialect ||
      after.lowered > before.lowered)
    return NARROW_NOTHING;
  return before.others == after.others ? NARROW_REFINEMENT : NARROW_UNCLEAR;
}
