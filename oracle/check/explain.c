#include "oracle/check/explain.h"

#include "oracle/check/spelling.h"
#include "oracle/tensor/boundary.h"
#include "oracle/tensor/outside.h"

enum { MOST_TRACED_VALUES = 1000, MOST_TRACED_TRIPS = 10 };

static const char *describe_place(Arena *arena, const Note *note, const char **names) {
  if (!note->instr)
    return arena_format(arena, "the entry of @%s: %s", note->function->name, note->reason);
  if (!note->instr->results.count)
    return arena_format(arena, "%s: %s", note->instr->op->name, note->reason);
  return arena_format(arena, "%%%s = %s: %s", names[instr_result(note->instr)],
                      note->instr->op->name, note->reason);
}

static Step step_of(const Run *run) {
  return run_step((Run *)run, term_bool(run->encoding->terms, true));
}

static void add_buffers(Evaluator *evaluator, const Run *run, bool at_first, Bindings *bindings) {
  Step step = step_of(run);
  NamedTensors buffers = shown_buffers(&step, at_first);
  LIST_EACH (buffer, buffers)
    LIST_PUSH(evaluator->arena, *bindings,
              (Binding){arena_string(evaluator->arena, buffer->name),
                        spell_value(evaluator, run, buffer->contents)});
}

static const char *spell_values(Evaluator *evaluator, const Run *run, const Lanes *values,
                                uint32_t count) {
  const char *text = "";
  for (uint32_t i = 0; i < count; i++)
    text = arena_format(evaluator->arena, "%s%s%s", text, i ? ", " : "",
                        spell_value(evaluator, run, values[i]));
  return text;
}

static void add_handovers(Evaluator *evaluator, const Run *run, Strings *texts) {
  Step step = step_of(run);
  ShownCalls calls = shown_calls(&step);
  LIST_EACH (call, calls)
    if (evaluate_holds(evaluator, call->reach))
      LIST_PUSH(evaluator->arena, *texts,
                arena_format(evaluator->arena, "%s(%s)%s%s", call->name,
                             spell_values(evaluator, run, call->operands, call->operand_count),
                             call->result_count ? " = " : "",
                             spell_values(evaluator, run, call->results, call->result_count)));
}

static bool holds_poison(Evaluator *evaluator, Lanes value) {
  for (uint32_t i = 0; value.type->kind != TYPE_TENSOR && i < value.count; i++)
    if (evaluate_holds(evaluator, value.lanes[i].poison))
      return true;
  return false;
}

static bool is_parameter(const Note *note) {
  LIST_EACH (parameter, *function_parameters(note->function))
    if (*parameter == note->value)
      return true;
  return false;
}

static void trace_value(Evaluator *evaluator, const Run *run, const Note *note, const char *name,
                        bool is_shown, Trace *trace) {
  Arena *arena = evaluator->arena;
  Step step = step_of(run);
  if (note->lanes.type->kind == TYPE_MEMREF && has_buffers(&step))
    return; // what it held at the time is gone
  if (!trace->poison && holds_poison(evaluator, note->lanes))
    trace->poison = note->instr ? arena_format(arena, "%%%s = %s: a poison operand or lane", name,
                                               note->instr->op->name)
                                : arena_format(arena, "%%%s: it is passed poison", name);
  if (is_shown && note->function == run->function && !is_parameter(note) &&
      trace->values.count < MOST_TRACED_VALUES)
    LIST_PUSH(
        arena, trace->values,
        (Binding){arena_format(arena, "%%%s", name), spell_value(evaluator, run, note->lanes)});
}

// How often the function's own values are made before any undefined behaviour, by ValueId.
static uint32_t *count_definitions(Evaluator *evaluator, const Run *run) {
  uint32_t *counts = ARENA_ARRAY(evaluator->arena, uint32_t, run->function->values.count);
  LIST_EACH (note, run->notes) {
    if (note->kind == NOTE_POISON || !evaluate_holds(evaluator, note->reach))
      continue;
    if (note->kind == NOTE_UB && evaluate_holds(evaluator, note->condition))
      break;
    if (note->kind == NOTE_VALUE && note->function == run->function)
      counts[note->value]++;
  }
  return counts;
}

static void add_bindings(Arena *arena, Bindings *bindings, Descriptions lines) {
  LIST_EACH (line, lines)
    LIST_PUSH(arena, *bindings,
              (Binding){arena_string(arena, line->name), arena_string(arena, line->text)});
}

