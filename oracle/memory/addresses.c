// Where objects lie. What holds of that is stated only for those whose address matters: any other
// can be moved out of the way.
#include "oracle/memory/side.h"

enum { USUAL_ALIGN = 64, MOST_PLACED_IN_LEMMAS = 12 };

static Term drawn_base(World *world, Term block, uint32_t width) {
  Variable base = {.width = width,
                   .name = "address",
                   .sampling = SAMPLE_ALIGNED,
                   .sample_parameter = USUAL_ALIGN,
                   .is_timeless = true};
  return world_unknown(world, base, block, NULL, NULL);
}

static Term known_base(const Object *object, Term unknown) {
  return term_and(unknown, term_like(unknown, -(int64_t)object->placed_align));
}

// An input, which the target's locals take. It is shifted so that samples lie far apart.
static Term offered_base(Memory *memory, const Target *target, uint32_t width) {
  World *world = memory->world;
  if (target_id(target) < FIRST_PRIVATE)
    return term_word(world->terms, width, 0);
  Term drawn = drawn_base(world, target->block, width);
  uint32_t spacing = world->encoding->room > UINT16_MAX ? 32 : 16;
  if (!is_aligning(world))
    drawn = term_xor(drawn, term_shl(term_resize(target->block, width, false),
                                     term_like(drawn, MIN(width / 2, spacing))));
  return align_cut(&memory->step, object_property(memory, target, drawn, known_base));
}

Term target_base(Memory *memory, const Target *target, uint32_t width) {
  World *world = memory->world;
  Term offered = offered_base(memory, target, width);
  Object *local = target->object;
  if (!local || !local->site || local->is_foreign || is_target_side(memory) || world->from_start ||
      is_aligning(world) || world->encoding->is_screening)
    return offered;
  // One that others see must lie where its partner does.
  if (world->encoding->mode == MODE_CONCRETE && local->is_located && !local->place)
    return offered;
  if (!local->place)
    local->place = term_variable(world->terms, (Variable){.kind = VARIABLE_SOURCE_CHOICE,
                                                          .width = width,
                                                          .name = "place",
                                                          .fallback = offered});
  return local->place->width == width
             ? term_and(local->place, term_like(offered, -(int64_t)local->align))
             : offered;
}

static Term base_property(Memory *memory, const Target *target, const void *width) {
  return target_base(memory, target, *(const uint32_t *)width);
}

Term plain_address(Memory *memory, Lane pointer) {
  Term id = block_id(memory, pointer.block);
  return offset_plus(block_property(memory, id, base_property, &pointer.bits->width), pointer.bits);
}

void note_address_space(Step *step, Term block, const Type *pointer_type) {
  World *world = step_memory(step)->world;
  if (null_is_valid(step, pointer_type))
    term_map_put(world->arena, &world->may_lie_at_zero, block, world);
}

bool may_lie_at_zero(const Memory *memory, const Target *target) {
  return term_map_get(&memory->world->may_lie_at_zero, target->block) ||
         memory->world->has_valid_null;
}

// The address of what has been freed may be given to another object.
Term observed_address(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  World *world = memory->world;
  make_visible(memory, pointer.block);
  LIST_EACH (target, *block_targets(memory, block_id(memory, pointer.block))) {
    if (target_id(target) < FIRST_PRIVATE)
      continue;
    if (target->object)
      target->object->address_is_used = true;
    Placed *placed = term_map_get(&memory->placed_by_block, target->block);
    if (!placed || placed->width != pointer.bits->width) {
      placed = ARENA_COPY(world->arena, (&(Placed){memory, *target, pointer.bits->width}), 1);
      placed->until = term_bool(world->terms, true);
      term_map_put(world->arena, &memory->placed_by_block, target->block, placed);
      LIST_PUSH(world->arena, memory->placed, placed);
      Term drawn = drawn_base(world, target->block, placed->width);
      if (is_aligning(world) && !term_map_get(&world->placed_by_base, drawn))
        term_map_put(world->arena, &world->placed_by_base, drawn, placed);
    }
    Term is_gone = term_and(step->reach, block_is_released(step, target->block));
    placed->until = term_and_not(placed->until, is_gone);
  }
  return plain_address(memory, pointer);
}

