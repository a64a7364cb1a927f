// Between tensors and memrefs, after BufferizationOps.td.
#include "oracle/dialects/dialects.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/state.h"

static void give(Step *step, Lanes tensor) {
  tensor_give(step, 0, shaped_sizes(step, tensor), *tensor_element(tensor),
              term_bool(step->terms, false));
}

static void allocate_tensor(Step *step) {
  const Type *type = step->results[0].type;
  if (step->instr->operands.count && step->operands[0].type->kind == TYPE_TENSOR)
    give(step, step->operands[0]);
  else
    give(step, tensor_new(step, type->element, sizes_from_operands(step, type, step->operands),
                          element_unspecified(step, type->element, (uint32_t)type->count)));
}

static void to_tensor(Step *step) {
  require_buffers(step, true);
  give(step, buffer_read(step, step->operands[0]));
  bool is_writable = instr_field(step->instr, 0).count;
  buffer_back_tensor(step, step->operands[0], true, is_writable);
  backing_begin(step, step->operands[0], step->results[0], is_writable);
}

static void to_buffer(Step *step) {
  require_buffers(step, true);
  step->results[0] =
      buffer_allocate(step, step->results[0].type, step->operands[0], false,
                      instr_field(step->instr, 0).count ? ACCESS_CONSTANT : ACCESS_BORROWED);
  backing_share(step, step->operands[0], step->results[0]);
  // The tensor may lie anywhere in a buffer.
  Lanes memref = step->results[0];
  for (uint32_t i = MEMREF_OFFSET; i < memref.count; i++)
    if (layout_leaves_open(memref.type, i))
      memref.lanes[i].bits =
          step_choice(step, memref.lanes[i].bits->width, "layout", NULL, memref.lanes[i].bits);
}

// A clone may be the same memory, so neither may be written afterwards.
static void clone(Step *step) {
  require_buffers(step, true);
  step->results[0] = buffer_allocate(step, step->results[0].type,
                                     buffer_read(step, step->operands[0]), false, ACCESS_FREE);
  buffer_note_clone(step, step->operands[0]);
  buffer_note_clone(step, step->results[0]);
}

static void materialise(Step *step) {
  Lanes tensor = step->operands[0], destination = step->operands[1];
  step_ub_if(
      step,
      term_not(index_equal(step, shaped_sizes(step, tensor), shaped_sizes(step, destination))),
      "operands of different sizes");
  if (destination.type->kind == TYPE_TENSOR) {
    give(step, tensor);
    backing_update(step, destination, step->results[0]);
    return;
  }
  require_buffers(step, true);
  buffer_back_tensor(step, destination, false, false);
  buffer_write(step, destination, tensor);
}

static const OpInfo rows[] = {
    FIELDS_ROW("bufferization.alloc_tensor", allocate_tensor, "-memory_space", 0, ),
    FIELDS_ROW("bufferization.to_tensor", to_tensor, "writable -restrict", TRAIT_READS_MEMORY, ),
    FIELDS_ROW("bufferization.to_buffer", to_buffer, "read_only", 0, ),
    FIELDS_ROW("bufferization.clone", clone, "", TRAIT_READS_MEMORY, ),
    FIELDS_ROW("bufferization.materialize_in_destination", materialise, "-restrict -writable",
               TRAIT_EFFECTS, ),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect bufferization_dialect = {.name = "bufferization", .tables = tables};
