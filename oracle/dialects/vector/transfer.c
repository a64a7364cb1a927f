// Vectors to and from memrefs and tensors, lane by lane.
#include "oracle/dialects/common/affine_map.h"
#include "oracle/dialects/memref/access.h"
#include "oracle/dialects/vector/tables.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/tensor.h"

enum { BROADCAST = -1 };

typedef struct {
  const Type *vector;
  Lanes shaped;
  Index start;
  int *dimensions;   // of the shape, for each of the vector's; or BROADCAST
  Field in_bounds;   // for each of the vector's dimensions; with none, all are
  const Lanes *mask; // may be NULL
  bool may_overrun;  // `vector.load` leaves a lane out of bounds to the target machine
} Transfer;

static Transfer trailing_transfer(Step *step, const Type *vector, Lanes shaped, Index start,
                                  const Lanes *mask) {
  uint32_t rank = vector_rank(vector);
  if (!type_in_class(vector, VECTORS) || type_scalar(vector) != shaped.type->element)
    step_unsupported(step, "%s of scalable vectors, or of elements that are vectors",
                     step->instr->op->name);
  int *dimensions = ARENA_ARRAY(step->arena, int, rank);
  for (uint32_t i = 0; i < rank; i++)
    dimensions[i] = MAX((int)(start.count + i) - (int)rank, BROADCAST);
  return (Transfer){vector, shaped, start, dimensions, .mask = mask};
}

// A mask has the dimensions that are not broadcast, in the order of the shape's.
static Lane mask_of(const Transfer *transfer, uint32_t lane) {
  int64_t position = 0;
  for (int dimension = 0; dimension < (int)transfer->start.count; dimension++)
    for (uint32_t i = 0; i < vector_rank(transfer->vector); i++)
      if (transfer->dimensions[i] == dimension)
        position = position * vector_size(transfer->vector, i) +
                   vector_coordinate(transfer->vector, i, lane);
  return transfer->mask->lanes[position];
}

// Returns where the lane is transferred.
static Term locate(Step *step, const Transfer *transfer, uint32_t lane, Index *at) {
  Index sizes = shaped_sizes(step, transfer->shaped);
  *at = transfer->start;
  LIST_UNSHARE(step->arena, *at);
  Term is_on =
      transfer->mask
          ? step_require_defined(step, mask_of(transfer, lane), "a mask that is not defined").bits
          : term_bool(step->terms, true);
  for (uint32_t i = 0; i < vector_rank(transfer->vector); i++) {
    int dimension = transfer->dimensions[i];
    if (dimension == BROADCAST)
      continue;
    Term *index = &at->items[dimension];
    *index = index_tidy(
        term_add(*index, term_like(*index, vector_coordinate(transfer->vector, i, lane))));
    // The lowering tests the upper bound alone.
    if (i < transfer->in_bounds.count && !transfer->in_bounds.items[i])
      is_on = term_and(is_on, term_slt(*index, sizes.items[dimension]));
  }
  return is_on;
}

// A lane that is not read comes from `others`, which has one lane or all.
static Lanes read_lanes(Step *step, const Transfer *transfer, const Lanes *others) {
  Lanes vector = step_new_lanes(step, transfer->vector);
  for (uint32_t lane = 0; lane < vector.count; lane++) {
    Index at;
    Term is_on = locate(step, transfer, lane, &at);
    if (transfer->may_overrun)
      is_on = index_within(step, at, shaped_sizes(step, transfer->shaped));
    Guarded guarded = guard_begin(step, is_on);
    Lane value = shaped_load(step, transfer->shaped, at).lanes[0];
    guard_end(step, guarded);
    if (transfer->may_overrun && !term_is_true(is_on)) {
      static const char point[] = "a vector load out of bounds";
      step_ub_if(step, term_and_not(step_strict_reading(step, point), is_on), point);
      value.poison = term_or(value.poison, term_not(is_on));
    }
    vector.lanes[lane] =
        others ? lane_select(is_on, value, others->lanes[lane % others->count]) : value;
  }
  return vector;
}

