#include "oracle/memory/memory.h"
#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/state.h"

bool has_buffers(const Step *step) { return tensor_plan(step)->has_buffers; }

void require_buffers(Step *step, bool wanted) {
  if (has_buffers(step) != wanted)
    step_unsupported(step,
                     wanted ? "%s beside operations on addresses" : "%s beside tensors or linalg",
                     step->instr->op->name);
}

static Term window_add(Step *step, Term like, Window window) {
  LIST_PUSH(step->arena, side_of(step)->windows, window);
  return term_like(like, side_of(step)->windows.count);
}

// A memref that is poison has the number 0.
static void add_possibilities(Step *step, Possibilities *found, Term number, Term when) {
  if (term_is_false(when))
    return;
  if (number->op == TERM_ITE) {
    add_possibilities(step, found, number->args[1], term_and(when, number->args[0]));
    add_possibilities(step, found, number->args[2], term_and_not(when, number->args[0]));
    return;
  }
  const Side *side = side_of(step);
  if (!term_is_constant(number) || number->value.word > side->windows.count)
    step_unsupported(step, "a memref that is made from an address, beside tensors or linalg");
  if (number->value.word)
    LIST_PUSH(step->arena, *found,
              (Possibility){when, side->windows.items[number->value.word - 1]});
}

Possibilities windows_of(Step *step, Lanes memref) {
  Possibilities found = {0};
  add_possibilities(step, &found, memref.lanes[MEMREF_ALIGNED].bits, term_bool(step->terms, true));
  return found;
}

static Buffer *buffer_of(const Step *step, const Possibility *possibility) {
  return &side_of(step)->buffers.items[possibility->window.buffer];
}

static Possibilities live_windows(Step *step, Lanes memref) {
  step_ub_if(step, memref.lanes[MEMREF_ALIGNED].poison, "a memref that is not defined");
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found)
    step_ub_if(step, term_and_not(each->when, buffer_of(step, each)->alive),
               "a memref that has been freed");
  return found;
}

static Lanes memref_of(Step *step, const Type *type, Window window) {
  if (!type->element->width)
    step_unsupported(step, "a memref of vectors or aggregates, beside tensors or linalg");
  Lane pointer = memory_null(step, type_pointer(type->address_space));
  pointer.bits = window_add(step, pointer.bits, window);
  return memref_dense(step, type, pointer, window.view.sizes.items);
}

// Whether, of the dimensions that the type fixes, one takes a step that the shorter ones can span.
static bool layout_repeats(const Type *memref) {
  for (uint32_t i = 0; memref->strides && i < memref->count; i++) {
    int64_t stride = memref->strides[i], span = 0;
    for (uint32_t k = 0; k < memref->count; k++)
      if (k != i && memref->sizes[k] > 1 && memref->strides[k] > 0 &&
          memref->strides[k] <= stride &&
          __builtin_add_overflow(
              span, MIN(memref->sizes[k] - 1, INT64_MAX / memref->strides[k]) * memref->strides[k],
              &span))
        return true;
    if (stride >= 0 && stride <= span && (memref->sizes[i] > 1 || memref->sizes[i] == DYNAMIC))
      return true;
  }
  return false;
}

Lanes buffer_add(Step *step, const Type *memref, Buffer buffer) {
  if (layout_repeats(memref))
    step_unsupported(step, "a layout whose elements may overlap, beside tensors or linalg");
  Side *side = side_of(step);
  buffer.initial = buffer.contents;
  buffer.alive = term_bool(step->terms, true);
  buffer.lent = term_bool(step->terms, false);
  LIST_PUSH(step->arena, side->buffers, buffer);
  View whole = view_whole(step, shaped_sizes(step, buffer.contents));
  return memref_of(step, memref, (Window){side->buffers.count - 1, whole});
}

Lanes buffer_allocate(Step *step, const Type *memref, Lanes contents, bool is_on_stack,
                      BufferAccess access) {
  return buffer_add(
      step, memref,
      (Buffer){is_on_stack ? BUFFER_STACK : BUFFER_HEAP, .contents = contents, .access = access});
}

void buffer_note_alignment(Step *step, uint64_t align) {
  LIST_LAST(side_of(step)->buffers).align = align;
}

