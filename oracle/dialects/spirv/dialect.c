#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect spirv_dialect = {.name = "spirv", .tables = tables, .family = FAMILY_SPIRV};
