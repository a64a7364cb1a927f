#include "oracle/dialects/dialects.h"

// The executor gives terminators their meaning, by form.
static const OpInfo rows[] = {
    {.name = "func.return", .form = FORM_RETURN},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect func_dialect = {.name = "func", .tables = tables};
