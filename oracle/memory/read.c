// Resolves a read against a history, newest write first. Where a write gives all of the value or
// none of it, the value is passed on whole; otherwise it is put together from bytes.
//
// Reads and writes lie inside their objects and are aligned, or else behaviour is undefined
// already. So no offset wraps, and two accesses are a multiple of their common alignment apart.
#include "oracle/memory/side.h"
#include "oracle/support/limits.h"

enum { WORK_PER_CLOCK = 1024 };

// What a read gives, case by case. The first case that holds counts.
typedef struct {
  Term when;
  Loaded value;
} Case;

typedef struct {
  LIST(Case) cases;
  bool complete; // the last case always holds
  Term mixed;    // where bytes of several writes make up the value
} Cases;

static void add_case(const Read *read, Cases *cases, Term when, Loaded value) {
  LIST_PUSH(read->step->arena, cases->cases, (Case){when, value});
  cases->complete = term_is_true(when);
}

Loaded select_loaded(Term when, Loaded then, Loaded otherwise) {
  if (term_is_constant(when))
    return term_is_true(when) ? then : otherwise;
  uint32_t width = MAX(then.lane.poison->width, otherwise.lane.poison->width);
  then.lane.poison = term_sext(then.lane.poison, width);
  otherwise.lane.poison = term_sext(otherwise.lane.poison, width);
  return (Loaded){lane_select(when, then.lane, otherwise.lane), then.taint | otherwise.taint,
                  then.is_whole && otherwise.is_whole};
}

static Loaded first_case(const Cases *cases) {
  Loaded value = LIST_LAST(cases->cases).value;
  for (uint32_t i = cases->cases.count - 1; i-- > 0;)
    value = select_loaded(cases->cases.items[i].when, cases->cases.items[i].value, value);
  return value;
}

static uint32_t bytes_read(const Read *read) { return MAX(read->size, 1); }

// A byte keeps the alignment of the whole only if it is the first.
Read byte_of(const Read *read, uint32_t index) {
  Read byte = *read;
  uint64_t both = read->align | index;
  byte.place = place_after(read->place, index);
  byte.size = 0;
  byte.pointer_type = NULL;
  byte.align = both & -both;
  return byte;
}

Term any_poison(Lane byte) { return term_not(term_equals(byte.poison, 0)); }

uint32_t byte_position(const Step *step, uint32_t offset, uint32_t size, uint32_t whole_size) {
  return 8 * (layout_is_big_endian(memory_layout(step)) ? whole_size - size - offset : offset);
}

Term join_bytes(const Step *step, Term earlier, Term next) {
  if (!earlier)
    return next;
  return layout_is_big_endian(memory_layout(step)) ? term_concat(earlier, next)
                                                   : term_concat(next, earlier);
}

Term stored_provenance(Memory *memory, Term block) {
  Term none = block_of_id(memory->world->terms, ID_NONE);
  return block ? term_ite(block_has_id(memory, block, ID_INTEGER), none, block) : none;
}

static Lane integer_as_read(const Read *read, Lane integer) {
  if (!read->size)
    integer.block = block_of_id(read->step->terms, ID_NONE);
  return read->pointer_type ? memory_from_address(read->step, read->pointer_type, integer)
                            : integer;
}

// An integer load of a pointer's bytes is taken to be a cast.
static void note_pointer_as_integer(const Read *read, Term block, Term hit) {
  Memory *memory = step_memory(read->step);
  hit = term_and_not(hit, block_has_id(memory, block, ID_NONE));
  if (read->compares || read->pointer_type || term_is_false(hit))
    return;
  Step there = step_where(read->step, hit);
  bool is_unknown = true;
  LIST_EACH (target, *block_targets(memory, block))
    is_unknown &= !target->object && !target->origin;
  if (is_unknown)
    return;
  memory_expose(&there, (Lane){term_word(there.terms, memory->world->width, 0), hit, block});
}

// In the source it would hide poison that the target has, and so make a fault.
bool concedes_wide_copy(const Read *read) {
  return read->step->run->encoding->concessions & CONCEDE_WIDE_COPIES && step_is_target(read->step);
}

