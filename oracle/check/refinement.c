#include "oracle/check/refinement.h"

#include "oracle/align/align.h"
#include "oracle/check/inputs.h"
#include "oracle/dialects/scf/readings.h"
#include "oracle/exec/execute.h"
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

static void compare_lanes(Refinement *refinement, Step *in_target, Lanes source, Lanes target) {
  for (uint32_t i = 0; i < source.count; i++) {
    Lane from = source.lanes[i];
    Lane to = target.lanes[i];
    refinement->more_poisonous =
        term_or(refinement->more_poisonous, term_and_not(to.poison, from.poison));
    refinement->other_value =
        term_or(refinement->other_value,
                term_and_not(world_lanes_differ(in_target, from, to), from.poison));
    LIST_PUSH(in_target->arena, refinement->pairs, from.bits);
    LIST_PUSH(in_target->arena, refinement->pairs, to.bits);
  }
}

static void compare_results(Refinement *refinement, Step *in_source, Step *in_target) {
  Lanes source = joined_results(in_source, in_source->function);
  Lanes target = joined_results(in_target, in_source->function);
  if (source.count != target.count)
    step_unsupported(in_source, "the source and the target have different signatures");
  compare_lanes(refinement, in_target, source, target);
  world_show_values(refinement->world, source, refinement->source.returns);
  // A frozen value can match any one use of undef, but not two.
  if (refinement->source.freezes && lanes_hold_undef(target)) {
    source = redraw_undef(in_source, source);
    compare_lanes(refinement, in_target, source, redraw_undef(in_target, target));
  }
}

