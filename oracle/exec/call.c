// Decides what kind of call an instruction is: to a function whose body is run, to a library
// function with a meaning, or to one that is unknown. The checked function is entered likewise.
#include "oracle/exec/activation.h"
#include "oracle/exec/execute.h"
#include "oracle/exec/promises.h"
#include "oracle/ir/libc.h"
#include "oracle/memory/memory.h"
#include "oracle/tensor/buffer.h"
#include "oracle/term/paths.h"

enum { DEEPEST_CALL = 16, MOST_CASES = 4 };

// Any bits will do for an argument that is undef.
static void check_returned(Step *step, Lanes argument, Lanes value) {
  argument = redraw_undef(step, argument);
  value = redraw_undef(step, value);
  for (uint32_t i = 0; i < value.count; i++) {
    Lane promised = lane_select(
        step_may_vary(step, argument.lanes[i]),
        step_poison_lane(step, type_of_lane(value.type, i, step->run->encoding->vscale)),
        argument.lanes[i]);
    step_ub_if(step, memory_lanes_differ(step, promised, value.lanes[i]),
               "the result is not the `returned` argument");
  }
}

void check_returned_parameters(Step *step, ValueId operand, Lanes value) {
  const ValueIds *parameters = function_parameters(step->function);
  for (uint32_t i = 0; i < parameters->count; i++) {
    const Slot *slot = step->run->scope[parameters->items[i]];
    if (!(attributes_of_parameter(&step->function->attributes, i)->flags & VALUE_RETURNED) ||
        parameters->items[i] == operand || slot->value.type != value.type)
      continue;
    step->run->drawn_twice |= slot->taint | step->run->taint;
    check_returned(step, slot->value, value);
  }
}

static void check_returned_operands(Step *step) {
  for (uint32_t i = 0; step->instr->results.count && i < step->instr->operands.count; i++)
    if (attributes_of_parameter(step->instr->attributes, i)->flags & VALUE_RETURNED &&
        step->operands[i].type == step->results[0].type && !term_is_false(step->reach)) {
      step->run->drawn_twice |= step->run->taint;
      check_returned(step, step->operands[i], step->results[0]);
    }
}

void apply_within_promises(Step *step, void (*apply)(Step *step)) {
  const Instr *instr = step->instr;
  if (!promises_about_effects(instr->attributes)) {
    apply(step);
    return;
  }
  Lanes *operands = ARENA_COPY(step->arena, step->operands, instr->operands.count);
  memory_enter(step, (Entry){instr->attributes, NULL, operands, instr->operands.count});
  step->operands = operands;
  apply(step);
  check_returned_operands(step);
  memory_leave(step, step->results, instr->results.count);
}

static void give_poison(Step *step, Lanes *results, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    results[i] = step_constant(step, constant_poison(step->arena, results[i].type));
}

// Within its frame. Narrows the step to where the function returns.
static void run_body(Step *step, const Function *function, const Lanes *arguments,
                     const Taint *taints, Lanes *results) {
  Run *run = step->run;
  uint32_t count = function_parameters(function)->count;
  if (++run->depth > DEEPEST_CALL)
    step_past_limit(step, "calls nested more than %d deep", DEEPEST_CALL);
  Slot *slots = ARENA_ARRAY(step->arena, Slot, count);
  for (uint32_t i = 0; i < count; i++)
    slots[i] = (Slot){arguments[i], taints[i]};
  Edge end = activate(step, function, 0, (Edge){step->reach, memory_save(step), slots}, &count);
  run->depth--;
  run->taint = 0;
  step->reach = end.guard;
  memory_resume(step, end.state);
  for (uint32_t i = 0; i < function->results.count; i++) {
    const Type *type = function->results.items[i];
    results[i] = end.arguments ? end.arguments[i].value
                               : step_constant(step, constant_poison(step->arena, type));
    run->taint |= end.arguments ? end.arguments[i].taint : 0;
  }
}

static void apply_to_arguments(Step *step, const CallAttributes *attributes, Lanes *arguments,
                               Taint *taints, uint32_t count) {
  Taint all = 0;
  for (uint32_t i = 0; i < count; i++) {
    step->run->taint = taints[i];
    arguments[i] =
        step_apply_attributes(step, attributes_of_parameter(attributes, i), arguments[i]);
    all |= taints[i] = step->run->taint;
  }
  step->run->taint = all;
}