// Returns the tensor, if it is one, with the lanes in it.
static Lanes write_lanes(Step *step, const Transfer *transfer, Lanes vector) {
  Lanes shaped = transfer->shaped;
  for (uint32_t lane = 0; lane < vector.count; lane++) {
    Index at;
    Term is_on = locate(step, transfer, lane, &at);
    Guarded guarded = guard_begin(step, is_on);
    if (shaped.type->kind == TYPE_MEMREF) {
      memref_store(step, shaped, at, scalar_lanes(step, shaped.type->element, vector.lanes[lane]));
    } else {
      step_ub_if(step, term_not(index_within(step, at, shaped_sizes(step, shaped))),
                 "an index out of bounds");
      shaped = tensor_with(step, shaped, is_on, at, vector.lanes[lane]);
    }
    guard_end(step, guarded);
  }
  if (shaped.type->kind == TYPE_TENSOR)
    backing_update(step, transfer->shaped, shaped);
  return shaped;
}

Lanes vector_load(Step *step, const Type *vector, Lanes memref, TermList at, const Lanes *mask) {
  if (vector == memref.type->element && !mask)
    return memref_load(step, memref, at);
  Transfer transfer = trailing_transfer(step, vector, memref, at, mask);
  transfer.may_overrun = !mask;
  return read_lanes(step, &transfer, mask ? mask + 1 : NULL);
}

void vector_store(Step *step, Lanes vector, Lanes memref, TermList at, const Lanes *mask) {
  if (vector.type == memref.type->element && !mask) {
    memref_store(step, memref, at, vector);
    return;
  }
  Transfer transfer = trailing_transfer(step, vector.type, memref, at, mask);
  write_lanes(step, &transfer, vector);
}

static Index indexes_after(Step *step, uint32_t shaped) {
  return index_of_operands(step, shaped + 1, (uint32_t)step->operands[shaped].type->count);
}

// The row's variant says whether a mask and a vector follow the indexes.
static void load(Step *step) {
  Index at = indexes_after(step, 0);
  step->results[0] = vector_load(step, step->results[0].type, step->operands[0], at,
                                 step_variant(step) ? step->operands + 1 + at.count : NULL);
}

static void store(Step *step) {
  vector_store(step, step->operands[0], step->operands[1], indexes_after(step, 1), NULL);
}

static void store_masked(Step *step) {
  Index at = indexes_after(step, 0);
  vector_store(step, step->operands[at.count + 2], step->operands[0], at,
               step->operands + 1 + at.count);
}

// The mask is its own last operand, or else that of the vector.mask around it.
static Transfer mapped_transfer(Step *step, const Type *vector, uint32_t shaped,
                                uint32_t unmasked_count) {
  Index start = indexes_after(step, shaped), position = tensor_position(step, start.count);
  Transfer transfer = trailing_transfer(step, vector, step->operands[shaped], start,
                                        step->instr->operands.count > unmasked_count + start.count
                                            ? &step->operands[unmasked_count + start.count]
                                            : vector_enclosing_mask(step));
  transfer.in_bounds = instr_field(step->instr, 1);
  Index picked = affine_indexes(step, instr_field(step->instr, 0), position);
  for (uint32_t i = 0; i < picked.count; i++) {
    transfer.dimensions[i] = (int)start.count - 1;
    while (transfer.dimensions[i] >= 0 && position.items[transfer.dimensions[i]] != picked.items[i])
      transfer.dimensions[i]--;
  }
  return transfer;
}

static void transfer_read(Step *step) {
  Transfer transfer = mapped_transfer(step, step->results[0].type, 0, 2);
  step->results[0] = read_lanes(step, &transfer, &step->operands[1 + transfer.start.count]);
}

static void transfer_write(Step *step) {
  Transfer transfer = mapped_transfer(step, step->operands[0].type, 1, 2);
  Lanes written = write_lanes(step, &transfer, step->operands[0]);
  if (step->instr->results.count)
    step->results[0] = written;
}

static const OpInfo rows[] = {
    FIELDS_ROW("vector.load", load, "-nontemporal", TRAIT_READS_MEMORY, ),
    FIELDS_ROW("vector.store", store, "-nontemporal", TRAIT_EFFECTS, ),
    FIELDS_ROW("vector.maskedload", load, "", TRAIT_READS_MEMORY, .variant = true),
    FIELDS_ROW("vector.maskedstore", store_masked, "", TRAIT_EFFECTS, ),
    FIELDS_ROW("vector.transfer_read", transfer_read, "permutation_map in_bounds",
               TRAIT_READS_MEMORY, ),
    FIELDS_ROW("vector.transfer_write", transfer_write, "permutation_map in_bounds",
               TRAIT_EFFECTS, ),
};
const OpTable vector_transfer_table = OP_TABLE(rows);
