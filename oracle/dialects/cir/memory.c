// Variables, accesses, and the operations on ranges of bytes, whose first operand is where they
// write.
#include "oracle/dialects/cir/tables.h"

Lanes cir_to_memory(Step *step, Lanes value) {
  if (!cir_is_bool(value.type))
    return value;
  Lanes stored = step_new_lanes(step, cir_stored(value.type));
  stored.lanes[0] = value.lanes[0];
  stored.lanes[0].bits = term_zext(value.lanes[0].bits, stored.type->width);
  return stored;
}

Lanes cir_from_memory(Step *step, Lanes stored) {
  if (!cir_is_bool(stored.type))
    return stored;
  Lanes value = step_new_lanes(step, cir_bool());
  Term byte = stored.lanes[0].bits;
  value.lanes[0] = (Lane){.bits = term_bit(byte, 0), .poison = stored.lanes[0].poison};
  Term is_strict = step_strict_reading(step, "what a bool is whose byte is neither 0 nor 1");
  step_poison_lane_if(step, value.lanes, term_and(is_strict, term_not(term_below(byte, 2))),
                      "a bool whose byte is neither 0 nor 1");
  return value;
}

static Term size_of_pointee(Step *step, const Type *pointer) {
  return term_word(step->terms, 64, layout_size(memory_layout(step), pointer->element));
}

static void allocate(Step *step) {
  const Type *pointer = step->results[0].type;
  Term size = size_of_pointee(step, pointer);
  if (step->instr->operands.count) {
    Term count = step_require_defined(step, scalar_operand(step, 0), "an undefined length").bits;
    uint32_t width = size->width + count->width;
    size = term_mul(term_zext(count, width), term_zext(size, width));
  }
  uint64_t align = step->instr->align;
  step->results[0].lanes[0] = memory_allocate(
      step, pointer, size, align ? align : layout_align(memory_layout(step), pointer->element));
}

static void load(Step *step) {
  Lanes stored = memory_load(step, scalar_operand(step, 0), cir_stored(step->results[0].type),
                             step->instr->align);
  cir_copy_lanes(step->results[0], cir_from_memory(step, stored));
}

static void store(Step *step) {
  memory_store(step, scalar_operand(step, 1), cir_to_memory(step, step->operands[0]),
               step->instr->align);
}

static void copy_object(Step *step) {
  memory_copy(step, scalar_operand(step, 0), scalar_operand(step, 1),
              lane_of(size_of_pointee(step, step->operands[0].type)), false);
}

// The inline forms have it as an immediate.
static Lane length(Step *step) {
  return step->instr->immediates.count ? lane_of(immediate_term(step, 64))
                                       : scalar_operand(step, 2);
}

// C17 7.24 converts the int to an unsigned char.
static Lane byte_operand(Step *step) {
  Lane byte = scalar_operand(step, 1);
  byte.bits = term_resize(byte.bits, 8, cir_is_signed(step->operands[1].type));
  return byte;
}

// The variant says whether the ranges may overlap.
static void copy_bytes(Step *step) {
  memory_copy(step, scalar_operand(step, 0), scalar_operand(step, 1), length(step),
              step_variant(step));
}

static void fill_bytes(Step *step) {
  memory_fill(step, scalar_operand(step, 0), byte_operand(step), length(step));
}

static void find_byte(Step *step) {
  step->results[0].lanes[0] =
      memory_find(step, scalar_operand(step, 0), byte_operand(step), length(step));
}

static const char *check_sized(const Type *pointer) {
  return cir_has_size(pointer->element) ? NULL : "what it points to has no size";
}

static const char *verify_alloca(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, instr->operands.count ? "i>p" : ">p");
  return fault ? fault : check_sized(result_type(function, instr, 0));
}

static const char *verify_load(const Function *function, const Instr *instr) {
  return cir_check_types(function, instr, "p>e");
}

static const char *verify_store(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, ".p>");
  return fault || cir_types_agree(operand_type(function, instr, 0),
                                  operand_type(function, instr, 1)->element)
             ? fault
             : "its pointer is to another type";
}

static const char *verify_copy(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "p0>");
  return fault ? fault : check_sized(operand_type(function, instr, 0));
}

static const char *verify_copy_bytes(const Function *function, const Instr *instr) {
  return instr->op->syntax ? cir_check_immediate(function, instr, "pp>")
                           : cir_check_types(function, instr, "ppi>");
}

static const char *verify_fill(const Function *function, const Instr *instr) {
  return instr->op->syntax ? cir_check_immediate(function, instr, "pi>")
                           : cir_check_types(function, instr, "pii>");
}

static const char *verify_find(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "pii>0");
  return fault || operand_type(function, instr, 0)->address_space == 0
             ? fault
             : "it takes a pointer of the default address space";
}

#define WRITES .traits = TRAIT_EFFECTS
#define INLINE CIR_IMMEDIATE("len", "i64")

static const OpInfo rows[] = {
    CIR_ROW("cir.alloca", verify_alloca, .meaning = allocate),
    CIR_ROW("cir.load", verify_load, .meaning = load, .flags = FLAG_VOLATILE,
            .traits = TRAIT_READS_MEMORY),
    CIR_ROW("cir.store", verify_store, .meaning = store, .flags = FLAG_VOLATILE, WRITES),
    CIR_ROW("cir.copy", verify_copy, .meaning = copy_object, .flags = FLAG_VOLATILE, WRITES),
    CIR_ROW("cir.libc.memcpy", verify_copy_bytes, .meaning = copy_bytes, WRITES),
    CIR_ROW("cir.libc.memmove", verify_copy_bytes, .meaning = copy_bytes, .variant = true, WRITES),
    CIR_ROW("cir.memcpy_inline", verify_copy_bytes, .meaning = copy_bytes, WRITES, INLINE),
    CIR_ROW("cir.libc.memset", verify_fill, .meaning = fill_bytes, WRITES),
    CIR_ROW("cir.memset_inline", verify_fill, .meaning = fill_bytes, WRITES, INLINE),
    CIR_ROW("cir.libc.memchr", verify_find, .meaning = find_byte, .traits = TRAIT_READS_MEMORY),
};
const OpTable cir_memory_table = OP_TABLE(rows);
