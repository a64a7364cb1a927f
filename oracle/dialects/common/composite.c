#include "oracle/dialects/common/composite.h"

#include "oracle/memory/memory.h"
#include "oracle/step/run.h"

static void copy_lanes(Lane *to, const Lane *from, uint32_t count) {
  memcpy(to, from, count * sizeof *to);
}

void composite_select(Step *step) {
  const Lanes *x = step->operands;
  Lanes *result = &step->results[0];
  for (uint32_t i = 0; i < result->count; i++) {
    Lane condition = x[0].lanes[x[0].count == 1 ? 0 : i];
    result->lanes[i] = lane_select(condition.bits, x[1].lanes[i], x[2].lanes[i]);
    result->lanes[i].poison = term_or(condition.poison, result->lanes[i].poison);
  }
  step->any_vscale = true;
}

static uint32_t first_lane_on_path(Step *step) {
  const Type *type = step->operands[0].type;
  uint32_t first = 0;
  LIST_EACH (index, step->instr->immediates) {
    first += step_member_lane(step, type, (uint64_t)*index);
    type = type_member(type, (uint64_t)*index);
  }
  step->any_vscale = true;
  return first;
}

void composite_extract(Step *step) {
  copy_lanes(step->results[0].lanes, step->operands[0].lanes + first_lane_on_path(step),
             step->results[0].count);
}

void composite_insert(Step *step) {
  copy_lanes(step->results[0].lanes, step->operands[0].lanes, step->results[0].count);
  copy_lanes(step->results[0].lanes + first_lane_on_path(step), step->operands[1].lanes,
             step->operands[1].count);
}

void composite_construct(Step *step) {
  Lane *next = step->results[0].lanes;
  for (uint32_t i = 0; i < step->instr->operands.count; i++) {
    copy_lanes(next, step->operands[i].lanes, step->operands[i].count);
    next += step->operands[i].count;
  }
}

// Each time that the mask picks a lane is a use of it, so undef is drawn again.
static Lane picked_again(Step *step, Lane lane) {
  step->run->drawn_twice |= step->run->taint;
  return redraw_undef(step, (Lanes){.count = 1, .lanes = &lane}).lanes[0];
}

void composite_shuffle(Step *step) {
  const Lanes *x = step->operands;
  Lanes *result = &step->results[0];
  const int64_t *mask = step->instr->immediates.items;
  uint32_t row = step_member_lane(step, result->type, 1);
  bool *was_picked = ARENA_ARRAY(step->arena, bool, x[0].count + x[1].count);
  for (uint32_t i = 0; i < result->count; i++) {
    int64_t picked = mask[result->type->scalable ? 0 : i / row];
    if (picked < 0) {
      result->lanes[i] = step_poison_lane(step, type_scalar(result->type));
      continue;
    }
    uint32_t position = (uint32_t)picked * row + i % row;
    Lane lane = position < x[0].count ? x[0].lanes[position] : x[1].lanes[position - x[0].count];
    result->lanes[i] = was_picked[position] ? picked_again(step, lane) : lane;
    was_picked[position] = true;
  }
  step->any_vscale = true; // a scalable mask can only be a splat
}

void composite_bitcast_in_order(Step *step, bool big_endian) {
  Lanes from = step->operands[0];
  Lanes *to = &step->results[0];
  if (from.count == to->count) {
    copy_lanes(to->lanes, from.lanes, to->count);
    step->any_vscale = true;
    return;
  }
  uint32_t from_width = from.lanes[0].bits->width;
  uint32_t to_width = step_width(step, type_scalar(to->type));
  for (uint32_t i = 0; i < to->count; i++) {
    Lane joined = {.poison = term_bool(step->terms, false)};
    for (uint32_t bit = i * to_width; bit < (i + 1) * to_width;) {
      Lane part = from.lanes[big_endian ? from.count - 1 - bit / from_width : bit / from_width];
      uint32_t width = MIN(from_width - bit % from_width, (i + 1) * to_width - bit);
      Term piece = term_extract(part.bits, bit % from_width, width);
      joined.bits = joined.bits ? term_concat(piece, joined.bits) : piece;
      joined.poison = term_or(joined.poison, part.poison);
      bit += width;
    }
    to->lanes[big_endian ? to->count - 1 - i : i] = joined;
  }
}

void composite_bitcast(Step *step) {
  composite_bitcast_in_order(step, layout_is_big_endian(memory_layout(step)));
}

static Term is_position(Term position, uint32_t lane) {
  return lane <= width_mask(position->width) ? term_equals(position, lane)
                                             : term_bool(position->store, false);
}

Lane lane_at(Lanes vector, Term position) {
  if (term_is_constant(position) && bits_length(position->value) <= 32)
    return vector.lanes[bits_low_word(position->value) % vector.count];
  Lane lane = vector.lanes[0];
  for (uint32_t i = 1; i < vector.count; i++)
    lane = lane_select(is_position(position, i), vector.lanes[i], lane);
  return lane;
}

void replace_lane_at(Lanes vector, Term position, Lane lane, Lanes *result) {
  for (uint32_t i = 0; i < vector.count; i++)
    result->lanes[i] = lane_select(is_position(position, i), lane, vector.lanes[i]);
}
