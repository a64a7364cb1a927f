#include "oracle/dialects/arith/tables.h"
#include "oracle/dialects/arith/types.h"
#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {&arith_integer_table, &arith_float_table, NULL};

bool arith_accepts_type(const Type *type) {
  return type_scalar(type)->sign == SIGNLESS && type->family != FAMILY_CIR;
}

const Dialect arith_dialect = {
    .name = "arith", .tables = tables, .accepts_type = arith_accepts_type};
