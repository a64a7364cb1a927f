#include "oracle/tensor/outside.h"

#include "oracle/tensor/boundary.h"
#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/state.h"

enum { ORDINAL_WIDTH = 32, USUAL_SIZE = 3 };

typedef struct Handover {
  ShownCall shown;
  Term ordinal;
  const Lanes *seen; // the operands, as plain lanes
  Buffers buffers;
  const Lanes *results;
} Handover;

static Term handovers_so_far(Step *step) {
  Term count = side_of(step)->handover_count;
  return count ? count : term_word(step->terms, ORDINAL_WIDTH, 0);
}

// The two sides' buffers are paired by the order in which they get out, which a pass may change.
static void let_out(Step *step, Buffer *buffer, Term when) {
  Side *side = side_of(step);
  if (buffer->name)
    return;
  if (!buffer->number_outside) {
    buffer->number_outside = ++side->buffers_outside;
    buffer->is_outside = term_bool(step->terms, false);
  }
  buffer->is_outside = term_or(buffer->is_outside, term_and(step->reach, when));
  if (side->buffers_outside > 1)
    step_approximate(step, "several new buffers are shared with unknown code");
}

static void let_out_operands(Step *step) {
  for (const Lanes *operand = step->operands;
       operand < step->operands + step->instr->operands.count; operand++) {
    Possibilities found =
        operand->type->kind == TYPE_MEMREF ? windows_of(step, *operand) : (Possibilities){0};
    LIST_EACH (each, found)
      let_out(step, &side_of(step)->buffers.items[each->window.buffer], each->when);
  }
}

static void overwrite_buffers(Step *step, Term ordinal, bool may_free) {
  LIST_EACH (buffer, side_of(step)->buffers) {
    if (buffer->access != ACCESS_FREE || !(buffer->name || buffer->number_outside))
      continue;
    const char *name =
        buffer->name ? arena_format(step->arena, "%s after a call", buffer->name)
                     : arena_format(step->arena, "buffer %u after a call", buffer->number_outside);
    Lanes contents = buffer->contents;
    Term when = buffer->name ? step->reach : term_and(step->reach, buffer->is_outside);
    buffer->contents = tensor_where(
        step, contents, when,
        element_unknown(step, contents.type->element, contents.count - 1, name, ordinal));
    if (buffer->version || buffer->is_cloned) {
      Variable writes = {.width = 1, .name = arena_format(step->arena, "%s is written", name)};
      Term is_written = term_and(when, apply_unknown(step, writes, (TermList){&ordinal, 1}));
      buffer_outdate(buffer, is_written);
      if (buffer->is_cloned)
        doubt_shared_write(step, is_written);
    }
    Variable frees = {.width = 1,
                      .name = arena_format(step->arena, "%s is freed", name),
                      .sampling = SAMPLE_RARE};
    if (may_free && buffer_may_be_freed(buffer))
      buffer->alive = term_and_not(
          buffer->alive, term_and(when, apply_unknown(step, frees, (TermList){&ordinal, 1})));
  }
}

static Term unknown_number(Step *step, const char *name, uint32_t lane, uint32_t bits,
                           Term ordinal) {
  Variable number = {.width = bits,
                     .name = arena_format(step->arena, "number %u of %s", lane, name),
                     .sampling = SAMPLE_UP_TO,
                     .sample_parameter = USUAL_SIZE};
  return term_zext(apply_unknown(step, number, (TermList){&ordinal, 1}),
                   step_width(step, type_index()));
}

static Lanes unknown_tensor(Step *step, const Type *type, const char *name, Term ordinal) {
  if (!type->element->width)
    step_unsupported(step, "a memref of vectors or aggregates, beside tensors or linalg");
  Index sizes = index_new(step, (uint32_t)type->count);
  for (uint32_t i = 0; i < sizes.count; i++)
    sizes.items[i] = type->sizes[i] == DYNAMIC
                         ? unknown_number(step, name, i, dynamic_size_bits(step, type), ordinal)
                         : index_constant(step, type->sizes[i]);
  return tensor_new(step, type->element, sizes,
                    element_unknown(step, type->element, sizes.count, name, ordinal));
}