// The attributes of a call and of its callee hold together. So if the one that was applied first
// forbids poison, it also forbids the poison that the other makes.
static void join_attributes(Step *step, const ValueAttributes *first, const ValueAttributes *second,
                            Lanes value) {
  bool makes_poison =
      second->flags & VALUE_NONNULL || second->align || second->range_count || second->nofpclass;
  if (!(first->flags & VALUE_NOUNDEF || first->dereferenceable) || !makes_poison)
    return;
  Taint taint = step->run->taint;
  step_apply_attributes(step, &(ValueAttributes){VALUE_NOUNDEF},
                        step_apply_attributes(step, second, value));
  step->run->taint = taint;
}

static void require_body(Step *step, const Function *function) {
  if (function->unsupported)
    step_unsupported(step, "%s", function->unsupported);
  if (function_is_declaration(function))
    step_unsupported(step, "@%s has no body", function->name);
}

static void run_callee(Step *step, const Function *function, const Lanes *arguments,
                       const Taint *taints) {
  uint32_t scope = buffer_scope_begin(step);
  run_body(step, function, arguments, taints, step->results);
  buffer_scope_end(step, scope);
}

void step_run_function(Step *step, const Function *function, const Lanes *arguments) {
  require_body(step, function);
  uint32_t count = function_parameters(function)->count;
  Taint *taints = ARENA_ARRAY(step->arena, Taint, count + 1);
  for (uint32_t i = 0; i < count; i++)
    taints[i] = step->run->taint;
  run_callee(step, function, arguments, taints);
}

void run_execute(Run *run, const Lanes *given) {
  Terms *terms = run->encoding->terms;
  const Function *function = run->function;
  const CallAttributes *attributes = &function->attributes;
  run->ub = run->past_bound = run->endless = term_bool(terms, false);
  Step step = run_step(run, term_bool(terms, true));
  require_body(&step, function);
  uint32_t count = function_parameters(function)->count;
  Lanes *arguments = ARENA_COPY(step.arena, given, count);
  Taint *taints = ARENA_ARRAY(step.arena, Taint, count + 1);
  for (uint32_t i = 0; i < count; i++)
    taints[i] = run->may_be_undef & taint_of_parameter(i);
  run->operand_taints = taints;
  apply_to_arguments(&step, attributes, arguments, taints, count);
  memory_enter(&step, (Entry){attributes, function, arguments, count});
  run->results = ARENA_ARRAY(step.arena, Lanes, function->results.count);
  run_body(&step, function, arguments, taints, run->results);
  run->handed_on |= run->taint;
  memory_leave(&step, run->results, function->results.count);
  run->returns = step_live(&step);
  memory_return(&step);
  uint32_t vscale = run->encoding->vscale;
  bool strays = vscale < attributes->vscale_min ||
                (attributes->vscale_max && vscale > attributes->vscale_max);
  step.reach = term_bool(terms, true);
  step_ub_if(&step, term_bool(terms, run->encoding->uses_vscale && strays),
             "vscale is outside its vscale_range");
}

// `known` is NULL, or the function that an indirect call is known to reach.
static Callee find_callee(Step *step, bool catches, const Function *known) {
  const Instr *instr = step->instr;
  Callee callee = {instr->symbol, .count = instr->operands.count,
                   .arguments = ARENA_COPY(step->arena, step->operands, instr->operands.count),
                   .result_count = instr->results.count - catches};
  const Function *named =
      instr->symbol ? module_function(step->function->module, instr->symbol) : NULL;
  if (named && named->symbol.linkage == LINKAGE_EXTERN_WEAK)
    memory_callee(step, memory_symbol(step, named->name, type_pointer(0)));
  if (!instr->symbol) {
    Lanes *pointer = &callee.arguments[callee.count - 1];
    Lane defined = step_require_defined(step, pointer->lanes[0], "a call through poison or undef");
    pointer->lanes = ARENA_COPY(step->arena, &defined, 1);
    callee.name = known ? known->name : memory_callee(step, defined);
    callee.count -= callee.name != NULL;
  }
  callee.function = callee.name ? module_function(step->function->module, callee.name) : NULL;
  if (callee.name && !callee.function)
    step_unsupported(step, "a call of @%s, which is not declared", callee.name);
  return callee;
}

