#include "oracle/dialects/dialects.h"

// The executor gives terminators their meaning, by form.
static const OpInfo rows[] = {
    {"cf.br", .form = FORM_BRANCH},
    {"cf.cond_br", .form = FORM_CONDITIONAL},
    {"cf.switch", .form = FORM_SWITCH},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect cf_dialect = {.name = "cf", .tables = tables};