static Lanes unknown_memref(Step *step, const Type *type, const char *name, Term ordinal) {
  Lanes memref =
      buffer_add(step, type,
                 (Buffer){BUFFER_FOREIGN, NULL, unknown_tensor(step, type, name, ordinal),
                          .is_dense = layout_is_dense(type)});
  let_out(step, &LIST_LAST(side_of(step)->buffers), term_bool(step->terms, true));
  for (uint32_t lane = 0; lane < memref.count; lane++)
    if (layout_leaves_open(type, lane))
      memref.lanes[lane] =
          lane_of(unknown_number(step, name, lane, step_width(step, type_index()) - 1, ordinal));
  return memref;
}

static void give_results(Step *step, const char *callee, Term ordinal) {
  for (uint32_t i = 0; i < step->instr->results.count; i++) {
    Lanes *result = &step->results[i];
    const Type *type = result->type;
    const char *name = arena_format(step->arena, "result %u of %s", i, callee);
    if (is_tensor_like(step, type)) {
      result->lanes = type->kind == TYPE_TENSOR ? unknown_tensor(step, type, name, ordinal).lanes
                                                : unknown_memref(step, type, name, ordinal).lanes;
      continue;
    }
    for (uint32_t lane = 0; lane < result->count; lane++)
      result->lanes[lane] =
          element_unknown(step, type_of_lane(type, lane, step->run->encoding->vscale), 0,
                          arena_format(step->arena, "lane %u of %s", lane, name), ordinal);
  }
}

static const Lanes *shown_values(Step *step, const Lanes *values, uint32_t count) {
  Lanes *shown = ARENA_ARRAY(step->arena, Lanes, count);
  for (uint32_t i = 0; i < count; i++)
    shown[i] =
        is_tensor_like(step, values[i].type) ? shown_tensor(step, values[i], false) : values[i];
  return shown;
}

void outside_call(Step *step, const char *name, bool always_returns) {
  if (!tensor_plan(step)->has_handovers || tensors_of(step)->open.count)
    step_unsupported(step, "%s, whose effects are not followed here", name);
  uint32_t operand_count = step->instr->operands.count, result_count = step->instr->results.count;
  let_out_operands(step);
  Lanes *seen = ARENA_ARRAY(step->arena, Lanes, operand_count);
  for (uint32_t i = 0; i < operand_count; i++)
    seen[i] = value_observed(step, step->operands, i);
  Side *side = side_of(step);
  Handover handover = {{name, step->reach, operand_count, result_count,
                        shown_values(step, step->operands, operand_count)},
                       handovers_so_far(step),
                       seen,
                       side->buffers};
  LIST_UNSHARE(step->arena, handover.buffers);
  side->handover_count = term_add(handover.ordinal, term_zext(step->reach, ORDINAL_WIDTH));
  overwrite_buffers(step, handover.ordinal, !always_returns);
  give_results(step, name, handover.ordinal);
  handover.results = step->results;
  handover.shown.results = shown_values(step, step->results, result_count);
  LIST_PUSH(step->arena, side->handovers, ARENA_COPY(step->arena, &handover, 1));
  Variable stops = {.width = 1, .name = "the callee does not return", .sampling = SAMPLE_RARE};
  if (!always_returns)
    step->reach =
        term_and_not(step->reach, apply_unknown(step, stops, (TermList){&handover.ordinal, 1}));
}

static Term lanes_differ(Lanes source, Lanes target, Term differ) {
  for (uint32_t i = 0; i < source.count; i++) {
    Lane from = source.lanes[i], to = target.lanes[i];
    differ =
        term_or(differ, term_and_not(term_or(to.poison, term_ne(from.bits, to.bits)), from.poison));
  }
  return differ;
}

static const Buffer *twin_of(Buffers buffers, const Buffer *buffer) {
  LIST_EACH (other, buffers)
    if ((buffer->name ? other->name && strcmp(other->name, buffer->name) == 0
                      : other->number_outside == buffer->number_outside) &&
        other->contents.count == buffer->contents.count &&
        other->contents.type->element == buffer->contents.type->element)
      return other;
  return NULL;
}

