// scf.for and scf.while for every number of trips (exec/induction.h). Each is cut where its
// lowering to branches has its head, so that any two of the three forms keep step.
#include "oracle/exec/induction.h"

#include "oracle/align/align.h"
#include "oracle/dialects/scf/parts.h"
#include "oracle/memory/model.h"
#include "oracle/tensor/loop.h"
#include "oracle/term/paths.h"

bool scf_inducts(const Step *step) {
  return step_mode(step) == MODE_ALIGNED && !step->run->encoding->unrolls;
}

static const ValueIds *carried_names(const Step *step) {
  return &step->function->blocks.items[step->instr->regions.items[0]].parameters;
}

static Slot *slots_of(Step *step, const Lanes *values) {
  uint32_t count = carried_names(step)->count;
  Slot *slots = ARENA_ARRAY(step->arena, Slot, count + 1);
  for (uint32_t i = 0; i < count; i++)
    slots[i] = (Slot){values[i], step->run->taint};
  return slots;
}

// Changes `values` to those of any trip.
static Loop *begin(Step *step, Lanes *values) {
  Slot *slots = slots_of(step, values);
  memory_resume(step, NULL);
  Loop *loop =
      induction_begin(step, (LoopShape){step->instr, .names = *carried_names(step)}, slots);
  for (uint32_t i = 0; i < carried_names(step)->count; i++) {
    values[i] = align_value(step, slots[i].value);
    step->run->taint |= slots[i].taint;
  }
  return loop;
}

static void go_on(Step *step, Term reach, const MemoryState *state) {
  step->reach = path_canonical(reach);
  memory_resume(step, state);
}

// Returns NULL if the region does not come to its end.
static const Lanes *run_here(Step *step, uint32_t region, const Lanes *arguments) {
  uint32_t count;
  const Lanes *values =
      step_run_region(step, region, term_bool(step->terms, true), arguments, &count);
  return term_is_false(step->reach) ? NULL : values;
}

void scf_induct_on_for(Step *step, const Term bounds[3], bool is_signed) {
  uint32_t count = step->instr->results.count;
  Term lower = bounds[0], upper = bounds[1], stride = bounds[2];
  Lanes *head = loop_arguments(step, (Index){&lower, 1}, step->operands + 3, count);
  Loop *loop = begin(step, head);
  Lane counter = head[0].lanes[0];
  step_ub_if(step, counter.poison, "a loop's bad bound");
  Term inside = align_branch(step, (is_signed ? term_slt : term_ult)(counter.bits, upper));
  Term leaves = term_and_not(step->reach, inside);
  const MemoryState *state = memory_save(step);
  scf_give(step, head + 1);
  go_on(step, term_and(step->reach, inside), NULL);
  const Lanes *yielded = run_here(step, 0, head);
  if (yielded) {
    Term wraps = stride == term_like(stride, 1)
                     ? term_bool(step->terms, false)
                     : term_overflows(TERM_ADD, is_signed, counter.bits, stride);
    if (!term_is_false(wraps)) {
      step_ub_if(step, term_and(wraps, step_strict_reading(step, counter_overflows)),
                 counter_overflows);
      leaves = term_or(leaves, term_and(step->reach, wraps));
      state = memory_select(step, inside, memory_save(step), state);
      for (uint32_t i = 0; i < count; i++)
        step->results[i] = lanes_select(step, inside, yielded[i], step->results[i]);
    }
    Term next = term_add(counter.bits, stride);
    go_on(step, term_and_not(step->reach, wraps), NULL);
    induction_repeat(step, loop,
                     slots_of(step, loop_arguments(step, (Index){&next, 1}, yielded, count)));
  }
  induction_end(step, loop);
  go_on(step, leaves, state);
}

void scf_induct_on_while(Step *step) {
  Lanes *head = ARENA_ARRAY(step->arena, Lanes, step->instr->operands.count + 1);
  for (uint32_t i = 0; i < step->instr->operands.count; i++)
    head[i] = step->operands[i];
  Loop *loop = begin(step, head);
  const Lanes *tested = run_here(step, 0, head);
  Term inside = tested ? align_branch(step, scf_branch_condition(step, tested[0].lanes[0])) : NULL;
  Term leaves = tested ? term_and_not(step->reach, inside) : term_bool(step->terms, false);
  const MemoryState *state = memory_save(step);
  if (tested) {
    scf_give(step, tested + 1);
    go_on(step, term_and(step->reach, inside), NULL);
    const Lanes *yielded = run_here(step, 1, tested + 1);
    if (yielded)
      induction_repeat(step, loop, slots_of(step, yielded));
  }
  induction_end(step, loop);
  go_on(step, leaves, state);
}
