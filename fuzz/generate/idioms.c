// An idiom is a list in brackets: an operation or a predicate, then operands. `|` parts operations,
// or leaves, of which one is picked. Equal text is one value, unless it holds such a choice.
//
//   x y z   values       c d e   constants      b   a condition
//   w m     the width, and one less             min max inf, and numbers
//   p q     powers of two                       j k   constants below the width
//
// zext and sext lead from conditions to the main type, and from that to one twice as wide; trunc
// leads back. `~` complements its operand or leaves it. `NAME.0` and `NAME.1` are the two parts of
// NAME.with.overflow.
#include "fuzz/generate/idioms.h"

#include "fuzz/generate/parts.h"

#include <ctype.h>
#include <stdlib.h>

#define BITWISE "and|or|xor"
#define ARITHMETIC "add|sub|and|or|xor"
#define SHIFT "shl|lshr|ashr"
#define EXTREME "smin|smax|umin|umax"
#define COMPARE "eq|ne|ult|ugt|slt|sgt|ule|sge"
#define LEAF "(~ x|y|z)"
#define PAIR "(~ (" BITWISE " " LEAF " " LEAF "))"

static const char *const integer_idioms[] = {
    // Saturation and overflow.
    "(select (ult|ule (add x y) x) -1 (add x y))",
    "(select (ugt|uge x (xor y -1)) -1 (add x y))",
    "(select (ugt|uge|sgt x c) -1|max (add x (~ c)))",
    "(select (ugt|uge x y) (sub x y) 0)",
    "(trunc (smax (smin (add|sub (sext x) (sext y)) (sext max)) (sext min)))",
    "(select (sadd.1 x y) (select (slt|sgt x|y 0|-1|1) min|max max|min) (sadd.0 x y))",
    "(select (ssub.1 x y) (select (slt|sgt x|y 0|-1|1) min|max max|min) (ssub.0 x y))",
    "(select (uadd.1|usub.1 x y) 0|-1 (uadd.0|usub.0 x y))",
    "(ugt|ult (mul (zext x) (zext y)) (zext -1))",
    "(eq|ne (udiv|sdiv (mul x y) x) y)",
    "(ult|uge (udiv -1 x) y)",
    "(and|or (ne|eq x 0) (~ (umul.1|smul.1 x y)))",
    "(trunc (lshr|ashr (mul|add (zext|sext x) (zext|sext y)) (zext w)))",
    "(ugt (add (add (sext x) (sext y)) (zext min)) (zext -1))",
    "(select (slt|sgt|sle|sge x (sub max y|c)) max|min (add x y|c))",
    "(add (umin|smin x (~ y|c)) y|c)",
    "(" COMPARE " (uadd.sat|usub.sat|sadd.sat|ssub.sat x c|y) 0|-1|d|x)",
    "(select (eq|ne (or (usub.sat x c) (usub.sat y d)) 0) 0|min min|0)",
    "(and|or (ult|ugt|ule|uge (add|sub x y) x|y) (ne|eq (add|sub x y) 0))",
    "(or (sadd.1|uadd.1 x c) (" COMPARE " (sadd.0|uadd.0 x c) d))",
    // Rotations and fields.
    "(fshl|fshr x (~ x|y|0) (sub|and|or w|z k|z|m))",
    "(or (fshl x y k) (lshr|shl x|y (sub w|k k|j)))",
    "(" SHIFT " (" SHIFT " x (sub k|w|m y)) (add y j|-1))",
    "(" SHIFT " (trunc (" SHIFT " (zext|sext x) (zext k|y))) j|z)",
    "(" BITWISE " (shl (lshr|ashr x j) k) c|y)",
    "(" COMPARE " (" SHIFT " x|c k|y) d|p|0)",
    "(" COMPARE " (and (" SHIFT " x k|y) c|p) d|0|p)",
    "(ult|ugt (xor x (ashr x k|m)) (add p 0|-1))",
    "(lshr|ashr (mul x (add (shl 1 k) 1)) k)",
    "(or (shl x (and y m)) (lshr x|z (and (sub 0|w y) m)))",
    "(or|add (shl x y) (lshr x|z (sub w y)))",
    "(select (eq y 0) x|z (or (shl x y) (lshr x|z (sub w y))))",
    "(trunc (or (shl (zext x) (zext (and y m))) (lshr (zext x|z) (zext (and (sub 0|w y) m)))))",
    "(or (shl (zext (bswap|bitreverse x)) (zext w)) (zext (bswap|bitreverse y)))",
    "(or (shl (zext x) (zext w)) (zext (ashr x m)))",
    "(or (or (shl (zext x) (zext w)) (zext y|0)) (shl (zext y|z) (zext k)))",
    "(or (mul (and x p) c) (select (eq (and x q) 0) 0 (mul q c)))",
    "(add|or (mul (and x c) e) (mul (and x d) e))",
    "(eq|ne (ashr|lshr (shl x c) c) x)",
    "(shl (and x (add (shl 1 y) -1)) (sub w y))",
    "(" COMPARE " (and x (~ (lshr|shl -1 y))) x|0)",
    "(eq|ne (and (" SHIFT " x y) (" SHIFT " z (sub m y))) 0)",
    "(add (lshr x (sub w y)) (select (slt x 0) (shl -1 y) 0))",
    // Signs and comparisons.
    "(sub|xor (xor|add x (ashr x m)) (ashr x m))",
    "(sub|xor (xor|add x (sext b)) (sext b))",
    "(select (sgt|ugt x y) (sub x y) (sub y x))",
    "(select (eq x y) 0|c (select (slt|ult|sgt x y) -1|d 1|e))",
    "(" COMPARE " (select (eq x y) 0 (select (slt|ult x y) -1 1)) 0|1|-1)",
    "(sub|add (zext (sgt|ugt x y)) (zext|sext (slt|ult x y)))",
    "(or (ashr x m) (lshr (sub 0 x) m))",
    "(select (ult (add x c) d) x (select (slt|sgt x 0|e) y|c z|d))",
    "(and|or (" COMPARE " x 0|c) (" COMPARE " (add|sub|and x d) y|e))",
    "(and|or|xor (" COMPARE " (add|sub x y) x|y|0) (" COMPARE " x|y 0|y))",
    "(" ARITHMETIC " (" EXTREME " x y) (" EXTREME " x|z y|c))",
    "(eq|ne (" EXTREME " (" EXTREME " x c) d) x)",
    "(smax|umax (smin|umin x (add c 1)) c)",
    "(smin|umin (smax|umax x c) (add c 1))",
    "(" EXTREME " (" EXTREME " " LEAF " " LEAF ") (" EXTREME " " LEAF " " LEAF "))",
    "(sub (" EXTREME " x y) (" EXTREME " x|z y))",
    "(" COMPARE " (" ARITHMETIC " (select b c d) (select (" COMPARE " x y) d|e c|0)) 0|c|e)",
    "(sub (" ARITHMETIC " (" ARITHMETIC " " LEAF " " LEAF ") z|c) (" ARITHMETIC " " LEAF " y|d))",
    "(sub (add x y) (" EXTREME " x|y y|z))",
    "(eq|ne (select b (add|xor|sub x y) y|c) (add|xor|sub z|x y))",
    "(" COMPARE " (add|xor|or|sub x|c c|x) (add d|p|c 0|1|-1))",
    "(" COMPARE " (trunc (lshr|ashr|add (zext|sext x) (zext k|c))) 0|-1|p|d)",
    "(and|or (ult (add x p) (shl p 1)) (sgt|eq (and x -1|c) -1|0))",
    "(select (and|or b (" COMPARE " x y|c)) (select b x|y z) y|z)",
    "(select (select b (" COMPARE " x c) (" COMPARE " x|y d)) x|c y|d)",
    // Powers of two.
    "(select (ugt|ult|sgt (add|xor x c|0|-1) 0|1|d) (shl 1 (sub w (ctlz (add|xor|sub x c|-1)))) 1)",
    "(select (eq|ne x 0|-1) w|k|x (ctlz|cttz (~ x)))",
    "(" COMPARE " (ctlz|cttz|ctpop (" SHIFT " x|c y|k)) j|0|w)",
    "(eq|ult (and|xor x (add x -1)) 0|x)",
    "(and|or (ne|eq x 0) (ult|ugt|eq (ctpop x) 1|2))",
    "(select (ugt x 1|2) (shl 1 (sub w (ctlz (add x -1)))) 1)",
    "(select (eq x 0) 0 (shl 1 (sub m (ctlz x))))",
    "(select (eq x 0) w|-1|c (xor|sub (ctlz|cttz (and x (sub 0 x))) m|0))",
    "(ctpop|cttz|ctlz (and|or (~ x) (add|sub x|0 -1|x)))",
    "(udiv|urem|mul x (select b (shl 1|c y) (lshr|shl d z)))",
    // Masks.
    "(and|or (eq|ne (and x c) 0|c) (eq|ne (and x d) 0|d|e))",
    "(and|or (eq|ne (and x y) 0|x|y) (eq|ne (and x z) 0|x|z))",
    "(select (eq|ne (and x c) 0) y (" ARITHMETIC " y d))",
    "(select (eq|ne (and x c) 0) (" BITWISE " x c|d) (" BITWISE " x (~ c)))",
    "(or|xor (and x (sext b)) (and y (xor (sext b) -1)))",
    "(and|or (ne|eq (and x c|p) 0) (eq|ne (and x (or c|p d)) (and d e|p)))",
    "(and|or (ult|ugt x (sub 0 p)) (ne|eq (and x (sub p q)) (sub p q)))",
    "(select (eq|ne (and x y|c) 0) (and (lshr x k|z) 1) 1)",
    "(or|and (" BITWISE " (~ (or|and x y)) z) (~ (" BITWISE " (" BITWISE " x|y z) x|y)))",
    "(or|and (and|or (and|or (~ x) y) z) (~ (or|and (or|and|xor x y) x|z)))",
    "(add (add|xor (xor (and|or x c) (~ c)) 1|d) y)",
    "(" BITWISE " " PAIR " " LEAF ")",
    "(" BITWISE " " PAIR " " PAIR ")",
    "(" BITWISE " " PAIR " " PAIR ")",
    "(" BITWISE " (" BITWISE " " PAIR " " LEAF ") " PAIR ")",
    "(" BITWISE " (" BITWISE " " PAIR " z) (" BITWISE " " PAIR " x|y))",
    "(" ARITHMETIC " (" ARITHMETIC " " LEAF " " LEAF ") (" ARITHMETIC " " LEAF " " LEAF "))",
    "(" COMPARE " (" ARITHMETIC " " LEAF " " LEAF ") (" ARITHMETIC " " LEAF " x|y|c))",
    "(" ARITHMETIC " (" SHIFT " (" ARITHMETIC " x y|c) z|d) (" SHIFT " x|y z|d))",
    // Division and rounding.
    "(add (sdiv x p) (sext (ugt (and x (add min (add p -1))) min)))",
    "(add (sdiv x 2) (sext (eq (and x (add min 1)) (add min 1))))",
    "(" COMPARE " (udiv|sdiv|srem|urem x|c c|p|x) d|0|1|-1)",
    "(select (eq (and x c) 0) x (and (add x (add c 0|1)) (xor c -1)))",
    "(sub x (mul (sdiv|udiv x y) y))",
    "(add (urem|srem x c) (mul (urem|srem (udiv|sdiv x c) d) c))",
    "(select (slt (srem x c) 0) (add (srem x c) c) (srem x c))",
    "(add (udiv|lshr x c) (zext (ne (urem|and x c|d) 0)))",
    "(add|sub (and|or x y) (lshr|ashr (xor x y) 1))",
    "(add (mul x x) (mul (add (shl x 1) y) y))",
    "(udiv|sdiv|urem|srem (mul|shl x y|c) (mul|shl x|z y|d))",
};

