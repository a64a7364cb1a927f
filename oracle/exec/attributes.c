// LangRef, Parameter Attributes (step.h).
#include "oracle/memory/model.h"
#include "oracle/tensor/backing.h"
#include "oracle/term/float.h"

static Term in_ranges(Step *step, const ValueAttributes *attributes, Term bits) {
  Term inside = term_bool(step->terms, false);
  for (uint32_t i = 0; i < attributes->range_count; i++) {
    Term low = term_constant(step->terms, attributes->ranges[i].low);
    Term high = term_constant(step->terms, attributes->ranges[i].high);
    inside = term_or(inside, term_ult(term_sub(bits, low), term_sub(high, low)));
  }
  return inside;
}

Lanes step_apply_attributes(Step *step, const ValueAttributes *attributes, Lanes value) {
  if (value_attributes_empty(attributes))
    return value;
  Lanes given = value;
  value.lanes = ARENA_COPY(step->arena, value.lanes, value.count);
  backing_share(step, given, value);
  for (uint32_t i = 0; i < value.count; i++) {
    Lane *lane = &value.lanes[i];
    const Type *scalar = type_of_lane(value.type, i, step->run->encoding->vscale);
    if (attributes->range_count)
      step_poison_lane_if(step, lane, term_not(in_ranges(step, attributes, lane->bits)),
                          "a value outside its range");
    if (attributes->nofpclass && scalar->kind == TYPE_FLOAT)
      step_poison_lane_if(step, lane,
                          float_test_class(scalar->format, lane->bits, attributes->nofpclass),
                          "a value of a class that nofpclass rules out");
    if (lane->block)
      memory_apply_attributes(step, lane, attributes);
    if (attributes->flags & VALUE_NOUNDEF)
      *lane = step_require_defined(step, *lane, "a noundef value is undef or poison");
  }
  if (attributes->flags & VALUE_NOUNDEF)
    step->run->taint = 0;
  return value;
}
