// What `noalias` and alias metadata say of two accesses, and when one claim follows from another.
#include "oracle/memory/aliasing.h"
#include "oracle/memory/trips.h"

typedef struct {
  uint32_t time;
  Term live;
  bool is_assumed; // it stands for those of a loop's earlier trips, which may have made none
} Declaration;
typedef LIST(Declaration) Declarations;

static void declare_scope(Step *step, const Scope *scope, bool is_assumed) {
  Memory *memory = step_memory(step);
  Declarations *all = map_get(&memory->declarations, &scope, sizeof scope);
  if (!all) {
    all = ARENA_NEW(step->arena, Declarations);
    map_put(step->arena, &memory->declarations, &scope, sizeof scope, all);
  }
  LIST_PUSH(step->arena, *all, (Declaration){memory->declared_scopes++, step->reach, is_assumed});
  note_loop_scope(memory, scope);
}

void memory_declare_scope(Step *step, const Scope *scope) { declare_scope(step, scope, false); }
void assume_scope_declared(Step *step, const Scope *scope) { declare_scope(step, scope, true); }

static const Declarations *declarations_of(const Memory *memory, const Scope *scope) {
  static const Declarations none;
  const Declarations *all = map_get(&memory->declarations, &scope, sizeof scope);
  return all ? all : &none;
}

static bool has_scope(Scopes scopes, const Scope *scope) {
  for (uint32_t i = 0; i < scopes.count; i++)
    if (scopes.items[i] == scope)
      return true;
  return false;
}

// LangRef, llvm.experimental.noalias.scope.decl: each declaration starts the scope afresh.
static Term is_one_instance(const Memory *memory, const Scope *scope, Claims a, Claims b) {
  Term same = term_bool(memory->world->terms, true);
  const Declarations *all = declarations_of(memory, scope);
  for (uint32_t i = all->count; i-- > 0;) {
    if (all->items[i].time < MIN(a.time, b.time) || term_is_false(same))
      break;
    if (all->items[i].time < MAX(a.time, b.time) &&
        !(all->items[i].is_assumed && is_target_side(memory)))
      same = term_and_not(same, all->items[i].live);
  }
  return same;
}

// LangRef, noalias and alias.scope: in some domain, all of a's scopes are among b's noalias.
static Term scopes_exclude(const Memory *memory, Claims a, Claims b) {
  Scopes scopes = a.aliasing->scopes;
  Term excludes = term_bool(memory->world->terms, false);
  for (uint32_t i = 0; i < scopes.count; i++) {
    Term all = term_like(excludes, 1);
    for (uint32_t j = 0; j < scopes.count && !term_is_false(all); j++)
      if (strcmp(scopes.items[i]->domain, scopes.items[j]->domain) == 0)
        all = has_scope(b.aliasing->noalias, scopes.items[j])
                  ? term_and(all, is_one_instance(memory, scopes.items[j], a, b))
                  : term_like(all, 0);
    excludes = term_or(excludes, all);
  }
  return excludes;
}

Term claims_exclude(const Memory *memory, Claims a, Claims b) {
  Terms *terms = memory->world->terms;
  if ((a.aliasing && a.aliasing->is_invariant) || (b.aliasing && b.aliasing->is_invariant))
    return term_bool(terms, true);
  if (!a.aliasing || !b.aliasing)
    return term_bool(terms, false);
  bool by_type = tags_are_disjoint(a.aliasing->tag, b.aliasing->tag);
  return by_type || a.frame != b.frame
             ? term_bool(terms, by_type)
             : term_or(scopes_exclude(memory, a, b), scopes_exclude(memory, b, a));
}

Claims step_claims(const Step *step) {
  const Memory *memory = step_memory(step);
  const Frame *frame = memory->frame;
  while (frame && !frame->function)
    frame = frame->parent;
  const CallAttributes *attributes = step->instr ? step->instr->attributes : NULL;
  return (Claims){attributes && !memory->is_entering ? attributes->aliasing : NULL,
                  frame ? frame->serial : 0, memory->declared_scopes, true};
}

const Origin *noalias_origin(const Memory *memory, Origin *origin, const Frame *frame) {
  origin = origin_in(memory, origin, frame);
  return origin && origin->promises->flags & VALUE_NOALIAS ? origin : NULL;
}

uint32_t shield_of(const Memory *memory, Origin *origin) {
  origin = origin_in(memory, origin, memory->first_frame);
  const Function *source = memory->world->functions[0];
  return origin &&
                 attributes_of_parameter(&source->attributes, origin->index)->flags & VALUE_NOALIAS
             ? origin->id
             : 0;
}

