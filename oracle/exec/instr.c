// Applies one operation's meaning (slot.h).
#include "oracle/align/align.h"
#include "oracle/exec/slot.h"
#include "oracle/ir/signature.h"
#include "oracle/memory/memory.h"
#include "oracle/tensor/backing.h"

enum { STEPS_PER_CLOCK = 64 };

Slot *slot_define(Step *step, ValueId value, Lanes lanes, Taint taint) {
  Slot *slot = step->run->scope[value] = ARENA_NEW(step->arena, Slot);
  lanes = align_value(step, lanes);
  *slot = (Slot){lanes, taint, step->reach};
  if (step->run->encoding->is_screening || step->run->encoding->aligner)
    return slot;
  LIST_PUSH(step->arena, step->run->notes,
            (Note){.kind = NOTE_VALUE,
                   .reach = step_live(step),
                   .function = step->function,
                   .instr = step->instr,
                   .value = value,
                   .lanes = lanes});
  return slot;
}

Slot slot_select(Step *step, Term condition, const Slot *then, const Slot *otherwise) {
  return (Slot){lanes_select(step, condition, then->value, otherwise->value),
                then->taint | otherwise->taint, .used = then->used || otherwise->used};
}

Lanes slot_use(Step *step, ValueId value) {
  const Constant *constant = value_of(step->function, value)->constant;
  if (constant)
    return step_constant(step, constant);
  Run *run = step->run;
  Slot *slot = run->scope[value];
  if (!slot)
    step_unsupported(step, "a use that its definition does not dominate");
  run->taint |= slot->taint;
  if (!slot->used) {
    slot->used = true;
    return slot->value;
  }
  run->used_twice |= slot->taint;
  return redraw_undef(step, slot->value);
}

Lanes *begin_instr(Step *step, const Instr *instr) {
  Run *run = step->run;
  *step = (Step){.run = run,
                 .terms = step->terms,
                 .arena = step->arena,
                 .function = step->function,
                 .instr = instr,
                 .reach = step->reach,
                 .poison = term_bool(step->terms, false)};
  // Nested loops on constants run long, and yet make no terms.
  if (++run->encoding->steps > step->terms->limit)
    step_past_limit(step, "a run of more than %u steps", step->terms->limit);
  if (run->encoding->steps % STEPS_PER_CLOCK == 0)
    step_check_clock(step);
  run->frozen = (TermMap){0};
  Taint taint = 0;
  bool draws_undef = false;
  Lanes *operands = ARENA_ARRAY(step->arena, Lanes, instr->operands.count);
  Taint *taints = ARENA_ARRAY(step->arena, Taint, instr->operands.count + 1);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    run->taint = 0;
    operands[i] = slot_use(step, instr->operands.items[i]);
    if (instr->attributes)
      operands[i] =
          step_apply_attributes(step, attributes_of_parameter(instr->attributes, i), operands[i]);
    taint |= taints[i] = run->taint;
    draws_undef |= lanes_hold_undef(operands[i]);
  }
  run->taint = taint;
  run->operand_taints = taints;
  run->draws_undef =
      draws_undef && !(instr->op->traits & TRAIT_FREEZES) ? term_bool(step->terms, true) : NULL;
  step->operands = operands;
  backing_check_operands(step);
  return operands;
}

static void apply_to_lanes(Step *step, const Type *type, Lane *results, uint32_t count) {
  const Instr *instr = step->instr;
  Lane lanes[SIGNATURE_MOST_TYPES];
  Term bits[SIGNATURE_MOST_TYPES];
  // Whether two pointers have the same sign shows only in their addresses.
  bool compares = instr->op->predicates == &int_predicates && !(instr->flags & FLAG_SAMESIGN) &&
                  step_operand_scalar(step, 0)->kind == TYPE_POINTER;
  Term any_undef = step->run->draws_undef;
  step->lane = lanes;
  step->lane_type = type_scalar(type);
  step->width = step_poison_lane(step, step->lane_type).bits->width;
  for (uint32_t lane = 0; lane < count; lane++) {
    step->poison = term_bool(step->terms, false);
    for (uint32_t i = 0; i < instr->operands.count; i++) {
      lanes[i] = step->operands[i].lanes[step->operands[i].count == 1 ? 0 : lane];
      bits[i] = lanes[i].block && !compares ? memory_address(step, lanes[i]) : lanes[i].bits;
      if (!(instr->op->traits & TRAIT_KEEPS_POISON))
        step->poison = term_or(step->poison, lanes[i].poison);
    }
    if (any_undef)
      step_choose_for(step, lanes, instr->operands.count);
    if (compares)
      memory_comparands(step, instr->predicate, lanes, bits);
    results[lane].bits = instr->op->lane(step, bits);
    results[lane].poison = step->poison;
  }
  step->run->draws_undef = any_undef;
  step->lane = NULL;
  step->member++;
}

