// Making pointers, moving them, and turning them into addresses and back.
#include "oracle/memory/state.h"

enum { USUAL_OFFSET_ALIGN = 8 };

// Takes the constant part off a sum. Returns the rest, which is NULL if there is none.
static Term split_offset(Term offset, Term *constant) {
  bool is_sum = offset->op == TERM_ADD && term_is_constant(offset->args[1]);
  *constant = is_sum ? offset->args[1] : term_is_constant(offset) ? offset : term_like(offset, 0);
  return is_sum ? offset->args[0] : term_is_constant(offset) ? NULL : offset;
}

Term offset_plus(Term offset, Term bytes) {
  Term first_constant;
  Term second_constant;
  Term first = split_offset(offset, &first_constant);
  Term second = split_offset(bytes, &second_constant);
  Term constant = term_add(first_constant, second_constant);
  Term rest = first && second ? term_add(first, second) : first ? first : second;
  return rest ? term_add(rest, constant) : constant;
}

Term offset_distance(Term to, Term from) {
  Term to_constant;
  Term from_constant;
  Term to_rest = split_offset(to, &to_constant);
  Term from_rest = split_offset(from, &from_constant);
  Term constant = term_sub(to_constant, from_constant);
  if (to_rest == from_rest)
    return constant;
  Term zero = term_like(to, 0);
  return term_add(term_sub(to_rest ? to_rest : zero, from_rest ? from_rest : zero), constant);
}

bool null_is_valid(const Step *step, const Type *pointer_type) {
  return pointer_type->address_space != 0 || step->function->attributes.flags & CALL_NULL_IS_VALID;
}

Lane memory_null(Step *step, const Type *pointer_type) {
  const Layout *layout = memory_layout(step);
  uint32_t space = pointer_type->address_space;
  uint32_t width = layout_pointer_width(layout, space);
  if (layout_index_width(layout, space) != width)
    step_unsupported(step, "a pointer wider than its index");
  if (width > step_memory(step)->world->width || width > 64 || width % 8)
    step_unsupported(step, "a pointer of %u bits in address space %u", width, space);
  Lane null = lane_of(term_word(step->terms, width, 0));
  null.block = block_of_id(step->terms, null_is_valid(step, pointer_type) ? ID_INTEGER : ID_NONE);
  return null;
}

Lane memory_from_address(Step *step, const Type *pointer_type, Lane address) {
  Lane null = memory_null(step, pointer_type);
  Term bits = term_resize(address.bits, null.bits->width, false);
  Term block = term_ite(term_equals(bits, 0), null.block, block_of_id(step->terms, ID_INTEGER));
  return (Lane){bits, address.poison, block};
}

Lane memory_constant(Step *step, const Constant *constant, const Type *scalar) {
  const Global *global = constant->kind == CONSTANT_ADDRESS
                             ? module_global(step->function->module, constant->symbol)
                             : NULL;
  const Type *type =
      scalar->kind == TYPE_POINTER ? scalar : type_pointer(global ? global->address_space : 0);
  if (constant->kind == CONSTANT_ZERO)
    return memory_null(step, type);
  if (constant->kind == CONSTANT_BITS)
    return memory_from_address(step, type, lane_of(term_constant(step->terms, constant->bits)));
  if (constant->kind != CONSTANT_ADDRESS)
    step_unsupported(step, "an unknown constant pointer");
  Lane start = memory_symbol(step, constant->symbol, type);
  Lane pointer = memory_offset(step, start, term_like(start.bits, constant->offset),
                               constant->inbounds ? FLAG_INBOUNDS : 0);
  if (type == scalar)
    return pointer;
  return (Lane){term_resize(memory_expose(step, pointer), step_width(step, scalar), false),
                pointer.poison, NULL};
}

// A pointer that reaches nothing but is not null is one into an object of size 0.
static Lane external_pointer(Step *step, const Type *type, Term is_null, Term number, Term offset) {
  Lane pointer = lane_of(offset);
  pointer.block = external_block(number);
  note_address_space(step, pointer.block, type);
  Lane either = lane_select(is_null, memory_null(step, type), pointer);
  World *world = step_memory(step)->world;
  if (!null_is_valid(step, type) && !term_map_get(&world->null_tests, either.bits)) {
    LIST_PUSH(step->arena, world->foreign, (Foreign){step_memory(step), pointer});
    term_map_put(step->arena, &world->null_tests, either.bits, is_null);
  }
  return either;
}

static Variable object_number(Memory *memory, const char *name) {
  return (Variable){.kind = VARIABLE_INPUT,
                    .width = EXTERNAL_WIDTH,
                    .name = name,
                    .sampling = SAMPLE_UP_TO,
                    .sample_parameter =
                        FIRST_GLOBAL - FIRST_EXTERNAL + memory_globals(memory)->count};
}

