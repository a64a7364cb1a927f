// Making pointers, moving them, and turning them into addresses and back.
#include "oracle/memory/side.h"

enum { USUAL_OFFSET_ALIGN = 8, DEEPEST_NULL_TEST = 6 };

static const char THROUGH_INTEGER[] = "memory is reached through a pointer made from an integer";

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
  const Lane *exposed = map_get(&step_memory(step)->exposed, &address.bits, sizeof address.bits);
  if (exposed && exposed->bits->width == null.bits->width)
    return (Lane){exposed->bits, address.poison, exposed->block};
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
  if (constant_is_confined(constant))
    check_confinement(step, constant);
  Lane start = memory_symbol(step, constant->symbol, type);
  Lane pointer = memory_flagged_offset(step, type, start, term_like(start.bits, constant->offset),
                                       constant->inbounds ? FLAG_INBOUNDS : 0);
  if (type == scalar)
    return pointer;
  return (Lane){term_resize(memory_expose(step, pointer), step_width(step, scalar), false),
                pointer.poison, NULL};
}

// A pointer that reaches nothing but is not null is one into an object of size 0.
static Lane external_pointer(Step *step, const Type *type, Term is_null, Term number, Term offset) {
  World *world = step_memory(step)->world;
  uint64_t room = world->encoding->room;
  Lane pointer =
      lane_of(term_add(offset, term_like(offset, room > UINT8_MAX + 1 ? (int64_t)room / 2 : 0)));
  pointer.block = external_block(number);
  note_address_space(step, pointer.block, type);
  Lane either = lane_select(is_null, memory_null(step, type), pointer);
  if (!null_is_valid(step, type) && !term_is_constant(either.bits)) {
    term_map_put(step->arena, &world->foreign, pointer.block, pointer.bits);
    term_map_put(step->arena, &world->null_tests, either.bits, is_null);
  }
  return either;
}

static Variable object_number(Memory *memory, const char *name) {
  return (Variable){.kind = VARIABLE_INPUT,
                    .width = INDEX_WIDTH,
                    .name = name,
                    .sampling = SAMPLE_OBJECT,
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
  Variable null = {.kind = VARIABLE_INPUT, .width = 1, .name = "null", .sampling = SAMPLE_RARE};
  Term is_null = term_variable(step->terms, null);
  Term number = term_variable(step->terms, object_number(step_memory(step), name));
  Term offset = term_variable(step->terms, object_offset(step, type, name, align));
  term_map_put(step->arena, &step_memory(step)->world->arguments, external_block(number), number);
  return external_pointer(step, type, is_null, number, offset);
}

// An input picks among the exposures by their names, which are the same on both sides.
static Term is_picked(World *world, const Exposure *exposure, Term a, Term b, Term c) {
  Variable pick = {.width = INDEX_WIDTH + 1,
                   .name = "escaped",
                   .sampling = SAMPLE_UP_TO,
                   .sample_parameter =
                       2 * (uint64_t)MAX(world->visible_ids.count, world->parameter_count)};
  uint32_t name = exposure->origin ? 2 * exposure->origin - 1 : 2 * (exposure->id - FIRST_VISIBLE);
  Term is_named = term_equals(world_unknown(world, pick, a, b, c), name);
  if (!is_aligning(world))
    is_named = term_and(is_named, world_rarely(world, "is escaped", a, b, c));
  return term_and(exposure->when, is_named);
}

Lane unknown_pointer(Step *step, const Type *type, Exposures exposures, Term a, Term b, Term c) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  bool is_deferred = b && b->width == BLOCK_WIDTH;
  Variable number = object_number(memory, "object"),
           offset = object_offset(step, type, "offset", 0);
  number.is_deferred = offset.is_deferred = is_deferred;
  Variable null = {0, 1, "null", SAMPLE_RARE, .is_deferred = is_deferred};
  Term is_null = world_unknown(world, null, a, b, c);
  Term within = world_unknown(world, offset, a, b, c);
  Lane pointer =
      external_pointer(step, type, is_null, world_unknown(world, number, a, b, c), within);
  LIST_EACH (exposure, exposures) {
    Term picked = is_picked(world, exposure, a, b, c);
    pointer = lane_select(picked, (Lane){within, pointer.poison, exposure->block}, pointer);
  }
  return pointer;
}

Term memory_address(Step *step, Lane pointer) {
  check_possible_capture(step, pointer.block, CAPTURE_ADDRESS);
  return observed_address(step, pointer);
}

static bool is_plain_null(Lane pointer) {
  return term_is_zero(pointer.bits) && term_is_zero(pointer.block);
}