#define ORDER "olt|ogt|ole|oge|ult|ugt|oeq|une"

static const char *const float_idioms[] = {
    "(select (" ORDER " x 0) (fneg x) x)",
    "(select (" ORDER " x y|c) x y|c)",
    "(select (" ORDER " x 0) c (fneg c))",
    "(select (" ORDER " x 0|c) (fadd|fmul|fsub|fdiv x|y c|x) y|c)",
    "(and|or (ord|uno x 0|y) (" ORDER " (fabs x) inf|c))",
    "(and|or (" ORDER " x 0|inf|c) (" ORDER " x 0|inf|d))",
    "(" ORDER " (fabs|sqrt|floor|ceil|fneg x) x|0|c)",
    "(select (" ORDER " x 0) (fsub 0|c x) (fneg|fabs x))",
    "(and|or (ord|uno x 0) (and|or (ord|uno y 0) (" ORDER " x|y z|c)))",
    "(copysign (fabs|fneg|sqrt x|c) (fabs|fneg|sqrt x|y))",
    "(fma|fmuladd (fneg|fabs x) (fneg|fabs x|y) 0|z|c)",
    "(fadd|fsub (fmul|fdiv x z) (fmul|fdiv y z))",
    "(fmul|fdiv (fabs|sqrt|fneg|exp x) (fabs|sqrt|fneg|exp x|y))",
    "(fadd|fmul (minnum|minimum x y) (maxnum|maximum x y))",
};

