#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {NULL};

const Dialect builtin_dialect = {.name = "builtin", .tables = tables};