static void apply_lane_meaning(Step *step) {
  for (const Lanes *result = step->results; result < step->results + step->instr->results.count;
       result++) {
    if (result->type->kind != TYPE_STRUCT) {
      apply_to_lanes(step, result->type, result->lanes, result->count);
      continue;
    }
    for (uint32_t i = 0; i < result->type->count; i++) {
      uint32_t first = step_member_lane(step, result->type, i);
      apply_to_lanes(step, result->type->members[i], result->lanes + first,
                     step_member_lane(step, result->type, i + 1) - first);
    }
  }
}

// If lanes past the fixed ones never meet, a fault in one shows with any two or more of them. That
// fails where many lanes share a choice of the source, which might suit any two but not all.
static void note_dependence_on_vscale(Step *step) {
  const Instr *instr = step->instr;
  bool is_scalable = false;
  bool shares_choice = false;
  for (uint32_t i = 0; i < instr->results.count; i++)
    is_scalable |= type_is_scalable(step->results[i].type);
  bool lanewise = instr->op->lane || instr->op->traits & TRAIT_LANEWISE;
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    Lanes operand = step->operands[i];
    is_scalable |= type_is_scalable(operand.type);
    if (lanewise && !type_is_scalable(operand.type))
      shares_choice |= lanes_mentions(operand) & VARIABLE_SOURCE_CHOICE;
  }
  // A scalable shuffle spreads its first lane, and draws any undef in it afresh for each pick.
  if (is_scalable && instr->op->form == FORM_SHUFFLE)
    shares_choice = lane_holds_lasting_choice(step->run, step->operands[0].lanes[0]);
  step->run->encoding->depends_on_vscale |=
      is_scalable && (shares_choice || !(lanewise || step->any_vscale));
}

static void apply_meaning(Step *step) {
  const OpInfo *op = step->instr->op;
  if (op->lane)
    apply_lane_meaning(step);
  else if (op->meaning)
    op->meaning(step);
  else
    step_unsupported(step, "%s", op->name);
}

// What may be drawn in two of the operands. Those of an access or a call are seen one by one.
static Taint meeting_draws(const Step *step) {
  Taint seen = 0, twice = 0;
  const Instr *instr = step->instr;
  if (instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) && !instr->regions.count)
    return 0;
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    twice |= seen & step->run->operand_taints[i];
    seen |= step->run->operand_taints[i];
  }
  return twice;
}

void execute_instr(Step *step, const Instr *instr) {
  Run *run = step->run;
  const OpInfo *op = instr->op;
  begin_instr(step, instr);
  step->results = ARENA_ARRAY(step->arena, Lanes, instr->results.count);
  for (uint32_t i = 0; i < instr->results.count; i++)
    step->results[i] = step_new_lanes(step, result_type(step->function, instr, i));
  if (op->traits & TRAIT_EFFECTS)
    run->handed_on |= run->taint;
  Taint twice = meeting_draws(step);
  uint32_t known_terms = step->terms->nodes.count;
  if (instr->attributes && op->form != FORM_CALL)
    apply_within_promises(step, apply_meaning);
  else
    apply_meaning(step);
  if (term_is_false(step->reach))
    return;
  Aligner *aligner = run->encoding->aligner;
  if (run->encoding->has_inducted && step_is_target(step))
    narrow_product(step, known_terms);
  if (twice && aligner && aligner_tactics(aligner) & TACTIC_HIDE_REPEATS && !instr->regions.count &&
      instr->results.count)
    align_hide_results(step);
  else
    run->drawn_twice |= twice;
  if (run->encoding->uses_vscale)
    note_dependence_on_vscale(step);
  if (op->traits & TRAIT_FREEZES)
    run->taint = 0;
  Taint taint = run->taint;
  for (uint32_t i = 0; i < instr->results.count; i++) {
    run->taint = taint;
    Lanes value =
        op->traits & TRAIT_READS_MEMORY ? redraw_undef(step, step->results[i]) : step->results[i];
    if (instr->attributes && !(op->traits & TRAIT_CATCHES))
      value = step_apply_attributes(step, &instr->attributes->result, value);
    // Several results of one draw are no longer independent draws.
    if (op->traits & TRAIT_CATCHES && i + 1 == instr->results.count) {
      run->taint = 0;
    } else if (i > 0) {
      value = redraw_undef(step, value);
      run->drawn_twice |= run->taint;
    }
    slot_define(step, instr->results.items[i], value, run->taint);
  }
}
