#include "oracle/check/refinement.h"

#include "oracle/check/inputs.h"
#include "oracle/dialects/scf/readings.h"
#include "oracle/tensor/boundary.h"

// All of a run's results as one row of lanes.
static Lanes joined_results(Step *step, const Function *source) {
  Arena *arena = step->arena;
  LIST(Lane) lanes = {0};
  for (uint32_t i = 0; i < step->function->results.count; i++) {
    Lanes result = boundary_result(step, source, step->run->results, i);
    for (uint32_t lane = 0; lane < result.count; lane++)
      LIST_PUSH(arena, lanes, result.lanes[lane]);
  }
  return (Lanes){.count = lanes.count, .lanes = lanes.items ? lanes.items : ARENA_NEW(arena, Lane)};
}

static void compare_lanes(Refinement *refinement, Lanes source, Lanes target) {
  Arena *arena = refinement->encoding.terms->arena;
  for (uint32_t i = 0; i < source.count; i++) {
    Lane from = source.lanes[i];
    Lane to = target.lanes[i];
    refinement->more_poisonous =
        term_or(refinement->more_poisonous, term_and_not(to.poison, from.poison));
    Term differ = from.block ? world_pointers_differ(refinement->world, from, to)
                             : term_ne(from.bits, to.bits);
    refinement->other_value = term_or(refinement->other_value, term_and_not(differ, from.poison));
    LIST_PUSH(arena, refinement->pairs, from.bits);
    LIST_PUSH(arena, refinement->pairs, to.bits);
  }
}

static void compare_results(Refinement *refinement, Step *in_source, Step *in_target) {
  Lanes source = joined_results(in_source, in_source->function);
  Lanes target = joined_results(in_target, in_source->function);
  if (source.count != target.count)
    step_unsupported(in_source, "the source and the target have different signatures");
  compare_lanes(refinement, source, target);
  world_show_values(refinement->world, source, refinement->source.returns);
  // A frozen value can match any one use of undef, but not two.
  if (refinement->source.freezes && lanes_hold_undef(target)) {
    source = redraw_undef(in_source, source);
    compare_lanes(refinement, source, redraw_undef(in_target, target));
  }
}

// The doubts from `first_final_doubt` on are only about how the two sides end.
static void compare_memory(Refinement *refinement, Step *in_source, uint32_t first_final_doubt) {
  World *world = refinement->world;
  refinement->other_memory =
      term_or(refinement->other_memory, world_memory_differs(world, refinement->source.returns));
  step_assume(in_source, world_facts(world));
  TermList pairs = world_pairs(world);
  LIST_EACH (term, pairs)
    LIST_PUSH(in_source->arena, refinement->pairs, *term);
  refinement->doubt = term_bool(in_source->terms, false);
  Doubts doubts = world_doubts(world);
  for (uint32_t i = 0; i < doubts.count; i++) {
    Term when = doubts.items[i].when;
    refinement->doubt =
        term_or(refinement->doubt,
                i < first_final_doubt ? when : term_and_not(when, refinement->target.ub));
  }
}

const char *refinement_doubt(const Refinement *refinement, const Assignment *model) {
  Doubts doubts = world_doubts(refinement->world);
  LIST_EACH (doubt, doubts)
    if (assignment_satisfies(model, doubt->when))
      return doubt->reason;
  return doubts.count ? doubts.items[0].reason : NULL;
}

static void state_failure(Refinement *refinement) {
  const Run *source = &refinement->source;
  const Run *target = &refinement->target;
  LIST_EACH (assumption, refinement->encoding.assumptions)
    refinement->assumed = term_and(refinement->assumed, *assumption);
  refinement->source_defined = term_and_not(refinement->assumed, source->ub);
  refinement->past_bound =
      term_and(refinement->source_defined, term_or(source->past_bound, target->past_bound));
  refinement->more_poisonous = term_and(source->returns, refinement->more_poisonous);
  refinement->other_value = term_or(term_and(source->returns, refinement->other_value),
                                    term_xor(source->returns, target->returns));
  Term differs = term_or(term_or(refinement->more_poisonous, refinement->other_value),
                         refinement->other_memory);
  refinement->fails = term_and(term_and_not(refinement->source_defined, source->past_bound),
                               term_or(target->ub, term_and_not(differs, target->past_bound)));
  Term misplaced = world_misplaces_locals(refinement->world);
  if (!term_is_false(misplaced))
    refinement->fails =
        term_and(world_address_facts(refinement->world), term_or(misplaced, refinement->fails));
  refinement->surely_fails =
      term_and_not(refinement->fails, term_and_not(refinement->doubt, misplaced));
}

static void encode(Refinement *refinement) {
  Terms *terms = refinement->encoding.terms;
  Run *source = &refinement->source;
  Run *target = &refinement->target;
  source->encoding = target->encoding = &refinement->encoding;
  source->side = VARIABLE_SOURCE_CHOICE;
  target->side = VARIABLE_TARGET_CHOICE;
  // A lowering may number its parameters otherwise.
  bool same_numbers =
      function_parameters(source->function)->count == function_parameters(target->function)->count;
  target->may_be_undef =
      same_numbers || !refinement->may_be_undef ? refinement->may_be_undef : ~(Taint)0;
  refinement->assumed = term_bool(terms, true);
  refinement->more_poisonous = refinement->other_value = term_bool(terms, false);
  Step in_source = run_step(source, term_bool(terms, true));
  Step in_target = run_step(target, term_bool(terms, true));
  if (source->function->unsupported || target->function->unsupported)
    step_unsupported(&in_source, "%s",
                     source->function->unsupported ? source->function->unsupported
                                                   : target->function->unsupported);
  refinement->world = world_new(terms, source->function, target->function);
  source->memory = memory_new(refinement->world, &in_source);
  target->memory = memory_new(refinement->world, &in_target);
  require_same_signature(&in_source, &in_target);
  make_inputs(refinement);
  refinement->source_arguments = arguments_for(refinement, source);
  run_execute(source, refinement->source_arguments);
  scf_settle_readings(&in_source, target->function);
  run_execute(target, arguments_for(refinement, target));
  if (!same_numbers && (target->drawn_twice | target->returned))
    target->drawn_twice = ~(Taint)0;
  refinement->other_memory = world_calls_differ(refinement->world);
  uint32_t first_final_doubt = world_doubts(refinement->world).count;
  compare_results(refinement, &in_source, &in_target);
  refinement->other_memory =
      term_or(refinement->other_memory, buffers_differ(&in_source, &in_target));
  compare_memory(refinement, &in_source, first_final_doubt);
  state_failure(refinement);
}

static void encode_for_attempt(void *refinement) { encode(refinement); }

const char *refinement_encode(Refinement *refinement) {
  return encoding_attempt(&refinement->encoding, encode_for_attempt, refinement);
}

Taint refinement_needs_undef(const Refinement *refinement) {
  const Run *target = &refinement->target;
  return refinement->may_be_undef &
         (target->drawn_twice | (refinement->source.freezes ? target->returned : 0));
}
