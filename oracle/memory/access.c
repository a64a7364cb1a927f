// Loads, stores, copies and fills: when they are undefined, and what they add to the history.
#include "oracle/memory/side.h"

static Term in_bounds(Memory *memory, Lane pointer, Term size) {
  uint32_t width = pointer.bits->width;
  Term room = block_size(memory, pointer.block, width);
  Term bytes = term_resize(size, width, false);
  // No object fills half the address space, so nothing wraps between two offsets within it.
  Term fits = term_not(term_or(term_or(term_ult(room, pointer.bits), term_negative(bytes)),
                               term_ult(room, offset_plus(pointer.bits, bytes))));
  return size->width > width ? term_and(fits, term_below(size, UINT64_C(1) << (width - 1))) : fits;
}

// LLVM takes `dereferenceable` to last for the whole function, which LangRef does not say.
static Term is_released(Step *step, Term block) {
  Memory *memory = step_memory(step);
  Term released = block_is_released(step, block);
  if (is_target_side(memory) && memory->world->relies_on_dereferenceable)
    world_doubt(memory->world,
                term_and_not(term_and(step_live(step), released), block_is_local(memory, block)),
                "it is unclear whether a callee may free dereferenceable memory");
  return released;
}

Term memory_is_dereferenceable(Step *step, Lane pointer, Term size) {
  Lane resolved = resolve_pointer(step, pointer);
  return term_and_not(in_bounds(step_memory(step), resolved, size),
                      is_released(step, resolved.block));
}

Term memory_bytes_left(Step *step, Lane pointer) {
  pointer = resolve_pointer(step, pointer);
  LIST_EACH (target, *block_targets(step_memory(step), pointer.block))
    if (!target->object || !target->object->size || target->object->is_heap)
      world_doubt(step_memory(step)->world, term_and(step_live(step), target->when),
                  "a compiler may know more of an object's size");
  Term size = block_size(step_memory(step), pointer.block, pointer.bits->width);
  return term_ite(term_ult(size, pointer.bits), term_like(size, 0), term_sub(size, pointer.bits));
}

static Term passes_asked_size(Memory *memory, const Target *target, const void *context) {
  Term end = context, asked = target->object ? target->object->asked_size : NULL;
  return asked ? term_ult(term_resize(asked, end->width, false), end)
               : term_bool(memory->world->terms, false);
}

// LangRef, allocsize, promises at least so many bytes. LLVM takes it that there are no more.
static void doubt_spare_bytes(Step *step, Lane pointer, Term size) {
  Memory *memory = step_memory(step);
  Term end = offset_plus(pointer.bits, term_resize(size, pointer.bits->width, false));
  Step beyond = step_where(step, block_property(memory, pointer.block, passes_asked_size, end));
  memory_doubt(&beyond, "an allocation may have more bytes than allocsize says");
}

Place begin_access(Step *step, Lane pointer, Term size, uint64_t align, bool writes,
                   Claims *claims) {
  Memory *memory = step_memory(step);
  pointer = step_require_defined(step, pointer, "access through a poison or undef pointer");
  step_ub_if(step, term_not(memory_is_aligned(step, pointer, align)), "misaligned access");
  if (claims)
    *claims = (Claims){0};
  if (term_is_zero(size))
    return place_of(memory, pointer);
  pointer = resolve_pointer(step, pointer);
  if (!term_is_constant(pointer.bits) || !term_is_constant(size))
    make_visible(memory, pointer.block);
  step_ub_if(step, block_has_id(memory, pointer.block, ID_NONE), "access through a null pointer");
  step_ub_if(step, term_not(in_bounds(memory, pointer, size)), "access out of bounds");
  step_ub_if(step, is_released(step, pointer.block), "access to an object that is gone");
  doubt_spare_bytes(step, pointer, size);
  Place place = place_of(memory, pointer);
  if (writes) {
    step_ub_if(step, block_property(memory, place.id, target_is_dead, NULL),
               "write to an object outside its lifetime");
    step_ub_if(step, block_property(memory, place.id, target_is_constant, NULL),
               "write to constant memory");
  }
  size = term_resize(size, memory->world->width, false);
  check_permission(step, pointer.block, writes);
  check_initialisation(step, place, size, writes);
  Claims made = check_aliasing(step, place, size, writes);
  if (claims)
    *claims = made;
  return place;
}

static bool is_volatile(const Step *step) {
  return step->instr && step_has_flag(step, FLAG_VOLATILE);
}