static bool may_be_one_object(uint32_t a, uint32_t b) {
  return a >= FIRST_PRIVATE && (a == b || (a == FIRST_EXTERNAL && id_is_external(b)) ||
                                (b == FIRST_EXTERNAL && id_is_external(a)));
}

static bool misses_target(const Read *read, uint32_t id, Origin *origin, bool trusts) {
  Memory *memory = step_memory(read->step);
  LIST_EACH (target, *block_targets(memory, read->place.block))
    if (may_be_one_object(target_id(target), id) &&
        (!trusts || shield_of(memory, target->origin) == shield_of(memory, origin)))
      return false;
  return true;
}

static bool trusts(const Read *read, Claims claims) {
  return read->claims.is_checked && claims.is_checked && step_mode(read->step) == MODE_ALIGNED;
}

// The claims of a justified access are its partner's, and count the source's declarations.
static bool misses_by_claims(const Read *read, Claims claims) {
  const Memory *source = step_memory(read->step)->world->sides[0];
  return read->claims.is_checked && claims.is_checked &&
         term_is_true(claims_exclude(source, read->claims, claims));
}

bool misses_block(const Read *read, Term block, Claims claims) {
  if (!trusts(read, claims))
    return false;
  if (misses_by_claims(read, claims))
    return true;
  LIST_EACH (target, *block_targets(step_memory(read->step), block))
    if (!misses_target(read, target_id(target), target->origin, true))
      return false;
  return true;
}

bool misses_footprint(const Read *read, const Footprint *footprint, Claims claims) {
  claims.aliasing = footprint->aliasing;
  return misses_by_claims(read, claims) ||
         misses_target(read, footprint->id,
                       origin_with_id(step_memory(read->step), footprint->origin),
                       trusts(read, claims));
}

bool misses_call(const Read *read, const Call *call) {
  if (call->kind == CALL_OF_TRIPS) {
    LIST_EACH (footprint, call->footprints)
      if (!misses_footprint(read, footprint, call->claims))
        return false;
    return true;
  }
  World *world = step_memory(read->step)->world;
  if (call->claims.aliasing && !read->claims.is_checked && !read->compares)
    world_doubt(world, read->when, "a call's alias metadata may rule out what it does");
  return misses_by_claims(read, call->claims);
}

Term origins_exclude(Memory *memory, const Access *a, const Access *b, bool only_first) {
  Term excludes = term_bool(memory->world->terms, false);
  LIST_EACH (first, *block_targets(memory, a->place.block))
    LIST_EACH (second, *block_targets(memory, b->place.block)) {
      bool differ = false;
      for (int side = 0; side < 2; side++)
        for (Origin *origin = (side ? second : first)->origin; origin && !differ;
             origin = origin_with_id(memory, origin->parent)) {
          const Frame *frame = origin->frame;
          differ = (!only_first || frame == memory->first_frame) &&
                   MIN(a->serial, b->serial) >= frame->first_access &&
                   (!frame->has_ended || MAX(a->serial, b->serial) < frame->last_access) &&
                   noalias_origin(memory, first->origin, frame) !=
                       noalias_origin(memory, second->origin, frame);
        }
      if (differ)
        excludes = term_or(excludes, term_and(first->when, second->when));
    }
  return path_canonical(excludes);
}

static bool scopes_are_among(const World *world, Scopes some, Scopes all, Claims source) {
  for (uint32_t i = 0; i < some.count; i++) {
    uint32_t earlier = 0;
    LIST_EACH (declaration, *declarations_of(world->sides[0], some.items[i]))
      earlier += declaration->time < source.time;
    if (!has_scope(all, some.items[i]) ||
        earlier != declarations_of(world->sides[1], some.items[i])->count)
      return false;
  }
  return true;
}

// To be in fewer scopes of a domain is to claim more, unless it is to be in none.
static bool keeps_domains(Scopes target, Scopes source) {
  for (uint32_t i = 0; i < source.count; i++)
    for (uint32_t j = 0; j < target.count; j++)
      if (strcmp(source.items[i]->domain, target.items[j]->domain) == 0 &&
          !has_scope(target, source.items[i]))
        return false;
  return true;
}

bool claims_follow(const World *world, Claims source, Claims target) {
  const Aliasing *strong = source.aliasing ? source.aliasing : &(Aliasing){0};
  const Aliasing *weak = target.aliasing;
  if (!weak)
    return true;
  bool has_scopes = weak->scopes.count || weak->noalias.count;
  return tag_implies(strong->tag, weak->tag) && (strong->is_invariant || !weak->is_invariant) &&
         (!has_scopes || source.frame == target.frame) &&
         scopes_are_among(world, weak->scopes, strong->scopes, source) &&
         keeps_domains(weak->scopes, strong->scopes) &&
         scopes_are_among(world, weak->noalias, strong->noalias, source);
}