// A pointer keeps its provenance only if all of its bytes have the same.
static Loaded read_bytewise(const Read *read, Term history) {
  Memory *memory = step_memory(read->step);
  bool concedes = concedes_wide_copy(read);
  Loaded value = {{.poison = term_like(read->when, concedes)}};
  Term block = NULL, last_whole = NULL;
  Term agree = term_like(read->when, 1);
  for (uint32_t i = 0; i < read->size; i++) {
    Read part = byte_of(read, i);
    Loaded byte = read_history(&part, history);
    Term whole = byte.lane.bits->op == TERM_EXTRACT ? byte.lane.bits->args[0] : byte.lane.bits;
    if (whole != last_whole || whole == byte.lane.bits)
      read->step->run->drawn_twice |= value.taint & byte.taint;
    last_whole = whole;
    value.taint |= byte.taint;
    value.lane.bits = join_bytes(read->step, value.lane.bits, byte.lane.bits);
    value.lane.poison = (concedes ? term_and : term_or)(value.lane.poison, any_poison(byte.lane));
    note_pointer_as_integer(read, byte.lane.block, term_like(agree, 1));
    block = block ? block : byte.lane.block;
    if (read->pointer_type)
      agree = term_and(agree, same_object(memory, block, byte.lane.block));
  }
  if (!read->pointer_type)
    return value;
  Lane bare = value.lane;
  Term base = plain_address(memory, (Lane){term_like(bare.bits, 0), bare.poison, block});
  value.lane = lane_select(term_and_not(agree, block_has_id(memory, block, ID_NONE)),
                           (Lane){term_sub(bare.bits, base), bare.poison, block},
                           integer_as_read(read, bare));
  return value;
}

// Whether the read starts `bytes` after the write does.
static Term starts_at(const Read *read, const Write *write, int64_t bytes) {
  Term distance = offset_distance(read->place.offset, write->to.offset);
  if (term_is_constant(distance))
    return term_equals(distance, bytes);
  return term_eq(read->place.offset, offset_plus(write->to.offset, term_like(distance, bytes)));
}

static Term overlaps(const Read *read, const Write *write) {
  return ranges_overlap(read->place.offset, term_like(write->size, bytes_read(read)),
                        write->to.offset, write->size);
}

static Loaded part_of_scalar(const Read *read, const Write *write, uint32_t at, Term hit) {
  Memory *memory = step_memory(read->step);
  Lane value = write->value;
  uint32_t size = value.bits->width / 8, wanted = bytes_read(read);
  if (read->pointer_type && value.block && size == wanted)
    return (Loaded){value, write->taint, true};
  Term bits = value.bits;
  if (value.block && !read->compares && read->size) {
    Step there = step_where(read->step, hit);
    bits = memory_expose(&there, value);
    if (!read->pointer_type && !is_target_side(memory))
      world_doubt(
          memory->world,
          term_and(term_and(read->when, hit), term_or(value.poison, term_like(hit, wanted < size))),
          "it is unclear what an integer load of a pointer's bytes gives");
  } else if (value.block) {
    bits = read->compares ? plain_address(memory, value) : observed_address(read->step, value);
  }
  bits = term_extract(bits, byte_position(read->step, at, wanted, size), 8 * wanted);
  Lane part = integer_as_read(read, (Lane){bits, value.poison});
  if (!read->size)
    part.block = stored_provenance(memory, value.block);
  return (Loaded){part, write->taint, !value.block};
}

static void scalar_cases(const Read *read, const Write *write, Term condition, Cases *cases) {
  uint32_t size = write->value.bits->width / 8, wanted = bytes_read(read);
  Term distance = offset_distance(read->place.offset, write->to.offset);
  uint64_t align = term_is_constant(distance) ? 1 : MIN(read->align, write->align);
  Term covered = term_like(condition, 0);
  for (uint64_t at = 0; at + wanted <= size && !cases->complete; at += align) {
    if (term_is_constant(distance) && distance->value.word != at)
      continue;
    Term hit = term_and(condition, starts_at(read, write, (int64_t)at));
    add_case(read, cases, hit, part_of_scalar(read, write, (uint32_t)at, hit));
    covered = term_or(covered, hit);
  }
  if (read->size > 1 && (align < wanted || size % wanted || align % wanted))
    cases->mixed = term_and_not(term_and(condition, overlaps(read, write)), covered);
}

static Loaded filled(const Read *read, const Write *write) {
  Lane value = {.poison = read->size ? any_poison(write->value) : write->value.poison};
  // LangRef, llvm.memset: an undef is copied to each byte, which then has a draw of its own.
  Lane byte = write->value;
  for (uint32_t i = 0; i < bytes_read(read); i++)
    value.bits =
        join_bytes(read->step, value.bits,
                   redraw_undef(read->step, (Lanes){.count = 1, .lanes = &byte}).lanes[0].bits);
  if (read->size > 1)
    read->step->run->drawn_twice |= write->taint;
  return (Loaded){integer_as_read(read, value), write->taint, write->value.poison->width == 1};
}

// An unknown pointer may lead to a constant whose contents are known.
static Loaded with_small_constants(const Read *read, Loaded value) {
  Memory *memory = step_memory(read->step);
  if (step_mode(read->step) != MODE_EXACT || term_is_constant(read->place.id))
    return value;
  LIST_EACH (global, *memory_globals(memory)) {
    if (!global_is_spelt_out(memory, *global))
      continue;
    Read within = *read;
    within.claims = (Claims){0};
    within.place.block = within.place.id = block_of_id(read->step->terms, (*global)->id);
    Term is_global = same_object(memory, read->place.id, within.place.id);
    if (!term_is_false(is_global))
      value = select_loaded(is_global, read_history(&within, initial_contents(*global)), value);
  }
  return value;
}

