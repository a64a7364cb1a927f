// Resolves a read against the log, newest write first. Where a write gives all of the value or none
// of it, the value is passed on whole; otherwise it is put together from bytes.
//
// Reads and writes lie inside their objects and are aligned, or else behaviour is undefined
// already. So no offset wraps, and two accesses are a multiple of their common alignment apart.
#include "oracle/memory/state.h"

#include "oracle/support/limits.h"

// What a read gives, case by case. The first case that holds counts.
typedef struct {
  Term when;
  Lane value;
} Case;

typedef struct {
  LIST(Case) cases;
  bool complete; // the last case always holds
  Term mixed;    // where bytes of several writes make up the value
} Cases;

static void add_case(const Read *read, Cases *cases, Term when, Lane value) {
  LIST_PUSH(read->step->arena, cases->cases, (Case){when, value});
  cases->complete = term_is_true(when);
}

Lane select_bytes(Term when, Lane then, Lane otherwise) {
  uint32_t width = MAX(then.poison->width, otherwise.poison->width);
  then.poison = term_sext(then.poison, width);
  otherwise.poison = term_sext(otherwise.poison, width);
  return lane_select(when, then, otherwise);
}

static Lane first_case(const Cases *cases) {
  Lane value = LIST_LAST(cases->cases).value;
  for (uint32_t i = cases->cases.count - 1; i-- > 0;)
    value = select_bytes(cases->cases.items[i].when, cases->cases.items[i].value, value);
  return value;
}

// Whether the write happened, and to the object that is read.
static Term concerns(const Read *read, const Write *write) {
  Memory *memory = step_memory(read->step);
  if (++memory->world->work > 4 * (uint64_t)LIMIT_TERMS)
    step_unsupported(read->step, "this many accesses that may overlap");
  Term block = read->place.block;
  Term object = write->kind == WRITE_CALL ? call_reaches(memory, write->call, block, true)
                                          : same_object(memory, block, write->to.block);
  return term_is_false(object) ? object : term_and(guard_given(read->when, write->guard), object);
}

static Read narrowed(const Read *read, Term condition) {
  Read inner = *read;
  inner.when = term_and(read->when, condition);
  return inner;
}

static Read through_copy(const Read *read, const Write *copy, Term condition) {
  Read inner = narrowed(read, condition);
  Term distance = offset_distance(read->place.offset, copy->to.offset);
  inner.place = (Place){copy->from.block, offset_plus(copy->from.offset, distance)};
  inner.align = 1;
  return inner;
}

// Whether the read starts `bytes` after the write does.
static Term starts_at(const Read *read, const Write *write, int64_t bytes) {
  Term distance = offset_distance(read->place.offset, write->to.offset);
  if (term_is_constant(distance))
    return term_equals(distance, bytes);
  return term_eq(read->place.offset, offset_plus(write->to.offset, term_like(distance, bytes)));
}

uint32_t byte_position(const Step *step, uint32_t offset, uint32_t size, uint32_t whole_size) {
  return 8 * (layout_is_big_endian(memory_layout(step)) ? whole_size - size - offset : offset);
}

Term stored_provenance(Memory *memory, Term block) {
  Term none = memory_no_block(memory->world->terms);
  return block ? term_ite(block_has_id(memory, block, ID_INTEGER), none, block) : none;
}

static Term stored_bits(const Read *read, Lane value, Term hit) {
  Memory *memory = step_memory(read->step);
  if (!value.block)
    return value.bits;
  if (read->compares)
    return plain_address(memory, value);
  if (!read->pointer_type && !is_target_side(memory))
    world_doubt(memory->world, term_and(read->when, hit),
                "it is unclear what an integer load of a pointer's bytes gives");
  return observed_address(memory, value);
}