// A global's buffer has one dimension. It is made before the function starts (boundary.c).
Lanes buffer_of_global(Step *step, const Type *memref, const Global *global) {
  const Buffers *buffers = &side_of(step)->buffers;
  const char *name = arena_format(step->arena, "@%s", global->name);
  for (uint32_t i = 0; i < buffers->count; i++)
    if (buffers->items[i].kind == BUFFER_GLOBAL && strcmp(buffers->items[i].name, name) == 0) {
      View view = view_expand(step, shaped_sizes(step, buffers->items[i].contents),
                              (Field){&(int64_t){(int64_t)memref->count}, 1},
                              sizes_from_operands(step, memref, NULL));
      return memref_of(step, memref, (Window){i, view});
    }
  step_unsupported(step, "the global %s", name);
}

void buffer_free(Step *step, Lanes memref) {
  Possibilities found = live_windows(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = buffer_of(step, each);
    step_ub_if(step, term_and(each->when, term_bool(step->terms, !buffer_may_be_freed(buffer))),
               "memory that is not the function's to free");
    if (each->window.is_derived)
      step_ub_if(step, each->when, "a view is not to be freed");
    buffer->alive = term_and_not(buffer->alive, term_and(step->reach, each->when));
    buffer_outdate(buffer, term_and(step->reach, each->when));
    buffer->is_changed = true;
  }
}

uint32_t buffer_scope_begin(const Step *step) {
  return has_buffers(step) ? side_of(step)->buffers.count : 0;
}

void buffer_scope_end(Step *step, uint32_t first) {
  for (uint32_t i = first; i < buffer_scope_begin(step); i++) {
    Buffer *buffer = &side_of(step)->buffers.items[i];
    if (buffer->kind != BUFFER_STACK)
      continue;
    buffer->alive = term_bool(step->terms, false);
    buffer_outdate(buffer, term_bool(step->terms, true));
  }
}

void buffer_view(Step *step, Lanes memref, View view, Lanes result) {
  Lane pointer = memory_null(step, type_pointer(result.type->address_space));
  pointer.poison = memref.lanes[MEMREF_ALIGNED].poison;
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found) {
    Window window = {each->window.buffer, view_compose(step, each->window.view, view), true};
    Term number = window_add(step, pointer.bits, window);
    pointer.bits = each == found.items ? number : term_ite(each->when, number, pointer.bits);
  }
  result.lanes[MEMREF_ALLOCATED] = result.lanes[MEMREF_ALIGNED] = pointer;
}

static Index base_index(Step *step, View view, Index at) {
  Substitution substitution = substitution_of(step, tensor_position(step, at.count), at);
  return substitute_index(&substitution, view.to_base);
}

Lanes buffer_contents(Step *step, const Buffer *buffer) {
  if (!buffer->is_updated || term_is_false(buffer->lent))
    return buffer->contents;
  Term is_spoilt =
      step_strict_reading(step, "whether the update of a writable tensor shows in its memref");
  return tensor_where(step, buffer->contents, term_and(buffer->lent, is_spoilt),
                      step_poison_lane(step, buffer->contents.type->element));
}

Lane buffer_load(Step *step, Lanes memref, Index at) {
  Lane value = step_poison_lane(step, memref.type->element);
  Possibilities found = live_windows(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = buffer_of(step, each);
    buffer->reads++;
    Lane here =
        tensor_at(step, buffer_contents(step, buffer), base_index(step, each->window.view, at));
    value = each == found.items ? here : lane_select(each->when, here, value);
  }
  return value;
}

Lanes buffer_read(Step *step, Lanes memref) {
  Index sizes = shaped_sizes(step, memref);
  return tensor_new(step, memref.type->element, sizes,
                    buffer_load(step, memref, tensor_position(step, sizes.count)));
}

void doubt_shared_write(Step *step, Term when) {
  static const char point[] = "a write to a memref that a tensor or a clone was made from";
  step_ub_if(step, term_and(when, step_strict_reading(step, point)), point);
  step_approximate(step,
                   "it is unclear what a write does to a tensor that was made from the memref");
}