typedef struct {
  Builder *builder;
  const Type *type;
  Map built; // from text to a ValueId
} Reading;

// The length of the list or word at `text`.
static size_t extent(const char *text) {
  if (*text != '(')
    return strcspn(text, " )");
  size_t length = 1;
  for (int depth = 1; depth; length++)
    depth += (text[length] == '(') - (text[length] == ')');
  return length;
}

static const char *pick_alternative(const Reading *reading, const char *text) {
  const char *picked = text;
  uint32_t count = 1;
  for (size_t i = 0, length = extent(text); i < length; i++)
    if (text[i] == '|' && builder_below(reading->builder, ++count) == 0)
      picked = text + i + 1;
  return arena_text(builder_arena(reading->builder), picked, strcspn(picked, "| )"));
}

static ValueId build_literal(const Reading *reading, const char *word) {
  Arena *arena = builder_arena(reading->builder);
  const Type *lane = type_scalar(reading->type);
  uint32_t width = lane->width;
  Bits bits = bits_from_int(arena, width, strtol(word, NULL, 10));
  if (lane->kind == TYPE_FLOAT)
    bits = bits_from_word(arena, width, float_from_double(lane->format, strtod(word, NULL)));
  else if (strcmp(word, "min") == 0)
    bits = bits_power_of_two(arena, width, width - 1);
  else if (strcmp(word, "max") == 0)
    bits = bits_low_mask(arena, width, width - 1);
  else if (strchr("pq", *word))
    bits = bits_power_of_two(arena, width, builder_below(reading->builder, width));
  else if (strchr("jk", *word))
    bits = bits_from_word(arena, width, builder_below(reading->builder, width));
  else if (isalpha((unsigned char)*word))
    bits = bits_from_word(arena, width, width - (*word == 'm'));
  return function_add_constant(builder_function(reading->builder),
                               constant_bits(arena, reading->type, bits));
}

