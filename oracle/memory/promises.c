// What attributes promise about pointers, and about the memory that the checked function touches
// (LangRef, Parameter Attributes and Function Attributes).
#include "oracle/memory/state.h"

void memory_apply_attributes(Step *step, Lane *pointer, const ValueAttributes *attributes) {
  if (attributes->flags & VALUE_NONNULL)
    step_poison_lane_if(step, pointer, memory_is_null(step, *pointer), "null, despite nonnull");
  step_poison_lane_if(step, pointer, term_not(memory_is_aligned(step, *pointer, attributes->align)),
                      "a pointer is less aligned than promised");
  if (!attributes->dereferenceable && !attributes->dereferenceable_or_null)
    return;
  step_memory(step)->world->relies_on_dereferenceable = true;
  *pointer = step_require_defined(step, *pointer, "a dereferenceable pointer is poison or undef");
  uint64_t size = MAX(attributes->dereferenceable, attributes->dereferenceable_or_null);
  Term valid = memory_is_dereferenceable(step, *pointer, term_word(step->terms, 64, size));
  if (!attributes->dereferenceable)
    valid = term_or(valid, memory_is_null(step, *pointer));
  step_ub_if(step, term_not(valid), "a pointer is not dereferenceable, as promised");
}

Lane copy_by_value(Step *step, Lane pointer, const ValueAttributes *attributes) {
  Term size = term_word(step->terms, 64, layout_size(memory_layout(step), attributes->byval));
  uint64_t align =
      attributes->align ? attributes->align : layout_align(memory_layout(step), attributes->byval);
  Lane copy = memory_allocate(step, type_pointer(0), size, align);
  if (copy.bits->width != pointer.bits->width)
    step_unsupported(step, "byval in another address space");
  // The caller makes the copy, so the callee's promises do not cover it.
  Memory *memory = step_memory(step);
  memory->is_entering = !step->instr;
  copy_bytes(step, copy, pointer, size, true);
  memory->is_entering = false;
  return copy;
}

static uint32_t promises_of(const Function *function, uint32_t index) {
  const ValueAttributes *attributes = attributes_of_parameter(&function->attributes, index);
  return (attributes->flags | capture_promises(attributes)) & POINTER_PROMISES;
}

// Origins are kept only if something depends on them.
static bool needs_origins(const World *world, uint32_t index) {
  for (int side = 0; side < 2 && world->functions[side]; side++)
    if (promises_of(world->functions[side], index) || world->functions[side]->attributes.bans)
      return true;
  return false;
}

static Object *new_parameter(Memory *memory, uint32_t index) {
  const World *world = memory->world;
  uint32_t own = promises_of(memory->step.function, index);
  uint32_t added = own & ~promises_of(world->functions[0], index);
  Object *parameter = ARENA_NEW(world->arena, Object);
  *parameter = (Object){
      .id = index + 1,
      .escaped = term_bool(world->terms, false),
      .promises = own | (added & VALUE_NOCAPTURE ? NEWLY_UNCAPTURED : 0) |
                  (added & VALUE_NOALIAS ? NEWLY_UNALIASED : 0) |
                  (promises_of(world->functions[0], index) & VALUE_NOALIAS ? SHIELDED : 0)};
  return parameter;
}

static void bind_pointer(Step *step, uint32_t index, Lane *pointer) {
  Memory *memory = step_memory(step);
  const ValueAttributes *attributes = attributes_of_parameter(&step->function->attributes, index);
  if (attributes->flags & VALUE_WRITABLE && attributes->dereferenceable)
    step_ub_if(step, block_property(memory, pointer->block, target_is_constant, NULL),
               "a writable parameter points to constant memory");
  if (attributes->byval)
    *pointer = copy_by_value(step, *pointer, attributes);
  if (!needs_origins(memory->world, index))
    return;
  if (index + 1 >= 1 << ORIGIN_WIDTH)
    step_unsupported(step, "pointer attributes past parameter %u", index);
  while (memory->parameters.count <= index)
    LIST_PUSH(step->arena, memory->parameters, new_parameter(memory, memory->parameters.count));
  pointer->block = block_with_origin(memory, pointer->block, index + 1);
  memory->parameters.items[index]->bound = pointer->block;
}

Lanes memory_bind_parameter(Step *step, uint32_t index, Lanes value) {
  value.lanes = ARENA_COPY(step->arena, value.lanes, value.count);
  for (uint32_t i = 0; i < value.count; i++)
    if (value.lanes[i].block)
      bind_pointer(step, index, &value.lanes[i]);
  return value;
}

void check_capture(Step *step, Term block) {
  step_ub_if(step, block_has_promise(step_memory(step), block, UNCAPTURED),
             "a parameter is captured, though its attributes rule that out");
}

void doubt_capture(Step *step, Term block) {
  Memory *memory = step_memory(step);
  if (!is_target_side(memory))
    world_doubt(memory->world,
                term_and(step->reach, block_has_promise(memory, block, VALUE_NOCAPTURE)),
                "a parameter may be captured, though its attributes rule that out");
}

void memory_return_pointer(Step *step, Lane pointer) {
  Step defined = step_where(step, term_not(pointer.poison));
  check_capture(&defined, pointer.block);
  const ValueAttributes *promised = &step->function->attributes.result;
  LIST_EACH (target, *block_targets(step_memory(step), pointer.block))
    if (target_is_local(target)) {
      if ((promised->dereferenceable || promised->dereferenceable_or_null) &&
          !target->object->is_heap)
        step_ub_if(&defined, target->when, "a dereferenceable result points to a dead local");
      share_local(step_memory(step), target->object);
      target->object->is_seen = true;
    }
  const Function *source = step_memory(step)->world->functions[0];
  if (promised->flags & ~source->attributes.result.flags & VALUE_NOALIAS)
    suspect_if(step, term_bool(step->terms, true),
               "only the target says that its result is noalias");
}

