#include "oracle/tensor/boundary.h"

#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/outside.h"
#include "oracle/tensor/state.h"
#include "oracle/term/float.h"

enum { USUAL_SIZE = 3, STRIDE_BITS = 12 };

bool is_tensor_like(const Step *step, const Type *type) {
  return type->kind == TYPE_TENSOR || (type->kind == TYPE_MEMREF && has_buffers(step));
}

static bool may_stand_for(const Step *step, const Type *source, const Type *target,
                          bool is_parameter) {
  if (!is_tensor_like(step, source) || !is_tensor_like(step, target))
    return !is_tensor_like(step, source) && !is_tensor_like(step, target);
  if (source->kind == TYPE_MEMREF && (is_parameter || target->kind != TYPE_MEMREF))
    return source == target;
  return source->element == target->element && source->count == target->count &&
         (source->kind != TYPE_MEMREF || source->address_space == target->address_space) &&
         (!is_parameter || source->sizes == target->sizes);
}

static bool has_tensor_like(const Step *step, const Function *function) {
  bool found = false;
  LIST_EACH (parameter, *function_parameters(function))
    found |= is_tensor_like(step, value_type(function, *parameter));
  LIST_EACH (result, function->results)
    found |= is_tensor_like(step, *result);
  return found;
}

static bool is_used(const Function *function, const Global *global, uint32_t depth) {
  enum { DEEPEST_CALL = 3 };
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      const char *symbol = (*instr)->symbol;
      const Function *callee = symbol && (*instr)->op->form == FORM_CALL
                                   ? module_function(function->module, symbol)
                                   : NULL;
      if (callee ? depth == DEEPEST_CALL || is_used(callee, global, depth + 1)
                 : symbol && strcmp(symbol, global->name) == 0)
        return true;
    }
  return false;
}

// What such a global holds is an input, which would hide a change to its initial value.
static void require_same_variables(Step *in_source, const Function *target) {
  LIST_EACH (each, in_source->function->module->globals) {
    const Global *from = *each, *to = module_global(target->module, from->name);
    if (!to || from->unsupported || to->unsupported || (from->is_constant && to->is_constant) ||
        !is_used(in_source->function, from, 0))
      continue;
    bool is_same = from->type == to->type && from->is_constant == to->is_constant &&
                   (from->initialiser && to->initialiser
                        ? constant_equal(in_source->arena, from->initialiser, to->initialiser)
                        : from->initialiser == to->initialiser);
    if (!is_same)
      step_unsupported(in_source, "the global @%s, which the target defines otherwise", from->name);
  }
}

void require_same_shapes(Step *in_source, const Function *target) {
  const Function *source = in_source->function;
  if (has_buffers(in_source))
    require_same_variables(in_source, target);
  if (!has_tensor_like(in_source, source) && !has_tensor_like(in_source, target))
    return;
  const ValueIds *from = function_parameters(source), *to = function_parameters(target);
  bool same = from->count == to->count && source->results.count == target->results.count;
  for (uint32_t i = 0; same && i < from->count; i++)
    same = may_stand_for(in_source, value_type(source, from->items[i]),
                         value_type(target, to->items[i]), true);
  for (uint32_t i = 0; same && i < source->results.count; i++)
    same = may_stand_for(in_source, source->results.items[i], target->results.items[i], false);
  if (!same)
    step_unsupported(in_source, "the source and the target have different signatures");
}

static Lane element_of_constant(Step *step, const Constant *array) {
  const Type *element = array->type->element;
  LIST(int64_t) runs = {0};
  for (uint32_t i = 0; i < MAX(1, array->count); i++) {
    int64_t word = (int64_t)constant_member(step->arena, array, i)->bits.word;
    if (!i || word != LIST_LAST(runs)) {
      LIST_PUSH(step->arena, runs, i);
      LIST_PUSH(step->arena, runs, word);
    }
  }
  return element_of_runs(step, element, tensor_position(step, 1).items[0], runs.items,
                         runs.count / 2);
}

