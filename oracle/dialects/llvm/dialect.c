#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect llvm_dialect = {.name = "llvm", .tables = tables, .family = FAMILY_LLVM};