void reuse_released_addresses(Step *step) {
  LIST_EACH (placed, step_memory(step)->placed)
    (*placed)->until = term_and_not(
        (*placed)->until, term_and(step->reach, block_is_released(step, (*placed)->target.block)));
}

static Term *overlap_of_lives(Memory *memory, const Object *a, const Object *b) {
  uint32_t key[] = {MIN(a->id, b->id), MAX(a->id, b->id)};
  Term *overlap = map_get(&memory->together, key, sizeof key);
  if (!overlap) {
    overlap = ARENA_COPY(memory->world->arena, &(Term){term_bool(a->size->store, false)}, 1);
    map_put(memory->world->arena, &memory->together, key, sizeof key, overlap);
  }
  return overlap;
}

void note_lifetime_starts(Step *step, const Object *local) {
  Memory *memory = step_memory(step);
  for (uint32_t i = memory->frame->first_local;
       !id_is_private(local->id) && i < memory->locals.count; i++) {
    const Object *other = memory->locals.items[i];
    if (other == local || !other->has_lifetime || id_is_private(other->id) || other->is_released)
      continue;
    Term *overlap = overlap_of_lives(memory, local, other);
    *overlap = term_or(*overlap, term_and(step->reach, other->alive));
  }
}

// The base that the input offers, or the one that the source chooses.
typedef Term (*BaseOf)(Memory *memory, const Target *target, uint32_t width);

static Term start(const Placed *placed, BaseOf base) {
  return base(placed->memory, &placed->target, placed->width);
}

static Term size_of(const Placed *placed) {
  return target_size(placed->memory, &placed->target, placed->width);
}

// LangRef, Allocated Objects: no object holds the null address, or wraps around. And LLVM takes a
// pointer that compares equal to null to be null.
static Term lies_inside_address_space(const Placed *placed, BaseOf base) {
  Term fits = term_not(term_overflows(TERM_ADD, false, start(placed, base), size_of(placed)));
  if (may_lie_at_zero(placed->memory, &placed->target))
    return fits;
  Term offset = term_map_get(&placed->memory->world->foreign, placed->target.block);
  if (offset && offset->width == placed->width)
    fits = term_and_not(fits, term_equals(offset_plus(start(placed, base), offset), 0));
  return term_and_not(fits, term_equals(start(placed, base), 0));
}

static bool is_on_stack(const Object *object) { return object && object->site && !object->is_heap; }

// LangRef, alloca and Object Lifetime: two that are never alive at once may share an address.
static Term may_share_address(const Placed *a, const Placed *b) {
  const Object *x = a->target.object, *y = b->target.object;
  Terms *terms = a->memory->world->terms;
  if (is_on_stack(x) && is_on_stack(y) && x->has_lifetime && y->has_lifetime)
    return term_not(*overlap_of_lives(a->memory, x, y));
  return term_bool(terms,
                   x && y && x->is_constant && y->is_constant && (x->may_merge || y->may_merge));
}

static Term lie_apart(const Placed *a, const Placed *b, BaseOf base) {
  // The locals of the two sides never exist together.
  if (a->width != b->width ||
      (target_is_local(&a->target) && target_is_local(&b->target) && a->memory != b->memory))
    return term_bool(a->memory->world->terms, true);
  Term exempt = term_or(same_target(&a->target, &b->target), may_share_address(a, b));
  exempt = term_or(exempt, term_not(term_and(a->until, b->until)));
  exempt = term_or(exempt, term_or(term_equals(size_of(a), 0), term_equals(size_of(b), 0)));
  if (term_is_true(exempt))
    return exempt;
  Term before = term_ule(term_add(start(a, base), size_of(a)), start(b, base));
  Term after = term_ule(term_add(start(b, base), size_of(b)), start(a, base));
  return term_or(exempt, term_or(before, after));
}

// The addresses of an object, where they are constants, as in a concrete run.
typedef struct {
  const Placed *placed;
  uint64_t first, end; // both 0 if unknown
} Span;

static Span span_of(const Placed *placed, BaseOf base) {
  Term first = start(placed, base), end = term_add(first, size_of(placed));
  if (placed->width > 64 || !term_is_constant(end) || !term_is_constant(first))
    return (Span){placed};
  return (Span){placed, bits_low_word(first->value), bits_low_word(end->value)};
}