// Only `run` takes a global that may be written to hold its initial value still.
static void add_global(Step *step, const Global *global) {
  const Type *element = global->type->element;
  const char *name = arena_format(step->arena, "@%s", global->name);
  const Constant *initial =
      global->is_constant || tensor_plan(step)->is_replay ? global->initialiser : NULL;
  Lane contents = !initial                          ? element_unknown(step, element, 1, name, NULL)
                  : initial->kind == CONSTANT_UNDEF ? element_unspecified(step, element, 1)
                                                    : element_of_constant(step, initial);
  Term size = index_constant(step, (int64_t)global->type->count);
  Lanes tensor = tensor_new(step, element, (Index){&size, 1}, contents);
  Type memref = *tensor.type;
  memref.kind = TYPE_MEMREF;
  buffer_add(step, type_intern(memref),
             (Buffer){BUFFER_GLOBAL, name, tensor,
                      .access = global->is_constant ? ACCESS_CONSTANT : ACCESS_FREE,
                      .is_dense = true});
}

void boundary_begin(Step *step) {
  side_of(step);
  const Module *module = step->function->module;
  LIST_EACH (global, module->globals)
    if (has_buffers(step) && !(*global)->unsupported && (*global)->type->kind == TYPE_ARRAY &&
        is_used(step->function, *global, 0))
      add_global(step, *global);
}

static Term small_input(Step *step, const char *name, uint32_t bits) {
  Variable number = {.kind = VARIABLE_INPUT,
                     .width = bits,
                     .name = name,
                     .sampling = SAMPLE_UP_TO,
                     .sample_parameter = USUAL_SIZE};
  return term_zext(term_variable(step->terms, number), step_width(step, type_index()));
}

typedef struct {
  const char *name; // if the source's is a memref
  bool is_read_only;
  Lanes contents;
  Lane *descriptor;
} Argument;

static Argument *argument_of(Step *step, uint32_t parameter, const Lanes *given) {
  Map *arguments = &tensors_of(step)->arguments;
  Argument *argument = map_get(arguments, &parameter, sizeof parameter);
  if (argument)
    return argument;
  ValueId value = function_parameters(step->function)->items[parameter];
  const Type *type = value_type(step->function, value);
  const char *name =
      arena_format(step->arena, "%%%s", function_value_names(step->arena, step->function)[value]);
  Index sizes = index_new(step, (uint32_t)type->count);
  for (uint32_t i = 0; !given && i < sizes.count; i++)
    sizes.items[i] = type->sizes[i] == DYNAMIC
                         ? small_input(step, "size", dynamic_size_bits(step, type))
                         : index_constant(step, type->sizes[i]);
  if (!type->element->width)
    step_unsupported(step, "a memref of vectors or aggregates, beside tensors or linalg");
  argument = ARENA_NEW(step->arena, Argument);
  *argument = (Argument){
      type->kind == TYPE_MEMREF ? name : NULL,
      attributes_of_parameter(&step->function->attributes, parameter)->flags & VALUE_NOWRITE,
      given ? *given
            : tensor_new(step, type->element, sizes,
                         element_unknown(step, type->element, sizes.count, name, NULL))};
  map_put(step->arena, arguments, &parameter, sizeof parameter, argument);
  return argument;
}

bool layout_is_dense(const Type *memref) {
  return !memref->strides || memref->count == 0 || (memref->count == 1 && memref->strides[0] == 1);
}

bool layout_leaves_open(const Type *memref, uint32_t lane) {
  uint32_t first_stride = memref_stride_lane(memref, 0);
  return lane == MEMREF_OFFSET ? memref->offset == DYNAMIC
                               : lane >= first_stride && memref->strides &&
                                     memref->strides[lane - first_stride] == DYNAMIC;
}

// Numbers that the layout leaves open are inputs, which no access looks at.
static void open_layout(Step *step, Argument *argument, Lanes memref) {
  bool is_new = !argument->descriptor;
  for (uint32_t lane = MEMREF_OFFSET; lane < memref.count; lane++)
    if (layout_leaves_open(memref.type, lane))
      memref.lanes[lane] =
          is_new ? lane_of(small_input(step, "layout", step_width(step, type_index())))
                 : argument->descriptor[lane];
  argument->descriptor = memref.lanes;
}

Lanes boundary_argument(Step *step, uint32_t parameter, const Lanes *given) {
  const Type *type =
      value_type(step->function, function_parameters(step->function)->items[parameter]);
  Argument *argument = argument_of(step, parameter, given);
  if (type->kind == TYPE_TENSOR)
    return (Lanes){type, argument->contents.count, argument->contents.lanes};
  Lanes memref = buffer_add(
      step, type,
      (Buffer){BUFFER_ARGUMENT, argument->name, argument->contents,
               .access = argument->is_read_only && !argument->name ? ACCESS_CONSTANT : ACCESS_FREE,
               .is_dense = layout_is_dense(type)});
  if (!given)
    open_layout(step, argument, memref);
  return memref;
}

