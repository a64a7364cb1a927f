// The operations that move elements about.
#include "oracle/dialects/tensor/tables.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/plan.h"

static const char outside[] = "a slice that does not lie in its tensor";

static void give_view(Step *step, View view, const char *reason) {
  tensor_give(step, 0, view.sizes, view_read(step, view, step->operands[0]),
              tensor_misfit(step, view.misfit, reason));
  backing_share(step, step->operands[0], step->results[0]);
}

static void extract_slice(Step *step) {
  Index sizes = shaped_sizes(step, step->operands[0]);
  give_view(step, view_slice(step, sizes, slice_of_instr(step, step->results[0].type)), outside);
}

static Lanes with_slice(Step *step, Lanes whole) {
  Lanes part = step->operands[0];
  View view = view_slice(step, shaped_sizes(step, whole), slice_of_instr(step, part.type));
  Term differs = term_not(index_equal(step, view.sizes, shaped_sizes(step, part)));
  Term poison =
      term_or(tensor_misfit(step, view.misfit, outside),
              tensor_misfit(step, differs, "a slice of other sizes than what is put in it"));
  Lanes updated = view_write(step, view, whole, term_bool(step->terms, true), part);
  tensor_element(updated)->poison = term_or(tensor_element(updated)->poison, poison);
  backing_update(step, whole, updated);
  return updated;
}

static void insert_slice(Step *step) { step->results[0] = with_slice(step, step->operands[1]); }

static Lanes with_marked_slice(Step *step, Lanes marks) {
  View view =
      view_slice(step, shaped_sizes(step, marks), slice_of_instr(step, step->operands[0].type));
  return marks_with(step, marks, view.covers);
}

// Their order is not specified.
static bool is_inserted_into_twice(const Step *step) {
  LIST_EACH (block, step->function->blocks)
    LIST_EACH (other, block->instrs)
      if (*other != step->instr && (*other)->op == step->instr->op &&
          (*other)->operands.items[1] == step->instr->operands.items[1])
        return true;
  return false;
}

// It updates one of the outputs that the scf.forall around it shares.
static void insert_in_parallel(Step *step) {
  const Enclosing *loop = *enclosing_of(step);
  uint32_t count = loop && loop->outputs ? loop->instr->results.count : 0;
  for (uint32_t i = 0; i < count; i++) {
    const ValueIds *parameters =
        &step->function->blocks.items[loop->instr->regions.items[0]].parameters;
    if (parameters->items[parameters->count - count + i] == step->instr->operands.items[1]) {
      static const char unordered[] = "two slices of one trip of scf.forall may overlap";
      if (is_inserted_into_twice(step)) {
        if (step_is_target(step))
          tensor_plan(step)->no_proof = unordered;
        else
          step_approximate(step, unordered);
      }
      loop->outputs[i] = with_slice(step, loop->outputs[i]);
      if (loop->marks)
        loop->marks[i] = with_marked_slice(step, loop->marks[i]);
      return;
    }
  }
  step_unsupported(step, "%s into what its loop does not share", step->instr->op->name);
}

static void collapse(Step *step) {
  give_view(step,
            view_collapse(step, shaped_sizes(step, step->operands[0]), instr_field(step->instr, 0)),
            "");
}

static const char uneven[] = "sizes whose product is not the number of elements";

static void expand(Step *step) {
  Index sizes = field_with_operands(step, 1, &(uint32_t){1});
  give_view(
      step,
      view_expand(step, shaped_sizes(step, step->operands[0]), instr_field(step->instr, 0), sizes),
      uneven);
}