// LangRef, Volatile Memory Accesses: the address need not be that of memory.
static Place begin_scalar_access(Step *step, Lane *pointer, const Type *type, uint64_t align,
                                 bool writes, Claims *claims) {
  Term size = term_word(step->terms, 64, stored_size(step, type));
  if (!is_volatile(step))
    return begin_access(step, *pointer, size, align, writes, claims);
  *pointer = step_require_defined(step, *pointer, "access through a poison or undef pointer");
  step_ub_if(step, term_not(memory_is_aligned(step, *pointer, align)), "misaligned access");
  Lane resolved = resolve_pointer(step, *pointer);
  Step strict =
      step_where(step, step_strict_reading(step, "whether a volatile access must reach an object"));
  return begin_access(&strict, resolved, size, align, writes, claims);
}

static uint64_t align_or_own(const Step *step, uint64_t align, const Type *type) {
  return align ? align : layout_align(memory_layout(step), type);
}

static Lanes load_quietly(Step *step, Lane *pointer, const Type *type, uint64_t align) {
  Claims claims;
  align = align_or_own(step, align, type);
  Place place = begin_scalar_access(step, pointer, type, align, false, &claims);
  step->run->taint = 0;
  Lanes value = read_value(step, place, type, align, claims);
  Term unwritten = reads_unwritten(step, place.block);
  for (uint32_t i = 0; i < value.count; i++)
    step_poison_lane_if(step, &value.lanes[i], unwritten, "a read of writeonly memory");
  return value;
}

static void store_quietly(Step *step, Lane *pointer, Lanes value, uint64_t align) {
  Claims claims;
  align = align_or_own(step, align, value.type);
  Place place = begin_scalar_access(step, pointer, value.type, align, true, &claims);
  for (uint32_t i = 0; i < value.count; i++)
    if (value.lanes[i].block)
      escape_through_store(step, place_after(place, i * value.lanes[i].bits->width / 8),
                           value.lanes[i].block);
  write_value(step, place, value, align, claims);
}

Lanes memory_load(Step *step, Lane pointer, const Type *type, uint64_t align) {
  Lanes value = load_quietly(step, &pointer, type, align);
  Lane size = lane_of(term_word(step->terms, 64, stored_size(step, type)));
  signal_access(step, "load", (Lanes[]){one_lane(step, pointer), one_lane(step, size)}, 2, &value);
  // What it reads is among the writes that it lets in.
  if (!step->instr || step->instr->atomicity.order <= ORDER_MONOTONIC)
    return value;
  if (!is_volatile(step))
    return load_quietly(step, &pointer, type, align);
  memory_doubt(step,
               "a volatile load that acquires is not ordered with the writes that it lets in");
  return value;
}

static bool source_concedes(const Step *step, Concession concession) {
  return step->run->encoding->concessions & concession && !step_is_target(step);
}

// Compilers fold a part of undef to undef, and so too a sum, difference or xor with it.
static bool is_undef(Term bits) {
  if (bits->op == TERM_EXTRACT)
    return is_undef(bits->args[0]);
  if (bits->op == TERM_ADD || bits->op == TERM_SUB || bits->op == TERM_XOR)
    return (!bits->args[0]->arity && is_undef(bits->args[0])) ||
           (!bits->args[1]->arity && is_undef(bits->args[1]));
  return bits->op == TERM_VARIABLE && bits->mentions & (VARIABLE_UNDEF | VARIABLE_UNIFORM);
}

static Lanes with_undef_conceded(Step *step, Lanes value) {
  value.lanes = ARENA_COPY(step->arena, value.lanes, value.count);
  for (Lane *lane = value.lanes; lane < value.lanes + value.count; lane++)
    if (is_undef(lane->bits))
      lane->poison = term_bool(step->terms, true);
  return value;
}

void memory_store(Step *step, Lane pointer, Lanes value, uint64_t align) {
  if (source_concedes(step, CONCEDE_SPLICED_COPIES))
    for (uint32_t i = 0; i < value.count; i++)
      step_ub_if(step, value.lanes[i].poison, "poison is stored");
  if (source_concedes(step, CONCEDE_UNDEF_STORES))
    value = with_undef_conceded(step, value);
  store_quietly(step, &pointer, value, align);
  signal_access(step, "store", (Lanes[]){one_lane(step, pointer), value}, 2, NULL);
}

// Both the result and what is stored come from one draw of each undef.
static Lanes load_to_update(Step *step, Lane *pointer, const Type *type) {
  Taint operands = step->run->taint;
  Lanes old = load_quietly(step, pointer, type, step->instr->align);
  step->run->drawn_twice |= step->run->taint |= operands;
  return old;
}

Lanes memory_update(Step *step, Lane pointer, Lanes operand, Updater update) {
  Lanes old = load_to_update(step, &pointer, operand.type);
  Lanes value = update(step, old);
  store_quietly(step, &pointer, value, step->instr->align);
  signal_access(step, step->instr->op->predicates->names[step->instr->predicate],
                (Lanes[]){one_lane(step, pointer), operand}, 2, NULL);
  return old;
}

