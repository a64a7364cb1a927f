// Loops of %x trips over the arrays %p and %q, and faults that show only after many trips.
#include "tests/referee/world.h"

typedef enum {
  LATE_NONE,
  LATE_AT_TRIP,        // one trip computes something else
  LATE_NARROW_COUNTER, // the trip's number wraps
  LATE_STOPS_SHORT,
  LATE_SATURATES, // a second counter overflows, and neither side names the trip
  LATE_SQUARE,    // the square of the trip's number passes a threshold
  LATE_COUNT,
} Late;

typedef struct {
  Writer *writer;
  bool is_closed, has_tbaa;
  Late late;
  uint32_t trip, bits; // 2^bits is at most `trip`
  const char *counter, *index;
  LIST(const char *) numbers;
} Loop;

static const char *loop_number(Loop *loop) {
  Writer *w = loop->writer;
  const char *name = chance(w, 20) ? arena_format(w->arena, "%u", 1 + below(w, 20))
                                   : loop->numbers.items[below(w, loop->numbers.count)];
  if (is_edited(w, EDIT_OTHER_NUMBER))
    return loop->numbers.items[random_below(&w->damage, loop->numbers.count)];
  return name;
}

static const char *element(Loop *loop, const char *array) {
  Writer *w = loop->writer;
  const char *index = loop->index;
  if (chance(w, 20))
    index = compute(w, "add nuw nsw i64 %s, %u", index, 1 + below(w, ARRAY_SLACK / 2));
  if (is_edited(w, EDIT_OTHER_POINTER))
    index = compute(w, "add i64 %s, 1", index);
  return arena_format(w->arena, "ptr %s, align 4%s",
                      compute(w, "getelementptr inbounds i32, ptr %s, i64 %s", array, index),
                      loop->has_tbaa ? ", !tbaa !16" : "");
}

static const char *write_value(Loop *loop) {
  static const char *const operations[] = {"add", "add", "sub", "xor"};
  Writer *w = loop->writer;
  const char *value = loop->counter;
  for (uint32_t i = 1 + below(w, 2); i > 0; i--) {
    const char *operand = loop_number(loop);
    if (!loop->is_closed && chance(w, 70))
      operand = compute(w, "load i32, %s", element(loop, chance(w, 50) ? "%p" : "%q"));
    else if (chance(w, 30))
      operand = compute(w, "mul i32 %s, %u", operand, 3 + below(w, 5));
    value = compute(w, "%s i32 %s, %s", PICK(w, operations), value, operand);
    LIST_PUSH(w->arena, loop->numbers, value);
  }
  return value;
}

static const char *plant_fault(Loop *loop, const char *value) {
  Writer *w = loop->writer;
  const char *is_late = NULL;
  if (loop->late == LATE_AT_TRIP)
    is_late = compute(w, "icmp eq i32 %%i, %u", loop->trip);
  if (loop->late == LATE_SQUARE) {
    const char *wide = compute(w, "zext i32 %%i to i64");
    is_late = compute(w, "icmp uge i64 %s, %llu", compute(w, "mul i64 %s, %s", wide, wide),
                      (unsigned long long)loop->trip * loop->trip - loop->trip / 2);
  }
  if (!is_late)
    return value;
  return compute(w, "xor i32 %s, %s", value, compute(w, "zext i1 %s to i32", is_late));
}

// Returns the name of the block in which the trip goes on.
static const char *write_effect(Loop *loop, const char *value) {
  enum { NOTHING, STORE, CONDITIONAL_STORE, CALL, SEARCH };
  static const int kinds[] = {NOTHING, STORE, STORE, STORE, CONDITIONAL_STORE, CALL, SEARCH};
  Writer *w = loop->writer;
  int kind = loop->is_closed ? NOTHING : PICK(w, kinds);
  if (kind == SEARCH) {
    emit(w, "br i1 %s, label %%found, label %%rest", compute(w, "icmp eq i32 %s, -77", value));
    emit(w, "found:\nret i32 %%i\nrest:");
    return "%rest";
  }
  if (kind == CONDITIONAL_STORE)
    emit(w, "br i1 %s, label %%then, label %%rest\nthen:",
         compute(w, "icmp sgt i32 %s, %s", value, loop_number(loop)));
  if (kind == STORE || kind == CONDITIONAL_STORE)
    emit(w, "store i32 %s, %s", value, element(loop, "%p"));
  if (kind == CALL)
    emit(w, "call void @note(i32 %s)", value);
  if (kind != CONDITIONAL_STORE)
    return "%loop";
  emit(w, "br label %%rest\nrest:");
  return "%rest";
}