static void scalar_bytes(const Read *read, uint32_t index, const Write *write, Term condition,
                         Cases *cases) {
  uint32_t size = write->value.bits->width / 8;
  uint64_t align = MIN(read->align, write->align);
  for (uint64_t at = index % align; at < size && !cases->complete; at += align) {
    Term hit = term_and(condition, starts_at(read, write, (int64_t)at - index));
    if (term_is_false(hit))
      continue;
    Term bits = stored_bits(read, write->value, hit);
    add_case(read, cases, hit,
             (Lane){term_extract(bits, byte_position(read->step, (uint32_t)at, 1, size), 8),
                    write->value.poison,
                    stored_provenance(step_memory(read->step), write->value.block)});
  }
}

// A callee that cannot read a byte may still leave it as it was.
static Term call_replaces(const Read *read, const Call *call) {
  Memory *memory = step_memory(read->step);
  Term reads = call_reaches(memory, call, read->place.block, false);
  if (term_is_true(reads))
    return reads;
  Variable writes = {.width = 1, .name = "writes"};
  return term_or(reads, world_unknown(memory->world, writes, call->key,
                                      shared_block(memory, read->place.block), read->place.offset));
}

static void range_byte(const Read *byte, const Write *write, Term condition, Cases *cases) {
  Term hit = condition;
  if (write->kind == WRITE_CALL)
    hit = term_and(hit, call_replaces(byte, write->call));
  else if (write->size)
    hit =
        term_and(hit, term_ult(offset_distance(byte->place.offset, write->to.offset), write->size));
  if (term_is_false(hit))
    return;
  Read inner = write->kind == WRITE_COPY ? through_copy(byte, write, hit) : narrowed(byte, hit);
  Lane fill = {write->value.bits, write->value.poison, memory_no_block(byte->step->terms)};
  add_case(byte, cases, hit,
           write->kind == WRITE_COPY    ? read_byte(&inner, 0, write->previous)
           : write->kind == WRITE_CALL  ? untouched_byte(&inner, write->call)
           : write->kind == WRITE_BLANK ? blank_byte(&inner)
                                        : fill);
}

Lane read_byte(const Read *read, uint32_t index, const Write *history) {
  Read byte = *read;
  byte.place.offset = offset_plus(read->place.offset, term_like(read->place.offset, index));
  byte.size = 1;
  byte.align = 1;
  Cases cases = {0};
  for (const Write *write = history; write && !cases.complete; write = write->previous) {
    Term condition = concerns(read, write);
    if (term_is_false(condition))
      continue;
    if (write->kind == WRITE_SCALAR)
      scalar_bytes(read, index, write, condition, &cases);
    else
      range_byte(&byte, write, condition, &cases);
  }
  if (!cases.complete)
    add_case(read, &cases, term_like(read->when, 1), untouched_byte(&byte, NULL));
  return first_case(&cases);
}

Term any_poison(Lane byte) { return term_not(term_equals(byte.poison, 0)); }

Term join_bytes(const Step *step, Term earlier, Term next) {
  if (!earlier)
    return next;
  return layout_is_big_endian(memory_layout(step)) ? term_concat(earlier, next)
                                                   : term_concat(next, earlier);
}

static Lane integer_as_read(const Read *read, Lane integer) {
  return read->pointer_type ? memory_from_address(read->step, read->pointer_type, integer)
                            : integer;
}

// A pointer keeps its provenance only if all of its bytes have the same.
static Lane read_bytewise(const Read *read, const Write *history) {
  Memory *memory = step_memory(read->step);
  Lane value = {.poison = term_like(read->when, 0)};
  Term block = NULL;
  Term agree = term_like(read->when, 1);
  for (uint32_t i = 0; i < read->size; i++) {
    Lane byte = read_byte(read, i, history);
    value.bits = join_bytes(read->step, value.bits, byte.bits);
    value.poison = term_or(value.poison, any_poison(byte));
    block = block ? block : byte.block;
    if (read->pointer_type)
      agree = term_and(agree, same_object(memory, block, byte.block));
  }
  if (!read->pointer_type)
    return value;
  Term base = plain_address(memory, (Lane){term_like(value.bits, 0), value.poison, block});
  return lane_select(term_and_not(agree, block_has_id(memory, block, ID_NONE)),
                     (Lane){term_sub(value.bits, base), value.poison, block},
                     integer_as_read(read, value));
}

