#include "oracle/solver/integer/generic.h"

#include <stdlib.h>

// A size's constant is within half the first probe, and its multiples within half the ratio.
enum { FIRST_PROBE = 331, PROBE_RATIO = 5, SMALL_CONSTANT_BITS = 16 };

uint32_t generic_probe(uint32_t symbol) {
  return symbol ? PROBE_RATIO * generic_probe(symbol - 1) : FIRST_PROBE;
}

Size generic_size(const Generic *generic, int64_t number) {
  Size size = {number};
  for (uint32_t symbol = generic->symbols; symbol--;) {
    int64_t probe = generic_probe(symbol);
    size.times[symbol] = (size.constant + (size.constant < 0 ? -probe : probe) / 2) / probe;
    size.constant -= size.times[symbol] * probe;
  }
  return size;
}

bool size_is_fixed(Size size) {
  for (uint32_t symbol = 0; symbol < GENERIC_MOST_SYMBOLS; symbol++)
    if (size.times[symbol])
      return false;
  return true;
}

Size size_plus(Size size, int64_t constant) {
  size.constant += constant;
  return size;
}

int64_t size_at(Size size, const uint32_t *widths) {
  int64_t sum = size.constant;
  for (uint32_t symbol = 0; symbol < GENERIC_MOST_SYMBOLS; symbol++)
    if (size.times[symbol])
      sum += size.times[symbol] * widths[symbol];
  return sum;
}

// Raising one symbol raises all that follow it, so what counts is each sum of the last multiples.
int64_t generic_lower_bound(const Generic *generic, Size size) {
  int64_t bound = size.constant;
  int64_t slope = 0;
  for (uint32_t symbol = generic->symbols; symbol--;) {
    slope += size.times[symbol];
    if (slope < 0)
      return INT64_MIN;
    bound += slope * (symbol ? 1 : generic->least);
  }
  return bound;
}

static bool is_small(mpz_srcptr number) { return mpz_sizeinbase(number, 2) <= SMALL_CONSTANT_BITS; }

// Takes the nearest power of two, with the number's sign, off the number.
static void take_power(const Generic *generic, mpz_ptr number, GenericValue *value) {
  mp_bitcnt_t exponent = mpz_sizeinbase(number, 2) - 1;
  mpz_t power;
  mpz_init(power);
  mpz_abs(power, number);
  exponent += (mp_bitcnt_t)mpz_tstbit(power, exponent - 1);
  value->sign = mpz_sgn(number);
  value->exponent = generic_size(generic, (int64_t)exponent);
  mpz_set_si(power, value->sign);
  mpz_mul_2exp(power, power, exponent);
  mpz_sub(number, number, power);
  mpz_clear(power);
}

bool generic_value(const Generic *generic, Term term, GenericValue *value) {
  const GenericValue *defined = term_map_get(&generic->defined, term);
  *value = defined ? *defined : (GenericValue){0};
  if (!term_is_constant(term) || size_is_fixed(generic_size(generic, term->width)))
    return defined != NULL;
  mpz_t number;
  mpz_init(number);
  bits_to_mpz(number, term->value, true);
  if (!is_small(number))
    take_power(generic, number, value);
  bool is_read = is_small(number);
  if (is_read)
    value->offset = generic_size(generic, mpz_get_si(number));
  mpz_clear(number);
  return is_read;
}

typedef struct {
  const Generic *generic;
  const uint32_t *widths;
  Terms *into;
  Term *variables; // of `into`, by Variable.index
  TermMap images;
} Instantiation;

static int64_t instantiate_size(const Instantiation *instantiation, uint32_t number) {
  return size_at(generic_size(instantiation->generic, number), instantiation->widths);
}

static Term instantiate_constant(const Instantiation *instantiation, Term term, uint32_t width) {
  Terms *into = instantiation->into;
  GenericValue value;
  if (size_is_fixed(generic_size(instantiation->generic, term->width)))
    return term_constant(into, term->value);
  if (!generic_value(instantiation->generic, term, &value))
    return NULL;
  Term offset = term_int(into, width, size_at(value.offset, instantiation->widths));
  if (!value.sign)
    return offset;
  int64_t exponent = size_at(value.exponent, instantiation->widths);
  if (exponent < 0 || exponent >= width)
    return NULL;
  Term power = term_constant(into, bits_power_of_two(into->arena, width, (uint32_t)exponent));
  return value.sign > 0 ? term_add(offset, power) : term_sub(offset, power);
}

static Term instantiate_operator(const Instantiation *instantiation, Term term, uint32_t width) {
  TermNode shape = {.op = term->op,
                    .width = width,
                    .parameter = term->parameter,
                    .detail = term->detail,
                    .arity = term->arity,
                    .store = instantiation->into};
  for (uint32_t i = 0; i < term->arity; i++)
    shape.args[i] = term_map_get(&instantiation->images, term->args[i]);
  Term a = shape.args[0];
  if (term->op == TERM_EXTRACT) {
    int64_t low = instantiate_size(instantiation, term->parameter);
    return low >= 0 && low + width <= a->width ? term_extract(a, (uint32_t)low, width) : NULL;
  }
  if (term->op == TERM_ZEXT || term->op == TERM_SEXT)
    return width >= a->width ? term_resize(a, width, term->op == TERM_SEXT) : NULL;
  return term_build(&shape);
}

static Term instantiate_term(const Instantiation *instantiation, Term term) {
  int64_t width = instantiate_size(instantiation, term->width);
  if (width < 1 || term->op == TERM_APPLY)
    return NULL;
  if (term_is_constant(term))
    return instantiate_constant(instantiation, term, (uint32_t)width);
  if (term->op != TERM_VARIABLE)
    return instantiate_operator(instantiation, term, (uint32_t)width);
  Term variable = instantiation->variables[term->variable->index];
  return variable && variable->width == width && variable->variable->kind == term->variable->kind
             ? variable
             : NULL;
}

Term generic_instantiate(const Generic *generic, Term root, const uint32_t *widths, Terms *into) {
  if (into->variables.count != root->store->variables.count)
    return NULL;
  Arena *arena = into->arena;
  Instantiation instantiation = {generic, widths, into,
                                 ARENA_ARRAY(arena, Term, into->variables.count)};
  LIST_EACH (node, into->nodes) {
    if ((*node)->op == TERM_VARIABLE)
      instantiation.variables[(*node)->variable->index] = *node;
  }
  TermList subterms = term_subterms(arena, root);
  LIST_EACH (term, subterms) {
    Term image = instantiate_term(&instantiation, *term);
    if (!image)
      return NULL;
    term_map_put(arena, &instantiation.images, *term, image);
  }
  return term_map_get(&instantiation.images, root);
}
