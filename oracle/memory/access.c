// Loads, stores, copies and fills: when they are undefined, and what they add to the log.
#include "oracle/memory/state.h"

#include "oracle/exec/run.h"

enum { MOST_CONSTANT_SEARCH = 256, MOST_SEARCH = 16 };

Step step_where(const Step *step, Term condition) {
  Step narrower = *step;
  narrower.reach = term_and(step->reach, condition);
  return narrower;
}

static Term in_bounds(Memory *memory, Lane pointer, Term size) {
  uint32_t width = pointer.bits->width;
  Term room = block_size(memory, pointer.block, width);
  Term bytes = term_resize(size, width, false);
  Term fits = term_and(term_ule(bytes, room), term_ule(pointer.bits, term_sub(room, bytes)));
  return size->width > width ? term_and(fits, term_below(size, UINT64_C(1) << (width - 1))) : fits;
}

// LLVM takes `dereferenceable` to last for the whole function, which LangRef does not say.
static Term is_released(Step *step, Term block) {
  Memory *memory = step_memory(step);
  Term released = block_property(memory, block, target_is_released, NULL);
  if (is_target_side(memory) && memory->world->relies_on_dereferenceable)
    world_doubt(memory->world, term_and(step->reach, released),
                "it is unclear whether a callee may free dereferenceable memory");
  return released;
}

Term memory_is_dereferenceable(Step *step, Lane pointer, Term size) {
  Lane resolved = resolve_pointer(step, pointer);
  return term_and_not(in_bounds(step_memory(step), resolved, size),
                      is_released(step, resolved.block));
}

static Term target_is_dead(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return target_is_local(target) ? term_not(target->object->alive)
                                 : term_bool(memory->world->terms, false);
}

Place begin_access(Step *step, Lane pointer, Term size, uint64_t align, bool writes) {
  Memory *memory = step_memory(step);
  pointer = step_require_defined(step, pointer, "access through a poison or undef pointer");
  step_ub_if(step, term_not(memory_is_aligned(step, pointer, align)), "misaligned access");
  if (term_is_zero(size))
    return (Place){pointer.block, term_zext(pointer.bits, memory->world->width)};
  pointer = resolve_pointer(step, pointer);
  step_ub_if(step, block_has_id(memory, pointer.block, ID_NONE), "access through a null pointer");
  step_ub_if(step, term_not(in_bounds(memory, pointer, size)), "access out of bounds");
  step_ub_if(step, is_released(step, pointer.block), "access to an object that is gone");
  if (writes) {
    step_ub_if(step, block_property(memory, pointer.block, target_is_dead, NULL),
               "write to an object outside its lifetime");
    step_ub_if(step, block_property(memory, pointer.block, target_is_constant, NULL),
               "write to constant memory");
  }
  if (step->instr && step->instr->attributes && step->instr->attributes->flags & CALL_TAIL &&
      step->instr->op->form != FORM_CALL)
    step_ub_if(step, block_is_in_frame(memory, pointer.block),
               "a tail call uses the caller's stack");
  Place place = {pointer.block, term_zext(pointer.bits, memory->world->width)};
  check_permission(step, pointer.block, writes);
  check_aliasing(
      step, (Access){step->reach, term_resize(size, memory->world->width, false), place, writes});
  return place;
}

static bool is_volatile(const Step *step) {
  return step->instr && step_has_flag(step, FLAG_VOLATILE);
}

static Lanes one_lane(Step *step, Lane lane) {
  const Type *type = lane.block ? type_pointer(0) : type_int(lane.bits->width);
  return (Lanes){type, 1, ARENA_COPY(step->arena, &lane, 1)};
}

// LangRef, Volatile Memory Accesses: the address need not be that of memory.
static Place begin_scalar_access(Step *step, Lane *pointer, Term size, uint64_t align,
                                 bool writes) {
  if (!is_volatile(step))
    return begin_access(step, *pointer, size, align, writes);
  *pointer = step_require_defined(step, *pointer, "access through a poison or undef pointer");
  step_ub_if(step, term_not(memory_is_aligned(step, *pointer, align)), "misaligned access");
  Step strict =
      step_where(step, step_strict_reading(step, "whether a volatile access must reach an object"));
  return begin_access(&strict, *pointer, size, align, writes);
}

Lanes memory_load(Step *step, Lane pointer, const Type *type, uint64_t align) {
  World *world = step_memory(step)->world;
  align = align ? align : layout_align(memory_layout(step), type);
  Term size = term_word(step->terms, 64, stored_size(step, type));
  Place place = begin_scalar_access(step, &pointer, size, align, false);
  Lanes value = read_value(step, place, type, align);
  Term unwritten = reads_unwritten(step, place.block);
  for (uint32_t i = 0; i < value.count; i++)
    step_poison_lane_if(step, &value.lanes[i], unwritten, "a read of writeonly memory");
  if (!is_volatile(step))
    return value;
  Lanes operands[] = {one_lane(step, pointer), one_lane(step, lane_of(size))};
  Lanes other = volatile_event(step, "volatile load", operands, COUNT_OF(operands), type);
  Call *event = LIST_LAST(step_memory(step)->calls);
  Term changes = world_rarely(world, "changes", event->key, NULL, NULL);
  world_doubt(world, term_and(step->reach, changes),
              "it is unclear whether a volatile load may read other than what memory holds");
  return event->results.items[0] = lanes_select(step, changes, other, value);
}

