#include "oracle/solver/encode.h"

typedef Z3_ast (*BinaryBuilder)(Z3_context, Z3_ast, Z3_ast);

static const BinaryBuilder direct_builders[TERM_OPERATOR_COUNT] = {
    [TERM_AND] = Z3_mk_bvand,   [TERM_OR] = Z3_mk_bvor,       [TERM_XOR] = Z3_mk_bvxor,
    [TERM_ADD] = Z3_mk_bvadd,   [TERM_SUB] = Z3_mk_bvsub,     [TERM_MUL] = Z3_mk_bvmul,
    [TERM_UDIV] = Z3_mk_bvudiv, [TERM_UREM] = Z3_mk_bvurem,   [TERM_SDIV] = Z3_mk_bvsdiv,
    [TERM_SREM] = Z3_mk_bvsrem, [TERM_SHL] = Z3_mk_bvshl,     [TERM_LSHR] = Z3_mk_bvlshr,
    [TERM_ASHR] = Z3_mk_bvashr, [TERM_EQ] = Z3_mk_eq,         [TERM_ULT] = Z3_mk_bvult,
    [TERM_SLT] = Z3_mk_bvslt,   [TERM_CONCAT] = Z3_mk_concat,
};

Z3_ast encode_word(const Encoder *encoder, uint32_t width, uint64_t value) {
  return Z3_mk_unsigned_int64(encoder->z3, value, Z3_mk_bv_sort(encoder->z3, width));
}

static Z3_ast encoded(const Encoder *encoder, Term term) {
  return term_map_get(&encoder->asts, term);
}

Z3_ast encoded_bits(const Encoder *encoder, Term term) {
  Z3_ast ast = encoded(encoder, term);
  return term->width > 1
             ? ast
             : Z3_mk_ite(encoder->z3, ast, encode_word(encoder, 1, 1), encode_word(encoder, 1, 0));
}

static Z3_sort sort_of(const Encoder *encoder, uint32_t width) {
  return width == 1 ? Z3_mk_bool_sort(encoder->z3) : Z3_mk_bv_sort(encoder->z3, width);
}

static Z3_ast encode_constant(const Encoder *encoder, Bits value) {
  if (value.width == 1)
    return value.word ? Z3_mk_true(encoder->z3) : Z3_mk_false(encoder->z3);
  if (value.width <= 64)
    return encode_word(encoder, value.width, value.word);
  return Z3_mk_numeral(encoder->z3, bits_decimal(encoder->arena, value, false),
                       sort_of(encoder, value.width));
}

static Z3_ast encode_unknown(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Z3_sort domain[3];
  Z3_ast args[3];
  for (uint32_t i = 0; i < term->arity; i++) {
    domain[i] = Z3_mk_bv_sort(z3, term->args[i]->width);
    args[i] = encoded_bits(encoder, term->args[i]);
  }
  encoder->has_functions |= term->arity > 0;
  LIST_PUSH(encoder->arena, encoder->unknowns, term);
  Z3_symbol name =
      Z3_mk_string_symbol(z3, arena_format(encoder->arena, "v%u", term->variable->index));
  Z3_sort range = term->arity ? Z3_mk_bv_sort(z3, term->width) : sort_of(encoder, term->width);
  return Z3_mk_app(z3, Z3_mk_func_decl(z3, name, term->arity, domain, range), term->arity, args);
}

static Z3_ast wide_product(const Encoder *encoder, Z3_ast a, Z3_ast b, uint32_t extra,
                           bool is_signed) {
  Z3_ast (*extend)(Z3_context, unsigned, Z3_ast) = is_signed ? Z3_mk_sign_ext : Z3_mk_zero_ext;
  return Z3_mk_bvmul(encoder->z3, extend(encoder->z3, extra, a), extend(encoder->z3, extra, b));
}

static Z3_ast bit_is_set(const Encoder *encoder, Z3_ast a, uint32_t position) {
  return Z3_mk_eq(encoder->z3, Z3_mk_extract(encoder->z3, position, position, a),
                  encode_word(encoder, 1, 1));
}

// The product cannot fit if the operands' highest significant bits lie too far up together.
// Otherwise one more bit holds it. Z3's own predicates are not SMT-LIB.
static Z3_ast encode_product_overflow(const Encoder *encoder, Z3_ast a, Z3_ast b, uint32_t width,
                                      bool is_signed) {
  Z3_context z3 = encoder->z3;
  Z3_ast product = wide_product(encoder, a, b, 1, is_signed);
  Z3_ast overflows = bit_is_set(encoder, product, width);
  if (is_signed) {
    overflows = Z3_mk_xor(z3, overflows, bit_is_set(encoder, product, width - 1));
    a = Z3_mk_ite(z3, bit_is_set(encoder, a, width - 1), Z3_mk_bvnot(z3, a), a);
    b = Z3_mk_ite(z3, bit_is_set(encoder, b, width - 1), Z3_mk_bvnot(z3, b), b);
  }
  uint32_t digits = width - is_signed;
  Z3_ast a_reaches = Z3_mk_false(z3);
  for (uint32_t i = 1; i < digits; i++) {
    a_reaches = Z3_mk_or(z3, 2, (Z3_ast[]){a_reaches, bit_is_set(encoder, a, digits - i)});
    Z3_ast too_far = Z3_mk_and(z3, 2, (Z3_ast[]){a_reaches, bit_is_set(encoder, b, i)});
    overflows = Z3_mk_or(z3, 2, (Z3_ast[]){overflows, too_far});
  }
  return overflows;
}

