// The structured operations, after LinalgStructuredOps.td: a box of iterations, a map from each to
// an element of each operand, and a body. The body is run once, at an iteration of placeholders.
#include "oracle/dialects/common/affine_map.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/linalg/tables.h"
#include "oracle/dialects/memref/access.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/buffer.h"
#include "oracle/tensor/fold.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/scope.h"

enum { ITERATORS, FIRST_MAP, USUAL_LENGTH = 16 };

typedef struct {
  uint32_t operand_count, first_output;
  Index sizes;      // of the box
  bool *is_reduced; // by dimension: no output's index has it
  Term poison;      // of every result
} Iteration;

static Index operand_index(Step *step, uint32_t operand, Index at) {
  return affine_indexes(step, instr_field(step->instr, FIRST_MAP + operand), at);
}

static Index operand_sizes(Step *step, uint32_t operand) {
  return type_is_shaped(step->operands[operand].type) ? shaped_sizes(step, step->operands[operand])
                                                      : (Index){0};
}

// -1 if the term is none of the box's own indexes.
static int dimension_of(Index at, Term term) {
  int dimension = (int)at.count - 1;
  while (dimension >= 0 && at.items[dimension] != term)
    dimension--;
  return dimension;
}

// Undefined behaviour on memrefs, and as tensor_misfit has it on tensors.
static Term misfit(Step *step, Term condition, const char *reason) {
  if (step->instr->results.count)
    return tensor_misfit(step, condition, reason);
  step_ub_if(step, condition, reason);
  return term_bool(step->terms, false);
}

// A dimension is as long as each operand that it indexes directly.
static void find_box(Step *step, Iteration *iteration) {
  Index at = tensor_position(step, (uint32_t)instr_field(step->instr, FIRST_MAP).items[0]);
  iteration->sizes = index_new(step, at.count);
  Term differs = term_bool(step->terms, false);
  for (uint32_t operand = 0; operand < iteration->operand_count; operand++) {
    Index index = operand_index(step, operand, at), sizes = operand_sizes(step, operand);
    if (index.count != sizes.count)
      step_unsupported(step, "%s on vectors", step->instr->op->name);
    for (uint32_t i = 0; i < index.count; i++) {
      int dimension = dimension_of(at, index.items[i]);
      Term *size = dimension < 0 ? NULL : &iteration->sizes.items[dimension];
      if (size && *size)
        differs = term_or(differs, term_ne(*size, sizes.items[i]));
      if (size && (!*size || term_is_constant(sizes.items[i])))
        *size = sizes.items[i];
    }
  }
  LIST_EACH (size, iteration->sizes)
    if (!*size)
      step_unsupported(step, "a dimension of linalg that indexes no operand directly");
  iteration->poison = misfit(step, differs, "operands of different sizes");
}

static void find_reductions(Step *step, Iteration *iteration) {
  Index at = tensor_position(step, iteration->sizes.count);
  uint32_t *uses = ARENA_ARRAY(step->arena, uint32_t, at.count);
  uint32_t outputs = iteration->operand_count - iteration->first_output;
  bool is_plain = true;
  for (uint32_t output = 0; output < outputs; output++) {
    Index index = operand_index(step, iteration->first_output + output, at);
    LIST_EACH (term, index) {
      int dimension = dimension_of(at, *term);
      is_plain &= dimension >= 0 ? uses[dimension]++ == output : term_is_constant(*term);
    }
  }
  Field is_parallel = instr_field(step->instr, ITERATORS);
  iteration->is_reduced = ARENA_ARRAY(step->arena, bool, at.count);
  for (uint32_t i = 0; i < at.count; i++) {
    iteration->is_reduced[i] = !uses[i];
    is_plain &= !uses[i] || uses[i] == outputs;
    if (!uses[i] && i < is_parallel.count && is_parallel.items[i] &&
        iteration->sizes.items[i] != term_like(at.items[i], 1))
      step_unsupported(step, "a parallel dimension of linalg that indexes no output");
  }
  if (!is_plain)
    step_unsupported(step,
                     "outputs of linalg that are not indexed by the same dimensions, each once");
}

static const Block *body_of(const Step *step) {
  return &step->function->blocks.items[step->instr->regions.items[0]];
}

static const Lanes *run_body(Step *step, const Iteration *iteration, Index at,
                             const Lanes *elements) {
  return run_enclosed(step, (Enclosing){.counters = at}, elements,
                      iteration->operand_count - iteration->first_output);
}

// With the memory model, iterations are made one by one.
static const Lanes *run_iteration(Step *step, const Nest *nest, Index at, const Lanes *carried) {
  const Iteration *iteration = nest->context;
  Lanes *elements = ARENA_COPY(step->arena, step->operands, iteration->operand_count);
  for (uint32_t i = 0; i < iteration->operand_count; i++)
    if (type_is_shaped(elements[i].type))
      elements[i] = shaped_load(step, elements[i], operand_index(step, i, at));
  const Lanes *yielded = run_body(step, iteration, at, elements);
  for (uint32_t i = iteration->first_output; yielded && i < iteration->operand_count; i++)
    memref_store(step, step->operands[i], operand_index(step, i, at),
                 yielded[i - iteration->first_output]);
  return yielded ? carried : NULL;
}