// From the parameter that it is based on.
static bool has_moved(Memory *memory, Lane pointer) {
  LIST_EACH (target, *block_targets(memory, pointer.block))
    for (const Origin *origin = target->origin; origin;
         origin = origin_with_id(memory, origin->parent))
      if (origin->bound.bits != pointer.bits)
        return true;
  return false;
}

// Within one object, addresses are ordered as offsets are.
void memory_comparands(Step *step, IntPredicate predicate, const Lane *pointers, Term *bits) {
  Memory *memory = step_memory(step);
  bool is_equality = predicate == ICMP_EQ || predicate == ICMP_NE;
  bool is_one_object = block_id(memory, pointers[0].block) == block_id(memory, pointers[1].block);
  Term by_offset = term_bool(step->terms, is_one_object && is_equality);
  if (is_equality && (is_plain_null(pointers[0]) || is_plain_null(pointers[1]))) {
    Lane other = pointers[is_plain_null(pointers[0])];
    check_possible_capture(step, other.block,
                           has_moved(memory, other) ? CAPTURE_ADDRESS : CAPTURE_NULLNESS);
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

static void note_straying(Step *step, Term strays) {
  Memory *memory = step_memory(step);
  strays = term_and(step->reach, strays);
  memory->strayed = memory->strayed ? term_or(memory->strayed, strays) : strays;
}

Term memory_expose(Step *step, Lane pointer) {
  check_possible_capture(step, pointer.block, CAPTURE_PROVENANCE);
  escape_through_address(step, pointer.block);
  Memory *memory = step_memory(step);
  if (!is_aligning(memory->world))
    note_straying(
        step,
        term_and_not(term_ule(block_size(memory, pointer.block, pointer.bits->width), pointer.bits),
                     term_or(block_has_id(memory, pointer.block, ID_NONE),
                             block_has_id(memory, pointer.block, ID_INTEGER))));
  Term address = memory_address(step, pointer);
  if (memory->world->encoding->concessions & CONCEDE_ROUND_TRIPS)
    map_put(step->arena, &memory->exposed, &address, sizeof address,
            ARENA_COPY(step->arena, &pointer, 1));
  return address;
}

// The address counts only for a pointer that has left its object.
static Term is_null_within(Step *step, Lane pointer, uint32_t depth) {
  Memory *memory = step_memory(step);
  Term is_null = term_map_get(&memory->world->null_tests, pointer.bits);
  Term id = block_id(memory, pointer.block);
  bool splits =
      id->op == TERM_ITE && pointer.bits->op == TERM_ITE && id->args[0] == pointer.bits->args[0];
  if (is_null && splits && term_is_zero(id->args[1]) && id->args[2]->op != TERM_ITE)
    return is_null;
  if (splits && depth)
    return term_ite(
        id->args[0],
        is_null_within(step, (Lane){pointer.bits->args[1], NULL, id->args[1]}, depth - 1),
        is_null_within(step, (Lane){pointer.bits->args[2], NULL, id->args[2]}, depth - 1));
  is_null = term_bool(step->terms, false);
  LIST_EACH (target, *block_targets(memory, id)) {
    Term inside = term_bool(step->terms, false);
    if (target_id(target) >= FIRST_PRIVATE && !may_lie_at_zero(memory, target))
      inside = term_ule(pointer.bits, target_size(memory, target, pointer.bits->width));
    if (term_is_true(inside))
      continue;
    Term address = observed_address(step, (Lane){pointer.bits, pointer.poison, target->block});
    is_null =
        term_or(is_null, term_and(term_and_not(target->when, inside), term_equals(address, 0)));
  }
  return is_null;
}

Term memory_is_null(Step *step, Lane pointer) {
  return is_null_within(step, pointer, DEEPEST_NULL_TEST);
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
  if (target->object && target->object->site && !target->object->address_is_used)
    return term_bool(low->store, false);
  Term base = target_base(memory, target, wanted->offset->width);
  return term_equals(term_add(term_trunc(base, wanted->zeros), low), 0);
}

Term memory_is_aligned(Step *step, Lane pointer, uint64_t align) {
  if (align <= 1)
    return term_bool(step->terms, true);
  Alignment wanted = {pointer.bits, MIN((uint32_t)__builtin_ctzll(align), pointer.bits->width)};
  Term constant;
  Term rest = split_offset(pointer.bits, &constant);
  if (rest)
    wanted.offset = term_add(rest, term_and(constant, term_like(constant, (int64_t)align - 1)));
  Memory *memory = step_memory(step);
  return block_property(memory, block_id(memory, pointer.block), target_is_aligned, &wanted);
}

// The unsigned address plus the offset, signed or not, leaves the address space.
static Term address_wraps(Term address, Term bytes, bool is_signed) {
  Term carries = term_overflows(TERM_ADD, false, address, bytes);
  return is_signed ? term_xor(carries, term_negative(bytes)) : carries;
}

// Which object an integer points into is not settled until an access, so its bounds are unknown.
static Term leaves_bounds(Step *step, const Type *type, Lane pointer, Term bytes) {
  Memory *memory = step_memory(step);
  Term size = block_size(memory, pointer.block, bytes->width);
  Term leaves =
      term_or(term_ult(size, pointer.bits), term_ult(size, offset_plus(pointer.bits, bytes)));
  Term is_integer = block_has_id(memory, pointer.block, ID_INTEGER);
  if (!term_is_false(is_integer)) {
    Term strays = world_rarely(memory->world, "strays", pointer.bits, bytes, NULL);
    Term must_stray = address_wraps(pointer.bits, bytes, true);
    if (!null_is_valid(step, type)) // then no object reaches it
      must_stray = term_or(must_stray, term_or(term_equals(pointer.bits, 0),
                                               term_equals(term_add(pointer.bits, bytes), 0)));
    leaves = term_ite(is_integer, term_or(strays, must_stray), leaves);
    // A few such offsets in a row would span more than any object does.
    Term distance = term_ite(term_negative(bytes), term_sub(term_like(bytes, 0), bytes), bytes);
    Term is_far = term_not(term_below(distance, UINT64_C(1) << (MIN(bytes->width, 64) - 4)));
    Term is_unsure = term_or(strays, term_and_not(is_far, must_stray));
    world_doubt(memory->world, term_and(step_live(step), term_and(is_integer, is_unsure)),
                "the bounds of a pointer made from an integer are not known");
  }
  return term_and_not(leaves, term_equals(bytes, 0));
}

static Lane pointer_into(Memory *memory, Term block, Lane address) {
  Term base = plain_address(memory, (Lane){term_like(address.bits, 0), address.poison, block});
  return (Lane){term_sub(address.bits, base), address.poison, block};
}

static bool may_leave_object(Memory *memory, Lane pointer) {
  return !is_aligning(memory->world) &&
         !term_is_false(block_has_id(memory, pointer.block, ID_INTEGER));
}

// Where a pointer made from an integer moves out of an object whose address the function has used.
static Term leaves_placed_object(Memory *memory, Lane pointer, Term bytes) {
  Term leaves = term_bool(bytes->store, false);
  LIST_EACH (placed, memory->placed) {
    if ((*placed)->width != bytes->width)
      continue;
    Term offset = pointer_into(memory, (*placed)->target.block, pointer).bits;
    Term size = target_size(memory, &(*placed)->target, bytes->width);
    leaves =
        term_or(leaves, term_and(term_ult(offset, size), term_ule(size, term_add(offset, bytes))));
  }
  return term_and(block_has_id(memory, pointer.block, ID_INTEGER), leaves);
}

Lane memory_offset(Step *step, Lane pointer, Term bytes) {
  Lane moved = {offset_plus(pointer.bits, bytes), pointer.poison, pointer.block};
  if (!term_is_zero(bytes) && may_leave_object(step_memory(step), pointer))
    note_straying(step, leaves_placed_object(step_memory(step), pointer, bytes));
  return moved;
}

// Within an object no address wraps, so `inbounds` needs no address.
Lane memory_flagged_offset(Step *step, const Type *type, Lane pointer, Term bytes, uint32_t flags) {
  Lane moved = memory_offset(step, pointer, bytes);
  if (term_is_zero(bytes))
    return moved;
  if (flags & FLAG_INBOUNDS) {
    step_poison_lane_if(step, &moved, leaves_bounds(step, type, pointer, bytes),
                        "the pointer leaves its object");
    if (flags & FLAG_NUW)
      step_poison_lane_if(step, &moved, term_negative(bytes), "the address wraps, despite nuw");
  } else if (flags & (FLAG_NUSW | FLAG_NUW)) {
    Term address = observed_address(step, pointer);
    if (flags & FLAG_NUSW)
      step_poison_lane_if(step, &moved, address_wraps(address, bytes, true),
                          "the address wraps, despite nusw");
    if (flags & FLAG_NUW)
      step_poison_lane_if(step, &moved, address_wraps(address, bytes, false),
                          "the address wraps, despite nuw");
  }
  return moved;
}

Term holds_address(Step *step, Lane inside) {
  Memory *memory = step_memory(step);
  Term holds = term_ult(inside.bits, block_size(memory, inside.block, inside.bits->width));
  holds = term_and_not(holds, block_property(memory, inside.block, target_is_dead, NULL));
  return term_and_not(holds, block_is_released(step, inside.block));
}

static Term under_origin(Memory *memory, Term block, const Origin *origin) {
  if (block->op == TERM_ITE)
    return term_ite(block->args[0], under_origin(memory, block->args[1], origin),
                    under_origin(memory, block->args[2], origin));
  return block_targets(memory, block)->items->origin ? block : block_with_origin(block, origin);
}

static Term source_picks_holder(Step *step, Lane address) {
  Memory *memory = step_memory(step);
  Term holds = term_bool(step->terms, false);
  LIST_EACH (block, memory->world->picked_by_source)
    holds = term_or(holds, holds_address(step, pointer_into(memory, *block, address)));
  return holds;
}

static void note_free_pick(Step *step, Term is_picked_freely, Term owner, Lane address,
                           Lane resolved) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term misses = term_and_not(is_picked_freely, holds_address(step, resolved));
  // Where the pick is no object, one that only the source has placed or picked may lie there.
  if (!is_target_side(memory))
    LIST_PUSH(world->arena, world->picked_by_source, owner);
  else if (world->sides[0]->placed.count > memory->placed.count)
    world_doubt(world, misses, THROUGH_INTEGER);
  else if (!is_aligning(world))
    world_doubt(world, term_and(misses, source_picks_holder(step, address)), THROUGH_INTEGER);
  // Objects are only known to lie apart at the widest addresses.
  if (resolved.bits->width != world->width)
    world_doubt(world, is_picked_freely, THROUGH_INTEGER);
  world->reaches_by_address = world->reaches_by_address
                                  ? term_or(world->reaches_by_address, is_picked_freely)
                                  : is_picked_freely;
}

// It is in an object whose address the function has used, or else in one that the input picks.
Lane resolve_pointer(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  Term is_integer = block_has_id(memory, pointer.block, ID_INTEGER);
  if (step->function->attributes.flags & CALL_NULL_IS_VALID)
    is_integer = term_or(is_integer, block_has_id(memory, pointer.block, ID_NONE));
  if (term_is_false(is_integer) || paths_exclude(step->reach, is_integer))
    return pointer;
  Term owner = external_block(
      world_unknown(world, object_number(memory, "owner"), pointer.bits, NULL, NULL));
  Exposures exposures = current_exposures(step, NULL);
  Lane resolved = pointer_into(memory, owner, pointer);
  Term is_sure = term_bool(step->terms, false);
  LIST_EACH (placed, memory->placed) {
    if ((*placed)->width != pointer.bits->width)
      continue;
    Lane inside = pointer_into(memory, (*placed)->target.block, pointer);
    Term holds = holds_address(step, inside);
    resolved = lane_select(holds, inside, resolved);
    is_sure = term_or(is_sure, holds);
  }
  // Whether it is based on a parameter is up to the input.
  Term may_be_based = term_bool(step->terms, false);
  LIST_EACH (exposure, exposures) {
    Lane inside = pointer_into(memory, exposure->block, pointer);
    Term is_inside = holds_address(step, inside);
    Term holds = term_and(is_inside, is_picked(world, exposure, pointer.bits, NULL, NULL));
    // A local whose address was never used is not known to lie apart from the others.
    holds = exposure->origin ? holds : term_and_not(holds, is_sure);
    resolved = lane_select(holds, inside, resolved);
    may_be_based = exposure->origin ? term_or(may_be_based, is_inside) : may_be_based;
  }
  Term is_cast = resolve_cast(step, pointer, &resolved);
  // LLVM folds a round trip to the pointer that it began with, whatever lies at the address.
  Term accesses = term_and_not(term_and(step_live(step), is_integer), is_cast);
  world_doubt(
      world,
      term_and(accesses, memory->strayed ? term_or(may_be_based, memory->strayed) : may_be_based),
      THROUGH_INTEGER);
  note_free_pick(step, term_and_not(accesses, is_sure), owner, pointer, resolved);
  // An integer that was passed as a pointer is still based on that parameter.
  Term plain = resolved.block;
  LIST_EACH (target, *block_targets(memory, pointer.block))
    if (target->origin && target_id(target) < FIRST_PRIVATE)
      resolved.block =
          term_ite(target->when, under_origin(memory, plain, target->origin), resolved.block);
  return lane_select(is_integer, resolved, pointer);
}

// Objects that overlapped would make two accesses to one address miss each other.
void doubt_picked_owners(World *world) {
  Term picks = world->reaches_by_address;
  if (picks && !term_is_false(picks) && !is_aligning(world))
    world_doubt(world, term_and_not(picks, accessed_objects_lie_apart(world)), THROUGH_INTEGER);
}