Lanes memory_exchange(Step *step, Lane pointer, Lanes expected, Lanes value, Lane *succeeds) {
  Memory *memory = step_memory(step);
  Lanes old = load_to_update(step, &pointer, value.type);
  Lane sides[] = {old.lanes[0], expected.lanes[0]};
  Term bits[] = {sides[0].bits, sides[1].bits};
  if (sides[0].block)
    memory_comparands(step, ICMP_EQ, sides, bits);
  *succeeds = (Lane){term_eq(bits[0], bits[1]), term_or(sides[0].poison, sides[1].poison)};
  if (step->instr->atomicity.is_weak)
    succeeds->bits = term_and(succeeds->bits, step_choice(step, 1, "exchange", pointer.bits,
                                                          term_bool(step->terms, true)));
  Lanes stored = lanes_select(step, succeeds->bits, value, old);
  stored.lanes[0].poison = term_or(stored.lanes[0].poison, succeeds->poison);
  world_doubt(memory->world, term_and(step_live(step), succeeds->poison),
              "it is unclear what cmpxchg does with poison");
  store_quietly(step, &pointer, stored, step->instr->align);
  signal_access(step, "cmpxchg", (Lanes[]){one_lane(step, pointer), expected, value}, 3, NULL);
  return old;
}

Term defined_length(Step *step, Lane length) {
  return step_require_defined(step, length, "a poison or undef length").bits;
}

static void signal_range(Step *step, const char *name, Lane to, Lane from, Term length) {
  Lanes operands[] = {one_lane(step, to), one_lane(step, from),
                      one_lane(step, lane_of(term_resize(length, 64, false)))};
  signal_access(step, name, operands, COUNT_OF(operands), NULL);
}

// One write for each history that the bytes may come from.
static void add_copies(Step *step, Write copy) {
  Memory *memory = step_memory(step);
  const MemoryState *state = memory_save(step);
  Term is_shared = term_bool(step->terms, true);
  Place from = copy.from;
  LIST_EACH (target, *block_targets(memory, from.id)) {
    Object *object = target->object;
    bool is_private = object && id_is_private(object->id);
    if (!is_private && !(object && object->is_constant && object->initialiser))
      continue;
    Term id = is_private ? block_of_id(step->terms, FIRST_PRIVATE) : target->block;
    copy.from = (Place){id, id, from.offset};
    copy.from_history = is_private ? own_history(state, object) : initial_contents(object);
    Step there = step_where(step, target->when);
    add_write(&there, copy);
    is_shared = term_and_not(is_shared, target->when);
  }
  copy.from = from;
  copy.from_history = state->shared;
  Step there = step_where(step, path_canonical(is_shared));
  add_write(&there, copy);
}

void copy_bytes(Step *step, Lane to, Lane from, Term size, bool may_overlap) {
  Memory *memory = step_memory(step);
  Claims reading, claims;
  Place source = begin_access(step, from, size, 1, false, &reading);
  Place destination = begin_access(step, to, size, 1, true, &claims);
  claims.is_checked &= reading.is_checked;
  Term bytes = term_resize(size, memory->world->width, false);
  if (!may_overlap) {
    Term is_same = term_equals(offset_distance(destination.offset, source.offset), 0);
    Term near = ranges_overlap(destination.offset, bytes, source.offset, bytes);
    step_ub_if(
        step,
        term_and(same_object(memory, source.block, destination.block), term_and_not(near, is_same)),
        "the ranges of a copy overlap");
  }
  escape_through_copy(step, destination, source.block, bytes);
  add_copies(step, (Write){WRITE_COPY, destination, source, bytes, 1, .claims = claims});
}

void memory_copy(Step *step, Lane to, Lane from, Lane length, bool may_overlap) {
  Term size = defined_length(step, length);
  Step copying = step_where(step, term_not(term_equals(size, 0)));
  if (term_is_false(copying.reach))
    return;
  copy_bytes(&copying, to, from, size, may_overlap);
  signal_range(&copying, "copy", to, from, size);
}

void memory_fill(Step *step, Lane to, Lane byte, Lane length) {
  Term size = defined_length(step, length);
  Step filling = step_where(step, term_not(term_equals(size, 0)));
  if (source_concedes(step, CONCEDE_UNDEF_STORES))
    byte = with_undef_conceded(step, one_lane(step, byte)).lanes[0];
  Write fill = {WRITE_FILL, .size = term_resize(size, step_memory(step)->world->width, false),
                .align = 1, .value = byte, .taint = byte.bits->mentions ? step->run->taint : 0};
  fill.to = begin_access(&filling, to, size, 1, true, &fill.claims);
  add_write(&filling, fill);
  signal_range(&filling, "fill", to, byte, size);
}