static Loaded through_copy(const Read *read, const Write *copy) {
  Read inner = *read;
  Term distance = offset_distance(read->place.offset, copy->to.offset);
  inner.place = copy->from;
  inner.place.offset = offset_plus(copy->from.offset, distance);
  inner.align = 1;
  inner.claims = (Claims){.is_checked = copy->claims.is_checked};
  Loaded value = with_small_constants(&inner, read_history(&inner, copy->from_history));
  // The copy and the original share one draw here, and each could have its own.
  if (read->compares && !step_is_target(read->step) &&
      lanes_hold_undef((Lanes){.count = 1, .lanes = &value.lane}))
    world_doubt(step_memory(read->step)->world, read->when, "the source copies an undef");
  return value;
}

// A callee that cannot read a byte may still leave it as it was. A pointer is worth asking whether
// all its bytes are written, since only then is it plain to see where it may lead.
static Term call_covers(const Read *read, const Call *call) {
  Memory *memory = step_memory(read->step);
  Term reads = call_reaches(memory, call, read->place.block, false);
  if (term_is_true(reads) || (read->size && (!read->pointer_type || is_aligning(memory->world))))
    return reads;
  Term all = term_like(reads, 1);
  for (uint32_t i = 0; i < bytes_read(read); i++) {
    Place place = place_after(read->place, i);
    Term leaves = world_rarely(memory->world, "leaves", call->key, place.id, place.offset);
    all = term_and(all, term_or(term_not(leaves), call_initialises(memory, call, place, false)));
  }
  return term_or(reads, all);
}

static Term covers(const Read *read, const Write *write) {
  if (write->kind == WRITE_CALL)
    return call_covers(read, write->call);
  if (!write->size)
    return term_like(read->when, 1);
  Term size = term_like(write->size, bytes_read(read));
  Term distance = offset_distance(read->place.offset, write->to.offset);
  if (bytes_read(read) == 1)
    return term_ult(distance, write->size);
  return term_and(term_ule(size, write->size), term_ule(distance, term_sub(write->size, size)));
}

static void range_cases(const Read *read, const Write *write, Term condition, Cases *cases) {
  Term whole = covers(read, write);
  Term part = term_and_not(condition, whole);
  if (read->size > 1 || (read->size && write->kind == WRITE_CALL))
    cases->mixed = write->size ? term_and(part, overlaps(read, write)) : part;
  Term hit = term_and(condition, whole);
  if (write->kind == WRITE_CALL)
    doubt_narrowed_effect(write->call, term_and(read->when, condition));
  if (!term_is_false(hit))
    add_case(read, cases, hit,
             write->kind == WRITE_COPY    ? through_copy(read, write)
             : write->kind == WRITE_CALL  ? read_untouched(read, write->call)
             : write->kind == WRITE_BLANK ? read_blank(read)
                                          : filled(read, write));
}

// Where the write is to the object that is read, and not known to miss.
static Term concerns(const Read *read, const Write *write) {
  Memory *memory = step_memory(read->step);
  if (write->kind == WRITE_CALL)
    return misses_call(read, write->call)
               ? term_like(read->when, 0)
               : call_reaches(memory, write->call, read->place.block, true);
  if (misses_block(read, write->to.block, write->claims))
    return term_like(read->when, 0);
  return same_object(memory, read->place.id, write->to.id);
}

Term read_meets_write(const Read *read, const Write *write) {
  if (write->kind == WRITE_TRIPS)
    return NULL;
  Term meets = concerns(read, write);
  if (!write->size || term_is_false(meets))
    return meets;
  Term distance = align_normal(read->step, offset_distance(read->place.offset, write->to.offset));
  return term_and(meets, ranges_overlap(distance, term_like(distance, bytes_read(read)),
                                        term_like(distance, 0), write->size));
}

static bool is_settled(const Read *read, const Write *write, Term condition) {
  if (!term_is_true(condition))
    return false;
  if (write->kind == WRITE_CALL)
    return term_is_true(covers(read, write));
  return !write->size || (term_is_constant(write->size) &&
                          term_is_constant(offset_distance(read->place.offset, write->to.offset)));
}

static bool is_beside(const Read *read, const Write *write) {
  return write->size && term_is_constant(write->size) &&
         term_is_constant(offset_distance(read->place.offset, write->to.offset)) &&
         term_is_false(overlaps(read, write));
}

