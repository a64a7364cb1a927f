// The operations that move lanes by their coordinates, and those that make masks.
#include "oracle/dialects/vector/tables.h"

static const char mismatch[] = "its types and positions do not agree";

// Whether it has one result and so many operands, all fixed vectors with lanes of one type.
static bool takes_vectors(const Function *function, const Instr *instr, uint32_t count) {
  if (instr->operands.count != count || instr->results.count != 1)
    return false;
  const Type *result = result_type(function, instr, 0);
  for (uint32_t i = 0; i < count; i++)
    if (!type_in_class(operand_type(function, instr, i), VECTORS) ||
        type_scalar(operand_type(function, instr, i)) != type_scalar(result))
      return false;
  return type_in_class(result, VECTORS);
}

static void transpose(Step *step) {
  Lanes from = step->operands[0], to = step->results[0];
  for (uint32_t lane = 0; lane < to.count; lane++) {
    int64_t source = 0;
    for (uint32_t i = 0; i < step->instr->immediates.count; i++)
      source += vector_coordinate(to.type, i, lane) *
                vector_stride(from.type, (uint32_t)step->instr->immediates.items[i]);
    to.lanes[lane] = from.lanes[source];
  }
}

static const char *verify_transpose(const Function *function, const Instr *instr) {
  if (!takes_vectors(function, instr, 1))
    return mismatch;
  const Type *from = operand_type(function, instr, 0), *to = result_type(function, instr, 0);
  const int64_t *order = instr->immediates.items;
  uint32_t rank = instr->immediates.count;
  bool agree = vector_rank(from) == rank && vector_rank(to) == rank;
  for (uint32_t i = 0; agree && i < rank; i++) {
    agree =
        (uint64_t)order[i] < rank && vector_size(from, (uint32_t)order[i]) == vector_size(to, i);
    for (uint32_t earlier = 0; earlier < i; earlier++)
      agree &= order[earlier] != order[i];
  }
  return agree ? NULL : mismatch;
}

// The immediates are a slice's offsets in the leading dimensions. It lies along the trailing ones.
static int64_t lane_in_whole(const Instr *instr, const Type *whole, const Type *slice,
                             uint32_t lane) {
  uint32_t skipped = vector_rank(whole) - vector_rank(slice);
  int64_t position = 0;
  for (uint32_t i = 0; i < vector_rank(whole); i++)
    position += ((i < instr->immediates.count ? instr->immediates.items[i] : 0) +
                 (i < skipped ? 0 : vector_coordinate(slice, i - skipped, lane))) *
                vector_stride(whole, i);
  return position;
}

static void extract_slice(Step *step) {
  Lanes whole = step->operands[0], slice = step->results[0];
  for (uint32_t i = 0; i < slice.count; i++)
    slice.lanes[i] = whole.lanes[lane_in_whole(step->instr, whole.type, slice.type, i)];
}

static void insert_slice(Step *step) {
  Lanes whole = step->results[0], slice = step->operands[1];
  memcpy(whole.lanes, step->operands[0].lanes, whole.count * sizeof *whole.lanes);
  for (uint32_t i = 0; i < slice.count; i++)
    whole.lanes[lane_in_whole(step->instr, whole.type, slice.type, i)] = slice.lanes[i];
}

static bool slice_fits(const Instr *instr, const Type *whole, const Type *slice) {
  uint32_t rank = vector_rank(whole), skipped = rank - vector_rank(slice);
  bool fits = vector_rank(slice) <= rank && instr->immediates.count <= rank;
  for (uint32_t i = 0; fits && i < rank; i++) {
    int64_t spare = vector_size(whole, i) - (i < skipped ? 1 : vector_size(slice, i - skipped));
    fits = i < instr->immediates.count
               ? instr->immediates.items[i] >= 0 && instr->immediates.items[i] <= spare
               : spare == 0;
  }
  return fits;
}

static const char *verify_extract_slice(const Function *function, const Instr *instr) {
  if (!takes_vectors(function, instr, 1))
    return mismatch;
  const Type *whole = operand_type(function, instr, 0), *slice = result_type(function, instr, 0);
  return vector_rank(whole) == vector_rank(slice) && slice_fits(instr, whole, slice) ? NULL
                                                                                     : mismatch;
}

static const char *verify_insert_slice(const Function *function, const Instr *instr) {
  if (!takes_vectors(function, instr, 2))
    return mismatch;
  const Type *whole = operand_type(function, instr, 0);
  return whole == result_type(function, instr, 0) &&
                 instr->immediates.count == vector_rank(whole) &&
                 slice_fits(instr, whole, operand_type(function, instr, 1))
             ? NULL
             : mismatch;
}

static void interleave(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] = step->operands[i % 2].lanes[i / 2];
}

