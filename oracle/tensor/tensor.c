#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/scope.h"
#include "oracle/tensor/state.h"
#include "oracle/term/float.h"

enum { MOST_SIZE_BITS = 48, MOST_RUNS = 4096, SMALL_INTEGER_BITS = 3 };

Index tensor_position(Step *step, uint32_t rank) {
  if (rank > TENSOR_MOST_RANK)
    step_unsupported(step, "a rank of more than %d, which is the limit", TENSOR_MOST_RANK);
  Term *position = tensors_of(step)->position;
  for (uint32_t i = 0; i < rank; i++)
    if (!position[i])
      position[i] = placeholder_new(step, step_width(step, type_index()));
  return (Index){ARENA_COPY(step->arena, position, rank), rank, rank};
}

static Lanes lanes_of(Step *step, const Type *type, Index sizes, Lane element) {
  Lanes tensor = step_new_lanes(step, type);
  for (uint32_t i = 0; i < sizes.count; i++)
    tensor.lanes[i] = lane_of(sizes.items[i]);
  *tensor_element(tensor) = element;
  return tensor;
}

Lanes tensor_new(Step *step, const Type *element_type, Index sizes, Lane element) {
  int64_t *stated = ARENA_ARRAY(step->arena, int64_t, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++)
    stated[i] = term_is_constant(sizes.items[i]) ? bits_to_int(sizes.items[i]->value) : DYNAMIC;
  Type type = {.kind = TYPE_TENSOR, .count = sizes.count, .element = element_type, .sizes = stated};
  return lanes_of(step, type_intern(type), sizes, element);
}

Lanes scalar_lanes(Step *step, const Type *type, Lane lane) {
  return (Lanes){type, 1, ARENA_COPY(step->arena, &lane, 1)};
}

Index shaped_sizes(Step *step, Lanes shaped) {
  const Type *type = shaped.type;
  const Lane *lanes = shaped.lanes + (type->kind == TYPE_MEMREF ? MEMREF_SIZES : 0);
  Index sizes = index_new(step, (uint32_t)type->count);
  for (uint32_t i = 0; i < sizes.count; i++)
    sizes.items[i] = type->sizes[i] == DYNAMIC
                         ? step_require_defined(step, lanes[i], "a size that is not defined").bits
                         : index_constant(step, type->sizes[i]);
  return sizes;
}

uint32_t dynamic_size_bits(Step *step, const Type *type) {
  int64_t spare = (int64_t)step_width(step, type_index()) - 2, dynamic = 0;
  for (uint32_t i = 0; i < type->count; i++)
    if (type->sizes[i] == DYNAMIC)
      dynamic++;
    else if (type->sizes[i] > 1)
      spare -= 64 - __builtin_clzll((uint64_t)type->sizes[i] - 1);
  if (spare < dynamic)
    step_unsupported(step, "a shape whose elements an index may be too narrow to count");
  uint32_t bits = dynamic ? (uint32_t)MIN(spare / dynamic, MOST_SIZE_BITS) : 0;
  TensorPlan *plan = tensor_plan(step);
  if (bits && (!plan->size_bits || bits < plan->size_bits))
    plan->size_bits = bits;
  return bits;
}

// Where execution gets here, on the first trip of each loop that is being summed up.
static Term first_reach(Step *step) {
  const Tensors *tensors = tensors_of(step);
  if (!tensors->in_range)
    return step->reach;
  Substitution at_first = {step};
  LIST_EACH (placeholder, tensors->open)
    substitution_set(&at_first, *placeholder, term_like(*placeholder, 0));
  return term_and(step->reach, substitute(&at_first, tensors->in_range));
}

Index sizes_from_operands(Step *step, const Type *type, const Lanes *operands) {
  Index sizes = index_new(step, (uint32_t)type->count);
  for (uint32_t i = 0; i < sizes.count; i++) {
    if (type->sizes[i] != DYNAMIC) {
      sizes.items[i] = index_constant(step, type->sizes[i]);
      continue;
    }
    Term size = step_require_defined(step, operands++->lanes[0], "a size that is not defined").bits;
    step_ub_if(step, term_negative(size), "a negative size");
    // A size that is an argument is as modest as those of the tensors that are arguments.
    if (size->op == TERM_VARIABLE && size->mentions == VARIABLE_INPUT &&
        step->run->side == VARIABLE_SOURCE_CHOICE && !term_is_open(first_reach(step)))
      step_assume(step, term_implies(first_reach(step),
                                     term_slt(size, term_like(size, INT64_C(1) << dynamic_size_bits(
                                                                        step, type)))));
    sizes.items[i] = size;
  }
  return sizes;
}

static bool pure_may_be_undefined(Step *step) {
  return !term_is_false(
      step_strict_reading(step, "whether a Pure operation on shapes may be undefined"));
}

Index index_of_operands(Step *step, uint32_t first, uint32_t count) {
  bool is_pure = !(step->instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY));
  Index at = index_new(step, count);
  for (uint32_t i = 0; i < count; i++) {
    Lane index = step->operands[first + i].lanes[0];
    if (is_pure && !term_is_false(index.poison) && !pure_may_be_undefined(step))
      index = lane_of(index.bits);
    at.items[i] =
        index_tidy(step_require_defined(step, index, "an index that is not defined").bits);
  }
  return at;
}

Lane tensor_at(Step *step, Lanes tensor, Index at) {
  Substitution substitution = substitution_of(step, tensor_position(step, at.count), at);
  return substitute_lane(&substitution, *tensor_element(tensor));
}

// A second write to the same place takes the place of the first.
static Term overwritten(Term condition, Term old) {
  return old->op == TERM_ITE && old->args[0] == condition ? old->args[2] : old;
}

