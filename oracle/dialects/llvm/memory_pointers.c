// LangRef: getelementptr, the casts of pointers, and llvm.ptrmask.
#include "oracle/dialects/llvm/memory.h"

#include "oracle/dialects/llvm/tables.h"
#include "oracle/memory/memory.h"
#include "oracle/step/run.h"

// An operand of one lane serves every lane, as a splat of it would: each use draws undef afresh.
static Lane lane_of_operand(Step *step, uint32_t index, uint32_t lane) {
  Lanes operand = step->operands[index];
  if (operand.count > 1 || lane == 0)
    return operand.lanes[lane];
  step->run->drawn_twice |= step->run->taint;
  return redraw_undef(step, operand).lanes[0];
}

// NULL unless the index is one constant that names a member.
static const Constant *member_index(const Function *function, const Instr *instr, uint32_t index,
                                    const Type *record) {
  const Constant *constant = operand_constant(function, instr, index);
  constant = constant ? constant_splat_value(function_arena(function), constant) : NULL;
  if (constant && constant->kind == CONSTANT_ZERO)
    constant = constant_int(function_arena(function), constant->type, 0);
  bool names_member = constant && constant->kind == CONSTANT_BITS && constant->type->width == 32 &&
                      constant->bits.word < record->count;
  return names_member ? constant : NULL;
}

static Term scaled_index(Step *step, Lane *pointer, Term index, uint64_t size, uint32_t flags) {
  uint32_t width = pointer->bits->width;
  Term resized = term_resize(index, width, true);
  Term scale = term_word(step->terms, width, size);
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    if (!(flags & (is_signed ? FLAG_NUSW : FLAG_NUW)))
      continue;
    if (index->width > width)
      step_poison_lane_if(step, pointer,
                          term_ne(term_resize(resized, index->width, is_signed), index),
                          "an index does not fit");
    if (size > 1)
      step_poison_lane_if(step, pointer, term_overflows(TERM_MUL, is_signed, resized, scale),
                          "an index overflows when it is scaled");
  }
  // With the constant part last, memory sees how far a[i + 1] is from a[i].
  bool is_sum = resized->op == TERM_ADD && term_is_constant(resized->args[1]);
  return is_sum ? term_add(term_mul(resized->args[0], scale), term_mul(resized->args[1], scale))
                : term_mul(resized, scale);
}

// The offset that one index adds. It moves `*type` on to what the next index steps through.
static Term index_offset(Step *step, Lane *pointer, uint32_t operand, Lane index, const Type **type,
                         uint32_t flags) {
  const Type *outer = *type;
  if (operand > 1 && outer->kind == TYPE_STRUCT) {
    uint64_t member = member_index(step->function, step->instr, operand, outer)->bits.word;
    *type = outer->members[member];
    return term_like(pointer->bits,
                     (int64_t)layout_member_offset(memory_layout(step), outer, member));
  }
  *type = operand > 1 ? outer->element : outer;
  bool in_vector = operand > 1 && outer->kind == TYPE_VECTOR;
  uint64_t size =
      in_vector ? layout_store_size(memory_layout(step), *type) : memory_size_of(step, *type);
  return scaled_index(step, pointer, index.bits, size, flags);
}

// Under `inbounds` the sum of the offsets cannot overflow, as no object is that large.
static Lane element_pointer(Step *step, uint32_t lane) {
  uint32_t flags = step->instr->flags | (step_has_flag(step, FLAG_INBOUNDS) ? FLAG_NUSW : 0);
  const Type *type = step->instr->type;
  Lane pointer = lane_of_operand(step, 0, lane);
  Term sum = term_like(pointer.bits, 0);
  for (uint32_t i = 1; i < step->instr->operands.count; i++) {
    Lane index = lane_of_operand(step, i, lane);
    pointer.poison = term_or(pointer.poison, index.poison);
    Term bytes = index_offset(step, &pointer, i, index, &type, flags);
    if ((flags & (FLAG_NUSW | FLAG_INBOUNDS)) == FLAG_NUSW && i > 1)
      step_poison_lane_if(step, &pointer, term_overflows(TERM_ADD, true, sum, bytes),
                          "the sum of the offsets overflows");
    sum = term_add(sum, bytes);
    pointer =
        memory_flagged_offset(step, type_scalar(step->results[0].type), pointer, bytes, flags);
  }
  return pointer;
}

static void get_element_pointer(Step *step) {
  for (uint32_t lane = 0; lane < step->results[0].count; lane++)
    step->results[0].lanes[lane] = element_pointer(step, lane);
}

