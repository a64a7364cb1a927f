#include "oracle/tensor/backing.h"

#include "oracle/tensor/state.h"

enum { VERSION_WIDTH = 32 };

static bool any_is_backed(const Step *step) {
  const Tensors *tensors = step->run->encoding->tensors;
  return tensors && tensors->backings.count;
}

static Buffer *buffer_numbered(const Step *step, uint32_t number) {
  return &side_of(step)->buffers.items[number];
}

static Backing *find_alike(Backings backings, const Backing *backing) {
  LIST_EACH (other, backings)
    if (other->buffer == backing->buffer && other->version == backing->version &&
        other->is_writable == backing->is_writable)
      return other;
  return NULL;
}

static void add_where(Step *step, Backings *all, Term condition, Backings more) {
  LIST_EACH (each, more) {
    Backing backing = *each, *known = find_alike(*all, each);
    backing.when = term_and(backing.when, condition);
    if (known)
      known->when = term_or(known->when, backing.when);
    else if (!term_is_false(backing.when))
      LIST_PUSH(step->arena, *all, backing);
  }
}

static Backings backings_of(Step *step, Lanes value) {
  Backings all = {0};
  if (!any_is_backed(step))
    return all;
  if (value.type->kind == TYPE_MEMREF) {
    Possibilities found = windows_of(step, value);
    LIST_EACH (each, found)
      add_where(step, &all, each->when, buffer_numbered(step, each->window.buffer)->backings);
    return all;
  }
  uintptr_t key = (uintptr_t)value.lanes;
  const Backings *known = value.type->kind == TYPE_TENSOR
                              ? map_get(&tensors_of(step)->backings, &key, sizeof key)
                              : NULL;
  return known ? *known : all;
}

static void set_backings(Step *step, Lanes value, Backings backings) {
  if (!backings.count)
    return;
  uintptr_t key = (uintptr_t)value.lanes;
  if (value.type->kind == TYPE_TENSOR)
    map_put(step->arena, &tensors_of(step)->backings, &key, sizeof key,
            ARENA_COPY(step->arena, &backings, 1));
  else
    LIST_LAST(side_of(step)->buffers).backings = backings;
}

void backing_begin(Step *step, Lanes memref, Lanes tensor, bool is_writable) {
  Backings backings = backings_of(step, memref);
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = buffer_numbered(step, each->window.buffer);
    if (!buffer->version)
      buffer->version = term_word(step->terms, VERSION_WIDTH, 0);
    LIST_PUSH(step->arena, backings,
              (Backing){each->when, each->window.buffer, buffer->version, is_writable});
  }
  set_backings(step, tensor, backings);
}

void backing_share(Step *step, Lanes tensor, Lanes view) {
  if (tensor.type->kind == TYPE_TENSOR)
    set_backings(step, view, backings_of(step, tensor));
}

void backing_update(Step *step, Lanes tensor, Lanes updated) {
  Backings all = backings_of(step, tensor), writable = {0};
  LIST_EACH (backing, all)
    if (backing->is_writable) {
      buffer_numbered(step, backing->buffer)->is_updated = true;
      LIST_PUSH(step->arena, writable, *backing);
    }
  set_backings(step, updated, writable);
}

void backing_select(Step *step, Term condition, Lanes then, Lanes otherwise, Lanes chosen) {
  if (chosen.type->kind != TYPE_TENSOR || !any_is_backed(step))
    return;
  Backings all = {0};
  add_where(step, &all, condition, backings_of(step, then));
  add_where(step, &all, term_not(condition), backings_of(step, otherwise));
  set_backings(step, chosen, all);
}

bool is_backed(Step *step, Lanes tensor) { return backings_of(step, tensor).count; }

bool backing_is_among(Step *step, Lanes tensor, Lanes other) {
  Backings backings = backings_of(step, tensor);
  LIST_EACH (backing, backings)
    if (!find_alike(backings_of(step, other), backing))
      return false;
  return true;
}

void backing_check_operands(Step *step) {
  static const char point[] = "a use of a tensor whose memref has been written or freed";
  const Instr *instr = step->instr;
  if (!any_is_backed(step) || instr_is(instr, "tensor.dim") || instr_is(instr, "memref.dim"))
    return;
  bool ends_frame = instr_is(instr, "func.return") && step->function == step->run->function;
  Term is_stale = term_bool(step->terms, false);
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    Backings backings = backings_of(step, step->operands[i]);
    LIST_EACH (backing, backings) {
      const Buffer *buffer = buffer_numbered(step, backing->buffer);
      Term is_outdated = ends_frame && buffer->kind == BUFFER_STACK
                             ? term_bool(step->terms, true)
                             : term_ne(buffer->version, backing->version);
      is_stale = term_or(is_stale, term_and(backing->when, is_outdated));
    }
  }
  if (term_is_false(is_stale))
    return;
  step_ub_if(step, term_and(is_stale, step_strict_reading(step, point)), point);
  if (!step_is_target(step))
    step_approximate(step, "it is unclear what a tensor holds once its memref is written or freed");
}

void buffer_outdate(Buffer *buffer, Term when) {
  if (buffer->version)
    buffer->version = term_add(buffer->version, term_zext(when, VERSION_WIDTH));
}