static bool are_plainly_apart(const Span *a, const Span *b) {
  return a->first < a->end && b->first < b->end && (a->end <= b->first || b->end <= a->first);
}

static bool is_chosen(const Placed *placed) {
  return placed->target.object && placed->target.object->place;
}

static Term layout_holds(World *world, BaseOf base) {
  bool all = base == offered_base;
  Term facts = term_bool(world->terms, true);
  LIST(Span) before = {0};
  for (int side = 0; side < 2 && world->sides[side]; side++)
    LIST_EACH (each, world->sides[side]->placed) {
      const Placed *placed = *each;
      if (all || is_chosen(placed))
        facts = term_and(facts, lies_inside_address_space(placed, base));
      Span span = all ? span_of(placed, base) : (Span){placed};
      LIST_EACH (earlier, before)
        if ((all || is_chosen(placed) || is_chosen(earlier->placed)) &&
            !are_plainly_apart(earlier, &span))
          facts = term_and(facts, lie_apart(earlier->placed, placed, base));
      LIST_PUSH(world->arena, before, span);
    }
  return facts;
}

Term accessed_objects_lie_apart(World *world) {
  Term apart = term_bool(world->terms, true);
  LIST(const Placed *) all = {0};
  TermMap met = {0};
  for (int side = 0; side < 2 && world->sides[side]; side++) {
    Memory *memory = world->sides[side];
    TermList blocks = accessed_blocks(memory);
    LIST_EACH (placed, memory->placed)
      LIST_PUSH(world->arena, blocks, (*placed)->target.block);
    LIST_EACH (block, blocks)
      LIST_EACH (target, *block_targets(memory, *block)) {
        if (target_id(target) < FIRST_EXTERNAL || term_map_get(&met, target->block))
          continue;
        if (all.count == MOST_PLACED_IN_LEMMAS)
          return term_like(apart, 0);
        term_map_put(world->arena, &met, target->block, target);
        const Placed *placed = ARENA_COPY(
            world->arena, (&(Placed){memory, *target, world->width, term_like(apart, 1)}), 1);
        apart = term_and(apart, lies_inside_address_space(placed, offered_base));
        LIST_EACH (earlier, all)
          apart = term_and(apart, lie_apart(*earlier, placed, offered_base));
        LIST_PUSH(world->arena, all, placed);
      }
  }
  return apart;
}

Term world_address_facts(World *world) { return layout_holds(world, offered_base); }

// A local that others see must lie where its partner in the target does.
Term world_misplaces_locals(World *world) {
  Term valid = layout_holds(world, target_base);
  LIST_EACH (local, world->sides[0]->locals) {
    Term place = (*local)->place;
    if (place && ((*local)->is_located || !(*local)->address_is_used))
      valid = term_and(valid, term_eq(place, place->variable->fallback));
  }
  return term_not(valid);
}

void add_address_lemmas(World *world, TermList cone, TermList *lemmas) {
  const Placed *met[MOST_PLACED_IN_LEMMAS];
  uint32_t count = 0;
  LIST_EACH (term, cone) {
    const Placed *placed = term_map_get(&world->placed_by_base, *term);
    if (!placed || count == COUNT_OF(met))
      continue;
    LIST_PUSH(world->arena, *lemmas, lies_inside_address_space(placed, offered_base));
    // Two unknown objects seldom have to lie apart for a fold to be right.
    for (uint32_t i = 0; i < count; i++)
      if (placed->target.object || met[i]->target.object || count == 1)
        LIST_PUSH(world->arena, *lemmas, lie_apart(met[i], placed, offered_base));
    met[count++] = placed;
  }
}

// That is more than is true of one whose partner is a guess, or which has none.
void doubt_fixed_places(World *world) {
  LIST_EACH (local, world->sides[0]->locals) {
    const Object *partner = object_with_id(world->sides[1], (*local)->id);
    if ((*local)->is_located && (*local)->address_is_used &&
        (world->encoding->plan->is_guess || !partner || !partner->is_located))
      world_doubt(world, term_bool(world->terms, true),
                  "the answer may depend on where a local lies");
  }
}

TermList world_places(const World *world) {
  TermList places = {0};
  LIST_EACH (local, world->sides[0]->locals)
    if ((*local)->place)
      LIST_PUSH(world->arena, places, (*local)->place);
  return places;
}
