#include "oracle/check/inputs.h"

#include "oracle/dialects/dialects.h"
#include "oracle/memory/memory.h"
#include "oracle/support/limits.h"
#include "oracle/tensor/boundary.h"
#include "oracle/tensor/descriptor.h"

typedef LIST(const Type *) Types;

static void add_lane_types(Arena *arena, Types *lanes, const Type *type) {
  for (uint64_t i = 0; i < MIN(type_lane_count(type, 1), LIMIT_LANES); i++)
    LIST_PUSH(arena, *lanes, type_of_lane(type, i, 1));
}

// The lanes of the parameters, then NULL, then the lanes of the results.
// Tensors and buffers are left out, if there is a `step` to say which those are.
static Types signature_lanes(Arena *arena, const Function *function, const Step *step) {
  Types lanes = {0};
  LIST_EACH (parameter, *function_parameters(function))
    if (!step || !is_tensor_like(step, value_type(function, *parameter)))
      add_lane_types(arena, &lanes, value_type(function, *parameter));
  LIST_PUSH(arena, lanes, NULL);
  LIST_EACH (result, function->results)
    if (!step || !is_tensor_like(step, *result))
      add_lane_types(arena, &lanes, *result);
  return lanes;
}

uint32_t implied_index_width(const Function *source, const Function *target) {
  uint32_t width =
      source->module->index_width ? source->module->index_width : target->module->index_width;
  if (width || source->dialect == target->dialect)
    return width;
  Arena arena = {0};
  Types from = signature_lanes(&arena, source, NULL);
  Types to = signature_lanes(&arena, target, NULL);
  for (uint32_t i = 0; i < from.count && from.count == to.count && !width; i++)
    if (from.items[i] && to.items[i] && from.items[i]->kind == TYPE_INDEX &&
        to.items[i]->kind == TYPE_INT)
      width = to.items[i]->width;
  arena_free(&arena);
  return width;
}

static bool is_integer(const Type *scalar) {
  return scalar->kind == TYPE_INT || scalar->kind == TYPE_INDEX;
}

static bool lanes_correspond(const Step *step, const Step *other, const Type *a, const Type *b) {
  if (!a || !b)
    return a == b;
  if ((is_integer(a) && is_integer(b)) || (a->kind == TYPE_POINTER && b->kind == TYPE_POINTER))
    return step_width(step, a) == step_width(other, b);
  return a->kind == b->kind && a->format == b->format;
}

// Structs may be named differently in the two modules.
static bool same_structure(const Type *a, const Type *b) {
  if (a == b || a->kind != b->kind || (a->kind != TYPE_STRUCT && a->kind != TYPE_ARRAY) ||
      a->count != b->count)
    return a == b;
  for (uint64_t i = 0; i < (a->kind == TYPE_STRUCT ? a->count : 1); i++)
    if (!same_structure(type_member(a, i), type_member(b, i)))
      return false;
  return true;
}

static bool same_llvm_signature(const Function *a, const Function *b) {
  const ValueIds *in_a = function_parameters(a);
  const ValueIds *in_b = function_parameters(b);
  bool same = in_a->count == in_b->count && a->results.count == b->results.count;
  for (uint32_t i = 0; same && i < in_a->count; i++)
    same = same_structure(value_type(a, in_a->items[i]), value_type(b, in_b->items[i]));
  return same && (!a->results.count || same_structure(a->results.items[0], b->results.items[0]));
}

void require_same_signature(Step *step, const Step *in_target) {
  const Function *source = step->function;
  const Function *target = in_target->function;
  require_same_shapes(step, target);
  Types from = signature_lanes(step->arena, source, step);
  Types to = signature_lanes(step->arena, target, step);
  bool same = from.count == to.count;
  for (uint32_t i = 0; same && i < from.count; i++)
    same = lanes_correspond(step, in_target, from.items[i], to.items[i]);
  if (same && source->module->language == LANGUAGE_LLVM &&
      target->module->language == LANGUAGE_LLVM)
    same = same_llvm_signature(source, target);
  if (!same)
    step_unsupported(step, "the source and the target have different signatures");
  if (allocator_says_more(&target->attributes, &source->attributes))
    step_unsupported(step, "the attributes of an allocator on the target only");
  if ((source->attributes.flags ^ target->attributes.flags) & CALL_NULL_IS_VALID)
    step_unsupported(step, "null_pointer_is_valid on one side only");
}

static bool is_noundef(const Function *function, uint32_t parameter) {
  return attributes_of_parameter(&function->attributes, parameter)->flags & VALUE_NOUNDEF;
}

Taint sources_of_undef(const Function *source) {
  Taint taint = 0;
  for (uint32_t i = 0; source->dialect == &llvm_dialect && i < function_parameters(source)->count;
       i++)
    taint |= is_noundef(source, i) ? 0 : taint_of_parameter(i);
  return source->dialect == &llvm_dialect ? taint | TAINT_MEMORY : 0;
}

