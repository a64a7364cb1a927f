// ClangIR's types, and the sizes of its objects.
#include "fuzz/generate/cir_parts.h"

enum { MOST_MEMBERS = 3, MOST_LANES = 12 };

const Type *cir_decide_integer(CirWriter *writer) {
  static const uint32_t widths[] = {32, 32, 32, 32, 64, 64, 64, 8, 8, 16, 16, 128, 3, 33};
  if (writer->main_integer && cir_chance(writer, 50))
    return writer->main_integer;
  uint32_t width = DECIDE_PICK(writer->decisions, widths);
  return cir_int(width, cir_chance(writer, 50));
}

const Type *cir_decide_float(CirWriter *writer) {
  static const FloatFormat formats[] = {FLOAT_SINGLE, FLOAT_SINGLE, FLOAT_DOUBLE, FLOAT_HALF};
  return cir_float(DECIDE_PICK(writer->decisions, formats));
}

CirSpace cir_decide_space(CirWriter *writer) {
  if (!writer->has_spaces || cir_chance(writer, 50))
    return (CirSpace){0};
  const CirEnumerator *space = cir_meaning(cir_offload_spaces, decide_below(writer->decisions, 5));
  return (CirSpace){space->meaning, cir_chance(writer, 70) ? space->name : NULL};
}

int64_t cir_decide_size(CirWriter *writer) {
  if (cir_chance(writer, 60))
    return decide_below(writer->decisions, 17);
  uint32_t most = MIN(layout_index_width(writer->layout, 0) - 6, 40);
  int64_t power = INT64_C(1) << decide_between(writer->decisions, 3, most);
  return power + decide_below(writer->decisions, 17) - 8;
}

bool cir_is_value_type(const Type *type) {
  return cir_has_size(type) && type_lane_count(type, 1) <= MOST_LANES;
}

// `given`, which may be NULL, is the member at `*index`.
static const Type *decide_record(CirWriter *writer, uint32_t depth, const Type *given,
                                 int64_t *index) {
  const Type *members[MOST_MEMBERS];
  uint32_t count = decide_between(writer->decisions, 1, MOST_MEMBERS);
  *index = decide_below(writer->decisions, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = given && i == *index ? given : cir_decide_type(writer, depth);
  return cir_record(NULL, members, count, cir_chance(writer, 15));
}

const Type *cir_decide_record_with(CirWriter *writer, const Type *member, int64_t *index) {
  return decide_record(writer, 0, member, index);
}

static const Type *decide_pointer(CirWriter *writer, uint32_t depth) {
  const Type *pointee = cir_chance(writer, 15)  ? cir_void()
                        : cir_chance(writer, 3) ? cir_function(cir_void(), NULL, 0, false)
                        : depth                 ? cir_decide_type(writer, depth - 1)
                                                : cir_decide_integer(writer);
  return cir_pointer_in(pointee, cir_decide_space(writer));
}

static const Type *decide_vector(CirWriter *writer) {
  const Type *lane = cir_chance(writer, 25) ? cir_decide_float(writer) : cir_decide_integer(writer);
  if (lane->width % 8)
    return lane;
  return type_vector(lane, decide_between(writer->decisions, 1, 4), false);
}

static const Type *decide_aggregate(CirWriter *writer, uint32_t depth) {
  if (cir_chance(writer, 60))
    return decide_record(writer, depth - 1, NULL, &(int64_t){0});
  const Type *element = cir_decide_type(writer, depth - 1);
  return cir_array(element, decide_between(writer->decisions, 1, 4));
}

const Type *cir_decide_type(CirWriter *writer, uint32_t depth) {
  uint32_t roll = decide_below(writer->decisions, depth ? 100 : 85);
  const Type *type = roll < 35   ? cir_decide_integer(writer)
                     : roll < 60 ? decide_pointer(writer, depth)
                     : roll < 74 ? cir_bool()
                     : roll < 80 ? cir_decide_float(writer)
                     : roll < 85 ? decide_vector(writer)
                                 : decide_aggregate(writer, depth);
  return cir_is_value_type(type) ? type : cir_decide_integer(writer);
}

const Type *cir_decide_object(CirWriter *writer) {
  if (cir_chance(writer, 60))
    return cir_decide_type(writer, 2);
  const Type *element = cir_decide_integer(writer);
  return cir_array(element, (uint64_t)cir_decide_size(writer));
}