// The number of bits that the counts of a `width`-bit value need.
static uint32_t count_width(uint32_t width) { return 32 - (uint32_t)__builtin_clz(width); }

static Z3_ast encode_popcount(const Encoder *encoder, Z3_ast a, uint32_t low, uint32_t count,
                              uint32_t result_width) {
  Z3_context z3 = encoder->z3;
  uint32_t width = count_width(count);
  Z3_ast sum =
      count == 1
          ? Z3_mk_extract(z3, low, low, a)
          : Z3_mk_bvadd(z3, encode_popcount(encoder, a, low, count / 2, width),
                        encode_popcount(encoder, a, low + count / 2, count - count / 2, width));
  return Z3_mk_zero_ext(z3, result_width - width, sum);
}

static Z3_ast encode_zero_count(const Encoder *encoder, Z3_ast a, uint32_t width, bool leading) {
  uint32_t narrow = count_width(width);
  Z3_ast count = encode_word(encoder, narrow, width);
  for (uint32_t zeros = width; zeros-- > 0;)
    count = Z3_mk_ite(encoder->z3, bit_is_set(encoder, a, leading ? width - 1 - zeros : zeros),
                      encode_word(encoder, narrow, zeros), count);
  return Z3_mk_zero_ext(encoder->z3, width - narrow, count);
}

static Z3_ast encode_reverse(const Encoder *encoder, Z3_ast a, uint32_t width) {
  Z3_ast reversed = Z3_mk_extract(encoder->z3, 0, 0, a);
  for (uint32_t i = 1; i < width; i++)
    reversed = Z3_mk_concat(encoder->z3, reversed, Z3_mk_extract(encoder->z3, i, i, a));
  return reversed;
}

static Z3_ast encode_on_bit_vectors(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  uint32_t width = term->args[0]->width;
  Z3_ast a = encoded_bits(encoder, term->args[0]);
  Z3_ast b = term->arity > 1 ? encoded_bits(encoder, term->args[1]) : NULL;
  switch (term->op) {
  case TERM_APPLY:
    return encode_unknown(encoder, term);
  case TERM_NOT:
    return Z3_mk_bvnot(z3, a);
  case TERM_UMULH:
  case TERM_SMULH:
    return Z3_mk_extract(z3, 2 * width - 1, width,
                         wide_product(encoder, a, b, width, term->op == TERM_SMULH));
  case TERM_UMULO:
  case TERM_SMULO:
    return encode_product_overflow(encoder, a, b, width, term->op == TERM_SMULO);
  case TERM_CTPOP:
    return encode_popcount(encoder, a, 0, width, width);
  case TERM_CTLZ:
  case TERM_CTTZ:
    return encode_zero_count(encoder, a, width, term->op == TERM_CTLZ);
  case TERM_REVERSE:
    return encode_reverse(encoder, a, width);
  case TERM_ZEXT:
    return Z3_mk_zero_ext(z3, term->width - width, a);
  case TERM_SEXT:
    return Z3_mk_sign_ext(z3, term->width - width, a);
  case TERM_EXTRACT:
    return Z3_mk_extract(z3, term->parameter + term->width - 1, term->parameter, a);
  default:
    return direct_builders[term->op](z3, a, b);
  }
}

// Returns NULL unless the term is one of the connectives.
static Z3_ast encode_on_booleans(const Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Z3_ast args[3] = {0};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = encoded(encoder, term->args[i]);
  switch (term->args[0]->width == 1 ? term->op : TERM_CONSTANT) {
  case TERM_NOT:
    return Z3_mk_not(z3, args[0]);
  case TERM_AND:
    return Z3_mk_and(z3, 2, args);
  case TERM_OR:
    return Z3_mk_or(z3, 2, args);
  case TERM_XOR:
    return Z3_mk_xor(z3, args[0], args[1]);
  case TERM_EQ:
    return Z3_mk_eq(z3, args[0], args[1]);
  case TERM_ITE:
    return Z3_mk_ite(z3, args[0], args[1], args[2]);
  default:
    return NULL;
  }
}

static const void *encode_node(void *context, Term term) {
  Encoder *encoder = context;
  if (term->arity == 0)
    return term_is_constant(term) ? encode_constant(encoder, term->value)
                                  : encode_unknown(encoder, term);
  if (term_operator_is_float(term->op))
    return encode_float_operator(encoder, term);
  Z3_ast ast = encode_on_booleans(encoder, term);
  if (ast)
    return ast;
  ast = encode_on_bit_vectors(encoder, term);
  return term->width > 1 || term_operator_is_condition(term->op) ? ast
                                                                 : bit_is_set(encoder, ast, 0);
}

Z3_ast encode(Encoder *encoder, Term term) {
  return term_fold(encoder->arena, &encoder->asts, term, encode_node, encoder);
}