static void deinterleave(Step *step) {
  for (uint32_t i = 0; i < step->operands[0].count; i++)
    step->results[i % 2].lanes[i / 2] = step->operands[0].lanes[i];
}

static const Type *doubled(const Type *vector) {
  return vector->element->kind == TYPE_VECTOR
             ? type_vector(doubled(vector->element), vector->count, false)
             : type_vector(vector->element, 2 * vector->count, false);
}

static const char *verify_halves(const Function *function, const Instr *instr) {
  const Type *operand = operand_type(function, instr, 0), *result = result_type(function, instr, 0);
  bool agree =
      instr->op->meaning == interleave ? result == doubled(operand) : operand == doubled(result);
  return agree ? NULL : "the last dimension of one must be twice the other's";
}

static void to_elements(Step *step) {
  for (uint32_t i = 0; i < step->operands[0].count; i++)
    step->results[i].lanes[0] = step->operands[0].lanes[i];
}

static const char *verify_to_elements(const Function *function, const Instr *instr) {
  if (instr->operands.count != 1)
    return mismatch;
  const Type *vector = operand_type(function, instr, 0);
  bool agree = type_in_class(vector, VECTORS) && instr->results.count == type_lane_count(vector, 1);
  for (uint32_t i = 0; agree && i < instr->results.count; i++)
    agree = result_type(function, instr, i) == type_scalar(vector);
  return agree ? NULL : mismatch;
}

// Each dimension has a bound, which is an operand or else an immediate.
static void make_mask(Step *step) {
  Lanes mask = step->results[0];
  for (uint32_t lane = 0; lane < mask.count; lane++) {
    Lane is_set = lane_of(term_bool(step->terms, true));
    for (uint32_t i = 0; i < vector_rank(mask.type); i++) {
      Lane bound = step->instr->operands.count
                       ? step->operands[i].lanes[0]
                       : lane_of(term_int(step->terms, 64, step->instr->immediates.items[i]));
      Term coordinate = term_like(bound.bits, vector_coordinate(mask.type, i, lane));
      is_set.bits = term_and(is_set.bits, term_slt(coordinate, bound.bits));
      is_set.poison = term_or(is_set.poison, bound.poison);
    }
    mask.lanes[lane] = is_set;
  }
}

// The row's variant says whether the bounds are operands.
static const char *verify_mask(const Function *function, const Instr *instr) {
  if (instr->results.count != 1)
    return mismatch;
  const Type *mask = result_type(function, instr, 0);
  bool agree = type_in_class(mask, TYPES_BOOL | TYPES_VECTOR) &&
               instr->operands.count == (instr->op->variant ? vector_rank(mask) : 0) &&
               instr->immediates.count == (instr->op->variant ? 0 : vector_rank(mask));
  for (uint32_t i = 0; agree && i < instr->operands.count; i++)
    agree = operand_type(function, instr, i) == type_index();
  // An empty constant mask has only one spelling.
  for (uint32_t i = 0; agree && i < instr->immediates.count; i++)
    agree = instr->immediates.items[i] >= 0 && instr->immediates.items[i] <= vector_size(mask, i) &&
            !instr->immediates.items[i] == !instr->immediates.items[0];
  return agree ? NULL : mismatch;
}

#define CUSTOM(name, whole_meaning, verifier, ...)                                                 \
  {name,                                                                                           \
   .types = VECTORS,                                                                               \
   .meaning = (whole_meaning),                                                                     \
   .form = FORM_CUSTOM,                                                                            \
   .verify = (verifier),                                                                           \
   __VA_ARGS__}
#define HALVES(name, signature, whole_meaning)                                                     \
  {name,                                                                                           \
   signature,                                                                                      \
   VECTORS,                                                                                        \
   .meaning = (whole_meaning),                                                                     \
   .other = VECTORS,                                                                               \
   .relation = RELATION_NONE,                                                                      \
   .verify = verify_halves}

static const OpInfo rows[] = {
    CUSTOM("vector.transpose", transpose, verify_transpose, .syntax = "$n $0, [$i] : $t0 to $r"),
    CUSTOM("vector.extract_strided_slice", extract_slice, verify_extract_slice, ),
    // As in every dialect the vector comes first, then what is inserted.
    CUSTOM("vector.insert_strided_slice", insert_slice, verify_insert_slice, ),
    HALVES("vector.interleave", "TT>U", interleave),
    HALVES("vector.deinterleave", "T>UU", deinterleave),
    CUSTOM("vector.to_elements", to_elements, verify_to_elements, .syntax = "$n $0 : $t0"),
    CUSTOM("vector.create_mask", make_mask, verify_mask, .variant = true, .syntax = "$n $* : $r"),
    CUSTOM("vector.constant_mask", make_mask, verify_mask, .syntax = "$n [$i] : $r"),
};
const OpTable vector_rearrangement_table = OP_TABLE(rows);