static void iterate_in_memory(Step *step, const Iteration *iteration) {
  for (uint32_t output = iteration->first_output; output < iteration->operand_count; output++)
    for (uint32_t i = 0; i < output; i++)
      if (step->operands[i].type->kind == TYPE_MEMREF)
        memref_doubt_overlap(step, step->operands[i], step->operands[output]);
  Nest nest = nest_over(step, iteration->sizes);
  nest.body = run_iteration;
  nest.context = iteration;
  run_nest(step, &nest, NULL);
}

static bool is_used(const Step *step, uint32_t operand) {
  const ValueIds *parameters = &body_of(step)->parameters;
  LIST_EACH (block, step->function->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_EACH (value, (*instr)->operands)
        if (operand < parameters->count && *value == parameters->items[operand])
          return true;
  return false;
}

// How many iterations meet in one element, as a guess where sizes are not known.
static uint64_t reduction_length(const Iteration *iteration) {
  uint64_t length = 1;
  for (uint32_t i = 0; i < iteration->sizes.count; i++) {
    Term size = iteration->sizes.items[i];
    if (iteration->is_reduced[i])
      length =
          MIN(length * (term_is_constant(size) ? MIN(size->value.word, UINT32_MAX) : USUAL_LENGTH),
              UINT32_MAX);
  }
  return length;
}

// The order of iterations is not given, so none may touch an element that another writes. Yet
// bufferization lets an empty tensor do so, which at worst spoils the output. Returns where it
// does.
static Term forbid_overlap(Step *step, const Iteration *iteration, Index at) {
  Term overlap = term_bool(step->terms, false);
  for (uint32_t output = iteration->first_output; output < iteration->operand_count; output++)
    for (uint32_t i = 0; i < output; i++) {
      bool is_input = i < iteration->first_output;
      if (step->operands[i].type->kind != TYPE_MEMREF || (is_input && !is_used(step, i)))
        continue;
      Index own = operand_index(step, output, at);
      overlap = term_or(overlap,
                        buffer_overlap(step, step->operands[i], operand_index(step, i, at),
                                       step->operands[output],
                                       is_input && reduction_length(iteration) == 1 ? &own : NULL));
    }
  if (term_is_false(overlap) ||
      term_is_false(step_strict_reading(step, "whether the operands of linalg may overlap")))
    return overlap;
  step_ub_if(step, overlap, "operands that overlap");
  return term_bool(step->terms, false);
}

static uint64_t output_traffic(Step *step, const Iteration *iteration) {
  uint64_t traffic = 0;
  for (uint32_t i = iteration->first_output; i < iteration->operand_count; i++)
    traffic += buffer_traffic(step, step->operands[i]);
  return traffic;
}

// Gives each operand's element at the iteration, and returns where one of them has none.
static Term gather(Step *step, const Iteration *iteration, const Lanes *tensors, Index at,
                   Lanes *elements) {
  Term outside = term_bool(step->terms, false);
  for (uint32_t i = 0; i < iteration->operand_count; i++) {
    elements[i] = tensors[i];
    if (tensors[i].type->kind != TYPE_TENSOR)
      continue;
    Index index = operand_index(step, i, at), sizes = operand_sizes(step, i);
    for (uint32_t k = 0; k < index.count; k++)
      if (dimension_of(at, index.items[k]) < 0)
        outside = term_or(outside, term_ule(sizes.items[k], index.items[k]));
    elements[i] = scalar_lanes(step, tensors[i].type->element, tensor_at(step, tensors[i], index));
  }
  return misfit(step, outside, "an index out of bounds");
}

// `next` gives the outputs after one iteration, from `before`. The last dimension is the innermost.
static Lane *reduce(Step *step, const Iteration *iteration, Index at, const Lane *before,
                    Lane *next, const Lane *initial) {
  uint32_t count = iteration->operand_count - iteration->first_output, outermost = 0;
  while (!iteration->is_reduced[outermost])
    outermost++;
  for (uint32_t i = at.count; i-- > outermost;)
    if (iteration->is_reduced[i])
      next = fold_run(step, &(Fold){at.items[i], iteration->sizes.items[i], count, before, next},
                      i == outermost ? initial : before);
  return next;
}

static void write_output(Step *step, const Iteration *iteration, uint32_t operand, Lanes tensor,
                         Index at, Lane element) {
  Index index = operand_index(step, operand, at), position = tensor_position(step, index.count);
  Substitution substitution = {step};
  Term covers = term_bool(step->terms, true);
  for (uint32_t i = 0; i < index.count; i++)
    if (term_is_constant(index.items[i]))
      covers = term_and(covers, term_eq(position.items[i], index.items[i]));
    else
      substitution_set(&substitution, index.items[i], position.items[i]);
  tensor = tensor_where(step, tensor, covers, substitute_lane(&substitution, element));
  if (!step->instr->results.count) {
    buffer_write(step, step->operands[operand], tensor);
    return;
  }
  uint32_t result = operand - iteration->first_output;
  tensor_give(step, result, operand_sizes(step, operand), *tensor_element(tensor),
              iteration->poison);
  backing_update(step, step->operands[operand], step->results[result]);
}

static void iterate_at_once(Step *step, const Iteration *iteration) {
  uint32_t first = iteration->first_output, count = iteration->operand_count - first;
  Lanes *tensors = ARENA_COPY(step->arena, step->operands, iteration->operand_count);
  for (uint32_t i = 0; i < iteration->operand_count; i++)
    if (tensors[i].type->kind == TYPE_MEMREF)
      tensors[i] = buffer_read(step, tensors[i]);
  bool reduces = memchr(iteration->is_reduced, true, iteration->sizes.count);
  uint64_t traffic = output_traffic(step, iteration);
  IndexScope scope = scope_open(step, iteration->sizes);
  Lanes *elements = ARENA_ARRAY(step->arena, Lanes, iteration->operand_count);
  Term outside = gather(step, iteration, tensors, scope.at, elements);
  if (!step->instr->results.count)
    outside = term_or(outside, forbid_overlap(step, iteration, scope.at));
  Lane *initial = ARENA_ARRAY(step->arena, Lane, count),
       *before = ARENA_ARRAY(step->arena, Lane, count);
  for (uint32_t i = 0; i < count; i++) {
    initial[i] = elements[first + i].lanes[0];
    // Passes take an output that the body ignores never to be read, even by a reduction of nothing.
    if (reduces && step->instr->results.count && !is_used(step, first + i))
      initial[i].poison =
          term_or(initial[i].poison,
                  step_strict_reading(step, "an output that the body of linalg ignores"));
    before[i] = reduces ? accumulator_new(step, initial[i].bits->width, 0) : initial[i];
    elements[first + i].lanes[0] = before[i];
  }
  const Lanes *yielded = run_body(step, iteration, scope.at, elements);
  Lane *next = ARENA_COPY(step->arena, before, count);
  for (uint32_t i = 0; yielded && i < count; i++) {
    next[i] = yielded[i].lanes[0];
    Term doubt = reduction_doubt(step, yielded[i].type, before[i].bits, next[i].bits,
                                 reduction_length(iteration));
    next[i].poison = term_or(next[i].poison, term_or(outside, doubt));
  }
  scope_finish(step, &scope, next, count);
  if (traffic != output_traffic(step, iteration))
    step_unsupported(step, "a body of linalg that writes a memref, or reads an output as one");
  if (reduces)
    next = reduce(step, iteration, scope.at, before, next, initial);
  for (uint32_t i = 0; i < count; i++)
    write_output(step, iteration, first + i, tensors[first + i], scope.at, next[i]);
}

static void iterate(Step *step) {
  const Instr *instr = step->instr;
  uint32_t outputs = LIST_LAST(body_of(step)->instrs)->operands.count;
  if (outputs > instr->operands.count || !instr->operands.count)
    step_unsupported(step, "%s with no operands", instr->op->name);
  Iteration iteration = {instr->operands.count, instr->operands.count - outputs};
  for (uint32_t i = iteration.first_output; i < iteration.operand_count; i++)
    if (step->operands[i].type->kind != (instr->results.count ? TYPE_TENSOR : TYPE_MEMREF))
      step_unsupported(step, "outputs of linalg that are not all tensors or all memrefs");
  find_box(step, &iteration);
  if (!instr->results.count && !has_buffers(step)) {
    iterate_in_memory(step, &iteration);
    return;
  }
  if (!regions_are_quiet(step))
    step_unsupported(step, "a body of linalg that has effects or makes a call");
  find_reductions(step, &iteration);
  iterate_at_once(step, &iteration);
}

static void own_index(Step *step) {
  const Enclosing *enclosing = *enclosing_of(step);
  uint64_t dimension = (uint64_t)instr_field(step->instr, 0).items[0];
  if (!enclosing || dimension >= enclosing->counters.count)
    step_unsupported(step, "linalg.index outside the body of its operation");
  step->results[0].lanes[0] = lane_of(enclosing->counters.items[dimension]);
}

// The maps and the body of a named operation say all that its other attributes do.
static const OpInfo rows[] = {
    FIELDS_ROW(
        LINALG_STRUCTURED, iterate,
        "iterator_types -indexing_maps -doc -library_call -strides -dilations -cast -kind -fun "
        "-permutation -dimensions -linalg.memoized_indexing_maps",
        TRAIT_EFFECTS, ),
    FIELDS_YIELD("linalg.yield"),
    FIELDS_ROW("linalg.index", own_index, "dim", 0, ),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, &linalg_packing_table, NULL};

const Dialect linalg_dialect = {.name = "linalg", .tables = tables};