// The doubts from `first_final_doubt` on are only about how the two sides end.
static void gather_from_world(Refinement *refinement, Step *in_source, uint32_t first_final_doubt) {
  World *world = refinement->world;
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

static uint32_t gained_flags(const Refinement *refinement) {
  return refinement->target.function->attributes.flags &
         ~refinement->source.function->attributes.flags;
}

// These promises hold even where the source is undefined.
static Term breaks_gained_promise(const Refinement *refinement) {
  const Run *target = &refinement->target;
  Term never = term_like(target->ub, 0);
  Term breaks = gained_flags(refinement) & CALL_SPECULATABLE ? target->ub : never;
  if (!(gained_flags(refinement) & CALL_NO_NEW_POISON))
    return breaks;
  Term is_spoilt = never;
  Step step = run_step((Run *)target, target->returns);
  for (const Lanes *result = target->results;
       result < target->results + target->function->results.count; result++)
    for (const Lane *lane = result->lanes; lane < result->lanes + result->count; lane++)
      is_spoilt = term_or(is_spoilt, term_or(lane->poison, step_may_vary(&step, *lane)));
  LIST_EACH (input, refinement->inputs)
    is_spoilt = term_and_not(is_spoilt, term_or(input->poison, input->undef));
  return term_or(breaks, term_and(term_and_not(target->returns, target->ub), is_spoilt));
}

// `surely_differs` does not rest on what the source would have done past its bound.
static void state_failure(Refinement *refinement, Term surely_differs) {
  const Run *source = &refinement->source;
  const Run *target = &refinement->target;
  LIST_EACH (assumption, refinement->encoding.assumptions)
    refinement->assumed = term_and(refinement->assumed, *assumption);
  refinement->source_defined = term_and_not(refinement->assumed, source->ub);
  refinement->past_bound =
      term_and(refinement->source_defined, term_or(source->past_bound, target->past_bound));
  Term both_return = term_and(source->returns, target->returns);
  refinement->more_poisonous = term_and(both_return, refinement->more_poisonous);
  refinement->other_value = term_and(both_return, refinement->other_value);
  Term differs = term_or(term_or(refinement->more_poisonous, refinement->other_value),
                         refinement->other_memory);
  refinement->fails =
      term_or(term_and(term_and_not(refinement->source_defined, source->past_bound),
                       term_or(target->ub, term_and_not(differs, target->past_bound))),
              term_and(refinement->source_defined, term_and(source->endless, surely_differs)));
  refinement->fails =
      term_or(refinement->fails, term_and(refinement->assumed, breaks_gained_promise(refinement)));
  Term misplaced = world_misplaces_locals(refinement->world);
  if (!term_is_false(misplaced))
    refinement->fails =
        term_and(world_address_facts(refinement->world), term_or(misplaced, refinement->fails));
  // A place that a local cannot have does not make the source undefined.
  refinement->source_defined = term_or(refinement->source_defined, misplaced);
  refinement->surely_fails =
      term_and_not(refinement->fails, term_and_not(refinement->doubt, misplaced));
}

static void run_both(Refinement *refinement) {
  Terms *terms = refinement->encoding.terms;
  Run *source = &refinement->source;
  Run *target = &refinement->target;
  source->encoding = target->encoding = &refinement->encoding;
  source->side = VARIABLE_SOURCE_CHOICE;
  target->side = VARIABLE_TARGET_CHOICE;
  // A lowering may number its parameters otherwise.
  bool same_numbers =
      function_parameters(source->function)->count == function_parameters(target->function)->count;
  source->may_be_undef = refinement->may_be_undef;
  target->may_be_undef =
      same_numbers || !refinement->may_be_undef ? refinement->may_be_undef : ~TAINT_CONSTANT;
  refinement->assumed = term_bool(terms, true);
  refinement->more_poisonous = refinement->other_value = term_bool(terms, false);
  Step in_source = run_step(source, term_bool(terms, true));
  Step in_target = run_step(target, term_bool(terms, true));
  if (source->function->unsupported || target->function->unsupported)
    step_unsupported(&in_source, "%s",
                     source->function->unsupported ? source->function->unsupported
                                                   : target->function->unsupported);
  refinement->world = world_new(&refinement->encoding, source->function, target->function);
  memory_begin(refinement->world, source);
  memory_begin(refinement->world, target);
  require_same_signature(&in_source, &in_target);
  make_inputs(refinement);
  refinement->source_arguments = arguments_for(refinement, source);
  run_execute(source, refinement->source_arguments);
  scf_settle_readings(&in_source, target->function);
  run_execute(target, arguments_for(refinement, target));
  if (!same_numbers && (target->drawn_twice | target->handed_on))
    target->drawn_twice |= ~TAINT_CONSTANT;
}

static void finish_alignment(Refinement *refinement, const Step *in_target) {
  Aligner *aligner = refinement->encoding.aligner;
  if (gained_flags(refinement) & (CALL_SPECULATABLE | CALL_NO_NEW_POISON))
    aligner_stop(aligner, "a promise that the target makes of every input");
  if (!step_refutes(in_target, term_or(refinement->other_value, refinement->more_poisonous),
                    PROOF_NEEDED))
    aligner_stop(aligner, "the result");
  align_undefined_behaviour(aligner, &refinement->target);
}

static void encode(Refinement *refinement) {
  run_both(refinement);
  Run *source = &refinement->source;
  Run *target = &refinement->target;
  Term surely_differs;
  refinement->other_memory = world_differs(refinement->world, &surely_differs);
  uint32_t first_final_doubt = world_doubts(refinement->world).count;
  Step in_source = run_step(source, term_bool(refinement->encoding.terms, true));
  Step in_target = run_step(target, target->returns);
  compare_results(refinement, &in_source, &in_target);
  if (refinement->encoding.aligner) {
    finish_alignment(refinement, &in_target);
    return;
  }
  in_target.reach = in_source.reach;
  refinement->other_memory =
      term_or(refinement->other_memory, buffers_differ(&in_source, &in_target));
  gather_from_world(refinement, &in_source, first_final_doubt);
  state_failure(refinement, surely_differs);
}

static void encode_for_attempt(void *refinement) { encode(refinement); }

const char *refinement_encode(Refinement *refinement) {
  return encoding_attempt(&refinement->encoding, encode_for_attempt, refinement);
}

// Each lane of its result comes from one lane of one vector argument, by a draw of its own.
static bool keeps_lanes_apart(const Function *function) {
  const CallAttributes *attributes = &function->attributes;
  bool does = function->blocks.count == 1 && !attributes->parameter_count &&
              value_attributes_empty(&attributes->result);
  LIST_EACH (parameter, *function_parameters(function))
    does &= value_type(function, *parameter)->kind == TYPE_VECTOR;
  LIST_EACH (each, function->blocks.items[0].instrs) {
    const Instr *instr = *each;
    uint32_t varying = 0;
    for (uint32_t i = 0; i < instr->operands.count; i++)
      varying += !operand_constant(function, instr, i);
    bool may_trap = instr->op->traits & TRAIT_DIVIDES && !operand_constant(function, instr, 1);
    does &= instr->op->form == FORM_SHUFFLE || instr->op->form == FORM_RETURN ||
            (instr->op->lane && varying == 1 && !may_trap && !instr->attributes &&
             !(instr->op->traits & TRAIT_FREEZES));
  }
  return does;
}

Taint refinement_needs_undef(const Refinement *refinement) {
  if (!refinement->encoding.aligner && refinement->target.drawn_twice &&
      keeps_lanes_apart(refinement->source.function) &&
      keeps_lanes_apart(refinement->target.function))
    return 0;
  const Run *target = &refinement->target;
  const Run *source = &refinement->source;
  return (refinement->may_be_undef | TAINT_CONSTANT) &
         (target->drawn_twice | (source->frozen_taint & (target->handed_on | target->used_twice)) |
          (target->frozen_taint & target->used_twice));
}
