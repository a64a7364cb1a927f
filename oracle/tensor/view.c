#include "oracle/tensor/view.h"

static bool is_one(Term term) { return term_is_constant(term) && bits_is_one(term->value); }

View view_whole(Step *step, Index sizes) {
  Term never = term_bool(step->terms, false);
  return (View){sizes,           tensor_position(step, sizes.count),
                term_not(never), tensor_position(step, sizes.count),
                never,           never};
}

// Only dimensions of size 1 go, so it does not matter which of several do.
static const bool *dropped_dimensions(Step *step, Field sizes, const Type *part) {
  bool *is_dropped = ARENA_ARRAY(step->arena, bool, sizes.count);
  for (uint32_t i = 0, kept = 0; part && i < sizes.count; i++) {
    bool may_go = sizes.items[i] == 1 && sizes.count - i > part->count - kept;
    is_dropped[i] = may_go && (kept == part->count || part->sizes[kept] != 1);
    kept += !is_dropped[i];
  }
  return is_dropped;
}

Slice slice_of_instr(Step *step, const Type *part) {
  uint32_t next = step->instr->operands.count;
  for (uint32_t i = 0; i < 3; i++)
    next -= field_dynamic_count(instr_field(step->instr, i));
  Slice slice = {.is_dropped = dropped_dimensions(step, instr_field(step->instr, 1), part)};
  slice.offsets = field_with_operands(step, 0, &next);
  slice.sizes = field_with_operands(step, 1, &next);
  slice.strides = field_with_operands(step, 2, &next);
  return slice;
}

// An empty slice may lie anywhere.
static Term strays(Term base_size, Term offset, Term size, Term stride) {
  Term steps = term_sub(size, term_like(size, 1));
  Term last = index_tidy(term_add(offset, term_mul(steps, stride)));
  Term outside = term_or(term_ule(base_size, offset), term_ule(base_size, last));
  if (!is_one(stride))
    outside = term_or(outside, term_overflows(TERM_MUL, true, steps, stride));
  return term_or(term_negative(size), term_and_not(outside, term_equals(size, 0)));
}

// Which of the slice's indexes picks the element that lies `distance` from its first.
static Term steps_to(View *view, Term distance, Term size, Term stride) {
  Term steps = distance;
  if (term_is_constant(stride) && bits_to_int(stride->value) > 1) {
    view->covers = term_and(view->covers, term_equals(term_urem(distance, stride), 0));
    steps = term_udiv(distance, stride);
  } else if (!is_one(stride)) {
    Term is_still = term_equals(stride, 0);
    view->repeats = term_or(view->repeats, term_and(is_still, term_slt(term_like(size, 1), size)));
    stride = term_ite(is_still, term_like(stride, 1), stride);
    view->covers = term_and(view->covers, term_equals(term_srem(distance, stride), 0));
    steps = term_sdiv(distance, stride);
  }
  view->covers = term_and(view->covers, term_ult(steps, size));
  return steps;
}

static const char stride_of_zero[] = "a slice with a stride of 0";

View view_slice(Step *step, Index base_sizes, Slice slice) {
  View view = view_whole(step, base_sizes);
  Index position = tensor_position(step, base_sizes.count);
  view.sizes = view.from_base = (Index){0};
  for (uint32_t i = 0; i < base_sizes.count; i++) {
    Term offset = slice.offsets.items[i], size = slice.sizes.items[i],
         stride = slice.strides.items[i];
    Term from_base = term_like(size, 0);
    if (term_is_zero(offset) && is_one(stride) && size == base_sizes.items[i]) {
      from_base = is_one(size) ? from_base : position.items[i];
    } else {
      view.misfit = term_or(view.misfit, strays(base_sizes.items[i], offset, size, stride));
      Term repeats = term_and_not(term_equals(stride, 0), term_below(size, 2));
      if (!term_is_false(repeats))
        step_ub_if(step, term_and(repeats, step_strict_reading(step, stride_of_zero)),
                   stride_of_zero);
      if (is_one(size))
        view.covers = term_and(view.covers, term_eq(position.items[i], offset));
      else
        from_base = steps_to(&view, index_tidy(term_sub(position.items[i], offset)), size, stride);
    }
    view.to_base.items[i] =
        is_one(size)
            ? offset
            : index_tidy(term_add(offset, term_mul(position.items[view.sizes.count], stride)));
    if (!slice.is_dropped[i]) {
      LIST_PUSH(step->arena, view.sizes, size);
      LIST_PUSH(step->arena, view.from_base, from_base);
    }
  }
  return view;
}