static Term rare_flag(Terms *terms, bool possible, const char *name) {
  if (!possible)
    return term_bool(terms, false);
  return term_variable(
      terms, (Variable){.kind = VARIABLE_INPUT, .width = 1, .name = name, .sampling = SAMPLE_RARE});
}

static InputLane input_value(Step *step, const Type *scalar, uint32_t parameter) {
  const Function *source = step->function;
  if (scalar->kind == TYPE_POINTER) {
    uint64_t align = attributes_of_parameter(&source->attributes, parameter)->align;
    Lane pointer = memory_input_pointer(step, scalar, "input", align);
    return (InputLane){.bits = pointer.bits, .block = pointer.block};
  }
  Variable bits = {.kind = VARIABLE_INPUT,
                   .width = step_poison_lane(step, scalar).bits->width,
                   .name = "input",
                   .sampling = scalar->kind == TYPE_FLOAT ? SAMPLE_FLOAT : SAMPLE_INTEGER,
                   .sample_parameter = scalar->format};
  if (memref_is_index(source, function_parameters(source)->items[parameter])) {
    bits.sampling = SAMPLE_UP_TO;
    bits.sample_parameter = MEMREF_USUAL_INDEX;
  }
  return (InputLane){.bits = term_variable(step->terms, bits)};
}

static void make_memref_input(Refinement *refinement, Step *step, const Type *type) {
  Term never = term_bool(step->terms, false);
  Lanes memref = memref_input(step, type, "input");
  for (const Lane *lane = memref.lanes; lane < memref.lanes + memref.count; lane++)
    LIST_PUSH(step->arena, refinement->inputs, (InputLane){lane->bits, never, never, lane->block});
}

void make_inputs(Refinement *refinement) {
  Terms *terms = refinement->encoding.terms;
  const Function *source = refinement->source.function;
  Step step = run_step(&refinement->source, term_bool(terms, true));
  for (uint32_t i = 0; i < function_parameters(source)->count; i++) {
    const Type *type = value_type(source, function_parameters(source)->items[i]);
    if (is_tensor_like(&step, type))
      continue;
    if (type->kind == TYPE_MEMREF) {
      make_memref_input(refinement, &step, type);
      continue;
    }
    bool may_be_undef = !is_noundef(source, i) && refinement->undef_inputs & taint_of_parameter(i);
    for (uint32_t lane = 0, count = step_new_lanes(&step, type).count; lane < count; lane++) {
      InputLane input =
          input_value(&step, type_of_lane(type, lane, refinement->encoding.vscale), i);
      input.poison = rare_flag(terms, !is_noundef(source, i) && source->dialect != &spirv_dialect,
                               "is poison");
      input.undef = rare_flag(terms, may_be_undef, "is undef");
      LIST_PUSH(step.arena, refinement->inputs, input);
    }
  }
}

// Draws of one input have one name on both sides, which is how they are matched.
static Lane input_for(Run *run, const InputLane *input) {
  Lane lane = {.bits = input->bits, .poison = input->poison, .block = input->block};
  if (term_is_false(input->undef))
    return lane;
  Terms *terms = run->encoding->terms;
  Variable draw = input->block ? (Variable){.width = input->bits->width} : *input->bits->variable;
  draw.kind = run->side | VARIABLE_UNDEF;
  draw.name = arena_format(terms->arena, "draw of input %u", input->undef->variable->index);
  draw.fallback = input->bits;
  lane.bits = term_ite(input->undef, term_variable(terms, draw), input->bits);
  if (lane.block)
    lane.block = term_ite(input->undef, term_like(lane.block, 0), lane.block);
  return lane;
}

Lanes *arguments_for(const Refinement *refinement, Run *run) {
  Step step = run_step(run, term_bool(run->encoding->terms, true));
  const ValueIds *parameters = function_parameters(run->function);
  Lanes *arguments = ARENA_ARRAY(step.arena, Lanes, parameters->count);
  uint32_t next = 0;
  boundary_begin(&step);
  for (uint32_t i = 0; i < parameters->count; i++) {
    if (is_tensor_like(&step, value_type(run->function, parameters->items[i]))) {
      arguments[i] = boundary_argument(&step, i, NULL);
      continue;
    }
    arguments[i] = step_new_lanes(&step, value_type(run->function, parameters->items[i]));
    if (next + arguments[i].count > refinement->inputs.count)
      step_unsupported(&step, "the source and the target have different signatures");
    for (uint32_t lane = 0; lane < arguments[i].count; lane++)
      arguments[i].lanes[lane] = input_for(run, &refinement->inputs.items[next++]);
  }
  return arguments;
}