static const char *verify_indexes(const Function *function, const Instr *instr) {
  const Type *type = instr->type;
  for (uint32_t i = 2; i < instr->operands.count; i++) {
    if (!type_is_composite(type))
      return "it has more indexes than its type has levels";
    const Constant *member =
        type->kind == TYPE_STRUCT ? member_index(function, instr, i, type) : NULL;
    if (type->kind == TYPE_STRUCT && !member)
      return "an index into a struct is no i32 constant in range";
    type = type_member(type, member ? member->bits.word : 0);
  }
  return NULL;
}

static const char *verify_get_element_pointer(const Function *function, const Instr *instr) {
  if (!instr->type || !instr->operands.count || instr->results.count != 1)
    return "it needs a type, a base and one result";
  const Type *result = result_type(function, instr, 0);
  bool has_shape = false;
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const Type *type = operand_type(function, instr, i);
    if (i ? type_scalar(type)->kind != TYPE_INT
          : type_scalar(type)->kind != TYPE_POINTER || type_scalar(type) != type_scalar(result))
      return "it takes a pointer of its result's type, then integers";
    has_shape |= type_bool_like(type) == type_bool_like(result);
    if (type->kind == TYPE_VECTOR && type_bool_like(type) != type_bool_like(result))
      return "its vectors have different lengths";
  }
  return has_shape ? verify_indexes(function, instr) : "its result is a vector, but no operand is";
}

static void require_integral(Step *step, const Type *pointer) {
  if (!layout_is_integral(memory_layout(step), pointer->address_space))
    step_unsupported(step, "a cast of a non-integral pointer");
}

// The variant says whether the cast exposes the object.
static Lane to_integer(Step *step, Lane pointer, const Type *result) {
  require_integral(step, step_operand_scalar(step, 0));
  Term address = step_variant(step) ? memory_expose(step, pointer) : memory_address(step, pointer);
  return (Lane){term_resize(address, result->width, false), pointer.poison, NULL};
}

static Lane from_integer(Step *step, Lane address, const Type *result) {
  require_integral(step, result);
  return memory_from_address(step, result, address);
}

static Lane to_address_space(Step *step, Lane pointer, const Type *result) {
  return memory_cast_space(step, pointer, step_operand_scalar(step, 0), result);
}

static void cast_lanes(Step *step, Lane (*cast)(Step *step, Lane lane, const Type *result)) {
  for (uint32_t i = 0; i < step->results[0].count; i++)
    step->results[0].lanes[i] =
        cast(step, step->operands[0].lanes[i], type_scalar(step->results[0].type));
}

static void pointer_to_integer(Step *step) { cast_lanes(step, to_integer); }
static void integer_to_pointer(Step *step) { cast_lanes(step, from_integer); }
static void change_address_space(Step *step) { cast_lanes(step, to_address_space); }

static void mask_pointer(Step *step) {
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    Lane pointer = step->operands[0].lanes[i];
    Lane mask = step->operands[1].lanes[i];
    if (mask.bits->width != pointer.bits->width)
      step_unsupported(step, "llvm.ptrmask with a mask that is not as wide as the pointer");
    Term cleared = term_and_not(memory_address(step, pointer), mask.bits);
    pointer.poison = term_or(pointer.poison, mask.poison);
    step->results[0].lanes[i] = memory_offset(step, pointer, term_neg(cleared));
  }
}

#define CAST(name, from, to, cast, ...)                                                            \
  {name, "T>U", from, .meaning = (cast), .other = (to), .traits = TRAIT_LANEWISE, __VA_ARGS__}

static const OpInfo rows[] = {
    {"llvm.getelementptr", .meaning = get_element_pointer, .form = FORM_CUSTOM,
     .flags = FLAG_INBOUNDS | FLAG_NUSW | FLAG_NUW, .traits = TRAIT_LANEWISE,
     .verify = verify_get_element_pointer},
    CAST("llvm.ptrtoint", POINTERS, INTEGERS, pointer_to_integer, .variant = true),
    CAST("llvm.ptrtoaddr", POINTERS, INTEGERS, pointer_to_integer, .variant = false),
    CAST("llvm.inttoptr", INTEGERS, POINTERS, integer_to_pointer, ),
    CAST("llvm.addrspacecast", POINTERS, POINTERS, change_address_space, ),
    {"llvm.intr.ptrmask", "TU>T", POINTERS, .meaning = mask_pointer, .other = INTEGERS,
     .traits = TRAIT_LANEWISE, INTRINSIC("01")},
};
const OpTable llvm_pointer_table = OP_TABLE(rows);
