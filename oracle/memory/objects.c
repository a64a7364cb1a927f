// The sizes and lives of objects. Those of external objects are inputs, shifted so that the small
// values that sampling likes give roomy objects.
#include "oracle/memory/trips.h"

enum { USUAL_SIZE = 256 };

uint64_t memory_key(const Step *step, const void *subject) {
  const Frame *frame = step_memory(step)->frame;
  return hash_bytes(&subject, sizeof subject, frame ? frame->chain : 0);
}

static const char *result_name(const Step *step) {
  return step->instr && step->instr->results.count
             ? value_of(step->function, instr_result(step->instr))->name
             : NULL;
}

// One instruction may allocate several objects, as a call with two byval arguments does.
static Site *site_of(Step *step, Term size, uint64_t align, bool is_heap) {
  Memory *memory = step_memory(step);
  const char *name = result_name(step);
  uint64_t key = memory_key(step, step->instr);
  bool is_copy = !step->instr || (step->instr->op->form == FORM_CALL && !is_heap);
  if (is_copy)
    key += memory->slots + memory->locals.count;
  bool has_name = name && !is_copy && strspn(name, "0123456789") < strlen(name);
  bool has_size =
      !is_heap && term_is_constant(size) && size->width <= 64 &&
      (is_copy || !step->instr->operands.count || operand_constant(step->function, step->instr, 0));
  return plan_site(memory->world->encoding->plan, step_is_target(step), key,
                   (Site){has_name ? name : NULL, has_size ? size->value.word : 0, align, is_heap});
}

// Under induction, the source's loop that makes a new object on each trip; else NULL. What lies on
// a callee's stack may take the place of what the last trip had there.
static const LoopMemory *renewing_loop(const Memory *memory, const Site *site) {
  const LoopMemory *loop = memory->loops.count ? LIST_LAST(memory->loops) : NULL;
  return loop && (site->is_heap || loop->frame == memory->frame) ? loop->model->loop : NULL;
}

// The nth object that a site makes is the partner of the nth that the site's partner makes.
static uint32_t visible_id(Step *step, const Site *site) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  uint32_t *made = map_get(&memory->instances, &site, sizeof site);
  if (!made) {
    made = ARENA_NEW(step->arena, uint32_t);
    map_put(step->arena, &memory->instances, &site, sizeof site, made);
  }
  // A site that is new to the plan has no number of its own yet.
  uint64_t key[] = {site->is_paired ? site->number : (uintptr_t)site, (*made)++,
                    (uintptr_t)renewing_loop(memory, site)};
  uint32_t *id = map_get(&world->visible_ids, key, sizeof key);
  if (!id) {
    id = ARENA_COPY(step->arena, &(uint32_t){FIRST_VISIBLE + world->visible_ids.count}, 1);
    map_put(step->arena, &world->visible_ids, key, sizeof key, id);
  }
  return *id;
}

static void add_local(Step *step, Object *local) {
  Memory *memory = step_memory(step);
  enum { MOST_LOCALS = (FIRST_EXTERNAL - FIRST_PRIVATE) / 2 };
  if (memory->locals.count == MOST_LOCALS)
    step_past_limit(step, "more than %d allocations", MOST_LOCALS);
  const char *name = result_name(step);
  local->name = name ? arena_format(step->arena, "%%%s", name)
                     : arena_format(step->arena, "local%u", memory->locals.count + 1);
  local->frame = memory->frame;
  local->made = step_live(step);
  local->alive = term_bool(step->terms, true);
  local->position = memory->locals.count;
  LIST_PUSH(step->arena, memory->locals, local);
  map_put(step->arena, &memory->objects, &local->id, sizeof local->id, local);
  // The other side's pointer to its partner may have been met already.
  if (term_map_get(&memory->targets, block_of_id(step->terms, local->id)))
    memory->targets = (TermMap){0};
}

Object *new_foreign(Step *step, uint32_t id, Term size) {
  Site *site =
      ARENA_COPY(step->arena, (&(Site){.align = 1, .is_heap = true, .is_visible = true}), 1);
  Object *object = ARENA_NEW(step->arena, Object);
  *object = (Object){.id = id ? id : visible_id(step, site),
                     .size = size,
                     .align = 1,
                     .placed_align = 1,
                     .site = site,
                     .is_heap = true,
                     .is_foreign = true,
                     .address_is_used = true};
  add_local(step, object);
  return object;
}