void memory_store(Step *step, Lane pointer, Lanes value, uint64_t align) {
  align = align ? align : layout_align(memory_layout(step), value.type);
  Term size = term_word(step->terms, 64, stored_size(step, value.type));
  Place place = begin_scalar_access(step, &pointer, size, align, true);
  for (uint32_t i = 0; i < value.count; i++)
    if (value.lanes[i].block)
      escape_through_store(step, place.block, value.lanes[i].block);
  write_value(step, place, value, align);
  if (is_volatile(step))
    volatile_event(step, "volatile store", (Lanes[]){one_lane(step, pointer), value}, 2, NULL);
}

static Term defined_length(Step *step, Lane length) {
  return step_require_defined(step, length, "a poison or undef length").bits;
}

static void volatile_range(Step *step, const char *name, Lane to, Lane from, Term length) {
  if (!is_volatile(step))
    return;
  Lanes operands[] = {one_lane(step, to), one_lane(step, from),
                      one_lane(step, lane_of(term_resize(length, 64, false)))};
  volatile_event(step, name, operands, COUNT_OF(operands), NULL);
}

void copy_bytes(Step *step, Lane to, Lane from, Term size, bool may_overlap) {
  Memory *memory = step_memory(step);
  Place source = begin_access(step, from, size, 1, false);
  Place destination = begin_access(step, to, size, 1, true);
  Term bytes = term_resize(size, memory->world->width, false);
  if (!may_overlap) {
    Term distance = offset_distance(destination.offset, source.offset);
    Term near = term_or(term_ult(distance, bytes), term_ult(term_neg(distance), bytes));
    step_ub_if(step,
               term_and(same_object(memory, source.block, destination.block),
                        term_and_not(near, term_equals(distance, 0))),
               "the ranges of a copy overlap");
  }
  escape_through_copy(step, destination.block, source.block);
  add_write(step, &memory->history,
            (Write){.kind = WRITE_COPY,
                    .guard = step->reach,
                    .to = destination,
                    .from = source,
                    .size = bytes});
}

void memory_copy(Step *step, Lane to, Lane from, Lane length, bool may_overlap) {
  Term size = defined_length(step, length);
  Step copying = step_where(step, term_not(term_equals(size, 0)));
  copy_bytes(&copying, to, from, size, may_overlap);
  volatile_range(&copying, "volatile copy", to, from, size);
}

void memory_fill(Step *step, Lane to, Lane byte, Lane length) {
  Memory *memory = step_memory(step);
  Term size = defined_length(step, length);
  Step filling = step_where(step, term_not(term_equals(size, 0)));
  add_write(step, &memory->history,
            (Write){.kind = WRITE_FILL,
                    .guard = filling.reach,
                    .to = begin_access(&filling, to, size, 1, true),
                    .size = term_resize(size, memory->world->width, false),
                    .value = byte});
  volatile_range(&filling, "volatile fill", to, byte, size);
}

Lane scanned_byte(Step *step, Lane from, uint32_t index) {
  Lane at = memory_offset(step, from, term_like(from.bits, index), 0);
  Place place = begin_access(step, at, term_word(step->terms, 64, 1), 1, false);
  return redraw_undef(step, read_value(step, place, type_int(8), 1)).lanes[0];
}

Term defined_byte(Step *step, Lane from, uint32_t index) {
  Lane byte = scanned_byte(step, from, index);
  return step_require_defined(step, byte, "a library function reads poison or undef").bits;
}

bool may_scan(Step *step, Term length, uint32_t index, Term *scanning) {
  if (length)
    *scanning = term_and_not(*scanning, term_below(length, index + 1));
  bool is_certain = term_is_true(*scanning) || (length && term_is_constant(length));
  if (index < (is_certain ? MOST_CONSTANT_SEARCH : MOST_SEARCH))
    return !term_is_false(*scanning);
  step_bound_if(step, *scanning,
                arena_format(step->arena, "searches and comparisons of up to %u bytes", index));
  return false;
}

// C17 7.24.5.1: it reads in order, and stops at the first match.
Lane memory_find(Step *step, Lane from, Lane byte, Lane length) {
  Term size = defined_length(step, length);
  Step searching = step_where(step, term_not(term_equals(size, 0)));
  Term wanted = step_require_defined(&searching, byte, "a search for poison or undef").bits;
  Lane found = {term_like(from.bits, 0), term_bool(step->terms, false),
                memory_no_block(step->terms)};
  Term scanning = term_bool(step->terms, true);
  for (uint32_t i = 0; may_scan(step, size, i, &scanning); i++) {
    Step reading = step_where(step, scanning);
    Term matches = term_eq(defined_byte(&reading, from, i), wanted);
    found = lane_select(term_and(scanning, matches),
                        memory_offset(step, from, term_like(from.bits, i), 0), found);
    scanning = term_and_not(scanning, matches);
  }
  return found;
}