// Adds the cases that one write gives, and returns the history to go on with.
static Term look_at(Read *read, const Write *write, Cases *cases) {
  World *world = step_memory(read->step)->world;
  Term always = term_like(read->when, 1);
  Loaded value;
  if (write->kind == WRITE_TRIPS) {
    if (read_trips(read, write, &value))
      add_case(read, cases, always, value);
    return write->previous;
  }
  Term next = skip_by_index(write, read->place, bytes_read(read));
  if (next && next != write->number)
    return next;
  Term condition = concerns(read, write);
  if (term_is_false(condition))
    return write->before_alike;
  if (is_beside(read, write))
    return write->previous;
  bool is_above_floor = read->floor && write->number->value.word >= read->floor;
  if (is_aligning(world) && !is_above_floor && !is_settled(read, write, condition) &&
      read->reach-- == 0) {
    add_case(read, cases, always, read_deferred(read, write));
    return write->previous;
  }
  uint32_t earlier = cases->cases.count;
  cases->mixed = term_like(always, 0);
  (write->kind == WRITE_SCALAR ? scalar_cases : range_cases)(read, write, condition, cases);
  if (term_is_false(cases->mixed))
    return write->previous;
  Read bytes = *read;
  bytes.reach++;
  cases->cases.count = read->pointer_type ? cases->cases.count : earlier;
  add_case(read, cases, read->pointer_type ? cases->mixed : always,
           read_bytewise(&bytes, write->number));
  return write->previous;
}

static Loaded read_selection(const Read *read, Term history) {
  Memory *memory = step_memory(read->step);
  const void *parts[] = {
      history,     read->when,           read->place.block, read->place.offset, read->pointer_type,
      read->blank, read->claims.aliasing};
  uint64_t key[COUNT_OF(parts) + 3] = {(uint64_t)read->size << 32 | read->reach << 2 |
                                           (uint32_t)read->compares << 1 | read->claims.is_checked,
                                       read->align,
                                       (uint64_t)read->floor << 32 | read->claims.time};
  memcpy(key + 3, parts, sizeof parts);
  const Loaded *known = map_get(&memory->reads, key, sizeof key);
  if (known)
    return *known;
  Loaded value = select_loaded(history->args[0], read_history(read, history->args[1]),
                               read_history(read, history->args[2]));
  map_put(read->step->arena, &memory->reads, key, sizeof key,
          ARENA_COPY(read->step->arena, &value, 1));
  return value;
}

Loaded read_history(const Read *read, Term history) {
  World *world = step_memory(read->step)->world;
  if (++world->depth > DEEPEST_READ)
    step_past_limit(read->step, "a read past more than %d branches that write", DEEPEST_READ);
  Read rest = *read;
  Cases cases = {0};
  Term always = term_like(read->when, 1);
  while (!cases.complete) {
    if (++world->work > 20 * (uint64_t)world->terms->limit)
      step_past_limit(read->step, "this many accesses that may overlap");
    if (world->work % WORK_PER_CLOCK == 0)
      step_check_clock(read->step);
    const Write *write = history->op == TERM_ITE ? NULL : write_numbered(world, history);
    if (write)
      history = look_at(&rest, write, &cases);
    else
      add_case(read, &cases, always,
               history->op == TERM_ITE                ? read_selection(&rest, history)
               : history->value.word == HISTORY_BLANK ? read_blank(read)
                                                      : read_untouched(&rest, NULL));
  }
  world->depth--;
  return first_case(&cases);
}

static Loaded read_object(const Read *read, const Target *target, const MemoryState *state) {
  Read within = *read;
  within.claims = (Claims){0};
  bool is_private = id_is_private(target_id(target));
  within.place.block = within.place.id =
      is_private ? block_of_id(read->step->terms, FIRST_PRIVATE) : target->block;
  return read_history(&within, is_private ? own_history(state, target->object)
                                          : initial_contents(target->object));
}

static bool has_own_history(const Target *target) {
  const Object *object = target->object;
  return object && (id_is_private(object->id) || (object->is_constant && object->initialiser));
}

Loaded read_state(const Read *read, const MemoryState *state) {
  Memory *memory = step_memory(read->step);
  const Targets *targets = block_targets(memory, read->place.id);
  bool is_shared = false;
  LIST_EACH (target, *targets)
    is_shared |=
        !has_own_history(target) && (target_id(target) >= FIRST_PRIVATE || targets->count == 1);
  Loaded value = is_shared ? read_history(read, state->shared) : (Loaded){0};
  if (is_shared && is_aligning(memory->world) && read->size && !read->compares)
    value = aligned_load(read, state->shared, value);
  if (is_shared)
    value = with_small_constants(read, value);
  LIST_EACH (target, *targets) {
    if (!has_own_history(target))
      continue;
    Loaded own = read_object(read, target, state);
    value = value.lane.bits ? select_loaded(target->when, own, value) : own;
  }
  return value.lane.bits ? value : read_blank(read);
}
