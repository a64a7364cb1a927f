// What the frames under way promise about the memory that they touch (LangRef, Parameter Attributes
// and Function Attributes).
#include "oracle/memory/side.h"

uint32_t frames_ban(const Memory *memory) {
  uint32_t bans = 0;
  for (const Frame *frame = memory->frame; frame; frame = frame->parent)
    bans |= frame->promises->bans;
  return bans;
}

uint32_t frames_promise(const Memory *memory) {
  uint32_t flags = 0;
  for (const Frame *frame = memory->frame; frame; frame = frame->parent)
    flags |= frame->promises->flags;
  return flags;
}

uint32_t memory_promises(const Step *step) { return frames_promise(step_memory(step)); }

bool frame_is_within(const Frame *inner, const Frame *outer) {
  while (inner && inner != outer)
    inner = inner->parent;
  return inner;
}

typedef struct {
  const Frame *frame;
  bool writes;
} Use;

// The copy that a byval parameter points to counts as the caller's, when it is written.
static Term target_is_banned(Memory *memory, const Target *target, const void *context) {
  const Use *use = context;
  const Origin *origin = origin_in(memory, target->origin, use->frame);
  uint32_t ban = origin ? (use->writes ? NO_ARGUMENT_WRITE : NO_ARGUMENT_READ)
                        : (use->writes ? NO_OTHER_WRITE : NO_OTHER_READ);
  bool is_own = target->object && frame_is_within(target->object->frame, use->frame) &&
                !(origin && use->writes);
  // Reading a constant global is no effect, whatever the attribute says.
  bool is_idle = target_id(target) < FIRST_PRIVATE ||
                 (!use->writes && target->object && target->object->is_constant);
  uint32_t bans = is_own || is_idle ? 0 : use->frame->promises->bans;
  Term is_banned = term_bool(memory->world->terms, bans & ban);
  Term bans_errno =
      term_like(is_banned, (bans & (use->writes ? NO_ERRNO_WRITE : NO_ERRNO_READ)) != 0);
  if (origin || target->object || !id_is_external(target_id(target)) || bans_errno == is_banned)
    return is_banned;
  return term_ite(world_rarely(memory->world, "holds errno", target->block, NULL, NULL), bans_errno,
                  is_banned);
}

static Term target_is_forbidden(Memory *memory, const Target *target, const void *context) {
  const Use *use = context;
  const Origin *origin = origin_in(memory, target->origin, use->frame);
  return term_bool(memory->world->terms,
                   origin &&
                       origin->promises->flags & (use->writes ? VALUE_NOWRITE : VALUE_NOREAD));
}

static Term is_ruled_out(Step *step, Term block, Use use) {
  Memory *memory = step_memory(step);
  Term banned = block_property(memory, block, target_is_banned, &use);
  if (!use.writes && !term_is_false(banned)) {
    Term is_constant = block_property(memory, block_id(memory, block), target_is_constant, NULL);
    if (!is_target_side(memory))
      world_doubt(memory->world, term_and(step_live(step), term_and(banned, is_constant)),
                  "it is unclear whether a memory attribute covers all constant memory");
    banned = term_and_not(banned, is_constant);
  }
  return term_or(banned, block_property(memory, block, target_is_forbidden, &use));
}

static bool limits_accesses(const Frame *frame) {
  return frame->promises->bans || frame->origins.count;
}

Term reads_unwritten(Step *step, Term block) {
  Term unwritten = term_bool(step->terms, false);
  for (const Frame *frame = step_memory(step)->frame; frame; frame = frame->parent) {
    Term illicit = limits_accesses(frame) ? is_ruled_out(step, block, (Use){frame}) : NULL;
    if (illicit && !term_is_false(illicit))
      unwritten = term_or(unwritten, term_and_not(illicit, frame_has_written(step, frame, block)));
  }
  return unwritten;
}

Term read_is_ruled_out(Step *step, Term block) {
  Term illicit = term_bool(step->terms, false);
  for (const Frame *frame = step_memory(step)->frame; frame; frame = frame->parent)
    if (limits_accesses(frame))
      illicit = term_or(illicit, is_ruled_out(step, block, (Use){frame}));
  return illicit;
}

// LangRef lets a function that only writes read as well, but LLVM does not tell the two apart.
static void check_read(Step *step, const Frame *frame, Term block) {
  Term illicit = is_ruled_out(step, block, (Use){frame});
  if (term_is_false(illicit))
    return;
  bool is_load = step->instr && step->instr->op->form != FORM_CALL && step->instr->results.count;
  Term excusable = term_and_not(illicit, is_ruled_out(step, block, (Use){frame, true}));
  if (!term_is_false(excusable) && !is_load)
    excusable = term_and(excusable, frame_has_written(step, frame, block));
  if (!term_is_false(excusable))
    illicit = term_and_not(
        illicit,
        term_and_not(excusable, step_strict_reading(step, "whether writeonly memory may be read")));
  step_ub_if(step, illicit, "a read that attributes rule out");
}

void check_permission(Step *step, Term block, bool writes) {
  Memory *memory = step_memory(step);
  for (const Frame *frame = memory->frame; frame; frame = frame->parent) {
    if (frame->promises->flags & CALL_TAIL)
      step_ub_if(step, block_is_callers(memory, frame->parent, block),
                 "a tail call uses the caller's stack");
    if (!limits_accesses(frame))
      continue;
    if (writes)
      step_ub_if(step, is_ruled_out(step, block, (Use){frame, true}),
                 "a write that attributes rule out");
    else
      check_read(step, frame, block);
  }
}