static Index witness(Step *step, uint32_t rank) {
  Index at = tensor_position(step, rank);
  Term *witnesses = tensors_of(step)->witness;
  for (uint32_t i = 0; i < rank; i++) {
    if (!witnesses[i])
      witnesses[i] = term_variable(step->terms, (Variable){.kind = VARIABLE_INPUT,
                                                           .width = at.items[i]->width,
                                                           .name = "index",
                                                           .sampling = SAMPLE_UP_TO,
                                                           .sample_parameter = USUAL_SIZE - 1});
    at.items[i] = witnesses[i];
  }
  return at;
}

static Lane with_one_nan(const Step *step, const Type *scalar, Lane lane) {
  if (scalar->kind == TYPE_FLOAT && tensor_plan(step)->skipped_a_nan)
    lane.bits = term_ite(float_test_nan(scalar->format, lane.bits),
                         term_word(step->terms, scalar->width, float_default_nan(scalar->format)),
                         lane.bits);
  return lane;
}

static bool is_made_for_each(Step *step, Term choice, Index at) {
  const Instance *instance = instance_of(step, choice);
  LIST_EACH (coordinate, at) {
    bool varies = term_is_constant(*coordinate);
    for (uint32_t i = 0; instance && i < instance->at.count; i++)
      varies |= instance->at.items[i] == *coordinate;
    if (!varies)
      return false;
  }
  return true;
}

// Elements are compared one at a time, so the source could choose afresh for each.
static void note_shared_choices(Step *step, Lane element, Index at) {
  TermList choices = term_variables(step->arena, element.bits, VARIABLE_SOURCE_CHOICE);
  LIST_EACH (choice, choices)
    if (at.count && strcmp((*choice)->variable->name, "freeze") == 0)
      tensor_plan(step)->no_proof = "the elements of a tensor may share one frozen value";
    else if (!((*choice)->mentions & VARIABLE_UNDEF) && !is_made_for_each(step, *choice, at))
      tensor_plan(step)->shares_a_choice = true;
}

Lanes tensor_observed(Step *step, Lanes tensor) {
  Lanes seen = {tensor.type, tensor.count, ARENA_COPY(step->arena, tensor.lanes, tensor.count)};
  Index at = witness(step, tensor.count - 1);
  Lane *element = tensor_element(seen);
  Index within = index_new(step, at.count);
  for (uint32_t i = 0; i < at.count; i++)
    within.items[i] = tensor.type->sizes[i] == 1 ? index_constant(step, 0) : at.items[i];
  *element = with_one_nan(step, tensor.type->element, tensor_at(step, tensor, within));
  note_shared_choices(step, *element, within);
  for (uint32_t i = 0; i < at.count; i++) {
    if (tensor.type->sizes[i] != DYNAMIC)
      seen.lanes[i] = lane_of(index_constant(step, tensor.type->sizes[i]));
    if (step->run->side == VARIABLE_SOURCE_CHOICE)
      element->poison =
          term_or(element->poison,
                  term_or(seen.lanes[i].poison, term_ule(seen.lanes[i].bits, at.items[i])));
  }
  return seen;
}

typedef enum { AT_FIRST, AT_PRESENT, AT_RETURN } Moment;

static Lanes contents_of(Step *step, Lanes memref, Moment moment) {
  bool at_first = moment == AT_FIRST;
  Type type = {.kind = TYPE_TENSOR,
               .count = memref.type->count,
               .element = memref.type->element,
               .sizes = memref.type->sizes};
  Lanes tensor = step_new_lanes(step, type_intern(type));
  memcpy(tensor.lanes, memref.lanes + MEMREF_SIZES, type.count * sizeof *tensor.lanes);
  Lane *element = tensor_element(tensor);
  *element = step_poison_lane(step, type.element);
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found) {
    const Buffer *buffer = &side_of(step)->buffers.items[each->window.buffer];
    Lane held = view_read(step, each->window.view,
                          at_first ? buffer->initial : buffer_contents(step, buffer));
    Term is_gone = term_implies(
        buffer->alive, term_bool(step->terms, moment == AT_RETURN && buffer->kind == BUFFER_STACK));
    held.poison = at_first ? held.poison : term_or(held.poison, is_gone);
    *element = each == found.items ? held : lane_select(each->when, held, *element);
  }
  element->poison = term_or(element->poison, memref.lanes[MEMREF_ALIGNED].poison);
  return tensor;
}