static Term shared_buffer_differs(Step *in_source, Step *in_target, Buffer source, Buffer target) {
  Term differs = buffer_differs(in_source, in_target, source, target);
  if (source.name)
    return differs;
  Term same_sizes = index_equal(in_source, shaped_sizes(in_source, source.contents),
                                shaped_sizes(in_target, target.contents));
  differs = term_or(differs, term_not(term_and(same_sizes, target.is_outside)));
  return term_and(source.is_outside, differs);
}

// A global that one side never names is not followed there from call to call.
static void require_twins(Step *step, Buffers buffers, Buffers others) {
  LIST_EACH (buffer, buffers)
    if (buffer->name && buffer->is_changed && !twin_of(others, buffer))
      step_unsupported(step, "unknown code beside %s, which only one side uses", buffer->name);
}

static Term all_buffers_differ(Step *in_source, Step *in_target, Buffers source, Buffers target,
                               bool has_ended) {
  Term differs = term_bool(in_source->terms, false);
  require_twins(in_source, source, target);
  require_twins(in_source, target, source);
  LIST_EACH (buffer, source) {
    if (buffer->name ? has_ended
                     : !buffer->number_outside || (has_ended && buffer->kind == BUFFER_STACK))
      continue;
    const Buffer *twin = twin_of(target, buffer);
    if (twin && has_ended && twin->kind == BUFFER_STACK)
      differs = term_or(differs, term_and(buffer->is_outside, buffer->alive));
    else if (twin)
      differs = term_or(differs, shared_buffer_differs(in_source, in_target, *buffer, *twin));
    else if (!buffer->name)
      differs = term_or(differs, buffer->is_outside);
  }
  return differs;
}

static Term handover_differs(Step *in_source, Step *in_target, const Handover *source,
                             const Handover *target) {
  if (strcmp(source->shown.name, target->shown.name) != 0)
    return term_bool(in_source->terms, true);
  bool is_alike = source->shown.operand_count == target->shown.operand_count &&
                  source->shown.result_count == target->shown.result_count;
  for (uint32_t i = 0; is_alike && i < source->shown.operand_count; i++)
    is_alike = source->seen[i].type == target->seen[i].type;
  for (uint32_t i = 0; is_alike && i < source->shown.result_count; i++)
    is_alike = source->results[i].type == target->results[i].type;
  if (!is_alike) {
    step_approximate(in_source, arena_format(in_source->arena, "%s is used with different types",
                                             source->shown.name));
    return term_bool(in_source->terms, true);
  }
  Term differs = all_buffers_differ(in_source, in_target, source->buffers, target->buffers, false);
  for (uint32_t i = 0; i < source->shown.operand_count; i++)
    differs = lanes_differ(source->seen[i], target->seen[i], differs);
  return differs;
}

Term outside_calls_differ(Step *in_source, Step *in_target) {
  Term differs = term_ne(handovers_so_far(in_source), handovers_so_far(in_target));
  LIST_EACH (source, side_of(in_source)->handovers)
    LIST_EACH (target, side_of(in_target)->handovers) {
      Term meet = term_and(term_and((*source)->shown.reach, (*target)->shown.reach),
                           term_eq((*source)->ordinal, (*target)->ordinal));
      if (!term_is_false(meet))
        differs = term_or(differs,
                          term_and(meet, handover_differs(in_source, in_target, *source, *target)));
    }
  return differs;
}

Term outside_buffers_differ(Step *in_source, Step *in_target) {
  if (!side_of(in_source)->handovers.count)
    return term_bool(in_source->terms, false);
  return all_buffers_differ(in_source, in_target, side_of(in_source)->buffers,
                            side_of(in_target)->buffers, true);
}

ShownCalls shown_calls(Step *step) {
  ShownCalls calls = {0};
  LIST_EACH (handover, side_of(step)->handovers)
    LIST_PUSH(step->arena, calls, (*handover)->shown);
  return calls;
}