// The copy that a byval parameter points to counts as the caller's.
static Term target_is_banned(Memory *memory, const Target *target, const void *context) {
  bool writes = *(const bool *)context;
  uint32_t ban = target->parameter ? (writes ? NO_ARGUMENT_WRITE : NO_ARGUMENT_READ)
                                   : (writes ? NO_OTHER_WRITE : NO_OTHER_READ);
  bool is_own =
      target->parameter ? target_is_local(target) && !writes : !target_is_external(target);
  return term_bool(memory->world->terms, !is_own && memory->step.function->attributes.bans & ban);
}

static Term is_ruled_out(Memory *memory, Term block, bool writes) {
  return term_or(block_has_promise(memory, block, writes ? VALUE_NOWRITE : VALUE_NOREAD),
                 block_property(memory, block, target_is_banned, &writes));
}

static Term target_is_known_constant(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return term_bool(memory->world->terms, target->object && target->object->is_constant);
}

// Reading a constant global is no effect, whatever the function's memory attribute says.
static Term is_illicit_read(Step *step, Term block) {
  Memory *memory = step_memory(step);
  Term banned = block_property(memory, block, target_is_banned, &(bool){false});
  if (!term_is_false(banned)) {
    banned = term_and_not(banned, block_property(memory, block, target_is_known_constant, NULL));
    Term is_constant = block_property(memory, block, target_is_constant, NULL);
    if (!is_target_side(memory))
      world_doubt(memory->world, term_and(step->reach, term_and(banned, is_constant)),
                  "it is unclear whether a memory attribute covers all constant memory");
    banned = term_and_not(banned, is_constant);
  }
  return term_or(banned, block_has_promise(memory, block, VALUE_NOREAD));
}

static Term is_written(Step *step, Term block) {
  Memory *memory = step_memory(step);
  Term written = term_bool(step->terms, false);
  for (const Write *write = memory->history; write; write = write->previous)
    written =
        term_or(written, term_and(write->guard, write->kind == WRITE_CALL
                                                    ? call_reaches(memory, write->call, block, true)
                                                    : same_object(memory, block, write->to.block)));
  return written;
}

Term reads_unwritten(Step *step, Term block) {
  Term illicit = is_illicit_read(step, block);
  return term_is_false(illicit) ? illicit : term_and_not(illicit, is_written(step, block));
}

// LangRef lets a function that only writes read as well, but LLVM does not tell the two apart.
void check_permission(Step *step, Term block, bool writes) {
  Memory *memory = step_memory(step);
  if (memory->is_entering)
    return;
  Term may_not_write = is_ruled_out(memory, block, true);
  if (writes) {
    step_ub_if(step, may_not_write, "a write that the function's attributes rule out");
    return;
  }
  Term illicit = is_illicit_read(step, block);
  bool is_load = step->instr && step->instr->op->form != FORM_CALL && step->instr->results.count;
  Term excusable = term_and_not(illicit, may_not_write);
  if (!term_is_false(excusable) && !is_load)
    excusable = term_and(excusable, is_written(step, block));
  if (!term_is_false(excusable))
    illicit = term_and_not(
        illicit,
        term_and_not(excusable, step_strict_reading(step, "whether writeonly memory may be read")));
  step_ub_if(step, illicit, "a read that the function's attributes rule out");
}

static Term target_noalias_origin(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  bool is_noalias = target->parameter && target->parameter->promises & VALUE_NOALIAS;
  return term_word(memory->world->terms, ORIGIN_WIDTH, is_noalias ? target->parameter->id : 0);
}

static Term conflicts(Memory *memory, const Access *a, const Access *b) {
  Term differ = term_ne(block_property(memory, a->place.block, target_noalias_origin, NULL),
                        block_property(memory, b->place.block, target_noalias_origin, NULL));
  if (term_is_false(differ))
    return differ;
  Term distance = offset_distance(a->place.offset, b->place.offset);
  Term overlap = term_or(term_ult(distance, b->size), term_ult(term_neg(distance), a->size));
  return term_and(term_and(differ, same_object(memory, a->place.block, b->place.block)), overlap);
}

// Bytes that are written may not be accessed both through a noalias parameter and otherwise.
void check_aliasing(Step *step, Access access) {
  Memory *memory = step_memory(step);
  if (!memory->parameters.count)
    return;
  bool is_new_promise = false;
  LIST_EACH (parameter, memory->parameters)
    is_new_promise |= ((*parameter)->promises & NEWLY_UNALIASED) != 0;
  LIST_EACH (earlier, memory->accesses) {
    if (!earlier->writes && !access.writes)
      continue;
    Term conflict = term_and(earlier->guard, conflicts(memory, earlier, &access));
    // LLVM speculates loads with no regard to noalias.
    if (is_target_side(memory) && !is_new_promise && earlier->writes != access.writes)
      suspect_if(step, conflict,
                 "it is unclear whether a load that is only speculated breaks noalias");
    else
      step_ub_if(step, conflict,
                 "memory is reached both through a noalias parameter and otherwise");
  }
  LIST_PUSH(step->arena, memory->accesses, access);
}