static Variable object_offset(Step *step, const Type *type, const char *name, uint64_t align) {
  uint32_t width = memory_null(step, type).bits->width;
  return (Variable){.kind = VARIABLE_INPUT,
                    .width = width,
                    .name = name,
                    .sampling = SAMPLE_ALIGNED,
                    .sample_parameter = MAX(align, USUAL_OFFSET_ALIGN),
                    .sample_far = UINT64_C(1) << (width - 4)}; // the middle of a huge object
}

Lane memory_input_pointer(Step *step, const Type *type, const char *name, uint64_t align) {
  Variable null = {.kind = VARIABLE_INPUT, .width = 1, .name = name, .sampling = SAMPLE_RARE};
  Term is_null = term_variable(step->terms, null);
  Term number = term_variable(step->terms, object_number(step_memory(step), name));
  Term offset = term_variable(step->terms, object_offset(step, type, name, align));
  return external_pointer(step, type, is_null, number, offset);
}

Lane unknown_pointer(Step *step, const Type *type, const Call *call, Term a, Term b, Term c) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term is_null = world_rarely(world, "null", a, b, c);
  Term number = world_unknown(world, object_number(memory, "object"), a, b, c);
  Term offset = world_unknown(world, object_offset(step, type, "offset", 0), a, b, c);
  Lane pointer = external_pointer(step, type, is_null, number, offset);
  if (!call)
    return pointer;
  LIST_EACH (exposure, call->exposures) {
    const Object *object = exposure->object;
    Term picked = object->bound ? term_and(world_rarely(world, "parameter", a, b, c),
                                           term_equals(number, object->id - 1))
                                : term_and(world_rarely(world, "local", a, b, c),
                                           term_equals(number, object->shared_id - FIRST_SHARED));
    Lane escaped = {offset, pointer.poison,
                    object->bound ? object->bound : block_of_id(step->terms, object->id)};
    pointer = lane_select(term_and(exposure->escaped, picked), escaped, pointer);
  }
  return pointer;
}

Term observed_address(Memory *memory, Lane pointer) {
  note_address_matters(memory, pointer);
  return plain_address(memory, pointer);
}

static void suspect_address_capture(Step *step, Lane pointer) {
  suspect_if(step, block_has_promise(step_memory(step), pointer.block, NEWLY_UNCAPTURED),
             "the address of a parameter that only the target says is not captured is used");
}

Term memory_address(Step *step, Lane pointer) {
  suspect_address_capture(step, pointer);
  return observed_address(step_memory(step), pointer);
}

static bool is_plain_null(Lane pointer) {
  return term_is_zero(pointer.bits) && term_is_zero(pointer.block);
}

// Within one object, addresses are ordered as offsets are.
void memory_comparands(Step *step, IntPredicate predicate, const Lane *pointers, Term *bits) {
  Memory *memory = step_memory(step);
  bool is_equality = predicate == ICMP_EQ || predicate == ICMP_NE;
  bool is_one_object = pointers[0].block == pointers[1].block;
  Term by_offset = term_bool(step->terms, is_one_object && is_equality);
  if (is_equality && (is_plain_null(pointers[0]) || is_plain_null(pointers[1]))) {
    Lane other = pointers[is_plain_null(pointers[0])];
    suspect_address_capture(step, other);
    bits[0] = memory_is_null(step, other);
    bits[1] = term_bool(step->terms, true);
    return;
  }
  if (is_one_object && predicate >= ICMP_ULT) {
    Term size = block_size(memory, pointers[0].block, pointers[0].bits->width);
    by_offset = term_and(term_ule(pointers[0].bits, size), term_ule(pointers[1].bits, size));
  }
  for (int i = 0; i < 2; i++)
    bits[i] = term_is_true(by_offset)
                  ? pointers[i].bits
                  : term_ite(by_offset, pointers[i].bits, memory_address(step, pointers[i]));
}

Term memory_expose(Step *step, Lane pointer) {
  doubt_capture(step, pointer.block);
  escape_through_address(step, pointer.block);
  return memory_address(step, pointer);
}

// The address counts only for a pointer that has left its object.
Term memory_is_null(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  Term is_null = term_map_get(&memory->world->null_tests, pointer.bits);
  if (is_null)
    return is_null;
  is_null = term_bool(step->terms, false);
  LIST_EACH (target, *block_targets(memory, pointer.block)) {
    Term inside = term_bool(step->terms, false);
    if (target_id(target) >= FIRST_LOCAL && !may_lie_at_zero(memory, target))
      inside = term_ule(pointer.bits, target_size(memory, target, pointer.bits->width));
    if (term_is_true(inside))
      continue;
    Term address = observed_address(memory, (Lane){pointer.bits, pointer.poison, target->block});
    is_null =
        term_or(is_null, term_and(term_and_not(target->when, inside), term_equals(address, 0)));
  }
  return is_null;
}

