#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect arith_dialect = {.name = "arith", .tables = tables};
