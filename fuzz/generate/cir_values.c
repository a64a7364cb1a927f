// ClangIR's expressions. Each recipe writes an operation that gives a value of the type asked for,
// or returns NULL if it cannot.
#include "fuzz/generate/cir_parts.h"
#include "oracle/dialects/dialects.h"

enum { MOST_OPERANDS = 4 };

Instr *cir_write(CirWriter *writer, uint32_t depth, const char *op_name, const Type *result,
                 const Type *const *operands) {
  ValueId values[MOST_OPERANDS];
  uint32_t count = 0;
  for (; operands[count]; count++)
    values[count] = cir_write_value(writer, operands[count], depth);
  Instr *instr = cursor_emit(&writer->at, op_name, result, values, count);
  if (instr->op->predicates)
    instr->predicate = decide_below(writer->decisions, instr->op->predicates->count);
  if (instr->op->flags & FLAG_VOLATILE && cir_chance(writer, 10))
    instr->flags = FLAG_VOLATILE;
  if (result)
    LIST_PUSH(writer->arena, writer->visible, instr_result(instr));
  return instr;
}

Instr *cir_write_call(CirWriter *writer, const Type *result, uint32_t depth) {
  const Type *parameters[3] = {NULL};
  for (uint32_t i = 0, count = decide_below(writer->decisions, COUNT_OF(parameters)); i < count;
       i++)
    parameters[i] = cir_decide_type(writer, 1);
  Instr *call = cir_write(writer, depth, "cir.call", result, parameters);
  const char *name = arena_format(writer->arena, "h%u", writer->module->functions.count);
  Function *callee = module_add_function(writer->module, name, &cir_dialect);
  for (uint32_t i = 0; parameters[i]; i++)
    function_add_parameter(callee, 0, parameters[i], NULL);
  if (result)
    LIST_PUSH(writer->arena, callee->results, result);
  callee->symbol = cir_decide_symbol(writer, callee->name, false);
  if (writer->has_spaces && cir_chance(writer, 50))
    callee->attributes.convention = cir_named(cir_conventions, "spir_function")->meaning;
  uint32_t bans = cir_numbered(cir_side_effects, decide_below(writer->decisions, 3))->meaning;
  call->symbol = callee->name;
  call->attributes = cir_call_attributes(writer->arena, callee->attributes.convention, bans);
  return call;
}

static Instr *with_immediate(CirWriter *writer, Instr *instr, int64_t immediate) {
  LIST_PUSH(writer->arena, instr->immediates, immediate);
  return instr;
}

// Draws one of the kinds that the type has, and the flags that go with it.
static Instr *with_arithmetic_kind(CirWriter *writer, Instr *instr, const Type *type) {
  bool is_unary = instr->operands.count == 1;
  if (cir_is_bool(type))
    instr->predicate = is_unary ? CIR_NOT : decide_between(writer->decisions, CIR_AND, CIR_OR);
  else if (type_scalar(type)->kind == TYPE_FLOAT)
    instr->predicate = decide_below(writer->decisions, is_unary ? CIR_NOT : CIR_SUB + 1);
  else if (is_unary ? instr->predicate != CIR_PLUS && instr->predicate != CIR_NOT
                    : instr->predicate == CIR_MUL || instr->predicate == CIR_ADD ||
                          instr->predicate == CIR_SUB)
    instr->flags =
        cir_chance(writer, 40) ? (cir_is_signed(type) ? FLAG_NSW : FLAG_NUW) & instr->op->flags : 0;
  return instr;
}

static Instr *unary(CirWriter *writer, const Type *type, uint32_t depth) {
  return with_arithmetic_kind(writer, CIR_WRITE(writer, depth, "cir.unary", type, type), type);
}

static Instr *binary(CirWriter *writer, const Type *type, uint32_t depth) {
  return with_arithmetic_kind(writer, CIR_WRITE(writer, depth, "cir.binop", type, type, type),
                              type);
}

static Instr *shift(CirWriter *writer, const Type *type, uint32_t depth) {
  return CIR_WRITE(writer, depth, "cir.shift", type, type, cir_decide_integer(writer));
}

static Instr *choice(CirWriter *writer, const Type *type, uint32_t depth) {
  return CIR_WRITE(writer, depth, "cir.select", type, cir_bool(), type, type);
}

static Instr *compare(CirWriter *writer, const Type *type, uint32_t depth) {
  const Type *compared = type_scalar(cir_decide_type(writer, 0));
  return CIR_WRITE(writer, depth, "cir.cmp", type, compared, compared);
}

