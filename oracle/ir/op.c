#include "oracle/ir/op.h"

#include "oracle/support/list.h"
#include "oracle/support/map.h"

static const char *const int_predicate_names[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                                  "sge", "ult", "ule", "ugt", "uge"};
static const char *const float_predicate_names[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                    "one",   "ord", "ueq", "ugt", "uge", "ult",
                                                    "ule",   "une", "uno", "true"};
const Predicates int_predicates = {COUNT_OF(int_predicate_names), int_predicate_names};
const Predicates float_predicates = {COUNT_OF(float_predicate_names), float_predicate_names};

#define FLAG_SPELLING(name, spelling) spelling,
static const char *const flag_names[] = {OP_FLAGS(FLAG_SPELLING)};

typedef struct {
  Arena arena;
  Map by_name, dialects_by_name;
  Map dialect_of_row;
  LIST(const OpInfo *) rows;
} OpIndex;

static void add_dialect(OpIndex *index, const Dialect *dialect) {
  map_put_name(&index->arena, &index->dialects_by_name, dialect->name, dialect);
  for (const OpTable *const *table = dialect->tables; *table; table++)
    for (uint32_t i = 0; i < (*table)->count; i++) {
      const OpInfo *op = &(*table)->rows[i];
      map_put_name(&index->arena, &index->by_name, op->name, op);
      map_put(&index->arena, &index->dialect_of_row, &op, sizeof op, dialect);
      LIST_PUSH(&index->arena, index->rows, op);
    }
}

static OpIndex *op_index(void) {
  static OpIndex index;
  if (!index.rows.count)
    for (const Dialect *const *dialect = dialects; *dialect; dialect++)
      add_dialect(&index, *dialect);
  return &index;
}

void dialect_register(const Dialect *dialect) { add_dialect(op_index(), dialect); }

const Dialect *dialect_named(const char *name) {
  return map_get_name(&op_index()->dialects_by_name, name);
}

const OpInfo *op_named(const char *name) { return map_get_name(&op_index()->by_name, name); }

const Dialect *op_dialect(const OpInfo *op) {
  return map_get(&op_index()->dialect_of_row, &op, sizeof op);
}

uint32_t op_count(void) { return op_index()->rows.count; }

const OpInfo *op_at(uint32_t index) { return op_index()->rows.items[index]; }

const char *flag_name(OpFlag flag) { return flag_names[__builtin_ctz(flag)]; }

uint32_t flag_named(const char *name) {
  int position = predicate_named(&(Predicates){FLAG_COUNT, flag_names}, name);
  return position < 0 ? 0 : 1U << position;
}

int predicate_named(const Predicates *predicates, const char *name) {
  for (uint32_t i = 0; i < predicates->count; i++)
    if (strcmp(predicates->names[i], name) == 0)
      return (int)i;
  return -1;
}
