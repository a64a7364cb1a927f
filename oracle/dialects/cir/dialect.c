#include "oracle/dialects/cir/tables.h"
#include "oracle/dialects/dialects.h"

static const OpTable *const tables[] = {&cir_arithmetic_table,
                                        &cir_cast_table,
                                        &cir_address_table,
                                        &cir_memory_table,
                                        &cir_composite_table,
                                        &cir_control_table,
                                        NULL};

const Dialect cir_dialect = {.name = "cir", .tables = tables, .family = FAMILY_CIR};
