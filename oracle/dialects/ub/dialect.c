#include "oracle/dialects/dialects.h"

// ub.poison is a constant, and has no row.
static const OpInfo rows[] = {{"ub.unreachable", .form = FORM_UNREACHABLE}};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect ub_dialect = {.name = "ub", .tables = tables};