static bool is_dynamic_alloca(const Step *step) {
  if (!instr_is(step->instr, "llvm.alloca"))
    return false;
  LIST_EACH (instr, step->function->blocks.items[0].instrs)
    if (*instr == step->instr)
      return !operand_constant(step->function, step->instr, 0);
  return true;
}

Object *new_local(Step *step, const Type *pointer_type, Term size, uint64_t align, bool is_heap) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  uint32_t width = memory_null(step, pointer_type).bits->width;
  step_ub_if(step, term_not(term_below(size, UINT64_C(1) << (width - 1))),
             "an allocation of half the address space or more");
  Site *site = site_of(step, size, MAX(align, 1), is_heap);
  if (!site->is_visible && (is_heap || world->from_start)) {
    plan_make_visible(world->encoding->plan, step_is_target(step), site);
    replan(world);
  }
  Object *local = ARENA_NEW(step->arena, Object);
  *local = (Object){.id = site->is_visible ? visible_id(step, site)
                                           : FIRST_PRIVATE + memory->locals.count,
                    .size = size,
                    .align = MAX(align, 1),
                    .placed_align = site->align,
                    .site = site,
                    .is_heap = is_heap,
                    .is_dynamic = !is_heap && is_dynamic_alloca(step)};
  add_local(step, local);
  if (!site->is_visible) {
    local->slot = memory->slots++;
    set_own_history(step, local, world_key(world, HISTORY_BLANK));
  }
  return local;
}

Lane start_of(Step *step, const Object *object, const Type *pointer_type) {
  Lane start = memory_null(step, pointer_type);
  start.block = block_of_id(step->terms, object->id);
  return start;
}

Lane memory_allocate(Step *step, const Type *pointer_type, Term size, uint64_t align) {
  return start_of(step, new_local(step, pointer_type, size, align, false), pointer_type);
}

// LangRef, Object Lifetime: a load from a stack object outside its lifetime gives poison.
void memory_set_alive(Step *step, Lane pointer, bool alive) {
  Memory *memory = step_memory(step);
  LIST_EACH (target, *block_targets(memory, pointer.block)) {
    Object *local = target->object;
    if (target_id(target) >= FIRST_PRIVATE && !target_is_local(target))
      step_unsupported(step, "a lifetime marker on what may not be an alloca");
    if (!local)
      continue;
    Step marking = step_where(step, term_and_not(target->when, pointer.poison));
    local->has_lifetime = true;
    local->alive = term_ite(marking.reach, term_bool(step->terms, alive), local->alive);
    if (alive)
      note_lifetime_starts(&marking, local);
    Term zero = term_word(step->terms, memory->world->width, 0);
    add_write(&marking,
              (Write){.kind = alive ? WRITE_BLANK : WRITE_FILL,
                      .to = {target->block, target->block, zero},
                      .size = term_is_constant(local->size) && !term_is_zero(local->size)
                                  ? term_resize(local->size, zero->width, false)
                                  : NULL,
                      .align = 1,
                      .value = {term_word(step->terms, 8, 0), term_bool(step->terms, true)}});
  }
}

Lane memory_mark_stack(Step *step, const Type *pointer_type) {
  Object *mark = new_local(step, pointer_type, term_word(step->terms, 64, 0), 1, false);
  mark->is_mark = true;
  return start_of(step, mark, pointer_type);
}

void memory_pop_stack(Step *step, Lane mark) {
  Memory *memory = step_memory(step);
  mark = step_require_defined(step, mark, "a poison or undef top of the stack");
  LIST_EACH (target, *block_targets(memory, mark.block)) {
    Step there = step_where(step, target->when);
    if (target_id(target) == ID_NONE || paths_exclude(step->reach, target->when)) {
      step_ub_if(&there, term_bool(step->terms, true), "a top of the stack that was never saved");
      continue;
    }
    if (!target->object || !target->object->is_mark)
      step_unsupported(step, "llvm.stackrestore of what may not come from llvm.stacksave");
    for (uint32_t i = target->object->position; i < memory->locals.count; i++)
      if (memory->locals.items[i]->is_dynamic && !memory->locals.items[i]->is_released)
        memory_set_alive(&there, start_of(step, memory->locals.items[i], type_pointer(0)), false);
  }
}