static void reshape(Step *step) {
  Index from = shaped_sizes(step, step->operands[0]);
  Index sizes = index_new(step, (uint32_t)step->results[0].type->count);
  for (uint32_t i = 0; i < sizes.count; i++) {
    Lane size = tensor_at(step, step->operands[1], (Index){(Term[]){index_constant(step, i)}, 1});
    sizes.items[i] =
        term_resize(step_require_defined(step, size, "a size that is not defined").bits,
                    step_width(step, type_index()), true);
  }
  View row = view_collapse(step, from, (Field){&(int64_t){from.count}, 1});
  give_view(step,
            view_compose(step, row,
                         view_expand(step, row.sizes, (Field){&(int64_t){sizes.count}, 1}, sizes)),
            uneven);
}

// The part of a larger shape that a tensor takes up.
static View placed(Step *step, Index whole, Index offsets, Index sizes) {
  Slice slice = {offsets, sizes, index_new(step, sizes.count),
                 ARENA_ARRAY(step->arena, bool, sizes.count)};
  LIST_EACH (stride, slice.strides)
    *stride = index_constant(step, 1);
  return view_slice(step, whole, slice);
}

static void pad(Step *step) {
  uint32_t next = 1;
  Index low = field_with_operands(step, 0, &next), high = field_with_operands(step, 1, &next);
  Index inner = shaped_sizes(step, step->operands[0]), sizes = index_new(step, inner.count);
  Term bad = term_bool(step->terms, false);
  for (uint32_t i = 0; i < sizes.count; i++) {
    Term margin = term_add(low.items[i], high.items[i]);
    sizes.items[i] = index_tidy(term_add(inner.items[i], margin));
    Term parts[] = {low.items[i], high.items[i], margin, sizes.items[i]};
    for (size_t k = 0; k < COUNT_OF(parts); k++)
      bad = term_or(bad, term_negative(parts[k]));
  }
  Term poison = tensor_misfit(step, bad, "padding that is negative");
  View view = placed(step, sizes, low, inner);
  Lanes padding = tensor_new(step, step->operands[0].type->element, sizes,
                             tensor_generated(step, sizes, term_not(view.covers)));
  tensor_give(step, 0, sizes,
              *tensor_element(
                  view_write(step, view, padding, term_bool(step->terms, true), step->operands[0])),
              poison);
}

static void concatenate(Step *step) {
  int64_t along = instr_field(step->instr, 0).items[0];
  Index sizes = shaped_sizes(step, step->operands[0]),
        position = tensor_position(step, sizes.count);
  Lane element = *tensor_element(step->operands[0]);
  Term differs = term_bool(step->terms, false);
  for (uint32_t i = 1; i < step->instr->operands.count; i++) {
    Index own = shaped_sizes(step, step->operands[i]), at = tensor_position(step, sizes.count);
    Term start = sizes.items[along];
    at.items[along] = term_sub(at.items[along], start);
    element = lane_select(term_ult(position.items[along], start), element,
                          tensor_at(step, step->operands[i], at));
    own.items[along] = sizes.items[along] = index_tidy(term_add(start, own.items[along]));
    differs = term_or(differs, term_not(index_equal(step, own, sizes)));
  }
  tensor_give(step, 0, sizes, element, tensor_misfit(step, differs, "operands of different sizes"));
}

static const OpInfo rows[] = {
    FIELDS_ROW("tensor.extract_slice", extract_slice, SLICE_FIELDS, 0, ),
    FIELDS_ROW("tensor.insert_slice", insert_slice, SLICE_FIELDS, 0, ),
    FIELDS_ROW("tensor.parallel_insert_slice", insert_in_parallel, SLICE_FIELDS, TRAIT_EFFECTS, ),
    FIELDS_ROW("tensor.collapse_shape", collapse, "reassociation", 0, ),
    FIELDS_ROW("tensor.expand_shape", expand, "reassociation static_output_shape", 0, ),
    FIELDS_ROW("tensor.reshape", reshape, "", 0, ),
    FIELDS_ROW("tensor.pad", pad, "static_low static_high -nofold", 0, ),
    FIELDS_ROW("tensor.concat", concatenate, "dim", 0, ),
};
const OpTable tensor_view_table = OP_TABLE(rows);