static ValueId build_named(const Reading *reading, const char *word) {
  Builder *builder = reading->builder;
  if (word[1] || !strchr("xyzcdeb", *word))
    return build_literal(reading, word);
  if (strchr("cde", *word))
    return build_constant_in(
        builder, reading->type,
        (Domain){.bound = builder_decides(builder, CHANCE_IDIOM_CONSTANT_BELOW_WIDTH)
                              ? type_scalar(reading->type)->width
                              : 0});
  const Type *type = *word == 'b' ? type_bool_like(reading->type) : reading->type;
  builder->budget = 1;
  return builder_decides(builder, CHANCE_IDIOM_OF_EXPRESSION) ? build_value(builder, type, 1)
                                                              : build_other_variable(builder, type);
}

static const Word *word_named(const Builder *builder, const char *name, const char *suffix) {
  Arena *arena = builder_arena(builder);
  const OpInfo *op = op_named(arena_format(arena, "llvm.%s%s", name, suffix));
  op = op ? op : op_named(arena_format(arena, "llvm.intr.%s%s", name, suffix));
  return op ? vocabulary_word(builder->vocabulary, op) : NULL;
}

static const Type *result_of(const Reading *reading, const char *name, const Type *last) {
  const Type *lane = type_scalar(reading->type);
  if (strcmp(name, "trunc") == 0)
    return reading->type;
  if (strcmp(name + 1, "ext") != 0)
    return last;
  return last == reading->type ? type_like(last, type_int(2 * lane->width)) : reading->type;
}