Term target_is_dead(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  return target->object && target->object->has_lifetime
             ? term_not(path_given(memory->path, target->object->alive))
             : term_bool(memory->world->terms, false);
}

Term object_property(Memory *memory, const Target *target, Term otherwise,
                     Term (*known)(const Object *object, Term otherwise)) {
  if (target->object)
    return known(target->object, otherwise);
  Term result = otherwise;
  if (term_is_constant(target->block))
    return result;
  LIST_EACH (global, *memory_globals(memory)) {
    Target other = {.block = block_of_id(memory->world->terms, (*global)->id)};
    if (id_is_external((*global)->id))
      result = term_ite(same_target(target, &other), known(*global, otherwise), result);
  }
  return result;
}

static Term known_size(const Object *object, Term unknown) {
  if (object->size)
    return term_resize(object->size, unknown->width, false);
  Term least = term_word(unknown->store, unknown->width, object->least_size);
  return term_ite(term_ult(unknown, least), least, unknown);
}

// No object is larger than the largest signed index (LangRef, Allocated Objects).
Term target_size(Memory *memory, const Target *target, uint32_t width) {
  World *world = memory->world;
  if (target_id(target) < FIRST_PRIVATE)
    return term_word(world->terms, width, 0);
  if (target->object && target->object->size)
    return term_resize(target->object->size, width, false);
  Term size = term_map_get(&memory->sizes, target->block);
  if (size && size->width == width)
    return size;
  Variable unknown = {.width = width - 1,
                      .name = "size",
                      .sampling = SAMPLE_UP_TO,
                      .sample_parameter = 64,
                      .sample_far = UINT64_C(1) << (width - 3),
                      .is_timeless = true};
  Term drawn = world_unknown(world, unknown, target->block, NULL, NULL);
  uint64_t usual = world->encoding->mode == MODE_CONCRETE ? world->encoding->room : USUAL_SIZE;
  if (!is_aligning(world))
    drawn = term_xor(drawn, term_like(drawn, (int64_t)usual));
  size = align_cut(&memory->step,
                   object_property(memory, target, term_zext(drawn, width), known_size));
  term_map_put(world->arena, &memory->sizes, target->block, size);
  return size;
}

static Term size_property(Memory *memory, const Target *target, const void *width) {
  return target_size(memory, target, *(const uint32_t *)width);
}

Term block_size(Memory *memory, Term block, uint32_t width) {
  return block_property(memory, block_id(memory, block), size_property, &width);
}

static Term known_constant(const Object *object, Term unknown) {
  return term_bool(unknown->store, object->is_constant);
}

Term target_is_constant(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  if (target->object || !id_is_external(target_id(target)))
    return term_bool(memory->world->terms, target->object && target->object->is_constant);
  Term unknown = world_rarely(memory->world, "constant", target->block, NULL, NULL);
  return object_property(memory, target, unknown, known_constant);
}

void compare_locals(Step *step) {
  World *world = step_memory(step)->world;
  LIST_EACH (local, world->sides[0]->locals) {
    const Object *a = *local;
    const Object *b =
        others_may_reach(a) || a->address_is_used ? object_with_id(world->sides[1], a->id) : NULL;
    bool are_reached = b && others_may_reach(a) && others_may_reach(b);
    if (!are_reached && !(b && a->address_is_used && b->address_is_used))
      continue;
    Term smaller =
        term_and(term_bool(step->terms, are_reached),
                 term_ult(term_resize(b->size, 64, false), term_resize(a->size, 64, false)));
    bool is_other_family = a->family && b->family && strcmp(a->family, b->family) != 0;
    Term is_worse =
        term_or(smaller, term_bool(step->terms, b->align < a->align || is_other_family));
    if (a->asked_align && b->asked_align)
      is_worse = term_or(is_worse, term_ne(a->asked_align, b->asked_align));
    else if (a->asked_align)
      is_worse = term_or(is_worse, term_not(term_below(a->asked_align, b->align + 1)));
    Step both = step_where(step, term_and(a->made, b->made));
    fail_if(&both, is_worse, &world->mismatched, "the size or alignment of a local");
    if (!a->is_heap || world->encoding->plan->is_guess)
      world_doubt(world, term_and(both.reach, is_worse),
                  "the locals that others see differ in size or alignment");
  }
}