// The number of a new buffer is that of the first result that shows it.
static Term identity_of(Step *step, const Lanes *results, uint32_t index) {
  Term identity = term_word(step->terms, 64, 0);
  Possibilities found = windows_of(step, results[index]);
  LIST_EACH (each, found) {
    const Buffer *buffer = &side_of(step)->buffers.items[each->window.buffer];
    const char *name = buffer->name;
    Term own = term_word(step->terms, 64, name ? hash_bytes(name, strlen(name), 0) : index);
    for (uint32_t i = name ? 0 : index; i-- > 0;) {
      Possibilities others =
          results[i].type->kind == TYPE_MEMREF ? windows_of(step, results[i]) : (Possibilities){0};
      LIST_EACH (other, others)
        if (other->window.buffer == each->window.buffer)
          own = term_ite(other->when, term_like(own, i), own);
    }
    if (buffer->number_outside)
      own = term_ite(buffer->is_outside, term_like(own, -(int64_t)buffer->number_outside), own);
    identity = term_ite(each->when, own, identity);
  }
  return identity;
}

static Lanes observed(Step *step, const Lanes *results, uint32_t index, Moment moment) {
  Lanes result = results[index];
  if (result.type->kind == TYPE_TENSOR)
    return tensor_observed(step, result);
  if (!is_tensor_like(step, result.type)) {
    result.lanes = ARENA_COPY(step->arena, result.lanes, result.count);
    for (uint32_t i = 0; i < result.count; i++)
      result.lanes[i] = with_one_nan(
          step, type_of_lane(result.type, i, step->run->encoding->vscale), result.lanes[i]);
    return result;
  }
  Lanes contents = tensor_observed(step, contents_of(step, result, moment));
  Lanes seen = {result.type, result.count, ARENA_COPY(step->arena, result.lanes, result.count)};
  seen.lanes[MEMREF_ALLOCATED] = *tensor_element(contents);
  seen.lanes[MEMREF_ALIGNED] =
      (Lane){identity_of(step, results, index), result.lanes[MEMREF_ALIGNED].poison};
  return seen;
}

Lanes value_observed(Step *step, const Lanes *values, uint32_t index) {
  return observed(step, values, index, AT_PRESENT);
}

// The caller may count on a new buffer's alignment, and on the right to write it. The source's
// results come first.
static void compare_new_buffers(Step *step, Lanes memref, uint32_t index) {
  Map *returned = &tensors_of(step)->returned;
  Buffer *best = map_get(returned, &index, sizeof index);
  if (!best) {
    best = ARENA_COPY(step->arena, &(Buffer){.access = ACCESS_CONSTANT}, 1);
    map_put(step->arena, returned, &index, sizeof index, best);
  }
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found) {
    const Buffer *buffer = &side_of(step)->buffers.items[each->window.buffer];
    if (buffer->kind != BUFFER_HEAP)
      continue;
    if (!step_is_target(step)) {
      best->align = MAX(best->align, buffer->align);
      best->access = buffer->access == ACCESS_FREE ? ACCESS_FREE : best->access;
    } else if (buffer->align < best->align ||
               (best->access == ACCESS_FREE && buffer->access != ACCESS_FREE)) {
      tensor_plan(step)->no_proof =
          "the target may return a buffer that is less aligned, or not to be written";
    }
  }
}

Lanes boundary_result(Step *step, const Function *source, const Lanes *results, uint32_t index) {
  if (results[index].type->kind == TYPE_MEMREF && source->results.items[index]->kind == TYPE_TENSOR)
    return tensor_observed(step, contents_of(step, results[index], AT_RETURN));
  if (results[index].type->kind == TYPE_MEMREF && has_buffers(step))
    compare_new_buffers(step, results[index], index);
  return observed(step, results, index, AT_RETURN);
}

static bool is_shared(const Buffer *buffer) {
  return buffer->name && buffer->access == ACCESS_FREE;
}

bool has_shared_buffers(const Step *step) {
  LIST_EACH (buffer, side_of(step)->buffers)
    if (is_shared(buffer))
      return true;
  return false;
}

// A global that one side never names stays as it was.
static Buffer counterpart(const Step *step, const Buffer *buffer) {
  LIST_EACH (other, side_of(step)->buffers)
    if (other->name && strcmp(other->name, buffer->name) == 0 &&
        other->contents.type == buffer->contents.type)
      return *other;
  return (Buffer){.contents = buffer->initial,
                  .alive = term_bool(step->terms, true),
                  .lent = term_bool(step->terms, false)};
}

