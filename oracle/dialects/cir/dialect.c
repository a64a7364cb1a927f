#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect cir_dialect = {.name = "cir", .tables = tables, .family = FAMILY_CIR};