static Term target_is_nofree(Memory *memory, const Target *target, const void *unused) {
  (void)unused;
  bool is_nofree = false;
  for (const Origin *origin = target->origin; origin;
       origin = origin_with_id(memory, origin->parent))
    is_nofree |= !origin->frame->has_ended && origin->promises->flags & VALUE_NOFREE;
  return term_bool(memory->world->terms, is_nofree);
}

void check_release(Step *step, Term block) {
  step_ub_if(step, block_property(step_memory(step), block, target_is_nofree, NULL),
             "a nofree parameter is freed");
}

static Term target_is_uncaptured(Memory *memory, const Target *target, const void *captures) {
  bool is_ruled_out = false;
  for (const Origin *origin = target->origin; origin;
       origin = origin_with_id(memory, origin->parent))
    is_ruled_out |=
        !origin->frame->has_ended && origin->promises->uncaptured & *(const uint32_t *)captures;
  return term_bool(memory->world->terms, is_ruled_out);
}

Term block_is_uncaptured(Memory *memory, Term block, uint32_t captures) {
  return block_property(memory, block, target_is_uncaptured, &captures);
}

// If the source lets nothing out, a target that shows the same lets nothing out either.
static uint32_t kept_by_refinement(const Memory *memory, const Origin *origin) {
  const CallAttributes *source = &memory->world->functions[0]->attributes;
  return is_target_side(memory) && origin->frame == memory->first_frame
             ? attributes_of_parameter(source, origin->index)->uncaptured
             : 0;
}

// What is worked out from it may get out by the result, or by any other way.
void check_possible_capture(Step *step, Term block, uint32_t captures) {
  Memory *memory = step_memory(step);
  captures |= captures & CAPTURE_ADDRESS ? CAPTURE_NULLNESS : 0;
  captures |= captures * CAPTURE_BY_RESULT;
  LIST_EACH (target, *block_targets(memory, block))
    for (const Origin *origin = target->origin; origin;
         origin = origin_with_id(memory, origin->parent)) {
      uint32_t broken = origin->frame->has_ended ? 0 : origin->promises->uncaptured & captures;
      broken &= ~kept_by_refinement(memory, origin);
      // One that cannot be null tells nothing by being compared with null.
      if (origin->promises->flags & VALUE_NONNULL || origin->promises->dereferenceable)
        broken &= ~(uint32_t)(CAPTURE_NULLNESS | CAPTURE_NULLNESS * CAPTURE_BY_RESULT);
      for (uint32_t rest = broken; rest; rest &= rest - 1)
        perhaps_undefined_if(step, target->when,
                             frame_subject(origin->frame, origin->index << 8 | (rest & -rest)),
                             "a parameter may be captured, though its attributes rule that out");
      if (broken && !is_target_side(memory))
        world_doubt(memory->world, term_and(step_live(step), target->when),
                    "a parameter may be captured, though its attributes rule that out");
    }
}

Term in_initialised_range(const ValueAttributes *promises, Term offset) {
  Term inside = term_bool(offset->store, false);
  for (uint32_t i = 0; i < promises->initialised_count; i++) {
    int64_t low = bits_to_int(promises->initialised[i].low);
    int64_t high = bits_to_int(promises->initialised[i].high);
    inside = term_or(inside, term_ult(offset_plus(offset, term_like(offset, -low)),
                                      term_like(offset, high - low)));
  }
  return inside;
}

// An argument that was made from an integer has an address for its offset.
static Term distance_from_parameter(Memory *memory, const Origin *origin, Place place) {
  Term first = term_zext(origin->bound.bits, place.offset->width);
  Term is_integer = block_has_id(memory, origin->bound.block, ID_INTEGER);
  Term distance = offset_distance(place.offset, first);
  return term_is_false(is_integer)
             ? distance
             : term_ite(
                   is_integer,
                   term_sub(plain_address(memory, (Lane){place.offset, NULL, place.id}), first),
                   distance);
}

// LangRef makes a byte that is read too early poison. The probe stands for every byte.
void check_initialisation(Step *step, Place place, Term size, bool writes) {
  Memory *memory = step_memory(step);
  LIST_EACH (target, *block_targets(memory, place.block))
    for (Origin *origin = target->origin; origin; origin = origin_with_id(memory, origin->parent)) {
      if (!origin->probe || origin->frame->has_ended)
        continue;
      Term start = distance_from_parameter(memory, origin, place);
      Term hit = size ? term_and(target->when, term_ult(term_sub(origin->probe, start), size))
                      : target->when;
      if (writes) {
        origin->is_initialised = term_or(origin->is_initialised, term_and(step->reach, hit));
        continue;
      }
      Term is_early = term_and(term_and_not(hit, origin->is_initialised),
                               in_initialised_range(origin->promises, origin->probe));
      step_ub_if(step, is_early, "bytes that `initializes` names are read before they are written");
      world_doubt(memory->world, term_and(step_live(step), is_early),
                  "a byte that is read before `initializes` has written it is only poison");
    }
}