static ValueId build_overflow_part(Builder *builder, const char *name, const ValueId *operands) {
  Function *function = builder_function(builder);
  const Type *type = value_type(function, operands[0]);
  size_t length = strlen(name);
  const Word *word =
      word_named(builder, arena_text(builder_arena(builder), name, length - 2), ".with.overflow");
  if (!word || !builder_may(builder, FEATURE_STRUCTS))
    return NO_VALUE;
  ValueId both =
      builder_finish(builder, instr_new(function, word->op, operands, 2),
                     type_struct(FAMILY_LLVM, (const Type *[]){type, type_bool_like(type)}, 2));
  return both == NO_VALUE ? both : build_member(builder, both, name[length - 1] == '1');
}

static ValueId apply(const Reading *reading, const char *name, ValueId *operands, uint32_t count) {
  Builder *builder = reading->builder;
  Function *function = builder_function(builder);
  const Type *last = value_type(function, operands[count - 1]);
  if (*name == '~' && builder_decides(builder, CHANCE_IDIOM_UNCOMPLEMENTED))
    return operands[0];
  if (*name == '~') {
    name = "xor";
    operands[count++] = build_number(builder, last, -1);
  }
  if (strchr(name, '.'))
    return build_overflow_part(builder, name, operands);
  if (strcmp(name, "ctlz") == 0 || strcmp(name, "cttz") == 0)
    operands[count++] = build_number(builder, type_int(1), builder_below(builder, 2));
  bool is_float = type_scalar(last)->kind == TYPE_FLOAT;
  int predicate = predicate_named(is_float ? &float_predicates : &int_predicates, name);
  const Word *word = word_named(builder, predicate < 0 ? name : is_float ? "fcmp" : "icmp", "");
  if (!word)
    return NO_VALUE;
  Instr *instr = instr_new(function, word->op, operands, count);
  instr->predicate = (uint32_t)MAX(predicate, 0);
  instr->flags = decide_flags(builder, word) & (is_float ? UINT32_MAX : ~(uint32_t)FLAGS_FAST_MATH);
  return builder_finish(builder, instr,
                        predicate < 0 ? result_of(reading, name, last) : type_bool_like(last));
}

static ValueId read_idiom(Reading *reading, const char *text);

static ValueId read_list(Reading *reading, const char *text) {
  const char *name = pick_alternative(reading, ++text);
  ValueId operands[3];
  uint32_t count = 0;
  for (text += extent(text); *text++ == ' '; text += extent(text), count++) {
    operands[count] = read_idiom(reading, text);
    if (operands[count] == NO_VALUE)
      return NO_VALUE;
  }
  return count ? apply(reading, name, operands, count) : NO_VALUE;
}

static ValueId read_idiom(Reading *reading, const char *text) {
  Arena *arena = builder_arena(reading->builder);
  text = *text == '(' ? text : pick_alternative(reading, text);
  size_t length = extent(text);
  const ValueId *built = map_get(&reading->built, text, length);
  if (built && !memchr(text, '|', length) && !memchr(text, '~', length))
    return *built;
  ValueId value = *text == '(' ? read_list(reading, text) : build_named(reading, text);
  map_put(arena, &reading->built, text, length, ARENA_COPY(arena, &value, 1));
  return value;
}

ValueId build_idiom(Builder *builder) {
  const Type *lane = type_scalar(builder->style.shape);
  if (lane->width < 2 || builder->vocabulary->language != LANGUAGE_LLVM)
    return NO_VALUE;
  return read_idiom(&(Reading){builder, builder->style.shape},
                    lane->kind == TYPE_FLOAT ? DECIDE_PICK(builder->decisions, float_idioms)
                                             : DECIDE_PICK(builder->decisions, integer_idioms));
}