Term index_linearise(Step *step, Index at, Index sizes) {
  Term position = index_constant(step, 0);
  for (uint32_t i = 0; i < at.count; i++)
    if (!is_one(sizes.items[i]))
      position = term_add(term_mul(position, sizes.items[i]), at.items[i]);
  return index_tidy(position);
}

static void delinearise(Term position, Index sizes, Term *at) {
  uint32_t outermost = 0;
  while (outermost < sizes.count && is_one(sizes.items[outermost]))
    outermost++;
  for (uint32_t i = sizes.count; i-- > 0;) {
    bool is_unit = is_one(sizes.items[i]);
    at[i] = is_unit          ? term_like(position, 0)
            : i == outermost ? position
                             : term_urem(position, sizes.items[i]);
    position = is_unit ? position : term_udiv(position, sizes.items[i]);
  }
}

// The base has the dimensions that are joined. With no group, all its sizes are 1.
View view_collapse(Step *step, Index base_sizes, Field groups) {
  View view = view_whole(step, index_new(step, groups.count));
  Index position = tensor_position(step, MAX(base_sizes.count, groups.count));
  view.to_base = index_new(step, base_sizes.count);
  LIST_EACH (term, view.to_base)
    *term = index_constant(step, 0);
  for (uint32_t i = 0, first = 0; i < groups.count; first += (uint32_t)groups.items[i++]) {
    Index sizes = {base_sizes.items + first, (uint32_t)groups.items[i]};
    view.sizes.items[i] = index_constant(step, 1);
    LIST_EACH (size, sizes)
      view.sizes.items[i] = term_mul(view.sizes.items[i], *size);
    view.from_base.items[i] =
        index_linearise(step, (Index){position.items + first, sizes.count}, sizes);
    delinearise(position.items[i], sizes, view.to_base.items + first);
  }
  return view;
}

View view_expand(Step *step, Index base_sizes, Field groups, Index sizes) {
  View joined = view_collapse(step, sizes, groups);
  View view = {sizes,          joined.from_base,
               joined.covers,  joined.to_base,
               joined.repeats, term_not(index_equal(step, joined.sizes, base_sizes))};
  for (uint32_t i = 0, next = 0; i < groups.count; i++) {
    Term product = index_constant(step, 1);
    for (int64_t left = groups.items[i]; left--; next++) {
      Term size = sizes.items[next];
      view.misfit = term_or(view.misfit, term_negative(size));
      if (!is_one(product) && !is_one(size))
        view.misfit = term_or(view.misfit, term_overflows(TERM_MUL, true, product, size));
      product = term_mul(product, size);
    }
  }
  return view;
}

View view_permute(Step *step, Index base_sizes, const int64_t *order) {
  View view = view_whole(step, index_new(step, base_sizes.count));
  Index position = tensor_position(step, base_sizes.count);
  for (uint32_t i = 0; i < base_sizes.count; i++) {
    view.sizes.items[i] = base_sizes.items[order[i]];
    view.to_base.items[order[i]] = position.items[i];
    view.from_base.items[i] = position.items[order[i]];
  }
  return view;
}

View view_compose(Step *step, View outer, View inner) {
  Index middle = tensor_position(step, outer.sizes.count);
  Substitution inwards = substitution_of(step, middle, outer.from_base);
  Substitution outwards = substitution_of(step, middle, inner.to_base);
  return (View){inner.sizes,
                substitute_index(&outwards, outer.to_base),
                term_and(outer.covers, substitute(&inwards, inner.covers)),
                substitute_index(&inwards, inner.from_base),
                term_or(outer.repeats, inner.repeats),
                term_or(outer.misfit, inner.misfit)};
}

Lane view_read(Step *step, View view, Lanes base) { return tensor_at(step, base, view.to_base); }

Lanes view_write(Step *step, View view, Lanes base, Term when, Lanes part) {
  step_ub_if(step, term_and(when, view.repeats), "an element that is written twice");
  return tensor_where(step, base, term_and(when, view.covers),
                      tensor_at(step, part, view.from_base));
}