// Trips from 16 to 100,000, with each order of magnitude as likely as the next.
static void choose_trip(Loop *loop) {
  Writer *w = loop->writer;
  loop->bits = 4 + below(w, 13);
  uint32_t least = 1U << loop->bits;
  loop->trip = least + below(w, MIN(least, LATEST_TRIP - least));
  if (is_edited(w, EDIT_LATE_FAULT))
    loop->late = 1 + random_below(&w->damage, LATE_COUNT - 1);
}

static void write_counters(Loop *loop) {
  Writer *w = loop->writer;
  loop->index = compute(w, "zext nneg i32 %%i to i64");
  loop->counter = "%i";
  if (loop->late == LATE_NARROW_COUNTER)
    loop->counter = compute(w, "zext i%u %s to i32", loop->bits,
                            compute(w, "trunc i32 %%i to i%u", loop->bits));
  LIST_PUSH(w->arena, loop->numbers, "%y");
  LIST_PUSH(w->arena, loop->numbers, loop->counter);
  if (chance(w, 15))
    LIST_PUSH(w->arena, loop->numbers, "%sum");
}

Program write_loop_program(Writer *w, uint32_t number) {
  Program program = {.is_closed = chance(w, 25)};
  Loop loop = {w, program.is_closed, chance(w, 40)};
  program.is_noalias[0] = !program.is_closed && chance(w, 40);
  choose_trip(&loop);
  bool has_stride = chance(w, 50);
  if (loop.late == LATE_SATURATES && !has_stride)
    loop.late = LATE_AT_TRIP;
  emit(
      w,
      "define i32 @f%u(ptr noundef %s %%p, ptr noundef %%q, i32 noundef %%x, i32 noundef %%y) %s {",
      number, program.is_noalias[0] ? "noalias" : "", chance(w, 50) ? "mustprogress" : "");
  emit(w, "entry:");
  const char *trips = "%x";
  if (loop.late == LATE_STOPS_SHORT)
    trips = compute(w, "call i32 @llvm.smin.i32(i32 %%x, i32 %u)", loop.trip);
  bool tests_first = chance(w, 50);
  if (tests_first)
    emit(w, "br label %%head\nhead:");
  else
    emit(w, "br i1 %s, label %%loop, label %%exit\nloop:", compute(w, "icmp sgt i32 %s, 0", trips));
  uint32_t phis = w->lines.count;
  if (tests_first)
    emit(w,
         "br i1 %s, label %%loop, label %%exit\nloop:", compute(w, "icmp slt i32 %%i, %s", trips));
  write_counters(&loop);
  const char *value = write_value(&loop);
  if (has_stride)
    value = compute(w, "xor i32 %s, %%stride", value);
  value = plant_fault(&loop, value);
  const char *latch = write_effect(&loop, value);
  emit(w, "%%new_sum = %s i32 %%sum, %s", chance(w, 70) ? "add" : "xor", value);
  uint32_t step = INT32_MAX / loop.trip + 1;
  if (loop.late == LATE_SATURATES)
    emit(w, "%%new_stride = call i32 @llvm.sadd.sat.i32(i32 %%stride, i32 %u)", step);
  else if (has_stride)
    emit(w, "%%new_stride = add i32 %%stride, %u", step);
  emit(w, "%%new_i = add nuw nsw i32 %%i, %u", 1U + is_edited(w, EDIT_LENGTH));
  if (tests_first)
    emit(w, "br label %%head\nexit:\nret i32 %%sum\n}");
  else
    emit(w,
         "br i1 %s, label %%loop, label %%exit\nexit:\n"
         "%%result = phi i32 [%%y, %%entry], [%%new_sum, %s]\nret i32 %%result\n}",
         compute(w, "icmp slt i32 %%new_i, %s", trips), latch);
  uint32_t end = w->lines.count;
  emit(w, "%%i = phi i32 [0, %%entry], [%%new_i, %s]", latch);
  emit(w, "%%sum = phi i32 [%%y, %%entry], [%%new_sum, %s]", latch);
  if (has_stride)
    emit(w, "%%stride = phi i32 [0, %%entry], [%%new_stride, %s]", latch);
  swap_lines(w, phis, end);
  program.fault_trip = loop.late ? loop.trip : 0;
  program.text = joined_lines(w);
  return program;
}