static Buffer *begin_write(Step *step, const Possibility *possibility) {
  Buffer *buffer = buffer_of(step, possibility);
  if (buffer->access == ACCESS_BORROWED)
    step_unsupported(step, "a write to the buffer of a tensor");
  if (buffer->access == ACCESS_CONSTANT)
    step_ub_if(step, possibility->when, "a write to memory that is constant");
  if (buffer->backs_tensor || buffer->is_cloned)
    doubt_shared_write(step, possibility->when);
  buffer_outdate(buffer, term_and(step->reach, possibility->when));
  buffer->contents = buffer_contents(step, buffer);
  buffer->lent = term_and_not(buffer->lent, term_and(step->reach, possibility->when));
  buffer->is_changed = true;
  return buffer;
}

void buffer_store(Step *step, Lanes memref, Index at, Lane value) {
  Possibilities found = live_windows(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = begin_write(step, each);
    Term when = term_and(step->reach, each->when);
    Index place = base_index(step, each->window.view, at);
    buffer->contents = tensor_with(step, buffer->contents, when, place, value);
    if (buffer->marks.lanes)
      buffer->marks =
          marks_with(step, buffer->marks,
                     term_and(when, index_equal(step, tensor_position(step, place.count), place)));
  }
}

void buffer_write(Step *step, Lanes memref, Lanes tensor) {
  Possibilities found = live_windows(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = begin_write(step, each);
    Term when = term_and(step->reach, each->when);
    buffer->contents = view_write(step, each->window.view, buffer->contents, when, tensor);
    if (buffer->marks.lanes)
      buffer->marks = marks_with(step, buffer->marks, term_and(when, each->window.view.covers));
  }
}

void buffer_back_tensor(Step *step, Lanes memref, bool backs, bool is_writable) {
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found) {
    Buffer *buffer = buffer_of(step, each);
    View view = each->window.view;
    buffer->backs_tensor = backs;
    if (is_writable || !backs)
      buffer->lent = term_ite(term_and(term_and(step->reach, each->when), view.covers),
                              term_bool(step->terms, backs), buffer->lent);
  }
}

void buffer_note_clone(Step *step, Lanes memref) {
  Possibilities found = windows_of(step, memref);
  LIST_EACH (each, found)
    buffer_of(step, each)->is_cloned = true;
}

Term buffer_overlap(Step *step, Lanes read, Index at, Lanes written, const Index *spared) {
  Term overlap = term_bool(step->terms, false);
  Possibilities readers = windows_of(step, read), writers = windows_of(step, written);
  LIST_EACH (reader, readers)
    LIST_EACH (writer, writers) {
      if (reader->window.buffer != writer->window.buffer)
        continue;
      Index place = base_index(step, reader->window.view, at);
      Substitution there = substitution_of(step, tensor_position(step, place.count), place);
      Term meets = substitute(&there, writer->window.view.covers);
      if (spared)
        meets = term_and_not(
            meets, index_equal(step, place, base_index(step, writer->window.view, *spared)));
      overlap = term_or(overlap, term_and(term_and(reader->when, writer->when), meets));
    }
  return overlap;
}

bool buffer_views_coincide(Step *step, Lanes a, Lanes b) {
  Possibilities firsts = live_windows(step, a), seconds = live_windows(step, b);
  if (firsts.count != 1 || seconds.count != 1)
    return false;
  Window first = firsts.items[0].window, second = seconds.items[0].window;
  return first.buffer == second.buffer && buffer_of(step, firsts.items)->access == ACCESS_FREE &&
         term_is_true(index_equal(step, first.view.to_base, second.view.to_base));
}

uint64_t buffer_traffic(Step *step, Lanes memref) {
  uint64_t traffic = 0;
  LIST_EACH (buffer, side_of(step)->buffers) {
    Lane element = *tensor_element(buffer->contents);
    const uint32_t state[] = {element.bits->id, element.poison->id, buffer->alive->id};
    traffic = hash_bytes(state, sizeof state, traffic);
  }
  Possibilities found =
      memref.type->kind == TYPE_MEMREF ? windows_of(step, memref) : (Possibilities){0};
  LIST_EACH (each, found)
    traffic += buffer_of(step, each)->reads;
  return traffic;
}