static Trace trace_values(Evaluator *evaluator, const Run *run) {
  Arena *arena = evaluator->arena;
  Trace trace = {0};
  const Function *named = NULL;
  const char **names = NULL;
  const uint32_t *counts = count_definitions(evaluator, run);
  uint32_t *left = ARENA_COPY(arena, counts, run->function->values.count);
  LIST_EACH (note, run->notes) {
    if (!evaluate_holds(evaluator, note->reach))
      continue;
    if (note->function != named)
      names = function_value_names(arena, note->function);
    named = note->function;
    if (note->kind == NOTE_VALUE) {
      // Of a long loop it shows the last trip.
      bool is_shown = note->function == run->function &&
                      (--left[note->value] == 0 || counts[note->value] <= MOST_TRACED_TRIPS);
      trace_value(evaluator, run, note, names[note->value], is_shown, &trace);
    } else if (note->kind == NOTE_UB && evaluate_holds(evaluator, note->condition)) {
      trace.ub = describe_place(arena, note, names);
      return trace;
    } else if (!trace.poison && evaluate_holds(evaluator, note->condition)) {
      trace.poison = describe_place(arena, note, names);
    }
  }
  for (uint32_t i = 0; evaluate_holds(evaluator, run->returns) && i < run->function->results.count;
       i++) {
    LIST_PUSH(arena, trace.results, spell_value(evaluator, run, run->results[i]));
    if (!trace.poison && holds_poison(evaluator, run->results[i]))
      trace.poison = "a poison constant";
  }
  return trace;
}

Trace trace_run(Evaluator *evaluator, const Run *run) {
  Trace trace = trace_values(evaluator, run);
  Descriptions calls = memory_describe_calls(evaluator, run->memory, spell_value);
  LIST_EACH (call, calls)
    LIST_PUSH(evaluator->arena, trace.calls, call->text);
  add_handovers(evaluator, run, &trace.calls);
  if (!trace.ub)
    add_buffers(evaluator, run, false, &trace.memory);
  if (!trace.ub)
    add_bindings(evaluator->arena, &trace.memory, memory_describe_contents(evaluator, run->memory));
  return trace;
}

static void explain_memory(Evaluator *evaluator, const Refinement *refinement, Bindings *inputs) {
  TermList blocks = {0};
  LIST_EACH (input, refinement->inputs)
    if (input->block && !evaluate_holds(evaluator, term_or(input->poison, input->undef)))
      LIST_PUSH(evaluator->arena, blocks, input->block);
  add_bindings(evaluator->arena, inputs,
               world_describe_inputs(evaluator, refinement->world, blocks));
}

static void explain_inputs(Evaluator *evaluator, const Refinement *refinement, Bindings *inputs) {
  Arena *arena = evaluator->arena;
  const Encoding *encoding = &refinement->encoding;
  const Function *source = refinement->source.function;
  const char **names = function_value_names(arena, source);
  const Lanes *argument = refinement->source_arguments;
  Step step = step_of(&refinement->source);
  LIST_EACH (parameter, *function_parameters(source)) {
    Lanes value =
        is_tensor_like(&step, argument->type) ? shown_tensor(&step, *argument, true) : *argument;
    LIST_PUSH(arena, *inputs,
              (Binding){arena_format(arena, "%%%s", names[*parameter]),
                        spell_value(evaluator, &refinement->source, value)});
    argument++;
  }
  add_buffers(evaluator, &refinement->source, true, inputs);
  LIST_EACH (constant, encoding->unknown_constants) {
    const Variable *variable = (*constant)->variable;
    const Type *type = variable->sampling == SAMPLE_FLOAT
                           ? type_float((FloatFormat)variable->sample_parameter)
                           : NULL;
    LIST_PUSH(arena, *inputs,
              (Binding){arena_string(arena, variable->name),
                        spell_bits(arena, type, evaluate(evaluator, *constant))});
  }
  if (encoding->uses_vscale)
    LIST_PUSH(arena, *inputs, (Binding){"vscale", arena_format(arena, "%u", encoding->vscale)});
}

static bool same_results(const Trace *a, const Trace *b) {
  bool same = a->results.count == b->results.count;
  for (uint32_t i = 0; same && i < a->results.count; i++)
    same = strcmp(a->results.items[i], b->results.items[i]) == 0;
  return same;
}

void explain_counterexample(Arena *arena, const Refinement *refinement, const Assignment *model,
                            CheckResult *result) {
  Evaluator evaluator = {.arena = arena, .assignment = model};
  explain_inputs(&evaluator, refinement, &result->inputs);
  explain_memory(&evaluator, refinement, &result->inputs);
  result->source = trace_run(&evaluator, &refinement->source);
  result->target = trace_run(&evaluator, &refinement->target);
  if (evaluate_holds(&evaluator, refinement->target.ub))
    result->kind = FAULT_UB;
  else if (evaluate_holds(&evaluator, refinement->more_poisonous))
    result->kind = FAULT_POISON;
  else
    result->kind = evaluate_holds(&evaluator, refinement->other_memory) &&
                           (!evaluate_holds(&evaluator, refinement->other_value) ||
                            !evaluate_holds(&evaluator, term_and(refinement->source.returns,
                                                                 refinement->target.returns)))
                       ? FAULT_MEMORY
                       : FAULT_VALUE;
  if (result->kind == FAULT_MEMORY && evaluate_holds(&evaluator, refinement->source.returns) &&
      evaluate_holds(&evaluator, refinement->target.endless))
    result->reason = "the target never ends";
  else if (result->kind == FAULT_VALUE && same_results(&result->source, &result->target))
    result->reason = "the target's result may differ from one use to the next";
  else if (refinement->fails->mentions & VARIABLE_SOURCE_CHOICE)
    result->reason = "the source may behave in several ways, of which one is shown; none matches";
}