static Instr *write_cast(CirWriter *writer, CirCast kind, const Type *from, const Type *to,
                         uint32_t depth) {
  Instr *instr = CIR_WRITE(writer, depth, "cir.cast", to, from);
  instr->predicate = kind;
  return instr;
}

static Instr *conversion(CirWriter *writer, const Type *type, uint32_t depth) {
  const Type *from = type_scalar(cir_decide_type(writer, 0));
  for (CirCast kind = CIR_INT_TO_POINTER; kind < CIR_CAST_COUNT; kind++)
    if (kind != CIR_ADDRESS_SPACE && cir_can_convert(kind, from, type))
      return write_cast(writer, kind, from, type, depth);
  return NULL;
}

static Instr *load(CirWriter *writer, const Type *type, uint32_t depth) {
  return CIR_WRITE(writer, depth, "cir.load", type, cir_pointer_in(type, cir_decide_space(writer)));
}

static Instr *member(CirWriter *writer, const Type *type, uint32_t depth) {
  int64_t index;
  const Type *record = cir_decide_record_with(writer, type, &index);
  return with_immediate(writer, CIR_WRITE(writer, depth, "cir.extract_member", type, record),
                        index);
}

static Instr *lane(CirWriter *writer, const Type *type, uint32_t depth) {
  return CIR_WRITE(writer, depth, "cir.vec.extract", type, type_vector(type, 4, false),
                   cir_int(8, false));
}

static Instr *difference(CirWriter *writer, const Type *type, uint32_t depth) {
  const Type *pointer = cir_pointer(cir_decide_integer(writer));
  return type->width < 32 ? NULL : CIR_WRITE(writer, depth, "cir.ptr_diff", type, pointer, pointer);
}

static const Type *pointer_beside(const Type *pointer, const Type *pointee) {
  return cir_pointer_in(pointee, cir_space_of(pointer));
}

static Instr *stride(CirWriter *writer, const Type *type, uint32_t depth) {
  return CIR_WRITE(writer, depth, "cir.ptr_stride", type, type, cir_decide_integer(writer));
}

static Instr *related_class(CirWriter *writer, const Type *type, uint32_t depth) {
  const char *op_name = cir_chance(writer, 50) ? "cir.base_class_addr" : "cir.derived_class_addr";
  const Type *other = cir_decide_record_with(writer, cir_decide_integer(writer), &(int64_t){0});
  Instr *instr = CIR_WRITE(writer, depth, op_name, type, pointer_beside(type, other));
  instr->flags = cir_chance(writer, 50) ? FLAG_NOT_NULL : 0;
  return with_immediate(writer, instr, cir_decide_size(writer));
}

static Instr *part_address(CirWriter *writer, const Type *type, uint32_t depth) {
  if (!cir_has_size(type->element))
    return NULL;
  if (cir_chance(writer, 30))
    return write_cast(writer, CIR_ARRAY_DECAY, pointer_beside(type, cir_array(type->element, 2)),
                      type, depth);
  int64_t index;
  const Type *record = pointer_beside(type, cir_decide_record_with(writer, type->element, &index));
  return with_immediate(writer, CIR_WRITE(writer, depth, "cir.get_member", type, record), index);
}

static Instr *reinterpretation(CirWriter *writer, const Type *type, uint32_t depth) {
  return write_cast(writer, CIR_BITCAST, pointer_beside(type, cir_decide_type(writer, 1)), type,
                    depth);
}

static Instr *variable(CirWriter *writer, const Type *type, uint32_t depth) {
  if (!cir_has_size(type->element) || type->address_space)
    return NULL;
  Instr *instr = CIR_WRITE(writer, depth, "cir.alloca", type, NULL);
  if (cir_is_value_type(type->element) && cir_chance(writer, 90)) {
    ValueId value = cir_write_value(writer, cir_loaded(type->element), depth);
    EMIT(&writer->at, "cir.store", NULL, value, instr_result(instr));
  }
  return instr;
}

static Instr *search(CirWriter *writer, const Type *type, uint32_t depth) {
  return type == cir_pointer(cir_void()) ? CIR_WRITE(writer, depth, "cir.libc.memchr", type, type,
                                                     cir_int(32, true), cir_int(64, false))
                                         : NULL;
}

