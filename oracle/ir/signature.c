#include "oracle/ir/signature.h"

#include <string.h>

static uint32_t lane_class(const Type *scalar) {
  switch (scalar->kind) {
  case TYPE_INT:
    if (scalar->width == 8 || scalar->width == 16 || scalar->width == 32 || scalar->width == 64)
      return TYPES_STANDARD;
    return scalar->width == 1 ? TYPES_BOOL : TYPES_ODD;
  case TYPE_INDEX:
    return TYPES_INDEX;
  case TYPE_FLOAT:
    return TYPES_FLOAT;
  case TYPE_POINTER:
    return TYPES_POINTER;
  default:
    return 0;
  }
}

bool type_in_class(const Type *type, uint32_t type_class) {
  if (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY || type->kind == TYPE_MEMREF)
    return type_class & TYPES_AGGREGATE;
  uint32_t shape = type->kind != TYPE_VECTOR ? TYPES_SCALAR
                   : type_is_scalable(type)  ? TYPES_SCALABLE
                                             : TYPES_VECTOR;
  return (type_class & shape) && (type_class & lane_class(type_scalar(type)));
}

static bool related(TypeRelation relation, const Type *t, const Type *u) {
  uint32_t t_width = type_scalar(t)->width;
  uint32_t u_width = type_scalar(u)->width;
  if (relation == RELATION_NONE)
    return true;
  if (relation == RELATION_SAME_SIZE)
    return t_width * type_lane_count(t, 1) == u_width * type_lane_count(u, 1) &&
           type_is_scalable(t) == type_is_scalable(u);
  if (type_bool_like(t) != type_bool_like(u))
    return false;
  switch (relation) {
  case RELATION_WIDER:
    return u_width > t_width;
  case RELATION_NARROWER:
    return u_width < t_width;
  case RELATION_OTHER_WIDTH:
    return u_width != t_width;
  case RELATION_SAME_WIDTH:
    return u_width == t_width;
  default:
    return true;
  }
}

static bool choice_allowed(const OpInfo *op, TypeChoice choice) {
  if (strpbrk(op->signature, "TBCEA") && !(choice.t && type_in_class(choice.t, op->types)))
    return false;
  return !strchr(op->signature, 'U') || (choice.u && type_in_class(choice.u, op->other) &&
                                         related(op->relation, choice.t, choice.u));
}

// Reads one letter or struct, and moves past it.
static const Type *next_type(const OpInfo *op, const char **cursor, TypeChoice choice) {
  switch (*(*cursor)++) {
  case 'T':
    return choice.t;
  case 'U':
    return choice.u;
  case 'B':
    return type_bool_like(choice.t);
  case 'C':
    return choice.single_condition ? type_int(1) : type_bool_like(choice.t);
  case 'A':
  case 'E':
    return type_scalar(choice.t);
  case 'N':
    return choice.n ? choice.n : type_int(32);
  case 'b':
  case 'k':
    return type_int(1);
  case 'i':
  case 'K':
    return type_int(32);
  case 'I':
    return type_index();
  case 'P':
    return type_pointer(0);
  default: {
    const Type *members[SIGNATURE_MOST_TYPES];
    uint32_t count = 0;
    while (**cursor != '}')
      members[count++] = next_type(op, cursor, choice);
    ++*cursor;
    return type_struct(op_dialect(op)->family, members, count);
  }
  }
}

static bool dialect_accepts(const OpInfo *op, const Type *const *types, uint32_t count) {
  bool (*accepts)(const Type *) = op_dialect(op)->accepts_type;
  for (uint32_t i = 0; accepts && i < count; i++)
    if (!accepts(types[i]))
      return false;
  return true;
}

static void expand(const OpInfo *op, TypeChoice choice, OpTypes *types) {
  *types = (OpTypes){0};
  const char *cursor = op->signature;
  while (*cursor != '>')
    types->operands[types->operand_count++] = next_type(op, &cursor, choice);
  for (cursor++; *cursor;)
    types->results[types->result_count++] = next_type(op, &cursor, choice);
}

bool signature_instantiate(const OpInfo *op, TypeChoice choice, OpTypes *types) {
  if (!choice_allowed(op, choice))
    return false;
  expand(op, choice, types);
  return dialect_accepts(op, types->operands, types->operand_count) &&
         dialect_accepts(op, types->results, types->result_count);
}

static bool fits(char letter, const Type *actual, const Type *expected) {
  switch (letter) {
  case 'N':
    return actual->kind == TYPE_INT;
  case 'P':
    return actual->kind == TYPE_POINTER;
  case 'C':
    return actual == expected || actual == type_int(1);
  default:
    return actual == expected;
  }
}

bool signature_accepts(const OpInfo *op, const OpTypes *types) {
  const char *operand_letters = op->signature;
  const char *result_letters = strchr(op->signature, '>') + 1;
  if (types->operand_count + 1 != (uint32_t)(result_letters - operand_letters))
    return false;
  TypeChoice choice = {0};
  for (uint32_t i = 0; i < types->operand_count + types->result_count; i++) {
    bool is_operand = i < types->operand_count;
    const Type *type = is_operand ? types->operands[i] : types->results[i - types->operand_count];
    const char *letter = op->signature + i + !is_operand;
    if (!*letter || *letter == '{')
      break;
    choice.t = !choice.t && *letter == 'T' ? type : choice.t;
    choice.u = !choice.u && *letter == 'U' ? type : choice.u;
  }
  OpTypes expected;
  if (!choice_allowed(op, choice))
    return false;
  expand(op, choice, &expected);
  if (expected.result_count != types->result_count)
    return false;
  for (uint32_t i = 0; i < types->operand_count; i++)
    if (!fits(operand_letters[i], types->operands[i], expected.operands[i]))
      return false;
  for (uint32_t i = 0; i < types->result_count; i++)
    if (!fits(result_letters[i], types->results[i], expected.results[i]))
      return false;
  return dialect_accepts(op, types->operands, types->operand_count) &&
         dialect_accepts(op, types->results, types->result_count);
}

bool op_picks_lane(const OpInfo *op) {
  return op->signature && strchr(op->signature, 'E') && strchr(op->signature, 'N');
}