static bool fits_callee(const Step *step, const Callee *callee) {
  const Function *function = callee->function;
  const ValueIds *parameters = function_parameters(function);
  bool fits = (callee->count == parameters->count ||
               (function->variadic && callee->count > parameters->count)) &&
              callee->result_count == function->results.count;
  for (uint32_t i = 0; fits && i < parameters->count; i++)
    fits = callee->arguments[i].type == value_type(function, parameters->items[i]);
  for (uint32_t i = 0; fits && i < callee->result_count; i++)
    fits = step->results[i].type == function->results.items[i];
  return fits;
}

static void check_prototype(Step *step, const Callee *callee) {
  const Function *function = callee->function;
  if (!fits_callee(step, callee))
    step_unsupported(step, "a call of @%s with other types than it declares", function->name);
  uint32_t convention = step->instr->attributes ? step->instr->attributes->convention : 0;
  step_ub_if(step, term_bool(step->terms, convention != function->attributes.convention),
             "the call and its callee have different calling conventions");
}

static bool runs_body(Step *step, const Function *function) {
  const Encoding *encoding = step->run->encoding;
  if (!function || function->unsupported || function_is_declaration(function) ||
      function->variadic || linkage_is_interposable(function->symbol.linkage))
    return false;
  if (!encoding->source || encoding->mode == MODE_CONCRETE)
    return true;
  return !(encoding->opaque && map_get_name(encoding->opaque, function->name)) &&
         !memory_is_running(step, function);
}

static void call_body(Step *step, Callee *callee, Taint *taints) {
  const Function *function = callee->function;
  if (memory_is_running(step, function))
    step_ub_if(step, term_bool(step->terms, callee->promises->flags & CALL_NORECURSE),
               "a norecurse function recurs");
  if (callee->is_known)
    memory_doubt(step, "a library function is defined in the module");
  memory_enter(step, (Entry){callee->promises, function, callee->arguments, callee->count});
  run_callee(step, function, callee->arguments, taints);
  check_returned_operands(step);
  memory_leave(step, step->results, callee->result_count);
}

// Returns whether the callee has a meaning here.
static bool call_declared(Step *step, Callee *callee) {
  const Function *function = callee->function;
  LibraryMeaning meaning =
      function && function_is_declaration(function) ? library_meaning(step, callee) : NULL;
  if (function && memory_is_running(step, function))
    step_ub_if(step, term_bool(step->terms, callee->promises->flags & CALL_NORECURSE),
               "a norecurse function recurs");
  if (!meaning) {
    if (function && !function_is_declaration(function) &&
        !linkage_is_interposable(function->symbol.linkage))
      map_put_name(step->arena, &step->run->encoding->unrun, function->name, function);
    if (callee->is_known && function_is_declaration(function))
      require_strings(step, callee->name, callee->arguments, callee->count);
    memory_call_unknown(step, callee);
    return false;
  }
  Taint seen = 0;
  for (uint32_t i = 0; i < callee->count; i++) {
    step->run->drawn_twice |= seen & step->run->operand_taints[i];
    seen |= step->run->operand_taints[i];
  }
  memory_enter(step,
               (Entry){promises_of_site(step, function), NULL, callee->arguments, callee->count});
  meaning(step, callee);
  check_returned_operands(step);
  memory_leave(step, step->results, callee->result_count);
  return true;
}

