#include "oracle/solver/integer/theory.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

enum { MOST_OPERANDS = 8, MOST_EXPANSION = 256 };

typedef Z3_ast (*Binary)(Z3_context z3, Z3_ast a, Z3_ast b);
typedef Z3_ast (*Variadic)(Z3_context z3, unsigned count, const Z3_ast *operands);

static Z3_ast make_minus(Z3_context z3, unsigned count, const Z3_ast *operands) {
  return count == 1 ? Z3_mk_unary_minus(z3, operands[0]) : Z3_mk_sub(z3, count, operands);
}

static Z3_ast make_not(Z3_context z3, unsigned count, const Z3_ast *operands) {
  return Z3_mk_not(z3, operands[count - 1]);
}

static Z3_ast make_ite(Z3_context z3, unsigned count, const Z3_ast *operands) {
  return Z3_mk_ite(z3, operands[0], operands[1], operands[count - 1]);
}

static Z3_ast make_abs(Z3_context z3, unsigned count, const Z3_ast *operands) {
  Z3_ast a = operands[count - 1];
  Z3_ast negative = Z3_mk_lt(z3, a, Z3_mk_int(z3, 0, Z3_get_sort(z3, a)));
  return Z3_mk_ite(z3, negative, Z3_mk_unary_minus(z3, a), a);
}

static const struct {
  const char *name;
  Variadic variadic;
  Binary binary;
} operators[] = {
    {"+", Z3_mk_add},         {"-", make_minus},        {"*", Z3_mk_mul},
    {"and", Z3_mk_and},       {"or", Z3_mk_or},         {"not", make_not},
    {"ite", make_ite},        {"abs", make_abs},        {"distinct", Z3_mk_distinct},
    {"=", NULL, Z3_mk_eq},    {"<", NULL, Z3_mk_lt},    {"<=", NULL, Z3_mk_le},
    {">", NULL, Z3_mk_gt},    {">=", NULL, Z3_mk_ge},   {"=>", NULL, Z3_mk_implies},
    {"xor", NULL, Z3_mk_xor}, {"div", NULL, Z3_mk_div}, {"mod", NULL, Z3_mk_mod},
};

typedef struct {
  Theory *theory;
  const char *text, *names;
  const Z3_ast *values;
} Parser;

static const char *next_word(Parser *parser) {
  size_t length = strcspn(parser->text, " ()");
  const char *word = arena_text(parser->theory->arena, parser->text, length);
  parser->text += length;
  return word;
}

static Z3_ast named_value(const Parser *parser, const char *word) {
  const Z3_ast *value = parser->values;
  for (const char *name = parser->names; *name; value++) {
    size_t length = strcspn(name, ",");
    if (length == strlen(word) && !strncmp(name, word, length))
      return *value;
    name += length;
    name += strspn(name, ", ");
  }
  assert(isdigit(word[*word == '-']));
  return Z3_mk_numeral(parser->theory->z3, word, parser->theory->integer);
}

static Z3_ast chain(Z3_context z3, Binary binary, unsigned count, const Z3_ast *operands) {
  Z3_ast links[MOST_OPERANDS] = {0};
  for (unsigned i = 1; i < count; i++)
    links[i - 1] = binary(z3, operands[i - 1], operands[i]);
  return count == 2 ? links[0] : Z3_mk_and(z3, count - 1, links);
}

static Z3_ast apply(Theory *theory, const char *name, unsigned count, const Z3_ast *operands) {
  Z3_context z3 = theory->z3;
  for (size_t i = 0; i < COUNT_OF(operators); i++)
    if (!strcmp(operators[i].name, name))
      return operators[i].variadic ? operators[i].variadic(z3, count, operands)
                                   : chain(z3, operators[i].binary, count, operands);
  Z3_sort domain[] = {theory->integer, theory->integer};
  assert(count <= COUNT_OF(domain));
  Z3_sort range = strcmp(name, "bit") ? theory->integer : Z3_mk_bool_sort(z3);
  Z3_symbol symbol = Z3_mk_string_symbol(z3, arena_format(theory->arena, "int_%s", name));
  return Z3_mk_app(z3, Z3_mk_func_decl(z3, symbol, count, domain, range), count, operands);
}

static Z3_ast parse(Parser *parser) {
  parser->text += strspn(parser->text, " ");
  if (*parser->text != '(')
    return named_value(parser, next_word(parser));
  parser->text++;
  const char *name = next_word(parser);
  Z3_ast operands[MOST_OPERANDS] = {0};
  unsigned count = 0;
  while (*parser->text != ')') {
    assert(count < MOST_OPERANDS);
    operands[count++] = parse(parser);
  }
  parser->text++;
  return apply(parser->theory, name, count, operands);
}

