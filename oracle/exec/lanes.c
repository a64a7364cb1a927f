// Making and choosing between values (step.h).
#include "oracle/memory/memory.h"
#include "oracle/memory/model.h"
#include "oracle/support/limits.h"
#include "oracle/tensor/backing.h"

static const Type *lane_type(const Step *step, const Type *type, uint32_t lane) {
  return type_of_lane(type, lane, step->run->encoding->vscale);
}

Lanes step_new_lanes(Step *step, const Type *type) {
  Encoding *encoding = step->run->encoding;
  uint64_t count = type_lane_count(type, encoding->vscale);
  if (count > LIMIT_LANES)
    step_past_limit(step, "a value of more than %d lanes", LIMIT_LANES);
  encoding->uses_vscale |= type_is_scalable(type);
  return (Lanes){type, (uint32_t)count, ARENA_ARRAY(step->arena, Lane, count)};
}

Lane step_poison_lane(Step *step, const Type *scalar) {
  if (scalar->kind == TYPE_POINTER) {
    Lane null = memory_null(step, scalar);
    return (Lane){null.bits, term_bool(step->terms, true), term_like(null.block, 0)};
  }
  if (scalar->width > LIMIT_INTEGER_WIDTH)
    step_past_limit(step, "an integer of more than %d bits", LIMIT_INTEGER_WIDTH);
  return (Lane){.bits = term_int(step->terms, step_width(step, scalar), 0),
                .poison = term_bool(step->terms, true)};
}

static Term unknown_constant(Step *step, const Constant *constant) {
  Encoding *encoding = step->run->encoding;
  Term term = map_get_name(&encoding->constants, constant->symbol);
  if (!term) {
    const Type *type = constant->type;
    term =
        term_variable(step->terms, (Variable){.kind = VARIABLE_INPUT,
                                              .width = step_width(step, type),
                                              .name = constant->symbol,
                                              .sampling = type->kind == TYPE_FLOAT ? SAMPLE_FLOAT
                                                                                   : SAMPLE_INTEGER,
                                              .sample_parameter = type->format});
    map_put_name(step->arena, &encoding->constants, constant->symbol, term);
    LIST_PUSH(step->arena, encoding->unknown_constants, term);
  }
  return term;
}

// `constant` is the scalar itself, or a zero, poison or undef composite that holds it.
static Lane scalar_constant(Step *step, const Constant *constant, const Type *scalar) {
  Lane lane = step_poison_lane(step, scalar);
  uint32_t width = lane.bits->width;
  if (constant->kind == CONSTANT_UNDEF)
    return (Lane){step_undef(step, width), term_bool(step->terms, false), lane.block};
  if (constant->kind == CONSTANT_ADDRESS || (lane.block && constant->kind != CONSTANT_POISON))
    return memory_constant(step, constant, scalar);
  switch (constant->kind) {
  case CONSTANT_POISON:
    return lane;
  case CONSTANT_BITS:
    return lane_of(term_resize(term_constant(step->terms, constant->bits), width, true));
  case CONSTANT_UNKNOWN:
    return lane_of(unknown_constant(step, constant));
  default:
    return lane_of(lane.bits);
  }
}

static void fill_constant(Step *step, const Constant *constant, Lane *lanes) {
  const Type *type = constant->type;
  uint32_t vscale = step->run->encoding->vscale;
  uint32_t count = (uint32_t)type_lane_count(type, vscale);
  if (constant->kind != CONSTANT_COMPOSITE && constant->kind != CONSTANT_SPLAT) {
    for (uint32_t i = 0; i < count; i++)
      lanes[i] = scalar_constant(step, constant, lane_type(step, type, i));
    return;
  }
  for (uint32_t i = 0, filled = 0; filled < count; i++) {
    const Constant *member = constant_member(step->arena, constant, i);
    fill_constant(step, member, lanes + filled);
    filled += (uint32_t)type_lane_count(member->type, vscale);
  }
}

Lanes step_constant(Step *step, const Constant *constant) {
  Lanes value = step_new_lanes(step, constant->type);
  fill_constant(step, constant, value.lanes);
  return value;
}

Lane lane_select(Term condition, Lane then, Lane otherwise) {
  // The bits of poison are anybody's, so the other arm's will do.
  if (term_is_true(then.poison))
    then = (Lane){otherwise.bits, then.poison, otherwise.block};
  if (term_is_true(otherwise.poison))
    otherwise = (Lane){then.bits, otherwise.poison, then.block};
  return (Lane){.bits = term_ite(condition, then.bits, otherwise.bits),
                .poison = term_ite(condition, then.poison, otherwise.poison),
                .block = then.block ? term_ite(condition, then.block, otherwise.block) : NULL};
}

Lanes lanes_select(Step *step, Term condition, Lanes then, Lanes otherwise) {
  Lanes chosen = step_new_lanes(step, then.type);
  for (uint32_t i = 0; i < chosen.count; i++)
    chosen.lanes[i] = lane_select(condition, then.lanes[i], otherwise.lanes[i]);
  backing_select(step, condition, then, otherwise, chosen);
  return chosen;
}