static Instr *vector_compare(CirWriter *writer, const Type *type, uint32_t depth) {
  uint32_t width = type->element->width;
  bool of_floats = width == 32 && cir_chance(writer, 40);
  const Type *compared =
      type_like(type, of_floats ? cir_float(FLOAT_SINGLE) : cir_int(width, cir_chance(writer, 50)));
  return cir_is_signed(type) ? CIR_WRITE(writer, depth, "cir.vec.cmp", type, compared, compared)
                             : NULL;
}

static Instr *assembly(CirWriter *writer, const Type *type, uint32_t depth) {
  if (type->kind == TYPE_STRUCT) {
    uint32_t index = decide_below(writer->decisions, (uint32_t)type->count);
    const Type *part = cir_loaded(type->members[index]);
    return with_immediate(writer, CIR_WRITE(writer, depth, "cir.insert_member", type, type, part),
                          index);
  }
  if (cir_chance(writer, 30))
    return CIR_WRITE(writer, depth, "cir.vec.splat", type, type->element);
  if (cir_chance(writer, 50))
    return CIR_WRITE(writer, depth, "cir.vec.insert", type, type, type->element, cir_int(8, false));
  const Type *lanes[MOST_OPERANDS + 1] = {NULL};
  for (uint64_t i = 0; i < type->count; i++)
    lanes[i] = type->element;
  return cir_write(writer, 0, "cir.vec.create", type, lanes);
}

static const struct {
  const char *types; // as cir_type_is spells them
  uint32_t weight;
  Instr *(*write)(CirWriter *writer, const Type *type, uint32_t depth);
} recipes[] = {
    {"ibfv", 10, unary},       {"ibfv", 4, binary},
    {"i", 2, shift},           {".", 1, choice},
    {"b", 25, compare},        {"ibf", 8, conversion},
    {"p", 1, conversion},      {".", 4, load},
    {"ibfp", 1, member},       {"if", 1, lane},
    {"i", 1, difference},      {".", 1, cir_write_call},
    {"p", 14, stride},         {"p", 7, related_class},
    {"p", 4, part_address},    {"p", 2, reinterpretation},
    {"p", 5, variable},        {"p", 8, search},
    {"v", 15, vector_compare}, {"vr", 6, assembly},
};

static uint32_t weight_for(const Type *type, size_t recipe) {
  for (const char *letter = recipes[recipe].types; *letter; letter++)
    if (cir_type_is(type, *letter))
      return recipes[recipe].weight;
  return 0;
}

static Instr *write_operation(CirWriter *writer, const Type *type, uint32_t depth) {
  uint32_t total = 0;
  for (size_t i = 0; i < COUNT_OF(recipes); i++)
    total += weight_for(type, i);
  size_t recipe = 0;
  for (uint32_t roll = decide_below(writer->decisions, total); roll >= weight_for(type, recipe);)
    roll -= weight_for(type, recipe++);
  writer->budget--;
  return recipes[recipe].write(writer, type, depth - 1);
}

// Later values are tried first.
static ValueId earlier_value(CirWriter *writer, const Type *type) {
  for (uint32_t i = writer->visible.count; i-- > 0;)
    if (value_type(writer->at.function, writer->visible.items[i]) == type && cir_chance(writer, 50))
      return writer->visible.items[i];
  return NO_VALUE;
}

static const Constant *new_global_address(CirWriter *writer, const Type *pointer) {
  const Global *global = cir_decide_global(writer, pointer->element, pointer->address_space);
  Constant *address = cir_address(writer->arena, global->name, pointer);
  address->spelling = CIR_GET_GLOBAL;
  return address;
}

ValueId cir_write_value(CirWriter *writer, const Type *type, uint32_t depth) {
  Function *function = writer->at.function;
  ValueId value = earlier_value(writer, type);
  if (value != NO_VALUE)
    return value;
  Instr *instr = depth && writer->budget && cir_chance(writer, 65)
                     ? write_operation(writer, type, depth)
                     : NULL;
  if (instr)
    return instr_result(instr);
  bool is_pointer = type->kind == TYPE_POINTER;
  if (is_pointer && cir_is_value_type(type->element) && cir_chance(writer, 10))
    return function_add_constant(function, new_global_address(writer, type));
  if (cir_chance(writer, is_pointer ? 10 : type_is_composite(type) ? 60 : 30))
    return function_add_constant(function, cir_decide_constant(writer, type));
  value = function_add_parameter(function, 0, type, NULL);
  LIST_PUSH(writer->arena, writer->visible, value);
  return value;
}