static void make_call(Step *step, const Function *known) {
  static const CallAttributes nothing;
  bool catches = step->instr->op->traits & TRAIT_CATCHES;
  Callee callee = find_callee(step, catches, known);
  const Function *function = callee.function;
  bool is_read = function && !function->unsupported;
  if (is_read)
    check_prototype(step, &callee);
  bool runs = runs_body(step, function);
  callee.promises = runs ? promises_of_site(step, function) : promises_of_call(step, function);
  callee.is_known = function && is_known_callee(function->module, callee.name) &&
                    (callee.promises->flags & (CALL_NOBUILTIN | CALL_BUILTIN)) != CALL_NOBUILTIN;
  Taint *taints =
      ARENA_COPY(step->arena, step->run->operand_taints, step->instr->operands.count + 1);
  if (is_read)
    apply_to_arguments(step, &function->attributes, callee.arguments, taints, callee.count);
  const CallAttributes *site = is_read ? step->instr->attributes : NULL;
  for (uint32_t i = 0; site && i < callee.count; i++)
    join_attributes(step, attributes_of_parameter(site, i),
                    attributes_of_parameter(&function->attributes, i), callee.arguments[i]);
  give_poison(step, step->results, callee.result_count);
  if (catches)
    memory_enter(step, (Entry){&nothing, .catches = true});
  if (runs) {
    call_body(step, &callee, taints);
  } else {
    bool has_meaning = call_declared(step, &callee);
    if (is_read && callee.result_count)
      step->results[0] = apply_callee_result(step, &callee, has_meaning, step->results[0]);
  }
  if (site && callee.result_count)
    join_attributes(step, &function->attributes.result, &site->result, step->results[0]);
  if (!catches)
    return;
  // The result's attributes hold only where the callee returns.
  if (step->instr->attributes && callee.result_count)
    step->results[0] =
        step_apply_attributes(step, &step->instr->attributes->result, step->results[0]);
  step->results[callee.result_count].lanes[0] = lane_of(memory_leave(step, NULL, 0));
}

static bool can_call(const Step *step, const Function *function) {
  const Instr *instr = step->instr;
  Callee callee = {.function = function,
                   .arguments = (Lanes *)step->operands,
                   .count = instr->operands.count - 1,
                   .result_count = instr->results.count - !!(instr->op->traits & TRAIT_CATCHES)};
  return function && !function->unsupported && !function->variadic && !instr->type &&
         fits_callee(step, &callee);
}

// Makes the call on one part of the step, and adds how that ends to `end`.
static void call_in_case(Step *step, Term when, const Function *known, const Edge *start,
                         Edge *end) {
  Step there = step_where(step, when);
  uint32_t count = step->instr->results.count;
  if (term_is_false(there.reach))
    return;
  there.results = ARENA_ARRAY(step->arena, Lanes, count);
  for (uint32_t i = 0; i < count; i++)
    there.results[i] = step_constant(step, constant_poison(step->arena, step->results[i].type));
  memory_resume(&there, start->state);
  step->run->taint = start->arguments->taint;
  make_call(&there, known);
  for (uint32_t i = 0; i < count; i++)
    step->results[i] = end->state ? lanes_select(step, when, there.results[i], step->results[i])
                                  : there.results[i];
  end->state =
      memory_select(step, when, memory_save(&there), end->state ? end->state : start->state);
  end->guard = path_canonical(term_or(end->guard, there.reach));
  end->arguments->taint |= step->run->taint;
}

// An indirect call is a call of each function that it may reach by name, where it does.
void step_call(Step *step) {
  CalleeNames names = step->instr->symbol ? (CalleeNames){0} : memory_likely_callees(step);
  LIST(const Function *) cases = {0};
  LIST_EACH (name, names)
    if (cases.count < MOST_CASES && can_call(step, module_function(step->function->module, *name)))
      LIST_PUSH(step->arena, cases, module_function(step->function->module, *name));
  if (!cases.count) {
    make_call(step, NULL);
    return;
  }
  Lane pointer =
      step_require_defined(step, step->operands[step->instr->operands.count - 1].lanes[0],
                           "a call through poison or undef");
  Edge start = {step->reach, memory_save(step), &(Slot){.taint = step->run->taint}};
  Edge end = {term_bool(step->terms, false), .arguments = ARENA_NEW(step->arena, Slot)};
  Term rest = term_bool(step->terms, true);
  LIST_EACH (function, cases) {
    Term when = term_and(rest, memory_is_function(step, pointer, (*function)->name));
    call_in_case(step, when, *function, &start, &end);
    rest = term_and_not(rest, when);
  }
  call_in_case(step, rest, NULL, &start, &end);
  step->reach = end.guard;
  step->run->taint = end.arguments->taint;
  memory_resume(step, end.state);
}
