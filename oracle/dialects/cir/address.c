// Pointer arithmetic. Addresses wrap, and none need stay within its object.
#include "oracle/dialects/cir/tables.h"
#include "oracle/step/run.h"

// As in GNU C, void and functions count as one byte.
static Term size_like(Step *step, const Type *type, Term like) {
  uint64_t size = cir_has_size(type) ? layout_size(memory_layout(step), type) : 1;
  return term_word(step->terms, like->width, size);
}

// The index keeps its value, signed or not, as far as the pointer's width allows.
static void move_by_elements(Step *step) {
  Lane pointer = scalar_operand(step, 0), index = scalar_operand(step, 1);
  Term count = term_resize(index.bits, pointer.bits->width, cir_is_signed(step->operands[1].type));
  Term bytes = term_mul(count, size_like(step, step->results[0].type->element, count));
  pointer.poison = term_or(pointer.poison, index.poison);
  step->results[0].lanes[0] = memory_offset(step, pointer, bytes);
}

static void subtract_pointers(Step *step) {
  const Type *type = step->results[0].type;
  Lane a = scalar_operand(step, 0), b = scalar_operand(step, 1);
  Term bytes = term_sub(term_resize(memory_expose(step, a), type->width, false),
                        term_resize(memory_expose(step, b), type->width, false));
  Term size = size_like(step, step->operands[0].type->element, bytes);
  bool is_signed = cir_is_signed(type);
  Lane *result = step->results[0].lanes;
  *result = (Lane){.bits = term_binary(is_signed ? TERM_SDIV : TERM_UDIV, bytes, size),
                   .poison = term_or(a.poison, b.poison)};
  Term rest = term_binary(is_signed ? TERM_SREM : TERM_UREM, bytes, size);
  step_poison_lane_if(step, result, term_not(term_equals(rest, 0)),
                      "pointers that are no whole number of elements apart");
}

static void move_to_member(Step *step) {
  const Type *record = step->operands[0].type->element;
  uint64_t index = (uint64_t)step->instr->immediates.items[0];
  uint64_t offset =
      cir_is_union(record) ? 0 : layout_member_offset(memory_layout(step), record, index);
  Lane pointer = scalar_operand(step, 0);
  step->results[0].lanes[0] =
      memory_offset(step, pointer, term_word(step->terms, pointer.bits->width, offset));
}

// An indeterminate pointer need not be the same where it is tested as where it is used.
static Lane drawn_afresh(Step *step) { return redraw_undef(step, step->operands[0]).lanes[0]; }

// The variant is 1 towards a base class and -1 towards a derived one. Null stays null (C++17
// [conv.ptr], [expr.static.cast]), unless the operation promises that there is none.
static void move_to_class(Step *step) {
  Lane pointer = scalar_operand(step, 0);
  Term offset = immediate_term(step, pointer.bits->width);
  Lane moved = memory_offset(step, pointer, step_variant(step) > 0 ? offset : term_neg(offset));
  Lane tested = drawn_afresh(step);
  Lane *result = step->results[0].lanes;
  if (!step_has_flag(step, FLAG_NOT_NULL)) {
    Term is_null = term_equals(memory_address(step, tested), 0);
    *result = lane_select(is_null, drawn_afresh(step), moved);
    result->poison = term_or(result->poison, tested.poison);
    return;
  }
  *result = moved;
  Term is_strict = step_strict_reading(step, "what a nonnull class cast does with null");
  step_poison_lane_if(step, result, term_and(is_strict, memory_is_null(step, tested)),
                      "null in a nonnull class cast");
}

static const char *check_pointee_known(const Type *pointer) {
  return pointer->element->kind == TYPE_VOID && pointer->element->name
             ? "it points to an incomplete record"
             : NULL;
}

// Checks that the result points to `pointee`, in the address space of operand 0.
static const char *check_points_to(const Function *function, const Instr *instr,
                                   const Type *pointee) {
  const Type *expected = cir_pointer_in(pointee, cir_space_of(operand_type(function, instr, 0)));
  return cir_types_agree(result_type(function, instr, 0), expected)
             ? NULL
             : "its result points to another type or address space";
}

static const char *verify_stride(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "pi>0");
  return fault ? fault : check_pointee_known(operand_type(function, instr, 0));
}

static const char *verify_element(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "pi>p");
  if (fault)
    return fault;
  const Type *array = operand_type(function, instr, 0)->element;
  return array->kind == TYPE_ARRAY ? check_points_to(function, instr, array->element)
                                   : "it needs a pointer to an array";
}

static const char *verify_difference(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "p0>i");
  if (fault)
    return fault;
  const Type *pointer = operand_type(function, instr, 0);
  if (!cir_has_size(pointer->element))
    return check_pointee_known(pointer);
  uint64_t size = layout_size(layout_of(function->module->data_layout), pointer->element);
  return size && size <= width_mask(result_type(function, instr, 0)->width - 1)
             ? NULL
             : "the size of its elements is 0, or too large for its result";
}

static const char *verify_member(const Function *function, const Instr *instr) {
  const char *fault = cir_check_immediate(function, instr, "p>p");
  if (fault)
    return fault;
  const Type *record = operand_type(function, instr, 0)->element;
  const Type *member = record->kind == TYPE_STRUCT
                           ? type_at_path(cir_declared_members(record), instr->immediates.items, 1)
                           : NULL;
  return member ? check_points_to(function, instr, member) : "it names no member of a record";
}

static const char *verify_class(const Function *function, const Instr *instr) {
  const char *fault = cir_check_immediate(function, instr, "p>p");
  return fault ? fault : check_points_to(function, instr, result_type(function, instr, 0)->element);
}

#define CLASS_ROW(op_name, direction)                                                              \
  CIR_ROW(op_name, verify_class, .meaning = move_to_class, .variant = direction,                   \
          .flags = FLAG_NOT_NULL, CIR_IMMEDIATE("offset", "index"))

static const OpInfo rows[] = {
    CIR_ROW("cir.ptr_stride", verify_stride, .meaning = move_by_elements),
    CIR_ROW("cir.get_element", verify_element, .meaning = move_by_elements),
    CIR_ROW("cir.ptr_diff", verify_difference, .meaning = subtract_pointers),
    CIR_ROW("cir.get_member", verify_member, .meaning = move_to_member,
            CIR_IMMEDIATE("index_attr", "index")),
    CLASS_ROW("cir.base_class_addr", 1),
    CLASS_ROW("cir.derived_class_addr", -1),
};
const OpTable cir_address_table = OP_TABLE(rows);
