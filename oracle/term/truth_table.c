// Bitwise functions of up to six subterms, as truth tables (forms.h).
#include "oracle/term/forms.h"

enum { MOST_INPUTS = 6 };

// Its bytes are its key.
typedef struct {
  uint64_t table;               // bit r is the value where input i is bit i of r
  uint32_t inputs[MOST_INPUTS]; // term ids plus one, rising; then zeros. Each one matters.
} TruthTable;

static const uint64_t input_tables[MOST_INPUTS] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                                   0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                                   0xffff0000ffff0000U, 0xffffffff00000000U};

static TruthTable table_of(const Forms *forms, Term term, bool looks_inside) {
  const TruthTable *known = looks_inside ? term_map_get(&forms->form_of_term, term) : NULL;
  if (known)
    return *known;
  if (term_is_zero(term) || term_is_ones(term))
    return (TruthTable){.table = term_is_zero(term) ? 0 : UINT64_MAX};
  return (TruthTable){input_tables[0], {term->id + 1}};
}

static bool add_input(uint32_t *inputs, uint32_t input) {
  uint32_t i = 0;
  while (i < MOST_INPUTS && inputs[i] && inputs[i] < input)
    i++;
  if (i < MOST_INPUTS && inputs[i] == input)
    return true;
  if (inputs[MOST_INPUTS - 1])
    return false;
  memmove(inputs + i + 1, inputs + i, (MOST_INPUTS - 1 - i) * sizeof *inputs);
  inputs[i] = input;
  return true;
}

static uint64_t exchange_with_next(uint64_t table, uint32_t input) {
  uint64_t rises = input_tables[input] & ~input_tables[input + 1];
  uint32_t distance = 1U << input;
  return (table & ~(rises | rises << distance)) | (table & rises) << distance |
         (table >> distance & rises);
}

// The same function over `inputs`, which include its own.
static uint64_t spread(const TruthTable *function, const uint32_t *inputs) {
  uint64_t table = function->table;
  for (uint32_t i = MOST_INPUTS; i-- > 0;)
    for (uint32_t place = i; function->inputs[i] && inputs[place] != function->inputs[i]; place++)
      table = exchange_with_next(table, place);
  return table;
}

static void drop_idle_inputs(TruthTable *function) {
  for (uint32_t i = MOST_INPUTS; i-- > 0;) {
    if (!function->inputs[i] ||
        ((function->table >> (1U << i) ^ function->table) & ~input_tables[i]))
      continue;
    for (uint32_t place = i; place + 1 < MOST_INPUTS; place++) {
      function->table = exchange_with_next(function->table, place);
      function->inputs[place] = function->inputs[place + 1];
    }
    function->inputs[MOST_INPUTS - 1] = 0;
  }
}

static bool combine(const Forms *forms, Term term, bool looks_inside, TruthTable *result) {
  TruthTable args[3];
  *result = (TruthTable){0};
  for (uint32_t i = 0; i < term->arity; i++) {
    args[i] = table_of(forms, term->args[i], looks_inside);
    for (uint32_t k = 0; k < MOST_INPUTS && args[i].inputs[k]; k++)
      if (!add_input(result->inputs, args[i].inputs[k]))
        return false;
  }
  uint64_t x[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    x[i] = spread(&args[i], result->inputs);
  const uint64_t outcomes[] = {
      [TERM_NOT] = ~x[0],         [TERM_AND] = x[0] & x[1],
      [TERM_OR] = x[0] | x[1],    [TERM_XOR] = x[0] ^ x[1],
      [TERM_EQ] = ~(x[0] ^ x[1]), [TERM_ITE] = (x[0] & x[1]) | (~x[0] & x[2])};
  result->table = outcomes[term->op];
  drop_idle_inputs(result);
  return true;
}

Term same_bitwise_function(Forms *forms, Term term) {
  bool is_connective = (term->op == TERM_EQ || term->op == TERM_ITE) && term->args[1]->width == 1;
  if (!is_connective && (term->op < TERM_NOT || term->op > TERM_XOR))
    return term;
  TruthTable function;
  if (!combine(forms, term, true, &function))
    combine(forms, term, false, &function);
  if (!function.inputs[0])
    return term_like(term, function.table ? -1 : 0);
  if (function.table == input_tables[0])
    return term->store->nodes.items[function.inputs[0] - 1];
  Term earlier = map_get(&forms->term_of_form, &function, sizeof function);
  if (earlier)
    return earlier;
  Arena *arena = term->store->arena;
  map_put(arena, &forms->term_of_form, &function, sizeof function, term);
  term_map_put(arena, &forms->form_of_term, term, ARENA_COPY(arena, &function, 1));
  return term;
}
