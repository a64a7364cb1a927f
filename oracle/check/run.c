// Running a function on given arguments (check.h).
#include "oracle/check/explain.h"
#include "oracle/check/index_width.h"
#include "oracle/check/literals.h"
#include "oracle/check/shapes.h"
#include "oracle/check/spelling.h"
#include "oracle/exec/execute.h"
#include "oracle/tensor/boundary.h"

enum { MOST_TRIPS = 100000, LARGEST_VSCALE = 16 };

typedef struct {
  Run run;
  const Constant **arguments;
  const TensorLiteral **tensors; // in the place of some
} Call;

static void execute(void *context) {
  Call *call = context;
  Step step = run_step(&call->run, term_bool(call->run.encoding->terms, true));
  memory_begin(world_new(call->run.encoding, call->run.function, NULL), &call->run);
  uint32_t count = function_parameters(call->run.function)->count;
  Lanes *arguments = ARENA_ARRAY(step.arena, Lanes, count);
  boundary_begin(&step);
  for (uint32_t i = 0; i < count; i++) {
    arguments[i] = call->tensors[i] ? tensor_of_literal(&step, call->tensors[i])
                                    : step_constant(&step, call->arguments[i]);
    if (call->tensors[i])
      arguments[i] = boundary_argument(&step, i, &arguments[i]);
  }
  run_execute(&call->run, arguments);
  memory_list_contents(call->run.memory);
}

// The lengths of scalable arguments set vscale. Returns NULL, or what is wrong with one.
static const char *parse_arguments(Arena *arena, Call *call, const char *const *texts) {
  const Function *function = call->run.function;
  const ValueIds *parameters = function_parameters(function);
  uint32_t most_parsed = 0;
  for (uint32_t vscale = MAX(1, function->attributes.vscale_min);
       vscale <= MAX(LARGEST_VSCALE, function->attributes.vscale_min); vscale++) {
    uint32_t i = 0;
    for (; i < parameters->count; i++) {
      const Type *type = value_type(function, parameters->items[i]);
      if (type_is_shaped(type))
        call->tensors[i] = parse_tensor(arena, texts[i], type);
      else
        call->arguments[i] = parse_value(arena, texts[i], type, vscale);
      if (!call->arguments[i] && !call->tensors[i])
        break;
    }
    call->run.encoding->vscale = vscale;
    if (i == parameters->count)
      return NULL;
    most_parsed = MAX(most_parsed, i);
  }
  const char *name = function_value_names(arena, function)[parameters->items[most_parsed]];
  return arena_format(arena, "'%s' is not a value of the type of %%%s", texts[most_parsed], name);
}

static bool depends_on_choice(const Run *run) {
  uint32_t mentions = run->ub->mentions;
  for (uint32_t i = 0; i < run->function->results.count; i++)
    // The placeholders of a tensor count as inputs.
    mentions |= lanes_mentions(run->results[i]) &
                (run->results[i].type->kind == TYPE_TENSOR ? VARIABLE_SOURCE_CHOICE : UINT32_MAX);
  return mentions & (VARIABLE_SOURCE_CHOICE | VARIABLE_INPUT);
}

RunResult run_function(Arena *arena, const Function *function, const char *const *arguments,
                       uint32_t count, const CheckOptions *options) {
  if (function->unsupported)
    return (RunResult){.status = RUN_UNSUPPORTED, .reason = function->unsupported};
  uint32_t expected = function_parameters(function)->count;
  if (count != expected)
    return (RunResult){.status = RUN_BAD_ARGUMENTS,
                       .reason =
                           arena_format(arena, "@%s takes %u argument%s, not %u", function->name,
                                        expected, expected == 1 ? "" : "s", count)};
  uint32_t index_width =
      options->index_width ? options->index_width : function->module->index_width;
  Encoding encoding = {.terms = terms_new(arena),
                       .index_width = index_width ? index_width : USUAL_INDEX_WIDTH,
                       .loop_bound = options->loop_bound ? options->loop_bound : 64,
                       .certain_trips = MOST_TRIPS};
  Call call = {.run = {.encoding = &encoding,
                       .function = function,
                       .side = VARIABLE_SOURCE_CHOICE,
                       .reading = READING_STRICT},
               .arguments = ARENA_ARRAY(arena, const Constant *, count),
               .tensors = ARENA_ARRAY(arena, const TensorLiteral *, count)};
  TensorPlan plan = {.has_buffers = is_for_buffers(function), .is_replay = true};
  tensors_follow(&encoding, &plan);
  const char *reason = parse_arguments(arena, &call, arguments);
  if (reason)
    return (RunResult){.status = RUN_BAD_ARGUMENTS, .reason = reason};
  reason = encoding_attempt(&encoding, execute, &call);
  if (reason)
    return (RunResult){.status = RUN_UNSUPPORTED, .reason = reason};
  Evaluator evaluator = {.arena = arena, .assignment = assignment_new(arena)};
  Trace trace = trace_run(&evaluator, &call.run);
  if (!trace.ub && evaluate_holds(&evaluator, call.run.past_bound))
    return (RunResult){
        .status = RUN_UNSUPPORTED,
        .reason = arena_format(arena, "it goes past the limit, which is %s", call.run.bound)};
  return (RunResult){.trace = trace,
                     .chose = depends_on_choice(&call.run) || encoding.approximation};
}