static Term overlaps(const Read *read, const Write *write) {
  Term distance = offset_distance(read->place.offset, write->to.offset);
  return term_or(term_ult(distance, write->size), term_below(term_neg(distance), read->size));
}

static Lane part_of_scalar(const Read *read, const Write *write, uint32_t at, Term hit) {
  uint32_t size = write->value.bits->width / 8;
  if (read->pointer_type && write->value.block && size == read->size)
    return write->value;
  Term bits = term_extract(stored_bits(read, write->value, hit),
                           byte_position(read->step, at, read->size, size), 8 * read->size);
  return integer_as_read(read, (Lane){bits, write->value.poison, NULL});
}

static void scalar_cases(const Read *read, const Write *write, Term condition, Cases *cases) {
  uint32_t size = write->value.bits->width / 8;
  uint64_t align = MIN(read->align, write->align);
  Term covered = term_like(condition, 0);
  for (uint64_t at = 0; at + read->size <= size && !cases->complete; at += align) {
    Term hit = term_and(condition, starts_at(read, write, (int64_t)at));
    if (!term_is_false(hit))
      add_case(read, cases, hit, part_of_scalar(read, write, (uint32_t)at, hit));
    covered = term_or(covered, hit);
  }
  if (align < read->size || size % read->size || align % read->size)
    cases->mixed =
        term_or(cases->mixed, term_and_not(term_and(condition, overlaps(read, write)), covered));
}

static Lane filled_scalar(const Read *read, Lane byte) {
  Lane value = {.poison = any_poison(byte)};
  for (uint32_t i = 0; i < read->size; i++)
    value.bits = join_bytes(read->step, value.bits, byte.bits);
  return integer_as_read(read, value);
}

static Term covers(const Read *read, const Write *write) {
  if (write->kind == WRITE_CALL)
    return call_reaches(step_memory(read->step), write->call, read->place.block, false);
  if (!write->size)
    return term_like(read->when, 1);
  Term size = term_like(write->size, read->size);
  Term distance = offset_distance(read->place.offset, write->to.offset);
  return term_and(term_ule(size, write->size), term_ule(distance, term_sub(write->size, size)));
}

static void range_cases(const Read *read, const Write *write, Term condition, Cases *cases) {
  Term whole = covers(read, write);
  Term part = term_and_not(condition, whole);
  cases->mixed = term_or(cases->mixed, write->size ? term_and(part, overlaps(read, write)) : part);
  Term hit = term_and(condition, whole);
  if (term_is_false(hit))
    return;
  Read inner = write->kind == WRITE_COPY ? through_copy(read, write, hit) : narrowed(read, hit);
  add_case(read, cases, hit,
           write->kind == WRITE_COPY    ? read_scalar(&inner, write->previous)
           : write->kind == WRITE_CALL  ? untouched_scalar(&inner, write->call)
           : write->kind == WRITE_BLANK ? blank_scalar(&inner)
                                        : filled_scalar(read, write->value));
}

Lane read_scalar(const Read *read, const Write *history) {
  Cases cases = {.mixed = term_like(read->when, 0)};
  for (const Write *write = history; write && !cases.complete; write = write->previous) {
    Term condition = concerns(read, write);
    if (!term_is_false(condition))
      (write->kind == WRITE_SCALAR ? scalar_cases : range_cases)(read, write, condition, &cases);
    if (term_is_true(cases.mixed) || (!read->pointer_type && !term_is_false(cases.mixed)))
      return read_bytewise(read, history);
  }
  if (!cases.complete)
    add_case(read, &cases, term_like(read->when, 1), untouched_scalar(read, NULL));
  if (term_is_false(cases.mixed))
    return first_case(&cases);
  Read mixed = narrowed(read, cases.mixed);
  return lane_select(cases.mixed, read_bytewise(&mixed, history), first_case(&cases));
}