Term buffer_differs(Step *in_source, Step *in_target, Buffer source, Buffer target) {
  Lane unspecified = step_poison_lane(in_source, source.contents.type->element);
  Term is_spent = source.lent;
  if (!source.is_updated && !term_is_false(is_spent))
    is_spent =
        term_and(is_spent, step_strict_reading(in_source, "whether a writable tensor that is "
                                                          "never updated spoils its memref"));
  Lane from = *tensor_element(
      tensor_observed(in_source, tensor_where(in_source, source.contents, is_spent, unspecified)));
  Lane to = *tensor_element(tensor_observed(in_target, buffer_contents(in_target, &target)));
  Term differs = term_and_not(term_or(to.poison, term_ne(from.bits, to.bits)), from.poison);
  return term_and(source.alive, term_implies(target.alive, differs));
}

static void note_overlap(const Step *step) {
  uint32_t shared = 0;
  bool is_changed = false, may_overlap_itself = false, may_overlap_others = false;
  LIST_EACH (buffer, side_of(step)->buffers) {
    if (!buffer->name && !buffer->number_outside)
      continue;
    bool is_given = buffer->kind == BUFFER_ARGUMENT || buffer->kind == BUFFER_FOREIGN;
    shared += is_given || buffer->access == ACCESS_FREE;
    is_changed |= buffer->is_changed;
    may_overlap_itself |= is_given && buffer->is_changed && !buffer->is_dense;
    may_overlap_others |= is_given && (buffer->name || buffer->kind == BUFFER_FOREIGN);
  }
  tensor_plan(step)->overlap_matters |=
      may_overlap_itself || (may_overlap_others && is_changed && shared > 1);
}

Term buffers_differ(Step *in_source, Step *in_target) {
  Term differs = outside_buffers_differ(in_source, in_target);
  note_overlap(in_source);
  note_overlap(in_target);
  LIST_EACH (buffer, side_of(in_source)->buffers)
    if (buffer->name && buffer->is_changed)
      differs = term_or(
          differs, buffer_differs(in_source, in_target, *buffer, counterpart(in_target, buffer)));
  LIST_EACH (buffer, side_of(in_target)->buffers)
    if (buffer->name && (buffer->is_changed || buffer->is_updated) &&
        !counterpart(in_source, buffer).is_changed)
      differs = term_or(
          differs, buffer_differs(in_source, in_target, counterpart(in_source, buffer), *buffer));
  return term_or(term_and(in_source->run->returns, differs),
                 outside_calls_differ(in_source, in_target));
}

Lanes shown_tensor(Step *step, Lanes value, bool at_first) {
  return value.type->kind == TYPE_TENSOR
             ? value
             : contents_of(step, value, at_first ? AT_FIRST : AT_PRESENT);
}

NamedTensors shown_buffers(Step *step, bool at_first) {
  NamedTensors shown = {0};
  LIST_EACH (buffer, side_of(step)->buffers)
    if (at_first ? is_shared(buffer) && buffer->kind == BUFFER_GLOBAL
                 : buffer->name && buffer->is_changed)
      LIST_PUSH(step->arena, shown,
                (NamedTensor){buffer->name, at_first ? buffer->initial : buffer->contents});
  return shown;
}

// Those at which an argument was read, or else the one that was compared.
Indexes shown_indexes(Step *step, Lanes tensor) {
  Indexes indexes = {0};
  Term bits = tensor_element(tensor)->bits;
  Term root = bits->op == TERM_FSIGNED ? bits->args[0] : bits;
  Index position = tensor_position(step, tensor.count - 1);
  TermList own = root->op == TERM_APPLY ? unknown_arguments(step->arena, root) : (TermList){0};
  bool is_argument = own.count == position.count && term_is_true(index_equal(step, own, position));
  for (uint32_t id = 0; is_argument && id < step->terms->nodes.count; id++) {
    Term term = step->terms->nodes.items[id];
    if (term->op == TERM_APPLY && term->variable == root->variable && !term_is_open(term))
      LIST_PUSH(step->arena, indexes, unknown_arguments(step->arena, term));
  }
  if (!is_argument)
    LIST_PUSH(step->arena, indexes, witness(step, position.count));
  return indexes;
}
