// Volatile and atomic accesses. Each does what it would on one thread, and is also an event, so the
// target must keep their number and order (LangRef, Volatile Memory Accesses, and Atomic Memory
// Ordering Constraints). One that releases shows memory to other threads, and one that acquires
// lets their writes in.
#include "oracle/memory/side.h"

Lanes one_lane(Step *step, Lane lane) {
  const Type *type = lane.block ? type_pointer(0) : type_int(lane.bits->width);
  return (Lanes){type, 1, ARENA_COPY(step->arena, &lane, 1)};
}

static bool is_private(Memory *memory, Term block) {
  bool is_private = true;
  LIST_EACH (target, *block_targets(memory, block))
    is_private &= target->object && target_is_local(target) && !others_may_reach(target->object);
  return is_private;
}

static CallAttributes attributes_of(Atomicity atomicity, bool only_stores, bool may_hang) {
  Ordering order = atomicity.order | atomicity.on_failure;
  uint32_t allowed = NO_INACCESSIBLE_READ | NO_INACCESSIBLE_WRITE;
  allowed |= (order & ORDER_RELEASE) == ORDER_RELEASE ? NO_OTHER_READ : 0;
  allowed |=
      (order & ORDER_ACQUIRE) == ORDER_ACQUIRE && !only_stores ? NO_OTHER_READ | NO_OTHER_WRITE : 0;
  return (CallAttributes){(may_hang ? 0 : CALL_WILLRETURN) | CALL_NOUNWIND | CALL_NOFREE |
                              CALL_NOCALLBACK,
                          (NO_READ | NO_WRITE) & ~allowed};
}

static void add_signal(Step *step, const char *name, const Lanes *operands, uint32_t count,
                       Lanes *loaded) {
  Memory *memory = step_memory(step);
  bool is_volatile = step_has_flag(step, FLAG_VOLATILE);
  Atomicity atomicity = step->instr->atomicity;
  bool orders = (atomicity.order | atomicity.on_failure) > ORDER_MONOTONIC;
  bool is_one_thread = atomicity.scope && strcmp(atomicity.scope, "singlethread") == 0;
  if (frames_promise(memory) & CALL_NOSYNC && orders && !is_one_thread)
    step_ub_if(step, term_bool(step->terms, true), "an atomic operation, despite nosync");
  if (frames_promise(memory) & CALL_NOSYNC && is_volatile)
    perhaps_undefined_if(step, term_bool(step->terms, true), 0,
                         "a volatile access, despite nosync");
  if (frames_ban(memory) & NO_INACCESSIBLE_WRITE && is_volatile)
    step_ub_if(step, term_bool(step->terms, true), "a volatile access that attributes rule out");
  if (frames_ban(memory) & NO_OTHER_WRITE && orders)
    perhaps_undefined_if(step, term_bool(step->terms, true), 0,
                         "an atomic operation orders memory that attributes rule out");
  // LLVM declares its memory intrinsics willreturn, volatile or not.
  bool is_intrinsic = strcmp(name, "copy") == 0 || strcmp(name, "fill") == 0;
  bool is_store = strcmp(name, "store") == 0, may_hang = is_volatile && !loaded && !is_intrinsic;
  Call *call = ARENA_NEW(step->arena, Call);
  *call = (Call){
      CALL_OF_HARDWARE,
      arena_format(step->arena, "%s %s", is_volatile ? "volatile" : "atomic", name), step->instr,
      .attributes = attributes_of(atomicity, is_store, may_hang), .atomicity = atomicity,
      // LangRef lets these be merged or dropped in more ways than are followed here.
      .is_known = is_volatile ? is_intrinsic : (!orders || !count || step->instr->op->predicates)};
  for (uint32_t i = 0; i < count; i++) {
    LIST_PUSH(step->arena, call->arguments, operands[i]);
    attributes_edit_parameter(step->arena, &call->attributes, i)->uncaptured =
        i && !is_intrinsic ? 0 : CAPTURE_ANY;
  }
  if (loaded && is_volatile)
    LIST_PUSH(step->arena, call->results, step_new_lanes(step, loaded->type));
  perform_call(step, call);
  // LangRef 22 says so of a volatile store alone, and later ones of every volatile operation.
  if (may_hang && !is_store)
    world_doubt(memory->world, term_and(call->live, call->stops),
                "it is unclear whether a volatile update may fail to return");
  if (!loaded || !is_volatile)
    return;
  Term changes = world_rarely(memory->world, "changes", call->taken_key, NULL, NULL);
  world_doubt(memory->world, term_and(call->live, changes),
              "it is unclear whether a volatile load may read other than what memory holds");
  *loaded = call->given[0] = lanes_select(step, changes, call->given[0], *loaded);
}

// SROA splits a local and retypes its accesses, and constants are merged, volatile or not.
static void doubt_moved_object(Step *step, Term block) {
  Memory *memory = step_memory(step);
  Term may_move = block_property(memory, block_id(memory, block), target_is_constant, NULL);
  LIST_EACH (target, *block_targets(memory, block))
    if (target_is_local(target))
      may_move = term_or(may_move, target->when);
  if (!is_aligning(memory->world) && !term_is_false(may_move))
    world_doubt(memory->world, term_and(step_live(step), may_move),
                "a compiler may move a local or a constant that is accessed as volatile");
}

void signal_access(Step *step, const char *name, const Lanes *operands, uint32_t count,
                   Lanes *loaded) {
  const Instr *instr = step->instr;
  Memory *memory = step_memory(step);
  Term block = operands[0].lanes[0].block;
  if (instr && step_has_flag(step, FLAG_VOLATILE))
    undefined_if_gained(step, block_is_uncaptured(memory, block, CAPTURE_ADDRESS), 0,
                        "a volatile access captures an address, though attributes rule that out");
  else if (!instr || !instr->atomicity.order || is_private(memory, block))
    return;
  if (step_has_flag(step, FLAG_VOLATILE) && step_is_target(step))
    doubt_moved_object(step, block);
  add_signal(step, name, operands, count, loaded);
}

void memory_fence(Step *step) { add_signal(step, "fence", NULL, 0, NULL); }