typedef struct {
  Term offset;
  uint32_t zeros;
} Alignment;

// Unless the program can tell, a local may lie wherever its own alignment allows.
static Term target_is_aligned(Memory *memory, const Target *target, const void *context) {
  const Alignment *wanted = context;
  Term low = term_trunc(wanted->offset, wanted->zeros);
  if (target->object && target->object->align >> wanted->zeros)
    return term_equals(low, 0);
  if (target_is_local(target) && !target->object->address_is_used)
    return term_bool(low->store, false);
  Term base = target_base(memory, target, wanted->offset->width);
  return term_equals(term_add(term_trunc(base, wanted->zeros), low), 0);
}

Term memory_is_aligned(Step *step, Lane pointer, uint64_t align) {
  if (align <= 1)
    return term_bool(step->terms, true);
  Alignment wanted = {pointer.bits, MIN((uint32_t)__builtin_ctzll(align), pointer.bits->width)};
  return block_property(step_memory(step), pointer.block, target_is_aligned, &wanted);
}

// The unsigned address plus the offset, signed or not, leaves the address space.
static Term address_wraps(Term address, Term bytes, bool is_signed) {
  Term carries = term_overflows(TERM_ADD, false, address, bytes);
  return is_signed ? term_xor(carries, term_negative(bytes)) : carries;
}

// Which object an integer points into is not settled until an access, so its bounds are unknown.
static Term leaves_bounds(Step *step, Lane pointer, Term bytes) {
  Memory *memory = step_memory(step);
  Term size = block_size(memory, pointer.block, bytes->width);
  Term leaves =
      term_or(term_ult(size, pointer.bits), term_ult(size, offset_plus(pointer.bits, bytes)));
  Term is_integer = block_has_id(memory, pointer.block, ID_INTEGER);
  if (!term_is_false(is_integer)) {
    Term strays = world_rarely(memory->world, "strays", pointer.bits, bytes, NULL);
    leaves =
        term_ite(is_integer, term_or(strays, address_wraps(pointer.bits, bytes, true)), leaves);
    world_doubt(memory->world, term_and(step->reach, is_integer),
                "the bounds of a pointer made from an integer are not known");
  }
  return term_and_not(leaves, term_equals(bytes, 0));
}

// Within an object no address wraps, so `inbounds` needs no address.
Lane memory_offset(Step *step, Lane pointer, Term bytes, uint32_t flags) {
  Lane moved = {offset_plus(pointer.bits, bytes), pointer.poison, pointer.block};
  if (term_is_zero(bytes))
    return moved;
  if (flags & FLAG_INBOUNDS) {
    step_poison_lane_if(step, &moved, leaves_bounds(step, pointer, bytes),
                        "the pointer leaves its object");
    if (flags & FLAG_NUW)
      step_poison_lane_if(step, &moved, term_negative(bytes), "the address wraps, despite nuw");
  } else if (flags & (FLAG_NUSW | FLAG_NUW)) {
    Term address = observed_address(step_memory(step), pointer);
    if (flags & FLAG_NUSW)
      step_poison_lane_if(step, &moved, address_wraps(address, bytes, true),
                          "the address wraps, despite nusw");
    if (flags & FLAG_NUW)
      step_poison_lane_if(step, &moved, address_wraps(address, bytes, false),
                          "the address wraps, despite nuw");
  }
  return moved;
}

static Lane pointer_into(Memory *memory, const Target *target, Lane address) {
  Term base = target_base(memory, target, address.bits->width);
  return (Lane){term_sub(address.bits, base), address.poison, target_block(target)};
}

// It is in an object whose address the function has used, or else in one that the input picks.
Lane resolve_pointer(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  Term is_integer = block_has_id(memory, pointer.block, ID_INTEGER);
  if (term_is_false(is_integer))
    return pointer;
  world_doubt(memory->world, term_and(step->reach, is_integer),
              "memory is reached through a pointer made from an integer");
  Term number =
      world_unknown(memory->world, object_number(memory, "owner"), pointer.bits, NULL, NULL);
  Lane resolved = pointer_into(memory, &(Target){.block = external_block(number)}, pointer);
  LIST_EACH (placed, memory->placed) {
    if (placed->width != pointer.bits->width)
      continue;
    Lane inside = pointer_into(memory, &placed->target, pointer);
    Term holds = term_ult(inside.bits, target_size(memory, &placed->target, placed->width));
    if (target_is_local(&placed->target))
      holds = term_and(holds, placed->target.object->alive);
    holds = term_and_not(holds, target_is_released(memory, &placed->target, NULL));
    resolved = lane_select(holds, inside, resolved);
  }
  return lane_select(is_integer, resolved, pointer);
}
