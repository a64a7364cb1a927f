#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect memref_dialect = {.name = "memref", .tables = tables};