Lanes tensor_where(Step *step, Lanes tensor, Term condition, Lane then) {
  tensor.lanes = ARENA_COPY(step->arena, tensor.lanes, tensor.count);
  Lane *element = tensor_element(tensor);
  *element = (Lane){term_ite(condition, then.bits, overwritten(condition, element->bits)),
                    term_ite(condition, then.poison, overwritten(condition, element->poison))};
  return tensor;
}

Lanes tensor_with(Step *step, Lanes tensor, Term when, Index at, Lane value) {
  Term here = index_equal(step, tensor_position(step, at.count), at);
  return tensor_where(step, tensor, term_and(when, here), value);
}

Lanes marks_new(Step *step, Lanes tensor) {
  // This is no use of the tensor, so a size that is poison does no harm.
  Step nowhere = step_where(step, term_bool(step->terms, false));
  return tensor_new(step, type_int(8), shaped_sizes(&nowhere, tensor),
                    lane_of(term_word(step->terms, 8, 0)));
}

Lanes marks_with(Step *step, Lanes marks, Term is_written) {
  return tensor_where(step, marks, is_written, lane_of(term_like(tensor_element(marks)->bits, 1)));
}

Term tensor_misfit(Step *step, Term condition, const char *reason) {
  if (term_is_false(condition) || !pure_may_be_undefined(step))
    return condition;
  step_ub_if(step, condition, reason);
  return term_bool(step->terms, false);
}

Term sizes_belie_type(Step *step, Index sizes, const Type *type) {
  Term belies = term_bool(step->terms, false);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (type->sizes[i] != DYNAMIC)
      belies = term_or(belies, term_ne(sizes.items[i], index_constant(step, type->sizes[i])));
  return belies;
}

void tensor_give(Step *step, uint32_t result, Index sizes, Lane element, Term poison) {
  const Type *type = step->results[result].type;
  poison = term_or(poison, tensor_misfit(step, sizes_belie_type(step, sizes, type),
                                         "other sizes than the result's type states"));
  element.poison = term_or(element.poison, poison);
  step->results[result] = lanes_of(step, type, sizes, element);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (type->sizes[i] != DYNAMIC)
      step->results[result].lanes[i] = lane_of(index_constant(step, type->sizes[i]));
}

Lane element_unspecified(Step *step, const Type *element_type, uint32_t rank) {
  Index sizes = index_new(step, rank);
  LIST_EACH (size, sizes)
    *size = index_constant(step, 1);
  IndexScope scope = scope_open(step, sizes);
  step->poison = term_bool(step->terms, false);
  Lane element = {step_unclear_poison(step, term_bool(step->terms, true),
                                      step_poison_lane(step, element_type).bits,
                                      "what an element holds before it is written")};
  element.poison = step->poison;
  scope_finish(step, &scope, &element, 1);
  Substitution substitution = substitution_of(step, scope.at, tensor_position(step, rank));
  return substitute_lane(&substitution, element);
}

// A counterexample that does not rest on the order of a sum needs floats whose sums are exact.
Lane element_unknown(Step *step, const Type *element_type, uint32_t rank, const char *name,
                     Term seed) {
  TermList arguments = tensor_position(step, rank);
  if (seed)
    LIST_PUSH(step->arena, arguments, seed);
  bool is_float = element_type->kind == TYPE_FLOAT;
  bool is_small =
      is_float && tensor_plan(step)->source_reorders && step->run->reading != READING_ANY;
  Variable bits = {.width = is_small ? SMALL_INTEGER_BITS : step_width(step, element_type),
                   .name = name,
                   .sampling = is_float && !is_small ? SAMPLE_FLOAT : SAMPLE_INTEGER,
                   .sample_parameter = element_type->format};
  Variable poison = {
      .width = 1, .name = arena_format(step->arena, "%s is poison", name), .sampling = SAMPLE_RARE};
  Term value = apply_unknown(step, bits, arguments);
  if (is_small)
    return lane_of(float_from_integer(element_type->format, value, true));
  return (Lane){value, apply_unknown(step, poison, arguments)};
}

static Term choose_run(Term position, uint32_t width, const int64_t *runs, uint32_t count) {
  if (count == 1)
    return term_int(position->store, width, runs[1]);
  const int64_t *later = runs + (size_t)2 * (count / 2);
  return term_ite(term_below(position, (uint64_t)*later),
                  choose_run(position, width, runs, count / 2),
                  choose_run(position, width, later, count - count / 2));
}

Lane element_of_runs(Step *step, const Type *element_type, Term position, const int64_t *runs,
                     uint32_t count) {
  uint32_t width = step_width(step, element_type);
  if (count <= MOST_RUNS)
    return lane_of(choose_run(position, width, runs, count));
  step_approximate(step, "a large constant is taken as an unknown function of the index");
  uint64_t hash = hash_bytes(runs, sizeof *runs * 2 * count, 0);
  Variable table = {.width = width,
                    .name = arena_format(step->arena, "constant %llx", (unsigned long long)hash)};
  return lane_of(apply_unknown(step, table, (TermList){&position, 1}));
}

const Lanes *run_enclosed(Step *step, Enclosing enclosing, const Lanes *arguments, uint32_t count) {
  Enclosing *outer = *enclosing_of(step);
  enclosing.instr = step->instr;
  *enclosing_of(step) = ARENA_COPY(step->arena, &enclosing, 1);
  uint32_t yielded;
  const Lanes *values = step_run_region(step, 0, term_bool(step->terms, true), arguments, &yielded);
  *enclosing_of(step) = outer;
  if (values && yielded != count)
    step_unsupported(step, "%s whose region yields other values", step->instr->op->name);
  return values;
}
