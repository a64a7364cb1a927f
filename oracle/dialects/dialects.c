#include "oracle/dialects/dialects.h"

#define DIALECT_ADDRESS(name) &name##_dialect,
const Dialect *const dialects[] = {DIALECTS(DIALECT_ADDRESS) NULL};