Z3_ast theory_parse(Theory *theory, const char *text, const char *names, const Z3_ast *values) {
  Parser parser = {theory, text, names, values};
  Z3_ast expression = parse(&parser);
  assert(!*parser.text);
  return expression;
}

Theory theory_begin(Arena *arena) {
  Z3_context z3 = z3_begin();
  Z3_sort integer = Z3_mk_int_sort(z3);
  Z3_params expanding = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, expanding);
  Z3_params_set_bool(z3, expanding, Z3_mk_string_symbol(z3, "som"), true);
  Z3_params_set_bool(z3, expanding, Z3_mk_string_symbol(z3, "sort_sums"), true);
  Z3_params_set_uint(z3, expanding, Z3_mk_string_symbol(z3, "som_blowup"), MOST_EXPANSION);
  return (Theory){arena, z3, integer, expanding};
}

void theory_end(Theory *theory) { Z3_params_dec_ref(theory->z3, theory->expanding); }

void theory_add(Theory *theory, Z3_ast fact) { LIST_PUSH(theory->arena, theory->facts, fact); }

Z3_ast theory_expand(Theory *theory, Z3_ast expression) {
  return Z3_simplify_ex(theory->z3, expression, theory->expanding);
}

Z3_ast theory_formula(Theory *theory) {
  return Z3_mk_and(theory->z3, theory->facts.count, theory->facts.items);
}

static Z3_ast linear_product(Theory *theory, Z3_ast *factors, unsigned count) {
  Z3_context z3 = theory->z3;
  Z3_ast scale = theory_int(theory, 1), product = NULL;
  for (unsigned i = 0; i < count; i++) {
    for (unsigned j = i + 1; j < count; j++)
      if (Z3_get_ast_id(z3, factors[j]) < Z3_get_ast_id(z3, factors[i])) {
        Z3_ast earlier = factors[j];
        factors[j] = factors[i];
        factors[i] = earlier;
      }
    Z3_ast factor = factors[i];
    if (theory_is_numeral(theory, factor))
      scale = POLYNOMIAL(theory, "(* scale factor)", scale, factor);
    else
      product = product ? EXPRESSION(theory, "(times product factor)", product, factor) : factor;
  }
  return product ? EXPRESSION(theory, "(* scale product)", scale, product) : scale;
}

static Z3_ast linearise(Theory *theory, Map *images, Z3_ast expression) {
  Z3_context z3 = theory->z3;
  unsigned id = Z3_get_ast_id(z3, expression);
  Z3_ast image = map_get(images, &id, sizeof id);
  if (image)
    return image;
  Z3_app application = Z3_to_app(z3, expression);
  unsigned count = Z3_get_app_num_args(z3, application);
  Z3_ast *operands = ARENA_ARRAY(theory->arena, Z3_ast, count);
  for (unsigned i = 0; i < count; i++)
    operands[i] = linearise(theory, images, Z3_get_app_arg(z3, application, i));
  image = Z3_get_decl_kind(z3, Z3_get_app_decl(z3, application)) == Z3_OP_MUL
              ? linear_product(theory, operands, count)
              : Z3_update_term(z3, expression, count, operands);
  map_put(theory->arena, images, &id, sizeof id, image);
  return image;
}

Z3_ast theory_linear_formula(Theory *theory) {
  return linearise(theory, &(Map){0}, theory_expand(theory, theory_formula(theory)));
}

Z3_ast theory_int(Theory *theory, int64_t value) {
  return Z3_mk_int64(theory->z3, value, theory->integer);
}

Z3_ast theory_bits(Theory *theory, Bits bits, bool is_signed) {
  return Z3_mk_numeral(theory->z3, bits_decimal(theory->arena, bits, is_signed), theory->integer);
}

Z3_ast theory_unknown(Theory *theory, const char *name) {
  return Z3_mk_fresh_const(theory->z3, name, theory->integer);
}

bool theory_is_numeral(Theory *theory, Z3_ast expression) {
  return Z3_get_ast_kind(theory->z3, expression) == Z3_NUMERAL_AST;
}

bool theory_small_numeral(Theory *theory, Z3_ast expression, int64_t *value) {
  return theory_is_numeral(theory, expression) &&
         Z3_get_numeral_int64(theory->z3, expression, value);
}

bool theory_is_new(Theory *theory, Z3_ast expression) {
  unsigned id = Z3_get_ast_id(theory->z3, expression);
  if (map_get(&theory->seen, &id, sizeof id))
    return false;
  map_put(theory->arena, &theory->seen, &id, sizeof id, expression);
  return true;
}
